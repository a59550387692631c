"""An income statement with a column for each month."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.base.facts import Fact
from core.base.notices import JupanError, Notice, notice
from core.base.period import month_end, start_of
from core.base.text import tr
from core.books.accounts import normalise
from core.importers.sheets.dates import TimeClues, named_month
from core.importers.statements.column_spans import Figures
from core.importers.statements.columns import Column, headed_columns
from core.importers.statements.mapping import Mapped
from core.importers.statements.signs import ROUNDING_UNITS
from core.importers.statements.tables import Table

_TOTAL = re.compile(r"(?:\d{4}년?|당기|연간?)?(?:[합누총]?계|누적|total|ytd)(?:금액)?")
_LEADING = ("revenue", "sga", "cost_of_sales")
_STOCK = re.compile("기초|기말|opening|closing")  # inventory workings, which do not add up over months


@dataclass(frozen=True)
class MonthlyColumns:
    months: list[Column]  # oldest first
    first_month: int
    last_year: int | None
    total: Column | None


def monthly_columns(table: Table) -> MonthlyColumns | None:
    if table.kinds not in ({"income"}, {"cost"}):
        return None
    columns = headed_columns(table)
    named = [(column, month) for column in columns if (month := named_month(column.heading))]
    totals = [column for column in columns if _TOTAL.fullmatch(normalise(column.heading))]
    if len(totals) > 1:  # some are those of quarters
        months = [column.positions for column, _ in named]
        figures = Figures(table)
        totals = [c for gap in (0, len(months)) for c in totals if figures.add_up(months, c.positions, gap)]
    total = next(iter(totals), None)
    if len(named) < (1 if total else 2):
        return None
    for ordered in (named, named[::-1]):
        if all(_follows(before, after) for (_, before), (_, after) in pairwise(ordered)):
            if len(ordered) > 12:
                raise JupanError("books.slices_of_a_year", place=table.sheet.place)
            return MonthlyColumns([c for c, _ in ordered], ordered[0][1][1], ordered[-1][1][0], total)
    return None


def _follows(before: tuple[int | None, int], after: tuple[int | None, int]) -> bool:
    (year, month), (next_year, next_month) = before, after
    is_next_year = year is None or next_year is None or next_year == year + (month == 12)
    return next_month == month % 12 + 1 and is_next_year


def read_months(
    table: Table, columns: MonthlyColumns, read: Callable[[Column], Mapped], scale: int, stated: TimeClues
) -> tuple[TimeClues, Mapped, list[Mapped]]:
    """The period, its figures to date, and each month alone."""
    place = table.sheet.place
    months = [read(column) for column in columns.months]
    # An export in mid-year may print the months to come, empty.
    while len(months) > 1 and not any(fact.value for fact in months[-1].values.values()):
        if stated.end and stated.end.month == _month_after(columns.first_month, len(months) - 1):
            break
        months.pop()
    if columns.total:
        whole = read(columns.total)
        whole.notices += _differences(whole, months, place, scale)
        blank = {key: fact for key, fact in _added_up(months).values.items() if key not in whole.damaged}
        whole.values = blank | whole.values
    elif _looks_cumulative(months):
        raise JupanError("books.slices_of_a_year", place=place)
    else:
        whole = _added_up(months)
        whole.notices.append(notice("info", "filings.months_added", place=place, count=len(months)))
    whole.notices += [problem for month in months for problem in month.notices]
    period = _period(columns, len(months), stated)
    if not period.end:
        whole.notices.append(notice("warning", "filings.months_without_year", place=place))
    return period, whole, months


def _month_after(month: int, count: int) -> int:
    return (month + count - 1) % 12 + 1


def _period(columns: MonthlyColumns, count: int, stated: TimeClues) -> TimeClues:
    last = _month_after(columns.first_month, count - 1)
    if columns.last_year:
        year = columns.last_year - (last > _month_after(columns.first_month, len(columns.months) - 1))
    elif stated.end:
        year = stated.end.year - (last > stated.end.month)
    elif stated.year:
        year = stated.year + (last < columns.first_month)
    else:
        return TimeClues(rank=0, months=count, last_month=last)
    end = month_end(year, last)
    return TimeClues(start=start_of(end, count), end=end, rank=0)


def _looks_cumulative(months: list[Mapped]) -> bool:
    """Running totals only rise, and by the nth month to about n times the first."""
    series = [
        [month.values[key].value for month in months]
        for key in _LEADING
        if all(key in month.values for month in months)
    ]
    return bool(series) and all(
        all(before < after for before, after in pairwise(amounts))
        and amounts[-1] * 4 >= amounts[0] * len(amounts) * 3
        for amounts in series
    )


def _differences(whole: Mapped, months: list[Mapped], place: str, scale: int) -> list[Notice]:
    summed = _added_up(months).values
    return [
        notice(
            "warning",
            "filings.months_differ",
            place=place,
            account=whole.values[key].label,
            total=whole.values[key].exact,
            months=summed[key].exact,
        )
        for key in (*_LEADING, "net_income")
        if key in whole.values.keys() & summed.keys()
        and abs(whole.values[key].value - summed[key].value) > ROUNDING_UNITS * scale * len(months)
    ]


def _added_up(months: list[Mapped]) -> Mapped:
    damaged = {key for month in months for key in month.damaged}
    values = _sums([list(month.values.values()) for month in months])
    return Mapped(
        values={fact.key: fact for fact in values if fact.key not in damaged},
        income_lines=_sums([month.income_lines for month in months]),
        cost_lines=_sums([month.cost_lines for month in months]),
        unmapped=_sums([month.unmapped for month in months]),
    )


def _sums(months: Sequence[Sequence[Fact]]) -> list[Fact]:
    same_line: dict[tuple[str, int], list[Fact]] = defaultdict(list)
    for fact in (fact for month in months for fact in month if not _STOCK.search(fact.key)):
        is_printed_line = fact.source and fact.key == normalise(fact.source.label)
        same_line[fact.key, fact.source.row if fact.source and is_printed_line else 0].append(fact)
    return [
        facts[0].model_copy(
            update={
                "value": sum(fact.value for fact in facts),
                "source": None,
                "formula": tr("filings.sum_of_months"),
                "inputs": tuple(facts),
            }
        )
        for facts in same_line.values()
    ]
