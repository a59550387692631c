"""세액감면: a share of the tax on qualifying income. What the minimum tax blocks is lost."""

from decimal import Decimal

from core.base.facts import Fact
from core.base.text import tr
from core.rules.tax.adjustments.screens import lacks_depreciation
from core.rules.tax.case import Case
from core.rules.tax.corporate import truncated
from core.rules.tax.provisions import SmeReduction
from core.rules.tax.reliefs.relief import Screen, screened, unknown
from core.rules.tax.working import Working, percent, won


def sme_reduction_rate(law: SmeReduction, industry: str, *, small: bool, capital: bool) -> Decimal:
    """Where the code is too coarse to tell, the better of the rates that it could mean."""
    if law.trade.has(industry):
        rates = law.small_trade if small else law.medium_trade
    else:
        rates = law.small_other if small else law.medium_other
    if capital and not small and law.medium_capital.has(industry) is not False:
        return law.medium_capital_rate
    rate = rates[not capital]
    return rate / 2 if law.half_rate.has(industry) else rate


def screen_sme_reduction(case: Case, base: Fact, tax: Fact) -> Screen | None:
    law, standing, region = case.law.sme_reduction, case.standing, case.profile.region
    listed = law.industries.has(case.industry)
    if standing.sme is False or listed is False or not tax.value:
        return None
    work = Working(case, "sme_reduction", law, case.law.deemed_depreciation)
    small, capital = standing.small_enterprise is not False, region not in (None, "other")
    rate = sme_reduction_rate(law, case.industry, small=small, capital=capital)
    if not rate:
        return work.done("computed", conclusion=tr("tax.no_sme_reduction")), None
    if capital and not small and law.medium_capital.has(case.industry) is None:
        listed = None
    open_keys = unknown(sme=standing.sme, industry=listed, small_enterprise=standing.small_enterprise)
    if region is None and rate != sme_reduction_rate(law, case.industry, small=small, capital=True):
        open_keys.append("region")
    if case.profile.small_enterprise is None and standing.small_enterprise is not None:
        work.rests_on("2nd", "small_enterprise_by_revenue")
    staff = {row.year: row.total for row in case.profile.staff or ()}
    now, before = staff.get(case.year.number), staff.get(case.year.number - 1)
    if now is None or before is None:
        work.assume("no_fall_in_staff")
    lost_jobs = max(Decimal(0), before - now) if now is not None and before is not None else 0
    cap = max(0, int(law.cap - law.cap_per_lost_job * lost_jobs))
    work.confirm("sme_reduction")
    return _reduction(work, base, tax, rate, cap, open_keys)


def screen_startup_reduction(case: Case, base: Fact, tax: Fact) -> Screen | None:
    law, profile = case.law.startup_reduction, case.profile
    listed = law.industries.has(case.industry)
    if case.standing.sme is False or listed is False or profile.startup == "none" or not tax.value:
        return None
    work = Working(case, "startup_reduction", law, case.law.deemed_depreciation)
    if profile.founded is None:
        return work.lacking("founded"), None
    latest_start = profile.founded.year + law.years
    first = min(profile.first_profit_year or case.year.number, latest_start)
    if not first <= case.year.number < first + law.years:
        return None
    revenue = case.facts.get("annual_revenue")
    is_favoured = profile.startup in (None, "youth") or (
        revenue is not None and revenue.value <= law.small_revenue
    )
    rates = law.later_rates if profile.founded >= law.later_founded_from else law.rates
    rate = rates[profile.region or "other"][is_favoured]
    if profile.startup == "venture":
        rate = max(rate, law.venture_rate)
    if not rate:
        return work.done("computed", conclusion=tr("tax.no_startup_reduction")), None
    open_keys = unknown(
        sme=case.standing.sme, industry=listed, startup=profile.startup, region=profile.region
    )
    if profile.first_profit_year is None and case.year.number >= profile.founded.year + law.years:
        open_keys.append("first_profit_year")
    work.confirm("startup_reduction")
    cap = law.cap if profile.founded >= law.cap_founded_from else None
    return _reduction(work, base, tax, rate, cap, open_keys)


def _reduction(
    work: Working, base: Fact, tax: Fact, rate: Decimal, cap: int | None, open_keys: list[str]
) -> Screen:
    work.show("tax", tax)
    qualifying = work.given("qualifying_income")
    amount, expression = tax.value * rate, f"{{tax}}*{rate}"
    if qualifying is None:
        work.assume("all_income_qualifies")
    else:
        amount = amount * min(won(qualifying), won(base)) / base.value
        expression += f"*MIN(1,{won(qualifying)}/MAX(1,{{tax_base}}))"
    work.confirm("deemed_depreciation")
    if lacks_depreciation(work.case):
        work.confirm("reduction_without_depreciation")
    work.confirm("timely_return")
    fact = work.step(
        "amount",
        amount if cap is None else min(int(amount), cap),
        tax,
        qualifying,
        rate=percent(rate),
        cap="" if cap is None else tr("tax.up_to", cap=f"{cap:,}"),
    )
    return screened(
        work,
        fact,
        *open_keys,
        under_minimum=rate < 1,
        carries_forward=False,
        expression=truncated(expression) if cap is None else f"MIN({cap},{truncated(expression)})",
    )
