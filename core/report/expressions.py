"""How a spreadsheet computes a ratio, and each step on the way to it."""

from core.base.facts import Fact
from core.rules.finance.ratios import QUOTIENTS

_BY_KEY = {
    "financial_leverage": "{0}/{1}",
    "cash_cycle": "{0}+{1}-{2}",
    "free_cash_flow": "{0}-ABS({1})",
    "long_term_capital": "{0}-{1}",
    "quick_assets": "{0}-{1}",
    "share_of_revenue": "{0}/{1}*100",
}
_SCALES = {"percent": "*100", "days": "*365"}


def expression_of(fact: Fact) -> str:
    """Over its inputs, as {0}, {1}… Empty for a figure that a workbook takes as given."""
    key, inputs = fact.key.removeprefix("prior_"), fact.inputs
    if fact.source or not inputs:
        return ""
    if key in QUOTIENTS:
        return "{0}/{1}" + _SCALES.get(fact.unit, "")
    if key == f"yearly_{inputs[0].key}" and fact.value:
        return f"{{0}}*12/{round(inputs[0].value * 12 / fact.value)}"
    if len(inputs) == 2:
        now, before = inputs
        if key.startswith("average_") and fact.value * 2 == now.value + before.value:
            return "({0}+{1})/2"
        if key.endswith("_growth"):
            return "({0}-{1})/{1}*100"
        if key.endswith("_change"):
            return "{0}-{1}"
    # A statement may also print quick assets, or add them up from their accounts.
    is_sum = key == "quick_assets" and [other.key for other in inputs] != ["current_assets", "inventories"]
    return "" if is_sum else _BY_KEY.get(key, "")
