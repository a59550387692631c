"""The figure by which each finding is followed, and how far it must move to count."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from core.base.facts import Unit

# level: a ratio, a balance, or an amount for the whole year.
# pace: a year-to-date amount, which is compared by the month.
# backlog: year-to-date faults. Worse if they come faster, and better only once some are corrected.
# share: a year-to-date amount, which is compared as a share of revenue.
Footing = Literal["level", "pace", "backlog", "share"]


@dataclass(frozen=True)
class Gauge:
    footing: Footing = "level"
    measure: str | None = None  # None for the finding's own amount
    better: Literal["higher", "lower"] = "lower"
    ends_with_year: bool = False  # the next year's books say nothing of whether it was put right
    also: "Gauge | None" = None  # for a part of the finding that stands on another footing
    otherwise: "Gauge | None" = None  # where either report lacks the measure
    within_year: bool = False  # its figure starts again with each fiscal year


def _of_tax_items(rule: str) -> Gauge:
    return Gauge("backlog", f"{rule}_booked", ends_with_year=True, also=Gauge(measure=f"{rule}_for_year"))


_FAULTS = Gauge("backlog", ends_with_year=True)
GAUGES = {
    "operating_loss": Gauge("pace", "operating_income", "higher"),
    "net_loss": Gauge("pace", "net_income", "higher"),
    "profit_squeeze": Gauge("pace", "operating_income_change", "higher"),
    "profit_without_cash": Gauge("pace", "operating_cash_flow", "higher"),
    "cash_burn": Gauge("pace", "operating_cash_flow", "higher"),
    "revenue_decline": Gauge(measure="revenue_growth", better="higher"),
    "revenue_surge": Gauge(measure="revenue_growth"),
    "sga_growth": Gauge(measure="sga_lead"),
    "labour_ratio": Gauge(measure="labour_ratio"),
    "debt_ratio": Gauge(measure="debt_ratio"),
    "current_ratio": Gauge(measure="current_ratio", better="higher"),
    "quick_ratio": Gauge(measure="quick_ratio", better="higher"),
    "interest_cover": Gauge(measure="interest_cover", better="higher"),
    "capital_impairment": Gauge(measure="capital_impairment_rate"),
    "negative_equity": Gauge(measure="total_equity", better="higher"),
    "receivables_growth": Gauge(measure="receivables_lead"),
    "inventory_growth": Gauge(measure="inventories_lead"),
    "related_party_loans": Gauge(),
    "entertainment": Gauge(ends_with_year=True),  # already taken to the year's end
    "dividend_limits": Gauge(ends_with_year=True),
    "tax_add_backs": _of_tax_items("tax_add_backs"),
    "tax_open_items": _of_tax_items("tax_open_items"),
    "vat_gap": _FAULTS,
    "unbalanced_vouchers": _FAULTS,
    "outside_period": _FAULTS,
    "duplicates": _FAULTS,
    "invoices": _FAULTS,
    "negative_cash": Gauge(ends_with_year=True),  # the lowest balance
    "year_end_repayment": Gauge(ends_with_year=True),
    "fines": _FAULTS,
    "taxes_and_dues": _FAULTS,
    "unusual_entries": _FAULTS,
    "unusual_months": _FAULTS,
    "private_spending": Gauge("pace", ends_with_year=True),
    # Its own amount is the opening balance plus all that was drawn since, which no repayment lowers.
    "owner_movements": Gauge(measure="related_balances", otherwise=Gauge(within_year=True)),
    "wrong_sign": Gauge(),
    "ageing": Gauge(),
    "customer_concentration": Gauge(measure="top_share", otherwise=Gauge("share")),
}
KEY_FIGURES = (
    Gauge("pace", "revenue"),
    Gauge("pace", "operating_income"),
    *(Gauge(measure=key) for key in ("cash", "receivables", "debt_ratio", "current_ratio")),
)
# These tell of the year's tax and are no problems, so they are never new, worse or resolved.
NOT_FOLLOWED = frozenset({"corporate_tax", "tax_reliefs", "loss_carry_back"})

_LEVEL_DRIFT, _PACE_DRIFT = Decimal("0.05"), Decimal("0.2")  # single months swing more than balances
_LEAST: dict[Unit, Decimal] = {"percent": Decimal(1), "points": Decimal(1), "times": Decimal("0.1")}


def drift(before: Decimal, unit: Unit, footing: Footing) -> Decimal:
    """The largest move that is still no change."""
    share = _PACE_DRIFT if footing in ("pace", "backlog") else _LEVEL_DRIFT
    return max(abs(before) * share, _LEAST.get(unit, Decimal(0)))
