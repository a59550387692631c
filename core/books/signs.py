"""Making expenses positive and losses negative, whichever way a file prints them."""

from decimal import Decimal
from itertools import combinations

from core.books.accounts import accounts
from core.facts import Fact
from core.notices import Notice, notice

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
    "net_income": [(["pretax_income"], ["income_tax"]), (["pretax_income"], [])],
    "discontinued_operations": [(["net_income", "income_tax"], ["pretax_income"])],
    "retained_earnings": [
        (["total_equity"], ["capital_stock", *others])
        for count in range(len(_OTHER_EQUITY) + 1)
        for others in combinations(_OTHER_EQUITY, count)
    ],
}
ROUNDING_UNITS = 3  # rounded figures may miss their total by a few of the file's units


def settle_signs(
    values: dict[str, Fact], loss_labelled: set[str], tagged: set[str], scale: int
) -> list[Notice]:
    """Correct `values` in place.

    Under a label such as 영업손실, a negative amount is a loss in some files and last year's profit in
    others. Only the statement's own arithmetic can tell, and a notice says so where it does not.
    An amount `tagged` with a standard id carries its own sign, unless the arithmetic says otherwise.
    """
    tolerance = ROUNDING_UNITS * scale
    for key in values.keys() & {"cash_flow_depreciation", "cash_flow_amortisation"}:
        _put(values, key, abs(values[key].value))
    expenses = [key for key in values if key in accounts() and accounts()[key].expense]
    printed_negative = any(values[k].value < 0 for k in expenses if accounts()[k].statement == "income")
    for key in expenses:
        _put(values, key, abs(values[key].value))
    if "income_tax" in values.keys() - tagged and (printed_negative or "income_tax" in loss_labelled):
        _put(values, "income_tax", -values["income_tax"].value)

    notices = []
    for key in [*_STEPS, *sorted(loss_labelled - {*_STEPS, "income_tax"})]:
        if key not in loss_labelled:
            continue
        printed = values[key]
        proved = [r for r in _results(values, key) if abs(abs(r) - abs(printed.value)) <= tolerance]
        if key in tagged and not proved:
            continue
        _put(values, key, abs(printed.value) if proved and proved[0] > 0 else -abs(printed.value))
        if (
            not proved
            and printed.value < 0
            and key in _STEPS.keys() - {"retained_earnings", "discontinued_operations"}
            and printed.source
        ):
            notices.append(
                notice("warning", "books.loss_sign", place=str(printed.source), label=printed.source.label)
            )

    if {"pretax_income", "income_tax", "net_income"} <= values.keys():
        charge = values["pretax_income"].value - values["net_income"].value
        if abs(charge) > tolerance and abs(charge + values["income_tax"].value) <= tolerance:
            _put(values, "income_tax", -values["income_tax"].value)
    return notices


def _results(values: dict[str, Fact], key: str) -> list[Decimal]:
    return [
        sum((values[k].value for k in added), Decimal(0)) - sum(values[k].value for k in taken)
        for added, taken in _STEPS.get(key, [])
        if {*added, *taken} <= values.keys()
    ]


def _put(values: dict[str, Fact], key: str, value: Decimal) -> None:
    values[key] = values[key].model_copy(update={"value": value + 0})
