"""What every 세액감면 has in common: it is a share of the tax on qualifying income."""

from decimal import Decimal

from core.rules.tax.corporate.depreciation import lacks_depreciation
from core.rules.tax.formulas import exact, percent, won
from core.rules.tax.lines import truncated
from core.rules.tax.reliefs import Terms
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


def reduction(
    work: Working, rate: Decimal, cap: int | None, not_with: tuple[str, ...], open_keys: list[str]
) -> TaxResult:
    base, tax = work.run.totals["tax_base"], work.show("tax", work.run.totals["tax"])
    qualifying, expression = work.given("qualifying_income"), f"{{tax}}*{rate}"
    if qualifying is None:
        work.assume("all_income_qualifies")
    else:
        expression += f"*MIN(1,{won(qualifying)}/MAX(1,{{tax_base}}))"
    work.confirm("deemed_depreciation")
    if lacks_depreciation(work.case):
        work.confirm("reduction_without_depreciation")
    work.confirm("timely_return")

    def amount() -> Decimal | int:
        whole = exact(tax) * rate
        part = whole * min(won(qualifying), won(base)) / exact(base) if qualifying else whole
        return part if cap is None else min(int(part), cap)

    fact = work.step(
        "amount", amount, rate=percent(rate), cap="" if cap is None else work.say("up_to", cap=f"{cap:,}")
    )
    expression = truncated(expression) if cap is None else f"MIN({cap},{truncated(expression)})"
    terms = Terms(under_minimum=rate < 1, carries_forward=False, not_with=not_with, expression=expression)
    return work.relieve(fact, terms, *open_keys)
