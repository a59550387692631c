"""The shape of each entry in resources/tax_parameters.toml, which explains the values."""

from datetime import date
from decimal import Decimal
from typing import Literal

from core.base.findings import Article
from core.base.frozen import Frozen

Brackets = tuple[tuple[int, Decimal], ...]
Pair = tuple[Decimal, Decimal]


class Dated(Frozen):
    starts: date
    turns_on: Literal["start", "filing"] = "start"
    articles: tuple[tuple[str, str], ...]

    @property
    def cited(self) -> tuple[Article, ...]:
        return tuple(Article(law=law, article=article) for law, article in self.articles)


class Industries(Frozen):
    listed: tuple[str, ...] = ()
    partly: tuple[str, ...] = ()

    def has(self, code: str) -> bool | None:
        """None where the code is too coarse to tell; the empty code is the coarsest."""
        if code.startswith(self.listed):
            return True
        finer = any(prefix.startswith(code) for prefix in self.listed + self.partly)
        return None if finer or code.startswith(self.partly) else False


class Sme(Dated):
    assets_below: int
    grace_years: int
    listed_grace_years: int
    excludes_rental: bool
    small_revenue: tuple[int, int]


class SmallFamily(Dated):
    family_share_above: Decimal
    passive_share: Decimal
    staff_below: int
    rental: Industries


class CorporateRates(Dated):
    brackets: Brackets
    small_family_loses_lowest: bool
    local_share: Decimal


class Entertainment(Dated):
    evidence_above: int
    condolence_evidence_above: int
    basic_sme: int
    basic_other: int
    brackets: Brackets
    related_party_share: Decimal
    small_family_share: Decimal
    culture_share: Decimal
    market_share: Decimal


class DeemedInterest(Dated):
    overdraft_rate: Decimal
    gap_amount: int
    gap_share: Decimal


class Cars(Dated):
    useful_years: int
    without_logbook: int
    depreciation_cap: int
    small_family_without_logbook: int
    small_family_depreciation_cap: int
    lease_maintenance: Decimal
    rental_depreciation: Decimal
    statement_penalty: Decimal
    plate_required: bool


class Donations(Dated):
    special_share: Decimal
    general_share: Decimal
    social_enterprise_share: Decimal
    carry_years: int


class BadDebts(Dated):
    lowest_rate: Decimal


class Losses(Dated):
    years: int
    earlier_years: int
    longer_from: int
    non_sme_share: Decimal


class MinimumTax(Dated):
    sme_rate: Decimal
    after_sme: tuple[Decimal, ...]
    brackets: Brackets


class Combination(Dated):
    exclusive: tuple[tuple[str, str], ...]
    startup_bars_employment_from: date


class RuralTax(Dated):
    rate: Decimal
    on: tuple[str, ...]


class SmeReduction(Dated):
    cap: int
    cap_per_lost_job: int
    small_trade: Pair
    small_other: Pair
    medium_trade: Pair
    medium_other: Pair
    trade: Industries
    half_rate: Industries
    medium_capital_rate: Decimal
    medium_capital: Industries
    industries: Industries


class StartupReduction(Dated):
    years: int
    small_revenue: int
    venture_rate: Decimal
    cap: int
    cap_founded_from: date
    later_founded_from: date
    rates: dict[str, Pair]
    later_rates: dict[str, Pair]
    industries: Industries


class EmploymentCredit(Dated):
    young: tuple[tuple[int, int], ...]
    others: tuple[tuple[int, int], ...]
    clawback: bool


class ResearchCredit(Dated):
    current_rate: Decimal
    incremental_rate: Decimal
    history_years: int
    new_growth_rate: Decimal
    strategic_rate: Decimal
    bonus_times: int
    bonus_cap: Decimal


class InvestmentCredit(Dated):
    history_years: int
    additional_times: int
    excluded: Industries
    rates: dict[str, Pair]


class EvidencePenalty(Dated):
    rate: Decimal
    above: int
    sme_cap: int
    other_cap: int


class Confirmation(Dated):
    converted_years: int
    tax_share: Decimal
    revenue_share: Decimal
    fee_share: Decimal
    fee_cap: int


class ExternalAudit(Dated):
    assets_or_revenue: int
    assets: int
    liabilities: int
    revenue: int
    employees: int
    members: int
    first_appointment_months: int
    appointment_days: int


class LegalReserve(Dated):
    capital_share: Decimal
    dividend_share: Decimal


class ShareValue(Dated):
    year_weights: tuple[int, int, int]
    capitalisation_rate: Decimal
    weights: tuple[int, int]
    floor: Decimal
    property_heavy: Decimal
    property_only: Decimal
    property_only_if_lower_from: date
    young_years: int
    goodwill_profit_share: Decimal
    goodwill_return: Decimal
    goodwill_factor: Decimal
    premium: Decimal


class Vat(Dated):
    deposit_rate: Decimal
    late_invoice: Decimal
    no_invoice: Decimal
    false_invoice: Decimal


class ReturnDue(Dated):
    months: int
    confirmed_months: int


class Filing(ReturnDue):
    instalments_above: int | None = None  # None in a year without 분납
    instalment_months: int
    sme_instalment_months: int


class InterimPayment(Dated):
    period_months: int
    months: int
    sme_exempt_below: int


class VatFiling(Dated):
    days: int
    billed_below: int
    no_bill_below: int


class PastErrors(Dated):
    rates: dict[str, Pair]
    daily_rate: Decimal
    last_day_free_from: date
    amended_cuts: Brackets
    late_return_cuts: Brackets
    assessable_years: dict[str, int]


class OfficerPay(Dated):
    severance_share: Decimal


class CapitalSpending(Dated):
    small_asset: int
    small_repair_below: int
    small_repair_share: Decimal
