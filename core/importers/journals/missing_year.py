"""Finding the year of an export whose dates and titles give none."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

import polars as pl

from core.base.notices import JupanError, notice
from core.base.period import start_of
from core.importers.journals.dating import in_year_from, runs_through_new_year
from core.importers.journals.journal import IS_ENTRY, NET, Journal

_DAY = pl.col("date")
_NAMED_YEAR = re.compile(r"(?<!\d)(?:(20\d\d)(?![-._]?[01]\d[-._]?[0-3]\d(?!\d)|\d)|(\d\d)(?=년))")


def settle_year(
    journal: Journal, others: Sequence[Journal], balances: Mapping[date, set[int]], year_end_month: int | None
) -> None:
    """From a dated export of the same entries, from dated `balances` that it opens or closes with, or else
    from the name of its sheet or file."""
    start = _by_entries(journal, others) or _by_balances(journal, balances)
    named = _year_in(journal.origins[0].sheet if len(journal.origins) == 1 else "") or _year_in(journal.file)
    # Rent and pay recur from year to year, so a name that gives another year is believed.
    if named and (not start or named not in (start.year, start.year + (start.month > 1))):
        start = None
        if year_end_month in (None, 12) and not runs_through_new_year(journal.lines, _DAY):
            start = date(named, 1, 1)
            journal.notices.append(notice("warning", "ledger.year_of_name", place=journal.place, year=named))
    if start is None:
        raise JupanError("ledger.no_year", place=journal.place, value=f"{journal.lines['date'][-1]:%m-%d}")
    day = in_year_from(_DAY, start)
    first = day.filter(IS_ENTRY).min().dt.month_start()
    journal.lines = journal.lines.with_columns(date=pl.when(IS_ENTRY).then(day).otherwise(first))
    journal.opening_days, journal.lacks_year = [], False


def _by_entries(journal: Journal, others: Sequence[Journal]) -> date | None:
    def marks(lines: pl.DataFrame) -> pl.DataFrame:
        return lines.filter(IS_ENTRY).select("date", day=_DAY.dt.strftime("%m%d"), net=NET).unique()

    own = marks(journal.lines).drop("date")
    best: tuple[int, date | None] = (len(own) // 2, None)
    for other in (other for other in others if not other.lacks_year):
        days = marks(other.lines).join(own, on=["day", "net"])["date"].sort()
        if best[0] < len(days) <= len(own):  # more would be the same entries in several years
            is_one_year = days[-1] - days[0] < timedelta(days=366) and days[0].year != days[-1].year
            best = len(days), days[0].replace(day=1) if is_one_year else date(days.dt.year().mode()[0], 1, 1)
    return best[1]


def _by_balances(journal: Journal, balances: Mapping[date, set[int]]) -> date | None:
    nets = journal.lines.group_by("code", "account").agg(
        opened=NET.filter(~IS_ENTRY).sum().abs(), closed=NET.sum().abs()
    )
    moved = nets.filter(pl.col("opened") != pl.col("closed"))  # capital is the same in any year
    found: Counter[date] = Counter()
    for day, amounts in balances.items():
        found[day + timedelta(days=1)] += len(set(moved["opened"]) & amounts - {0})
        found[start_of(day, 12)] += len(set(moved["closed"]) & amounts - {0})
    starts = [start for start, count in found.items() if count >= 3 and start.day == 1]
    return starts[0] if len(starts) == 1 else None


def _year_in(name: str) -> int | None:
    years = {int(full) if full else 2000 + int(short) for full, short in _NAMED_YEAR.findall(name)}
    return years.pop() if len(years) == 1 else None
