"""The company's totals of the costs that its statements show in pieces."""

from collections.abc import Mapping

from core.base.facts import Fact
from core.base.text import tr
from core.books.position import PRODUCTION_COSTS
from core.importers.statements.mapping import sum_of

_PRODUCTION = "production."


def as_production_costs(values: Mapping[str, Fact], variety: str) -> dict[str, Fact]:
    """Keeps a cost statement's figures apart from the income statement's, and 제조 apart from 공사."""
    return {
        f"{_PRODUCTION}{variety}.{key}": fact.model_copy(
            update={"label": tr("filings.in_cost_statement", account=fact.label)}
        )
        for key, fact in values.items()
    }


def with_company_totals(values: Mapping[str, Fact]) -> dict[str, Fact]:
    """Call it once all the tables of a period are merged."""
    totals = {key: fact for key, fact in values.items() if not key.startswith(_PRODUCTION)}
    for key in PRODUCTION_COSTS:
        produced = [f for name, f in values.items() if name.startswith(_PRODUCTION) and name.endswith(key)]
        if whole := totals.pop(f"cash_flow_{key}", None):
            totals[key] = sum_of(key, [whole])  # the cash flow statement adds back all of it
        elif produced and totals.keys() & {"revenue", "sga", "operating_income"}:
            totals[key] = sum_of(key, [totals[key], *produced] if key in totals else produced)
    return totals
