"""자본잠식, 이익준비금 and the largest lawful dividend."""

from decimal import Decimal

from core.base.facts import Fact
from core.base.text import tr
from core.rules.tax.case import Case
from core.rules.tax.results import Caveat, TaxResult, not_checked
from core.rules.tax.working import Working, percent, won


def review_capital_impairment(facts: dict[str, Fact]) -> TaxResult:
    """No tax rule, so it holds for any year and currency, and cites no article."""
    rate = facts.get("capital_impairment_rate")
    if rate is None:
        return not_checked("capital_impairment", tr("tax.needs_capital"))
    degree = "none" if rate.value <= 0 else "partial" if rate.value < 100 else "complete"
    return TaxResult(
        title=tr("tax.capital_impairment_title"),
        status="computed",
        figures={"rate": rate.model_copy(update={"value": max(Decimal(0), rate.value)})},
        conclusion=tr(f"tax.impairment_{degree}"),
        caveats=(Caveat(mark="2nd", text=tr("tax_remarks.impairment_formula")),),
    )


def review_legal_reserve(case: Case) -> TaxResult | None:
    law = case.law.legal_reserve
    work = Working(case, "legal_reserve", law)
    equity, capital = work.read("total_equity"), work.read("capital_stock")
    if equity is None or capital is None:
        return None  # 자본잠식 already asks for both
    reserve = work.read("legal_reserve")
    if reserve is None:
        work.assume("no_legal_reserve")
    locked = [capital, reserve, work.read("capital_reserve"), work.read("unrealised_gains")]
    full = int(capital.value * law.capital_share)
    room = work.step("room", max(0, full - won(reserve)), capital, reserve, share=percent(law.capital_share))
    free = work.step("distributable", won(equity) - sum(map(won, locked)), equity, *locked)
    most = max(Decimal(0), free.value / (1 + law.dividend_share), free.value - room.value)
    largest = work.step("largest_dividend", most, free, room, divisor=str(1 + law.dividend_share))
    share = percent(law.dividend_share)
    if (planned := case.given("dividend")) and planned.value:
        work.show("dividend", planned)
        work.step("required", min(planned.value * law.dividend_share, room.value), planned, room, share=share)
        if planned.value > largest.value:
            work.step("over_limit", planned.value - largest.value, planned, largest)
    if declared := work.read("dividend_declared"):
        added = work.read("reserve_added")
        due = min(int(declared.value * law.dividend_share), max(0, full - won(reserve) + won(added)))
        work.step("shortfall", max(0, due - won(added)), declared, added, share=share)
        work.rests_on("U", "appropriation_booked_later")
    work.confirm("unrealised_gains")
    return work.done("estimate")
