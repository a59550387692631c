"""The figure by which each finding is followed, and how far it must move to count."""

from decimal import Decimal

from core.base.facts import Unit
from core.rules.discovery import guidance_for, rules_by_finding
from core.rules.rule import Footing, Gauge


def _of_tax_items(rule: str) -> Gauge:
    return Gauge("backlog", f"{rule}_booked", ends_with_year=True, also=Gauge(measure=f"{rule}_for_year"))


_FAULTS = Gauge("backlog", ends_with_year=True)
GAUGES = {
    **{name: own.gauge for name in rules_by_finding() if (own := guidance_for(name)) and own.gauge},
    "related_party_loans": Gauge(),
    "entertainment": Gauge(ends_with_year=True),  # already taken to the year's end
    "dividend_limits": Gauge(ends_with_year=True),
    "tax_add_backs": _of_tax_items("tax_add_backs"),
    "tax_open_items": _of_tax_items("tax_open_items"),
    "vat_gap": _FAULTS,
}
KEY_FIGURES = (
    Gauge("pace", "revenue"),
    Gauge("pace", "operating_income"),
    *(Gauge(measure=key) for key in ("cash", "receivables", "debt_ratio", "current_ratio")),
)
# These tell of the year's tax and are no problems, so they are never new, worse or resolved.
NOT_FOLLOWED = frozenset({"corporate_tax", "tax_reliefs", "loss_carry_back"}) | {
    name for name in rules_by_finding() if (own := guidance_for(name)) and not own.is_followed
}

_LEVEL_DRIFT, _PACE_DRIFT = Decimal("0.05"), Decimal("0.2")  # single months swing more than balances
_LEAST: dict[Unit, Decimal] = {"percent": Decimal(1), "points": Decimal(1), "times": Decimal("0.1")}


def drift(before: Decimal, unit: Unit, footing: Footing) -> Decimal:
    """The largest move that is still no change."""
    share = _PACE_DRIFT if footing in ("pace", "backlog") else _LEVEL_DRIFT
    return max(abs(before) * share, _LEAST.get(unit, Decimal(0)))
