"""The dated table in resources/tax_parameters.toml, and the law that it gives for one fiscal year."""

from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

import rtoml

from core.base.frozen import Frozen
from core.base.paths import RESOURCES
from core.base.period import month_end_after
from core.rules.tax import provisions as p
from core.rules.tax.period import FiscalYear


class Parameters(Frozen):
    law_as_of: date
    first_year: int
    last_year: int
    provisional_from: int
    entries: dict[str, list[dict[str, Any]]]  # by provision, oldest first


class Law(Frozen):
    sme: p.Sme
    small_family: p.SmallFamily
    corporate_rates: p.CorporateRates
    entertainment: p.Entertainment
    deemed_interest: p.DeemedInterest
    disallowed_interest: p.Dated
    cars: p.Cars
    donations: p.Donations
    bad_debts: p.BadDebts
    losses: p.Losses
    minimum_tax: p.MinimumTax
    combination: p.Combination
    rural_tax: p.RuralTax
    sme_reduction: p.SmeReduction
    startup_reduction: p.StartupReduction
    employment_credit: p.EmploymentCredit
    research_credit: p.ResearchCredit
    investment_credit: p.InvestmentCredit
    deemed_depreciation: p.Dated
    fines: p.Dated
    evidence_penalty: p.EvidencePenalty
    confirmation: p.Confirmation
    external_audit: p.ExternalAudit
    legal_reserve: p.LegalReserve
    share_value: p.ShareValue
    vat: p.Vat
    filing: p.Filing
    local_filing: p.Filing
    interim_payment: p.InterimPayment
    vat_filing: p.VatFiling
    personal_filing: p.ReturnDue
    past_errors: p.PastErrors
    officer_pay: p.OfficerPay
    capital_spending: p.CapitalSpending
    equity_income: p.Dated
    pensions: p.Dated
    prior_errors: p.Dated
    private_spending: p.Dated
    acquisition_dues: p.Dated
    tax_refunds: p.Dated
    valuation: p.Dated
    accrued_interest: p.Dated


@cache
def parameters() -> Parameters:
    table = rtoml.load(RESOURCES / "tax_parameters.toml")
    entries = {name: table.pop(name) for name in Law.model_fields}
    return Parameters(**table, entries=entries)


@cache
def law_of(year: FiscalYear) -> Law:
    """Each provision's first entry, amended by those that have come into force.

    Outside the table's years this is only the nearest law: ask `is_covered` before computing with it.
    """
    entries = parameters().entries
    days = {"start": year.start, "filing": month_end_after(year.end, entries["filing"][0]["months"])}
    in_force = {}
    for name, (first, *later) in entries.items():
        in_force[name] = dict(first)
        for entry in later:
            if entry["starts"] <= days[entry.get("turns_on", "start")]:
                in_force[name] |= entry
    return Law.model_validate(in_force)


def is_covered(year: FiscalYear) -> bool:
    return parameters().first_year <= year.number <= parameters().last_year


def progressive(amount: Decimal | int, brackets: p.Brackets) -> Decimal:
    """Each slice of the amount at its own rate."""
    ends: list[Decimal | int] = [*(start for start, _ in brackets[1:]), amount]
    slices = (
        max(0, min(amount, end) - start) * rate for (start, rate), end in zip(brackets, ends, strict=True)
    )
    return sum(slices, Decimal(0))
