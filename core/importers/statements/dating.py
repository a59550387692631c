"""Giving each column its dates, from its heading, the title lines and the rest of the workbook."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from core.base.period import DAY, month_end, months_between, start_of, years_before
from core.books.accounts import normalise
from core.importers.sheets.dates import TimeClues, UnclearDateError, closing_before, read_period
from core.importers.sheets.grid import Sheet
from core.importers.statements.columns import Column
from core.importers.statements.heading_rows import OPENING, is_one_span
from core.importers.statements.tables import Table
from core.importers.statements.titles import is_period_line

_NOT_THE_PERIOD = re.compile(
    r"(?:출력|작성|조회|발급|제출|인쇄|설립|개업|처분[예확]정)(?! ?기[간준])"
    r"|print|export|generated|created|prepared|issued",
    re.IGNORECASE,
)
_TIME_OF_DAY = re.compile(r"\d\d:\d\d")
_SAME_MONTHS = re.compile(r"동[기월]|전 ?\)? ?[분반] ?기")


def date_columns(table: Table, columns: list[Column], cover: Sequence[list[str]] = ()) -> None:
    """Complete each column's period from the lines around its own table, or else from the file's cover."""
    stated = stated_periods(table, cover)
    years = {column.period.year for column in columns}
    sample = next((p for p in stated if p.end and {p.end.year, (p.start or p.end).year} & years), TimeClues())
    is_balance = table.kinds == {"balance"}
    closing_months = {column.period.end.month for column in columns if column.period.end}
    for column in columns:
        own = column.period
        if own.year and sample.end and sample.end.year not in years:  # FY2024 may end in March 2025
            own = replace(own, year=own.year + 1)
        if same := [period for period in stated if _same_period(own, period)]:
            own = own.completed_by(same[0])
        elif own.year and sample.end:
            months = months_between(sample.start, sample.end) if sample.start else sample.months
            own = replace(own, end=month_end(own.year, sample.end.month), months=own.months or months)
        elif is_balance and own.end and own.end.day == 1 and own.end.month - 1 in closing_months:
            own = closing_before(own)
        column.period = own
    _rank(columns)
    stated.sort(key=_order, reverse=True)
    ranked = {index if p.rank is None else p.rank: p for index, p in enumerate(stated)}
    for column in columns:
        period, other = column.period, ranked.get(column.period.rank or 0)
        if other and not (period.end or period.year) and None in (period.term, other.term):
            column.period = period.completed_by(other)
    _date_from_the_newest(columns)


def _date_from_the_newest(columns: list[Column]) -> None:
    newest = min((column.period for column in columns), key=lambda period: period.rank or 0)
    for column in columns:
        period = column.period
        if not newest.end or period.end or period.year or not period.rank:
            continue
        if normalise(column.heading).startswith("전월"):
            column.period = replace(period, end=start_of(newest.end, 1) - DAY)
        elif _SAME_MONTHS.search(column.heading):
            start = newest.start and years_before(newest.start - DAY, period.rank) + DAY
            column.period = replace(period, start=start, end=years_before(newest.end, period.rank))


def stated_periods(table: Table, cover: Sequence[list[str]] = ()) -> list[TimeClues]:
    """From above the table, or else from beside or below it, from its sheet's name, or from the cover."""
    margins = [row for row in table.margins if is_period_line(" ".join(row))]
    found = _periods_in(table.captions) or _periods_in(margins) or _period_of_sheet(table.sheet.name)
    found = found or _periods_in(cover)
    if table.kinds == {"balance"}:
        return [
            closing_before(p) if p.end and not p.start and f"{p.end:%m%d}" == "0101" else p for p in found
        ]
    return found


def _periods_in(rows: Sequence[list[str]]) -> list[TimeClues]:
    periods: list[TimeClues] = []
    bare: list[TimeClues] = []  # a day alone, which may be that of printing
    for texts in map(_without_other_dates, rows):
        apart, line = [read_period(text) for text in texts], " ".join(texts)
        is_several = sum(p.end is not None for p in apart) > 1 and not is_one_span(apart)
        for period in apart if is_several else [read_period(line)]:
            if OPENING.search(normalise(line)) and not is_several and bool(period.start) != bool(period.end):
                periods.append(closing_before(period))
            elif periods and periods[-1].start and not periods[-1].end and not period.start:
                periods[-1] = periods[-1].completed_by(period)  # "…부터" and "…까지" on two lines
            elif period.is_named or period.start:
                periods.append(period)
                is_bare = period == TimeClues(end=period.end) and not re.search(
                    "현재|기준|결산|ended|as [oa]", line.casefold()
                )
                bare += [period] if is_bare else []
    called = [_order(period) for period in periods if period not in bare and (period.end or period.year)]
    periods = [p for p in periods if not (called and p in bare and _order(p) > max(called))]
    dated = [period for period in periods if period.end]
    return list(dict.fromkeys(dated or [period for period in periods if period.year]))


def _without_other_dates(row: list[str]) -> list[str]:
    """The day of printing follows its label, in the same cell or in the next."""
    texts, is_labelled = [], False
    for text in row:
        other = _NOT_THE_PERIOD.search(text)
        if not is_labelled and not (_TIME_OF_DAY.search(text) and not other and "00:00" not in text):
            before = text[: other.start()] if other else text
            texts.append(before if not other or is_period_line(before) else "")
        is_labelled = bool(other) and not re.search(r"\d", text)
    return list(filter(None, texts))


def _period_of_sheet(name: str) -> list[TimeClues]:
    with suppress(UnclearDateError):
        period = read_period(name)
        if period.year or (period.end and period.end == month_end(period.end.year, period.end.month)):
            return [TimeClues(period.start, period.end, period.year, months=period.months)]
    return []


def _same_period(own: TimeClues, stated: TimeClues) -> bool:
    if own.end:
        return own.end == stated.end
    if own.year:
        return stated.end is not None and stated.end.year == own.year
    if own.term is not None and stated.term is not None:
        return own.term == stated.term
    return own.rank is not None and own.rank == stated.rank


def _rank(columns: list[Column]) -> None:
    """Count each column's distance from the newest, in periods."""
    for column in columns:
        period = column.period
        if period.rank is None:
            if period.term is not None:
                rank = max(c.period.term or 0 for c in columns) - period.term
            elif period.end or period.year:
                rank = sum(_order(c.period) > _order(period) for c in columns)
            else:
                rank = 0
            column.period = replace(period, rank=rank)


def _order(period: TimeClues) -> date:
    return period.end or date(period.year or 1, 12, 31)


def periods_of_equity_statement(sheets: list[Sheet]) -> list[TimeClues]:
    """Pasted statements often keep their dates only in rows such as `2020.6.30(당기말)`."""
    found: dict[int, TimeClues] = {}
    for text in (cell.text for sheet in sheets for row in sheet.rows for cell in list(row.values())[:1]):
        if "기초" in text or "기말" in text:
            with suppress(UnclearDateError):
                period = read_period(text)
                if period.rank is not None and (period.start or period.end):
                    found[period.rank] = found.get(period.rank, period).completed_by(period)
    return [period for period in found.values() if period.end]


def without_unclear_dates(table: Table) -> Table:
    """Once the consultant has given the period, a heading with an unclear date needs only its order."""
    unclear = [cell for row in table.headings for cell in row.values() if _is_unclear(cell.text)]
    unclear.sort(key=lambda cell: max(re.findall(r"\d{4}", cell.text), default=""), reverse=True)
    ranks = dict(zip(unclear, ("당기", "전기", "전전기"), strict=False))
    return replace(
        table,
        captions=[[text for text in row if not _is_unclear(text)] for row in table.captions],
        margins=[[text for text in row if not _is_unclear(text)] for row in table.margins],
        headings=[
            {p: replace(c, text=ranks.get(c, c.text)) for p, c in row.items()} for row in table.headings
        ],
    )


def _is_unclear(text: str) -> bool:
    try:
        read_period(text)
    except UnclearDateError:
        return True
    return False


def complete_dates(
    periods: list[TimeClues], elsewhere: list[TimeClues]
) -> tuple[list[TimeClues], set[date | None]]:
    """Date the periods of one file from each other. Also gives the closing days that had to be assumed."""
    known = [period for period in periods if period.end] + elsewhere
    known.sort(key=lambda period: period.start is None)
    borrowed = [borrow_dates(period, known) for period in periods]
    # A bare year names no day, so the years are settled before 전기 is counted back from them.
    settled = [with_start(assume_dates(period, [])) for period in borrowed]
    settled = [assume_dates(period, sorted(settled, key=lambda p: p.start is None)) for period in settled]
    return settled, {new.end for old, new in zip(borrowed, settled, strict=True) if new.end != old.end}


def corrected_dates(periods: list[TimeClues], start: date | None, end: date | None) -> list[TimeClues]:
    """Put a file's newest period where the consultant says, and move the earlier ones along with it."""
    newest = max((period.end for period in periods if period.end), default=None)
    end = end or newest or (start and start_of(start, -12) - DAY * 2)
    if end is None:
        return periods
    shift = (newest.year - end.year) * 12 + newest.month - end.month if newest else 0
    moved = []
    for period in periods:
        day = period.end and start_of(period.end, shift) - DAY
        first = period.start and start_of(period.start - DAY, shift)
        is_newest = period.end == newest if period.end else not period.rank
        own = TimeClues(start or first, end, months=period.months, rank=0) if is_newest else None
        moved.append(with_start(own) if own else replace(period, start=first, end=day))
    return complete_dates(moved, [])[0]


def borrow_dates(period: TimeClues, known: list[TimeClues]) -> TimeClues:
    """Date an undated period from another statement of the same term or rank."""
    if period.end:
        return period
    for other in known:
        if period.last_month:
            if other.end and other.rank == period.rank and other.end.month == period.last_month:
                return replace(period, end=other.end, start=start_of(other.end, period.months or 12))
        elif other.end and _same_period(period, other) and period.months in (None, other.months):
            return replace(period, end=other.end, start=period.start or other.start)
    return period


def assume_dates(period: TimeClues, known: list[TimeClues]) -> TimeClues:
    """The last resort: a year ends in December, and 전기 ends a year before 당기."""
    if period.end:
        return period
    if period.year:
        return replace(period, end=month_end(period.year, period.months or 12))
    newest = next((other for other in known if other.end and other.rank == 0), None)
    if newest and newest.end and period.rank:
        # Beside a part year, 전기 may be the whole year before or the same months of it.
        if newest.start in (None, start_of(newest.end, 12)):
            return replace(period, end=years_before(newest.end, period.rank))
        if newest.start:
            return replace(period, end=years_before(newest.start - DAY, period.rank - 1))
    return period


def with_start(period: TimeClues) -> TimeClues:
    """Add the first day where the heading names a year, a half or a quarter."""
    if period.end and not period.start and (period.months or period.year):
        return replace(period, start=start_of(period.end, period.months or 12))
    return period
