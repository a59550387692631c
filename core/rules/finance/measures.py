"""Ratios and year-on-year movements. What cannot be computed is `Unknown`, never zero."""

from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal

from core.base.facts import Fact, Unit, computed
from core.base.text import join, tr
from core.base.unknown import Measure, Unknown, derive
from core.books.accounts import accounts
from core.books.client import Client
from core.books.elapsed import months_of
from core.books.statements import Statement
from core.rules.finance.coverage import production_part, why_unlike
from core.rules.finance.ratios import BETTER, QUOTIENTS

Measures = dict[str, Measure]

RATIOS = tuple(BETTER)
_COMPARED = (*QUOTIENTS, "cash_cycle")
_AGAINST_REVENUE = ("sga", "receivables", "inventories")
_AVERAGED = ("total_assets", "total_equity", "receivables", "inventories", "payables")
_YEARLY = ("revenue", "cost_of_sales", "operating_income", "net_income", "operating_cash_flow")
_PROFITS = ("gross_profit", "operating_income", "pretax_income", "net_income")
# Incomplete books lack these because the profit is not known, and not because a file was left out.
_AFTER_CLOSING = ("inventories", "current_assets", "total_assets", "total_equity", "operating_cash_flow")
_SCALES: dict[Unit, int] = {"percent": 100, "days": 365}


def measure_period(statement: Statement, opening: Statement | None = None) -> Measures:
    """Every account and ratio of one period. Without `opening`, closing balances stand in for averages."""
    found: Measures = {
        key: statement.values.get(key)
        or Unknown(reason=tr("measures.needs", what=account.label), figures=(key,))
        for key, account in accounts().items()
    }
    if statement.is_incomplete:
        withheld = (key for key in _AFTER_CLOSING if key not in statement.values)
        found |= dict.fromkeys(
            [*_PROFITS, *withheld], Unknown(reason=tr("measures.incomplete"), documents=("complete_books",))
        )
    if (labour := statement.values.get("labour")) and (produced := production_part(statement, labour)):
        found["labour_in_production"] = produced
    if isinstance(found["quick_assets"], Unknown):
        found["quick_assets"] = derive(
            _difference("quick_assets"), found["current_assets"], found["inventories"]
        )
    terms = found | _terms(found, statement, opening)
    for key, quotient in QUOTIENTS.items():
        found[key] = derive(
            _ratio(key, quotient.unit), terms[quotient.numerator], terms[quotient.denominator]
        )
    found["cash_cycle"] = derive(
        _cash_cycle, found["receivable_days"], found["inventory_days"], found["payable_days"]
    )
    found["financial_leverage"] = derive(
        _ratio("financial_leverage", "times"), terms["average_total_assets"], terms["average_total_equity"]
    )
    found["capital_shortfall"] = derive(
        _difference("capital_shortfall"), found["capital_stock"], found["total_equity"]
    )
    found["capital_impairment_rate"] = derive(
        _ratio("capital_impairment_rate", "percent"), found["capital_shortfall"], found["capital_stock"]
    )
    found["cash_flow_over_profit"] = derive(
        _difference("cash_flow_over_profit"), found["operating_cash_flow"], found["net_income"]
    )
    return found


def measure(client: Client, index: int = 0) -> Measures:
    """A period, with `prior_x` and `x_change` for every x, and `x_growth` for amounts. 0 is under review."""
    statement = client.statements[index]
    found = measure_period(statement, opening_of(client, statement))
    before = _year_before(client, statement)
    for key in [*accounts(), *_COMPARED]:
        now, prior = found[key], before[key]
        found[f"prior_{key}"] = prior
        found[f"{key}_change"] = derive(change_of, now, prior)
        if key in accounts():
            found[f"{key}_growth"] = derive(_growth, now, prior)
    for key in _AGAINST_REVENUE:
        found[f"{key}_lead"] = derive(_lead, found[f"{key}_growth"], found["revenue_growth"])
    for key in ("receivables", "inventories"):
        found[f"{key}_rise"] = derive(
            _ratio(f"{key}_rise", "percent"), found[f"{key}_change"], found["revenue"]
        )
    return found


def a_year_before(client: Client, statement: Statement) -> Statement | None:
    return client.model_copy(
        update={"statements": client.statements[client.statements.index(statement) :]}
    ).prior


def opening_of(client: Client, statement: Statement) -> Statement | None:
    """The statement that closes on the day before this one's period starts."""
    if statement.period_start is None:
        return a_year_before(client, statement)
    eve = statement.period_start - timedelta(days=1)
    return next((earlier for earlier in client.statements if earlier.period_end == eve), None)


def _year_before(client: Client, statement: Statement) -> Measures:
    prior = a_year_before(client, statement)
    if prior is None:
        return dict.fromkeys(
            [*accounts(), *_COMPARED],
            Unknown(reason=tr("measures.needs_prior"), documents=("prior_statements",)),
        )
    comparable = statement.months == prior.months or None in (statement.months, prior.months)
    found: Measures = {}
    for key, value in measure_period(prior, opening_of(client, prior)).items():
        if isinstance(value, Unknown):
            found[key] = value.because(tr("measures.for_prior", reason=value.reason))
        elif not comparable and key in accounts() and accounts()[key].statement != "balance":
            found[key] = Unknown(reason=tr("measures.unequal_periods"))
        elif reason := why_unlike(key, [statement, prior]):
            found[key] = Unknown(reason=reason)
        else:
            found[key] = value.model_copy(
                update={"key": f"prior_{key}", "label": tr("measures.prior", what=value.label)}
            )
    return found


def _terms(found: Measures, statement: Statement, opening: Statement | None) -> Measures:
    """The numerators and denominators that are no account of their own."""
    terms = {
        "long_term_capital": derive(
            _difference("long_term_capital"), found["total_assets"], found["current_liabilities"]
        ),
        "free_cash_flow": derive(_free_cash_flow, found["operating_cash_flow"], found["capital_expenditure"]),
    }
    terms |= {f"yearly_{key}": _yearly(found[key], months_of(statement)) for key in _YEARLY}
    before = opening.values if opening else {}
    return terms | {f"average_{key}": _average(found[key], before.get(key)) for key in _AVERAGED}


def _yearly(flow: Measure, months: Decimal | None) -> Measure:
    if isinstance(flow, Unknown) or months is None or months == 12:
        return flow
    return Fact(
        key=f"yearly_{flow.key}",
        label=tr("measures.yearly", what=flow.label),
        value=flow.value * 12 / months,
        currency=flow.currency,
        formula=tr("measures.yearly_formula", what=flow.label, months=str(months)),
        inputs=(flow,),
    )


def _average(closing: Measure, opening: Fact | None) -> Measure:
    if isinstance(closing, Unknown) or opening is None:
        return closing
    # An average across zero is near nothing, and would make any profit look like a fine return.
    if min(closing.value, opening.value) < 0:
        return _meaningless(closing)
    return Fact(
        key=f"average_{closing.key}",
        label=tr("measures.average", what=closing.label),
        value=(opening.value + closing.value) / 2,
        currency=closing.currency,
        formula=tr("measures.average_formula"),
        inputs=(opening.model_copy(update={"label": tr("measures.opening", what=opening.label)}), closing),
    )


def _meaningless(denominator: Fact) -> Unknown:
    return Unknown(reason=tr("measures.not_meaningful", what=denominator.label), is_meaningless=True)


def _cash_cycle(*days: Fact) -> Measure:
    receivable, inventory, payable = days
    return computed("cash_cycle", receivable.value + inventory.value - payable.value, *days, unit="days")


def _free_cash_flow(operating: Fact, spent: Fact) -> Measure:
    return computed("free_cash_flow", operating.value - abs(spent.value), operating, spent)


def _difference(key: str) -> Callable[[Fact, Fact], Measure]:
    return lambda first, second: computed(key, first.value - second.value, first, second)


def _ratio(key: str, unit: Unit) -> Callable[[Fact, Fact], Measure]:
    def divide(numerator: Fact, denominator: Fact) -> Measure:
        if denominator.value <= 0:
            return _meaningless(denominator)
        scale = _SCALES.get(unit, 1)
        return computed(key, numerator.value * scale / denominator.value, numerator, denominator, unit=unit)

    return divide


def is_averaged(fact: Fact) -> bool:
    """A ratio on closing balances differs from one on averages though nothing has changed."""
    return fact.key.startswith("average_") or any(map(is_averaged, fact.inputs))


def change_of(now: Fact, prior: Fact) -> Measure:
    if is_averaged(now) != is_averaged(prior):
        return Unknown(reason=tr("measures.unlike_basis"))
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
        return _meaningless(prior)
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
