"""연구·인력개발비 세액공제, at an SME's rates."""

from decimal import Decimal

from core.base.facts import Fact
from core.rules.tax.books import Books, named
from core.rules.tax.corporate.by_year import history, this_year, tried_this_year
from core.rules.tax.corporate.sme import is_sme
from core.rules.tax.formulas import exact, percent, total_of, won
from core.rules.tax.law import Parameters
from core.rules.tax.reliefs import Terms
from core.rules.tax.results import TaxResult
from core.rules.tax.working import YES_OR_NO, Trial, Working, not_given


class Law(Parameters):
    current_rate: Decimal
    incremental_rate: Decimal
    history_years: int
    technology_rates: dict[str, Decimal]
    bonus_times: int
    bonus_cap: Decimal


def gather(books: Books) -> None:
    books.expense(
        "research", named(r"(?:경상)?(?:연구개발비|연구비|시험연구비)|경상개발비|researchanddevelopment.*")
    )


def review(work: Working) -> TaxResult | None:
    case, has_lab = work.case, work.case.answer("research_lab")
    given = this_year(case, "research")
    cost = given or case.for_year("research")
    special = case.answer("new_growth_research") or case.answer("strategic_research")
    if is_sme(case) is False or has_lab is False or not (won(cost) > 0 or special):
        return None
    parts = [_general(work, work.show("cost", cost))] if cost else []
    for name, rate in Law.of(case.year).technology_rates.items():
        if (spent := case.given(f"{name}_research")) and spent.value:
            parts.append(_on_technology(work, work.show(name, spent), rate))
    if given is None:
        work.assume("from_books")
    work.confirm("research_credit")
    open_keys = not_given(sme=is_sme(case), research_lab=has_lab, research=given or special)
    return work.relieve(work.step("amount", lambda: total_of(parts)), Terms(under_minimum=False), *open_keys)


def _general(work: Working, cost: Fact) -> Fact:
    """By this year's cost or by its increase, whichever gives more."""
    law = Law.of(work.case.year)
    current = work.step("current", lambda: exact(cost) * law.current_rate)
    earlier = history(work.case, "research", law.history_years)
    if not earlier:
        work.assume("history")
    spent = [won(fact) for fact in earlier if fact.value]  # the average is over the years that had such costs
    if not spent or won(earlier[0]) * len(spent) < sum(spent):
        return current
    incremental = work.step(
        "incremental",
        lambda: max(0, won(cost) - won(earlier[0])) * law.incremental_rate,
        last=f"{won(earlier[0]):,}",
    )
    return max(current, incremental, key=won)


def _on_technology(work: Working, spent: Fact, least_rate: Decimal) -> Fact:
    law, revenue = Law.of(work.case.year), work.case.for_year("revenue")

    def rate() -> Decimal:
        return least_rate + (
            min(law.bonus_cap, law.bonus_times * exact(spent) / won(revenue)) if won(revenue) > 0 else 0
        )

    return work.step("technology", lambda: exact(spent) * rate(), what=spent.label, rate=percent(rate()))


def trials(work: Working) -> dict[str, Trial]:
    return {
        "research": tried_this_year(work.case, "research", won(work.case.for_year("research"))),
        "research_lab": YES_OR_NO,
    }
