"""Making expenses positive and losses negative, whichever way a file prints them."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from itertools import combinations

from core.base.facts import Fact
from core.base.notices import Notice, notice
from core.books.accounts import accounts
from core.importers.statements.items import SignedBy

_MAIN_EXPENSES = {"cost_of_sales", "sga", "operating_expenses", "non_operating_expenses", "interest_expense"}
_OTHER_EQUITY = ("capital_surplus", "capital_adjustments", "other_comprehensive_income")
# How each result follows from the lines above it: what is added, and what is taken away.
_STEPS = {
    "gross_profit": [(["revenue"], ["cost_of_sales"])],
    "operating_income": [
        (["gross_profit"], ["sga"]),
        (["revenue"], ["cost_of_sales", "sga"]),
        (["revenue"], ["operating_expenses"]),
        (["gross_profit"], ["operating_expenses"]),
        (["revenue"], ["sga"]),
    ],
    "pretax_income": [
        (["operating_income", "non_operating_income"], ["non_operating_expenses"]),
        (["operating_income"], ["non_operating_expenses"]),
        (["operating_income", "non_operating_income"], []),
        (["operating_income"], []),
    ],
    "net_income": [(["pretax_income"], ["income_tax"]), (["pretax_income"], []), (["operating_income"], [])],
    "discontinued_operations": [(["net_income", "income_tax"], ["pretax_income"])],
    "retained_earnings": [
        (["total_equity"], ["capital_stock", *others])
        for count in range(len(_OTHER_EQUITY) + 1)
        for others in combinations(_OTHER_EQUITY, count)
    ],
}
ROUNDING_UNITS = 3  # rounded figures may miss their total by a few of the file's units


def settle_signs(values: dict[str, Fact], losses: Mapping[str, SignedBy | None], scale: int) -> list[Notice]:
    """Correct `values` in place. `losses` are the accounts that stand under a label such as 영업손실.

    There a negative amount is a loss in some files and last year's profit in others. The statement's
    arithmetic decides, or else how the line is signed in the newest period. A notice says where neither does.
    """
    tolerance = ROUNDING_UNITS * scale
    credited = _costs_in_credit(values, losses, tolerance)
    printed_negative = any(values[key].value < 0 for key in values.keys() & _MAIN_EXPENSES - credited)
    for key in values.keys() - credited:
        if key.removeprefix("cash_flow_") in _expenses():
            _put(values, key, abs(values[key].value))
    if "income_tax" in values and (printed_negative or losses.get("income_tax", "amount") != "amount"):
        _put(values, "income_tax", -values["income_tax"].value)

    notices = []
    for key in [*(key for key in _STEPS if key in losses), *sorted(losses.keys() - {*_STEPS, "income_tax"})]:
        printed = values[key]
        proved = [r for r in _results(values, key) if abs(abs(r) - abs(printed.value)) <= tolerance]
        if losses[key] == "amount" and any(abs(result - printed.value) <= tolerance for result in proved):
            continue
        if proved:
            _put(values, key, abs(printed.value) if proved[0] > 0 else -abs(printed.value))
        elif losses[key] == "label" or (losses[key] is None and printed.value > 0):
            _put(values, key, -printed.value)
        elif losses[key] is None and printed.value and printed.source:
            place = str(printed.source)
            notices.append(notice("warning", "books.loss_sign", place=place, label=printed.source.label))

    if {"pretax_income", "income_tax", "net_income"} <= values.keys():
        charge = values["pretax_income"].value - values["net_income"].value
        ended = values.get("discontinued_operations")
        if ended and abs(abs(charge) - abs(values["income_tax"].value)) > tolerance:
            charge += ended.value
        if abs(charge) > tolerance and abs(charge + values["income_tax"].value) <= tolerance:
            _put(values, "income_tax", -values["income_tax"].value)
    return notices


def _costs_in_credit(
    values: Mapping[str, Fact], losses: Mapping[str, SignedBy | None], tolerance: int
) -> set[str]:
    """Reversals may exceed the year's costs. The profit after such a cost is more than that before it."""
    credited = set()
    for cost, before, after in (
        ("cost_of_sales", "revenue", "gross_profit"),
        ("sga", "gross_profit", "operating_income"),
    ):
        if {cost, before, after} <= values.keys() and losses.get(after, "amount") == "amount":
            gap = values[before].value - values[cost].value - values[after].value
            if values[cost].value < -tolerance and abs(gap) <= tolerance and values[before].value:
                credited.add(cost)
    return credited


@cache
def _expenses() -> set[str]:
    return {key for key, account in accounts().items() if account.expense}


def _results(values: dict[str, Fact], key: str) -> list[Decimal]:
    return [
        sum((values[k].value for k in added), Decimal(0)) - sum(values[k].value for k in taken)
        for added, taken in _STEPS.get(key, [])
        if {*added, *taken} <= values.keys()
    ]


def _put(values: dict[str, Fact], key: str, value: Decimal) -> None:
    values[key] = values[key].model_copy(update={"value": value + 0})
