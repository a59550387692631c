"""Which fiscal years a table of lines covers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

import polars as pl

from core.books.periods import month_end, months_between, years_before

_STRAY_SHARE = 0.05  # a year with less of its file's lines holds mistyped dates, not books


@dataclass(frozen=True)
class Year:
    start: date
    last_day: date  # that the year can have, whether or not it is booked so far


def year_of(day: date, first_month: int) -> Year:
    start = date(day.year - (day.month < first_month), first_month, 1)
    return Year(start, years_before(start, -1) - timedelta(days=1))


def day_counts(lines: pl.DataFrame) -> list[tuple[int, date, int]]:
    """Origin, day, and the number of lines."""
    days = lines.lazy().filter(~pl.col("is_opening")).group_by("origin", "date").len()
    return days.sort("date").collect().rows()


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


def booked_years(counts: list[tuple[int, date, int]], first_month: int) -> dict[Year, date]:
    """Each year, oldest first, with the end of its last booked month."""
    by_origin: dict[int, Counter[Year]] = {}
    for origin, day, count in counts:
        by_origin.setdefault(origin, Counter())[year_of(day, first_month)] += count
    years = {
        year
        for lines in by_origin.values()
        for year, count in lines.items()
        if count >= lines.total() * _STRAY_SHARE
    }
    ends = {}
    for year in sorted(years, key=lambda year: year.start):
        last = max(day for _, day, _ in counts if year.start <= day <= year.last_day)
        ends[year] = month_end(last.year, last.month)
    return ends
