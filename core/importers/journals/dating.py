"""Giving each line its date, where the file leaves out the year or Excel has put in its own."""

from datetime import date, timedelta

import polars as pl

from core.base.notices import JupanError, notice
from core.base.period import month_end
from core.books.gaps import Break
from core.importers.journals.columns import NO_YEAR
from core.importers.journals.journal import IS_ENTRY, NET, Journal, about_cells

_DAY = pl.col("day")
_IS_YEARLESS = _DAY.dt.year() == NO_YEAR
_YEAR = timedelta(days=366)


def dated(lines: pl.DataFrame, journal: Journal, column: int, *, is_corrected: bool) -> pl.DataFrame:
    """Gives every line a `day`, in `NO_YEAR` where nothing in the file gives the year."""
    if lines.select(_IS_YEARLESS.any()).item():
        lines = _with_years(lines, journal)
    lines = _within_title(lines, journal, column, is_corrected)
    journal.opening_days = lines.filter(kind="opening")["day"].drop_nulls().unique().to_list()
    return _filled(lines, journal, column) if lines["day"].has_nulls() else lines


def in_year_from(days: pl.Expr, start: pl.Expr | date) -> pl.Expr:
    """The same months and days, within the twelve months from `start`."""
    start = pl.lit(start) if isinstance(start, date) else start
    year = start.dt.year() + (days.dt.month() < start.dt.month()).cast(pl.Int32)
    first = pl.date(year, days.dt.month(), 1)
    return pl.min_horizontal(first + pl.duration(days=days.dt.day() - 1), first.dt.month_end())


def _with_years(lines: pl.DataFrame, journal: Journal) -> pl.DataFrame:
    start, end, year = journal.captions.start, journal.captions.end, journal.captions.year
    if start and end and end - start > _YEAR:
        start = None  # 03-15 could be of either year
    elif not start and (end or year):
        start = month_end(end.year - 1, end.month) + timedelta(1) if end else _start_named(lines, year or 0)
    written = pl.when(~_IS_YEARLESS).then(_DAY)
    # A full date may stand only where a month or a page begins.
    nearby = pl.coalesce(written.forward_fill().dt.month_start(), written.backward_fill().dt.truncate("1y"))
    lines = lines.with_columns(start=pl.coalesce("section_start", pl.lit(start, pl.Date), nearby))
    journal.lacks_year = lines["start"].has_nulls()
    if journal.lacks_year:
        return lines
    return lines.with_columns(
        day=pl.when(_IS_YEARLESS).then(in_year_from(_DAY, pl.col("start"))).otherwise(_DAY)
    )


def _start_named(lines: pl.DataFrame, year: int) -> date | None:
    """1 January of a year named without days, unless the books run through New Year."""
    return None if runs_through_new_year(lines, _DAY) else date(year, 1, 1)


def runs_through_new_year(lines: pl.DataFrame, day: pl.Expr) -> bool:
    steps = lines.filter(IS_ENTRY, day.is_not_null()).select(
        step=day.dt.month().diff().over("code", "account")
    )["step"]
    return bool(0 < (steps < -3).sum() <= (steps > 0).sum())


def _within_title(lines: pl.DataFrame, journal: Journal, column: int, is_corrected: bool) -> pl.DataFrame:
    start, end = journal.captions.start, journal.captions.end
    if not start or not end or journal.lacks_year:
        return lines
    is_outside = ~_DAY.is_between(start, end) & IS_ENTRY & pl.col("section_start").is_null()
    outside = lines.filter(is_outside)
    if outside.is_empty():
        return lines
    # Excel gives the current year to every 01-15 that it opens.
    moved = outside.select(in_year_from(_DAY, start)).to_series()
    taken = lines.filter(~is_outside, IS_ENTRY, _DAY.dt.strftime("%m%d") != "0229")["day"].dt.month()
    is_whole_months = taken.count() == 0 or (
        not is_corrected and not moved.dt.month().is_in(taken.implode()).any()
    )
    is_one_year = outside["day"].dt.year().n_unique() == 1 and end - start <= _YEAR
    period = f"{start} ~ {end}"
    is_many = len(outside) * 5 > len(lines)
    if is_whole_months and is_one_year and is_many and moved.is_between(start, end).all():
        year = outside["day"][0].year
        journal.notices.append(
            notice("warning", "ledger.year_of_title", place=journal.place, year=year, period=period)
        )
        is_moved = (_DAY.dt.year() == year) & ~_DAY.is_between(start - timedelta(1), end)
        return lines.with_columns(day=pl.when(is_moved).then(in_year_from(_DAY, start)).otherwise(_DAY))
    # Lines that run on after the title's last day, or before its first, only show that the title is old.
    inside = lines.filter(~is_outside, IS_ENTRY)["day"]
    is_apart = inside.count() == 0 or _has_far_days(outside["day"], start, end)
    if not is_corrected and is_apart and outside.select((NET != 0).any()).item():
        place = journal.cell(outside["origin"][0], outside["row"][0], column)
        first = {"place": place, "day": str(outside["day"][0])}
        cause = notice("warning", "ledger.outside_title", period=period, count=len(outside), **first)
        journal.breaks.append(Break("untied", cause))
    return lines


def _has_far_days(days: pl.Series, start: date, end: date) -> bool:
    """Whether, going outward from the title's period, the entries break off for over three months."""
    spread = pl.concat([days, pl.Series([start, end])]).unique().sort()
    steps = pl.DataFrame({"day": spread, "step": spread.diff().dt.total_days()})
    return bool(steps.filter(_DAY.ne(end)).select((pl.col("step") > 92).any()).item())


def _filled(lines: pl.DataFrame, journal: Journal, column: int) -> pl.DataFrame:
    entries = lines.filter(IS_ENTRY)
    if not entries.is_empty() and entries["day"].count() == 0:
        raise JupanError("ledger.no_dates", place=journal.place)
    # The later lines of a voucher, or of a day, often leave its date out.
    is_written = pl.col("date").str.contains(r"\S").fill_null(False)
    lost = entries.filter(_DAY.is_null() & (is_written | _DAY.forward_fill().is_null()))
    if not lost.is_empty():
        journal.notices.append(
            about_cells(lost.with_columns(text="date"), journal, "ledger.bad_date", column)
        )
    of_entry = pl.when(IS_ENTRY).then(_DAY)
    first, last = entries.select(first=_DAY.min(), last=_DAY.max()).row(0)
    title = journal.captions.start
    if first and last - first >= _YEAR:  # each year's openings stand before its entries
        forward = pl.coalesce(of_entry.backward_fill().over("section").dt.month_start(), title or first)
    else:
        forward = pl.lit(
            title if title and (not first or title <= first) else first and first.replace(day=1), pl.Date
        )
    forward = pl.coalesce("section_start", forward)
    if not journal.is_by_account:
        forward = pl.coalesce(pl.when(~IS_ENTRY).then(_DAY).forward_fill(), forward)
    day = pl.when(IS_ENTRY).then(_DAY.forward_fill().backward_fill()).otherwise(_DAY.fill_null(forward))
    return lines.with_columns(day=day)
