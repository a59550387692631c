"""When a company's fiscal years begin, and which of them its lines cover."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

import polars as pl

from core.base.period import DAY, Period, month_end, month_end_after, months_between
from core.books.groups import INCOME, Group
from core.importers.journals.journal import IS_ENTRY
from core.importers.journals.surroundings import Surroundings

_STRAY_SHARE = 0.05  # a year with less of its file's lines holds mistyped dates, not books
_LATE_SHARE = 0.25  # of a month's lines or amounts: if so much is usually booked later, the month is partial
_LEAST_DAYS_LEFT = 5  # a month may end in a weekend and holidays
_FOUNDING_DAYS = timedelta(days=31)


def year_of(day: date, first_month: int) -> Period:
    start = date(day.year - (day.month < first_month), first_month, 1)
    return Period(start=start, end=month_end_after(start, 11))


def day_counts(tables: Sequence[pl.DataFrame]) -> list[tuple[int, date, int]]:
    """Which table, the day, and the number of its entries."""
    counts = [
        (position, day, count)
        for position, lines in enumerate(tables)
        for day, count in lines.lazy().filter(IS_ENTRY).group_by("date").len().collect().rows()
    ]
    return sorted(counts, key=lambda count: count[1])


def first_month_of(
    counts: list[tuple[int, date, int]], known_starts: Iterable[date | None]
) -> tuple[int, bool]:
    """The month in which fiscal years begin, and whether that is a guess worth telling."""
    if known := next(filter(None, known_starts), None):
        return known.month, False
    days = _without_strays([(day, count) for _, day, count in counts])
    crosses_new_year = days[0].year != days[-1].year
    if crosses_new_year and days[0].month != 1 and months_between(days[0].replace(day=1), days[-1]) % 12 == 0:
        return days[0].month, True
    return 1, False


def _without_strays(counts: list[tuple[date, int]]) -> list[date]:
    months: Counter[tuple[int, int]] = Counter()
    for day, count in counts:
        months[day.year, day.month] += count
    usual = sorted(months.values())[len(months) // 2]
    return [day for day, _ in counts if months[day.year, day.month] >= usual * _STRAY_SHARE]


def booked_years(
    counts: list[tuple[int, date, int]], first_month: int, opened: Iterable[date]
) -> list[Period]:
    """Oldest first. However few its entries, a year counts if books were `opened` in it."""
    by_table: dict[int, Counter[Period]] = {}
    for table, day, count in counts:
        by_table.setdefault(table, Counter())[year_of(day, first_month)] += count
    sure = {year_of(day, first_month) for day in opened}
    years = {
        year
        for lines in by_table.values()
        for year, count in lines.items()
        if count >= lines.total() * _STRAY_SHARE or year in sure
    }
    return sorted(years, key=lambda year: year.start)


def booked_end(entries: pl.DataFrame, titled: date | None = None) -> date:
    """The end of the last month with entries, or the last entry's day where that month is plainly partial.

    `titled` is the last day that the export was asked for, which is often a year's end that is yet to come.
    """
    days = entries.group_by("date").agg(pl.len(), amount=pl.col("debit").abs().sum()).sort("date")
    last: date = days["date"][-1]
    whole = month_end(last.year, last.month)
    if titled and last <= titled < whole:
        return titled
    if _stops_short(days, last, whole):
        return last
    longest_rest = days.select(pl.col("date").diff().max()).item() or timedelta.max / 2
    return titled if titled and titled > whole and titled - last <= longest_rest * 2 else whole


def _stops_short(days: pl.DataFrame, last: date, whole: date) -> bool:
    if (whole - last).days < _LEAST_DAYS_LEFT:
        return False
    is_later = pl.col("date").dt.day() > last.day
    shares = (
        days.filter(pl.col("date") < last.replace(day=1))
        .group_by(pl.col("date").dt.month_start())
        .agg(pl.col("len", "amount").filter(is_later).sum() / pl.col("len", "amount").sum().clip(1))
        .select(share=pl.max_horizontal("len", "amount"))["share"]
    )
    if shares.is_empty():
        return last.day <= 20 and len(days) * 3 >= last.day >= 5
    return bool(
        (shares >= _LATE_SHARE).sum() * 2 > len(shares) and (shares > 0).sum() * 10 >= len(shares) * 9
    )


def known_starts(around: Surroundings, tables: Sequence[pl.DataFrame]) -> Iterator[date | None]:
    """First days of fiscal years, the surest first. `tables` are the lines of the journals."""
    material = around.material
    if material.year_end_month:
        yield date(2000, material.year_end_month % 12 + 1, 1)
    corrected = (
        around.answers.corrections.for_file(journal.file).period_start for journal in material.journals
    )
    yield min(filter(None, corrected), default=None)
    closed = _days_with(around, tables, "closing")
    yield closed[0] + DAY if len({day.month for day in closed}) == 1 else None
    yield min((day for day in _opening_days(around) if day.day <= 2), default=None)
    yield from (statement.period_start for statement in material.printed if statement.months == 12)
    for captions in (*(j.captions for j in material.journals), *(t.captions for t in material.balances)):
        if captions.start and captions.end and (captions.end - captions.start).days in (364, 365):
            yield captions.start
    # An export from mid-year brings its sales forward too.
    titled = [
        journal.captions.start
        for journal, lines in zip(material.journals, tables, strict=True)
        if len(forward := lines.filter(~IS_ENTRY))
        and (forward["kind"] == "opening").all()
        and not any(around.accounts[number].group in INCOME for number in forward["account"])
    ]
    yield min(filter(None, titled), default=None)


def days_opened(around: Surroundings, tables: Sequence[pl.DataFrame], first_entry: date) -> list[date]:
    """The days on which books were opened, with last year's balances or the founders' capital."""
    paid_in = _days_with(around, tables, "capital_stock")
    return [*(day for day in paid_in if day <= first_entry + _FOUNDING_DAYS), *_opening_days(around)]


def _opening_days(around: Surroundings) -> list[date]:
    """A day later, because openings may be dated on the eve of their year."""
    return [day + DAY for journal in around.material.journals for day in journal.opening_days]


def _days_with(around: Surroundings, tables: Sequence[pl.DataFrame], group: Group) -> list[date]:
    is_wanted = pl.col("account").is_in([a.number for a in around.accounts if a.group == group]) & IS_ENTRY
    return [
        day for lines in tables for day in lines.select(pl.col("date").filter(is_wanted).unique())["date"]
    ]
