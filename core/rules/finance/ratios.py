"""The ratios. Their names and their formulas in words are in the `measures` catalogue."""

from dataclasses import dataclass
from typing import Literal

from core.base.facts import Unit

Category = Literal["profitability", "stability", "activity", "growth", "cash_flow"]
Better = Literal["higher", "lower"]


@dataclass(frozen=True)
class Quotient:
    category: Category
    numerator: str
    denominator: str
    unit: Unit = "percent"
    better: Better | None = "higher"  # None where neither direction is good in itself


# `average_x` is the mean of the opening and closing balance. `yearly_x` is a flow scaled to twelve months.
QUOTIENTS = {
    "gross_margin": Quotient("profitability", "gross_profit", "revenue"),
    "operating_margin": Quotient("profitability", "operating_income", "revenue"),
    "pretax_margin": Quotient("profitability", "pretax_income", "revenue"),
    "net_margin": Quotient("profitability", "net_income", "revenue"),
    "sga_ratio": Quotient("profitability", "sga", "revenue", better="lower"),
    "labour_ratio": Quotient("profitability", "labour", "revenue", better="lower"),
    "operating_return": Quotient("profitability", "yearly_operating_income", "average_total_assets"),
    "return_on_assets": Quotient("profitability", "yearly_net_income", "average_total_assets"),
    "return_on_equity": Quotient("profitability", "yearly_net_income", "average_total_equity"),
    "debt_ratio": Quotient("stability", "total_liabilities", "total_equity", better="lower"),
    "equity_ratio": Quotient("stability", "total_equity", "total_assets"),
    "current_ratio": Quotient("stability", "current_assets", "current_liabilities"),
    "quick_ratio": Quotient("stability", "quick_assets", "current_liabilities"),
    "cash_ratio": Quotient("stability", "cash", "current_liabilities"),
    "borrowing_dependence": Quotient("stability", "borrowings", "total_assets", better="lower"),
    "short_term_share": Quotient("stability", "short_term_borrowings", "borrowings", better="lower"),
    "long_term_fit": Quotient("stability", "non_current_assets", "long_term_capital", better="lower"),
    "interest_cover": Quotient("stability", "operating_income", "interest_expense", "times"),
    "interest_burden": Quotient("stability", "interest_expense", "revenue", better="lower"),
    "asset_turnover": Quotient("activity", "yearly_revenue", "average_total_assets", "turns"),
    "receivables_turnover": Quotient("activity", "yearly_revenue", "average_receivables", "turns"),
    "inventory_turnover": Quotient("activity", "yearly_revenue", "average_inventories", "turns"),
    "receivable_days": Quotient("activity", "average_receivables", "yearly_revenue", "days", "lower"),
    "inventory_days": Quotient("activity", "average_inventories", "yearly_cost_of_sales", "days", "lower"),
    "payable_days": Quotient("activity", "average_payables", "yearly_cost_of_sales", "days", None),
    "cash_flow_margin": Quotient("cash_flow", "operating_cash_flow", "revenue"),
    "cash_conversion": Quotient("cash_flow", "operating_cash_flow", "operating_income"),
    "cash_flow_to_borrowings": Quotient("cash_flow", "yearly_operating_cash_flow", "borrowings"),
    "free_cash_flow_margin": Quotient("cash_flow", "free_cash_flow", "revenue"),
}
GROWTH_OF = ("revenue", "operating_income", "net_income", "total_assets", "total_equity")


def _of(category: Category) -> dict[str, Better | None]:
    return {key: quotient.better for key, quotient in QUOTIENTS.items() if quotient.category == category}


# Every ratio that is shown, in order, with the direction that is better.
BY_CATEGORY: dict[Category, dict[str, Better | None]] = {
    "profitability": _of("profitability"),
    "stability": _of("stability"),
    "activity": _of("activity") | {"cash_cycle": "lower"},
    "growth": {f"{key}_growth": "higher" for key in GROWTH_OF},
    "cash_flow": _of("cash_flow"),
}
BETTER = {key: better for ratios in BY_CATEGORY.values() for key, better in ratios.items()}


def area_of(key: str) -> str:
    category = next(category for category, keys in BY_CATEGORY.items() if key in keys)
    return {"activity": "cash_flow", "growth": "profitability"}.get(category, category)


def ratio_unit(key: str) -> Unit:
    return QUOTIENTS[key].unit if key in QUOTIENTS else "days" if key == "cash_cycle" else "percent"
