"""세액공제 for research, investment and 성실신고확인, at an SME's rates. What is blocked carries forward."""

from collections.abc import Iterable
from decimal import Decimal

from core.base.facts import Fact
from core.books.profile_rows import YearAmount
from core.rules.tax.case import Case
from core.rules.tax.reliefs.relief import Screen, screened, unknown
from core.rules.tax.working import Working, percent, won


def _history(rows: Iterable[YearAmount] | None, year: int, years: int) -> list[int] | None:
    """The years before, latest first; None unless all are given."""
    amounts = {row.year: row.amount for row in rows or ()}
    earlier = [year - back for back in range(1, years + 1)]
    return [amounts[y] for y in earlier] if all(y in amounts for y in earlier) else None


def _this_year(case: Case, key: str) -> Fact | None:
    amounts = [row.amount for row in getattr(case.profile, key) or () if row.year == case.year.number]
    return case.from_profile(key, amounts[0]) if amounts else None


def screen_research_credit(case: Case) -> Screen | None:
    law, profile = case.law.research_credit, case.profile
    given = _this_year(case, "research")
    cost = given or case.for_year("research")
    special = profile.new_growth_research or profile.strategic_research
    if case.standing.sme is False or profile.research_lab is False or not (won(cost) > 0 or special):
        return None
    work = Working(case, "research_credit", law)
    parts = [_general_research(work, work.show("cost", cost))] if cost else []
    revenue = won(case.for_year("revenue"))
    for name, rate in (("new_growth", law.new_growth_rate), ("strategic", law.strategic_rate)):
        spent = case.given(f"{name}_research")
        if spent and spent.value:
            work.show(name, spent)
            bonus = min(law.bonus_cap, law.bonus_times * spent.value / revenue) if revenue > 0 else Decimal(0)
            parts.append(
                work.step(
                    "technology",
                    spent.value * (rate + bonus),
                    spent,
                    what=spent.label,
                    rate=percent(rate + bonus),
                )
            )
    if given is None:
        work.assume("research_from_books")
    work.confirm("research_credit")
    fact = work.step("amount", sum(map(won, parts)), *parts)
    open_keys = unknown(sme=case.standing.sme, research_lab=profile.research_lab, research=given or special)
    return screened(work, fact, *open_keys, under_minimum=False)


def _general_research(work: Working, cost: Fact) -> Fact:
    case, law = work.case, work.case.law.research_credit
    current = work.step("current", cost.value * law.current_rate, cost, rate=percent(law.current_rate))
    history = _history(case.profile.research, case.year.number, law.history_years)
    if history is None:
        work.assume("research_history", years=law.history_years)
        return current
    spent = [amount for amount in history if amount]  # the average is over the years that had such costs
    if not spent or history[0] * len(spent) < sum(spent):
        return current
    rise = max(0, won(cost) - history[0]) * law.incremental_rate
    incremental = work.step(
        "incremental", rise, cost, rate=percent(law.incremental_rate), last=f"{history[0]:,}"
    )
    return max(current, incremental, key=won)


def screen_investment_credit(case: Case) -> Screen | None:
    law, profile = case.law.investment_credit, case.profile
    given = _this_year(case, "investments")
    invested = given or case.facts.get("equipment_added")
    if (
        case.standing.sme is False
        or law.excluded.has(case.industry)
        or invested is None
        or invested.value <= 0
    ):
        return None
    work = Working(case, "investment_credit", law)
    work.show("invested", invested)
    basic_rate, additional_rate = law.rates[profile.investment_technology or "general"]
    basic = work.step("basic", invested.value * basic_rate, invested, rate=percent(basic_rate))
    history, additional = _history(profile.investments, case.year.number, law.history_years), None
    if history is None:
        work.assume("investment_history", years=law.history_years)
    elif average := sum(history) // len(history):
        additional = work.step(
            "additional",
            min(max(0, won(invested) - average) * additional_rate, law.additional_times * basic.value),
            invested,
            rate=percent(additional_rate),
            average=f"{average:,}",
            times=law.additional_times,
        )
    open_keys = unknown(sme=case.standing.sme, region=profile.region, investments=given)
    if profile.region == "overcrowded" and not profile.industrial_zone:
        work.confirm("investment_overcrowded")
        open_keys.append("industrial_zone" if profile.industrial_zone is None else "counted")
    if given is None:
        work.assume("investment_from_books")
    work.confirm("investment_credit")
    work.rests_on("2nd", "vehicles_excluded")
    return screened(work, work.step("amount", won(basic) + won(additional), basic, additional), *open_keys)


def screen_confirmation_credit(case: Case, *, required: bool | None) -> Screen | None:
    law = case.law.confirmation
    work = Working(case, "confirmation_credit", law)
    if not required:
        return None
    fee = work.given("confirmation_fee")
    if fee is None:
        return work.lacking("confirmation_fee"), None
    amount = min(int(fee.value * law.fee_share), law.fee_cap)
    fact = work.step("amount", amount, fee, rate=percent(law.fee_share), cap=f"{law.fee_cap:,}")
    return screened(work, fact, under_minimum=False)


def screen_carried_credits(case: Case) -> Screen | None:
    carried = case.given("carried_credits")
    if carried is None or not carried.value:
        return None
    work = Working(case, "carried_credits", case.law.minimum_tax)
    work.assume("carried_credits")
    return screened(work, work.show("amount", carried))
