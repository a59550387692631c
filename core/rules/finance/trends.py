"""Every ratio over the years that were read, and the DuPont breakdown."""

from decimal import Decimal
from itertools import pairwise, takewhile
from math import prod
from typing import Literal

from core.base.facts import Fact
from core.base.frozen import Frozen
from core.base.text import Text, join, tr
from core.base.unknown import Measure, Unknown
from core.books.client import Client
from core.books.elapsed import months_of
from core.books.statements import Statement
from core.rules.finance.coverage import lacks_production, why_unlike
from core.rules.finance.measures import (
    Measures,
    a_year_before,
    difference_of,
    is_averaged,
    measure,
    measure_period,
    opening_of,
)
from core.rules.finance.ratios import DEFINITIONS, RATIOS, Better, Category

MAX_YEARS = 5
DUPONT_FACTORS = ("net_margin", "asset_turnover", "financial_leverage")
_STEADY = Decimal("0.03")  # a move of less than this share of the earlier value is no move

Trend = Literal["improving", "worsening", "rising", "falling", "steady", "mixed"]


class RatioRow(Frozen):
    key: str
    category: Category | None
    label: Text
    formula: Text
    values: tuple[Measure, ...]  # one for each of `RatioAnalysis.periods`
    trend: Trend | None  # None with fewer than two comparable years

    @property
    def facts(self) -> list[Fact | None]:
        return [value if isinstance(value, Fact) else None for value in self.values]

    @property
    def is_shown(self) -> bool:
        """It has a figure for some year, or must say that this year's would mislead."""
        return any(self.facts) or (isinstance(now := self.values[0], Unknown) and now.is_meaningless)

    @property
    def run(self) -> list[Fact]:
        """The figures back to the first year that has none, newest first."""
        return _unbroken(self.values)

    @property
    def comparable(self) -> list[Fact]:
        """The part of `run` that is all on averages, or all on closing balances. The trend rests on it."""
        return _on_one_basis(self.run)


class DuPont(Frozen):
    """Net margin × asset turnover × financial leverage = return on equity."""

    rows: tuple[RatioRow, ...]  # the three factors, then their product
    effects: tuple[Fact, ...] = ()  # each factor's part in the last year's change, in points
    change: Fact | None = None  # of return on equity, which the effects add up to
    summary: Text | None = None


class RatioAnalysis(Frozen):
    periods: tuple[Text, ...]  # newest first, a year apart
    rows: tuple[RatioRow, ...]
    dupont: DuPont
    notes: tuple[Text, ...]

    def row(self, key: str) -> RatioRow:
        return next(row for row in self.rows if row.key == key)


def analyse_ratios(client: Client, *, like_with_like: bool = True) -> RatioAnalysis:
    """Without `like_with_like`, years on unlike bases are compared too, as in the reports of release 0.1."""
    statements = _years(client)
    years = [
        _like_the_newest(client, each) if like_with_like else measure(client, client.statements.index(each))
        for each in statements
    ]
    on_labour = _notes_on_labour(statements) if like_with_like else []
    return RatioAnalysis(
        periods=tuple(statement.label for statement in statements),
        rows=tuple(_row(key, years) for key in RATIOS),
        dupont=_dupont(statements, years, like_with_like=like_with_like),
        notes=(*_notes(client, statements, years), *on_labour),
    )


def _like_the_newest(client: Client, statement: Statement) -> Measures:
    """A period's measures. A ratio that covers other costs than in the period under review is unknown."""
    found = measure(client, client.statements.index(statement))
    reasons = {key: why_unlike(key, [client.current, statement]) for key in RATIOS}
    return found | {key: Unknown(reason=reason) for key, reason in reasons.items() if reason}


def in_a_sentence(label: Text) -> Text:
    return Text(en=label.en.lower(), ko=label.ko)


def _years(client: Client) -> list[Statement]:
    statements = [client.current]
    while len(statements) < MAX_YEARS and (prior := a_year_before(client, statements[-1])):
        statements.append(prior)
    return statements


def _row(key: str, years: list[Measures]) -> RatioRow:
    definition, values = DEFINITIONS[key], tuple(year[key] for year in years)
    return RatioRow(
        key=key,
        category=definition.category,
        label=definition.label,
        formula=definition.formula,
        values=values,
        trend=_trend([fact.value for fact in _on_one_basis(_unbroken(values))], definition.better),
    )


def _unbroken(values: tuple[Measure, ...]) -> list[Fact]:
    known = takewhile(lambda value: isinstance(value, Fact), values)
    return [value for value in known if isinstance(value, Fact)]


def _on_one_basis(facts: list[Fact]) -> list[Fact]:
    return list(takewhile(lambda fact: is_averaged(fact) == is_averaged(facts[0]), facts))


def _trend(newest_first: list[Decimal], better: Better | None) -> Trend | None:
    if len(newest_first) < 2:
        return None
    spans = [*pairwise(newest_first), (newest_first[0], newest_first[-1])]
    moves = {now > before for now, before in spans if abs(now - before) > _STEADY * abs(before)}
    if len(moves) != 1:
        return "mixed" if moves else "steady"
    rose = moves.pop()
    if better is None:
        return "rising" if rose else "falling"
    return "improving" if rose == (better == "higher") else "worsening"


def _dupont_rows(years: list[Measures]) -> tuple[RatioRow, ...]:
    return tuple(_row(key, years) for key in (*DUPONT_FACTORS, "return_on_equity"))


def _dupont(statements: list[Statement], years: list[Measures], *, like_with_like: bool) -> DuPont:
    rows = _dupont_rows(years)
    if any(len(row.run) < 2 for row in rows):
        return DuPont(rows=rows)
    is_alike = not like_with_like or all(len(row.comparable) > 1 for row in rows)
    *factors, result = rows if is_alike else _dupont_rows([measure_period(s) for s in statements[:2]])
    if any(len(row.run) < 2 for row in (*factors, result)):
        return DuPont(rows=rows)
    effects = tuple(_effect(row, [other for other in factors if other is not row]) for row in factors)
    change = difference_of(*result.run[:2])
    if not change.value:
        return DuPont(rows=rows, effects=effects)
    largest, row = max(zip(effects, factors, strict=True), key=lambda pair: pair[0].value * change.value)
    summary = tr(
        "ratios.dupont_rose" if change.value > 0 else "ratios.dupont_fell",
        change=change.size,
        factor=in_a_sentence(row.label),
        effect=largest.spoken,
    )
    summary = summary if is_alike else join([summary, tr("ratios.dupont_on_closing")], " ")
    return DuPont(rows=rows, effects=effects, change=change, summary=summary)


def _effect(factor: RatioRow, others: list[RatioRow]) -> Fact:
    """A factor's part in the change, averaged over every order of the three (its Shapley value)."""
    now, before = factor.run[:2]
    ends = [prod(other.run[year].value for other in others) for year in (0, 1)]
    crossed = [others[0].run[year].value * others[1].run[1 - year].value for year in (0, 1)]
    return Fact(
        key=f"{factor.key}_effect",
        label=tr("ratios.dupont_effect_of", what=factor.label),
        value=(now.value - before.value) * (2 * sum(ends) + sum(crossed)) / 6,
        unit="points",
        formula=tr("ratios.dupont_effect_formula"),
        inputs=(now, before),
    )


def _notes(client: Client, statements: list[Statement], years: list[Measures]) -> list[Text]:
    unaveraged = [
        statement.label
        for statement, year in zip(statements, years, strict=True)
        if isinstance(year["asset_turnover"], Fact)
        and not ((opening := opening_of(client, statement)) and "total_assets" in opening.values)
    ]
    notes = [tr("ratios.on_closing_balance", periods=join(unaveraged))] if unaveraged else []
    months = months_of(client.current)
    return notes + ([tr("ratios.annualised", months=str(months))] if months and months != 12 else [])


def _notes_on_labour(statements: list[Statement]) -> list[Text]:
    partial = [s for s in statements if "labour" in s.values and lacks_production(s, s.values["labour"])]
    if not partial:
        return []
    wording = "ratios.labour_selling_only" if partial[0] is statements[0] else "ratios.labour_not_compared"
    return [tr(wording, periods=join(statement.label for statement in partial))]
