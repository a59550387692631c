"""Ratios and year-on-year movements. What cannot be computed is `Unknown`, never zero."""

from collections.abc import Callable
from dataclasses import dataclass

from core.books.accounts import accounts
from core.books.client import Client
from core.books.statements import Statement
from core.facts import Fact, Unit, computed
from core.text import Text, join, tr


@dataclass(frozen=True)
class Unknown:
    reason: Text


Measure = Fact | Unknown
Measures = dict[str, Measure]

# key: numerator, denominator, unit
RATIOS: dict[str, tuple[str, str, Unit]] = {
    "gross_margin": ("gross_profit", "revenue", "percent"),
    "operating_margin": ("operating_income", "revenue", "percent"),
    "net_margin": ("net_income", "revenue", "percent"),
    "labour_ratio": ("labour", "revenue", "percent"),
    "debt_ratio": ("total_liabilities", "total_equity", "percent"),
    "current_ratio": ("current_assets", "current_liabilities", "percent"),
    "quick_ratio": ("quick_assets", "current_liabilities", "percent"),
    "borrowing_dependence": ("borrowings", "total_assets", "percent"),
    "interest_cover": ("operating_income", "interest_expense", "times"),
    "cash_flow_margin": ("operating_cash_flow", "revenue", "percent"),
}
_AGAINST_REVENUE = ("sga", "receivables", "inventories")


def measure_period(statement: Statement) -> Measures:
    """Every account and ratio of one period."""
    found: Measures = {
        key: statement.values.get(key) or Unknown(tr("measures.needs", what=account.label))
        for key, account in accounts().items()
    }
    if isinstance(found["quick_assets"], Unknown):
        found["quick_assets"] = _derive(
            _difference("quick_assets"), found["current_assets"], found["inventories"]
        )
    for key, (numerator, denominator, unit) in RATIOS.items():
        found[key] = _derive(_ratio(key, unit), found[numerator], found[denominator])
    found["capital_shortfall"] = _derive(
        _difference("capital_shortfall"), found["capital_stock"], found["total_equity"]
    )
    found["capital_impairment_rate"] = _derive(
        _ratio("capital_impairment_rate", "percent"), found["capital_shortfall"], found["capital_stock"]
    )
    found["cash_flow_over_profit"] = _derive(
        _difference("cash_flow_over_profit"), found["operating_cash_flow"], found["net_income"]
    )
    return found


def measure(client: Client) -> Measures:
    """The period under review, with `prior_x` and `x_change` for every x, and `x_growth` for amounts."""
    found = measure_period(client.current)
    before = _year_before(client)
    for key in [*accounts(), *RATIOS]:
        now, prior = found[key], before[key]
        found[f"prior_{key}"] = prior
        found[f"{key}_change"] = _derive(_change, now, prior)
        if key in accounts():
            found[f"{key}_growth"] = _derive(_growth, now, prior)
    for key in _AGAINST_REVENUE:
        found[f"{key}_lead"] = _derive(_lead, found[f"{key}_growth"], found["revenue_growth"])
    for key in ("receivables", "inventories"):
        found[f"{key}_rise"] = _derive(
            _ratio(f"{key}_rise", "percent"), found[f"{key}_change"], found["revenue"]
        )
    return found


def _year_before(client: Client) -> Measures:
    prior = client.prior
    if prior is None:
        return dict.fromkeys([*accounts(), *RATIOS], Unknown(tr("measures.needs_prior")))
    comparable = client.current.months == prior.months or None in (client.current.months, prior.months)
    found: Measures = {}
    for key, value in measure_period(prior).items():
        if isinstance(value, Unknown):
            found[key] = Unknown(tr("measures.for_prior", reason=value.reason))
        elif not comparable and key in accounts() and accounts()[key].statement != "balance":
            found[key] = Unknown(tr("measures.unequal_periods"))
        else:
            found[key] = value.model_copy(
                update={"key": f"prior_{key}", "label": tr("measures.prior", what=value.label)}
            )
    return found


def _derive(formula: Callable[[Fact, Fact], Measure], first: Measure, second: Measure) -> Measure:
    if isinstance(first, Unknown):
        return first
    return second if isinstance(second, Unknown) else formula(first, second)


def _difference(key: str) -> Callable[[Fact, Fact], Measure]:
    return lambda first, second: computed(key, first.value - second.value, first, second)


def _ratio(key: str, unit: Unit) -> Callable[[Fact, Fact], Measure]:
    def divide(numerator: Fact, denominator: Fact) -> Measure:
        if denominator.value <= 0:
            return Unknown(tr("measures.not_meaningful", what=denominator.label))
        scale = 100 if unit == "percent" else 1
        return computed(key, numerator.value * scale / denominator.value, numerator, denominator, unit=unit)

    return divide


def _change(now: Fact, prior: Fact) -> Measure:
    return Fact(
        key=f"{now.key}_change",
        label=tr("measures.change", what=now.label),
        value=now.value - prior.value,
        unit="points" if now.unit == "percent" else now.unit,
        currency=now.currency,
        formula=join([now.label, prior.label], " − "),
        inputs=(now, prior),
    )


def _growth(now: Fact, prior: Fact) -> Measure:
    if prior.value <= 0:
        return Unknown(tr("measures.not_meaningful", what=prior.label))
    return Fact(
        key=f"{now.key}_growth",
        label=tr("measures.growth", what=now.label),
        value=(now.value - prior.value) * 100 / prior.value,
        unit="percent",
        formula=tr("measures.growth_formula", now=now.label, prior=prior.label),
        inputs=(now, prior),
    )


def _lead(growth: Fact, revenue_growth: Fact) -> Measure:
    formula = join([growth.label, revenue_growth.label], " − ")
    return Fact(
        key=growth.key.replace("_growth", "_lead"),
        label=formula,
        value=growth.value - revenue_growth.value,
        unit="points",
        formula=formula,
        inputs=(growth, revenue_growth),
    )


def known(measures: Measures) -> dict[str, Fact]:
    return {key: value for key, value in measures.items() if isinstance(value, Fact)}
