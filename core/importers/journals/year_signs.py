"""What a company's files show of when its fiscal years begin."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

import polars as pl

from core.books.groups import INCOME, Group
from core.importers.journals.journal import IS_ENTRY
from core.importers.journals.surroundings import Surroundings

_DAY = timedelta(days=1)
_FOUNDING_DAYS = timedelta(days=31)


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
    yield closed[0] + _DAY if len({day.month for day in closed}) == 1 else None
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
    return [day + _DAY for journal in around.material.journals for day in journal.opening_days]


def _days_with(around: Surroundings, tables: Sequence[pl.DataFrame], group: Group) -> list[date]:
    is_wanted = pl.col("account").is_in([a.number for a in around.accounts if a.group == group]) & IS_ENTRY
    return [
        day for lines in tables for day in lines.select(pl.col("date").filter(is_wanted).unique())["date"]
    ]
