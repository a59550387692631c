"""The workbook that the dart-fss library saves: a `Data_` sheet for each statement, under two heading rows.

The upper row has the statement's title and then the periods, as `20241231` or `20240101-20241231`. The
lower one names the fields (`concept_id`, `label_ko`, `class0`…) and then each period's scope.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from core.base.facts import Source
from core.base.notices import Notice, failing_as, notice
from core.books.corrections import Corrections
from core.books.statements import Scope
from core.importers.filings.entries import Entry, Heading, read_entries, written_item
from core.importers.filings.records import statement_kind
from core.importers.importer import FileReading
from core.importers.sheets.dates import TimeClues, UnclearDateError, read_period
from core.importers.sheets.grid import RawSheet, Row, Sheet
from core.importers.statements.items import Item
from core.importers.statements.titles import scope_of

_PERIOD = re.compile(r"\d{8}(?:-\d{8})?")
_COMPANION = re.compile(r"info|Labels_[a-z]+")
_UNKNOWN_START = date(1900, 1, 1)  # stands for the start of a period that has only closing balances


@dataclass(frozen=True)
class _Column:
    position: int
    period: TimeClues
    scope: Scope | None


def read_dart_fss(
    sheets: Sequence[RawSheet], corrections: Corrections
) -> tuple[FileReading | None, list[RawSheet]]:
    """The reading of dart-fss's sheets, if any, and the sheets that are not dart-fss's."""
    own = [sheet for sheet in sheets if _fields_row(sheet.head) is not None]
    if not own:
        return None, list(sheets)
    notices: list[Notice] = []
    entries = [entry for sheet in own for entry in _entries(sheet.cells(), notices)]
    reading = read_entries(entries, "filings.kind_dart_fss", Source(file=own[0].file), corrections)
    info = [list(row.values()) for sheet in sheets if sheet.name == "info" for row in sheet.head.rows]
    filer = next((row[-1].text.zfill(8) for row in info if row[0].text == "corp_code"), "")
    reading.parts = [replace(part, filer=filer) for part in reading.parts]
    reading.notices += notices
    return reading, [sheet for sheet in sheets if sheet not in own and not _COMPANION.fullmatch(sheet.name)]


def _fields_row(sheet: Sheet) -> int | None:
    for index, row in enumerate(sheet.rows[1:30], 1):
        if any(cell.text == "label_ko" for cell in row.values()):
            return index if any(_PERIOD.fullmatch(c.text) for c in sheet.rows[index - 1].values()) else None
    return None


def _entries(sheet: Sheet, notices: list[Notice]) -> Iterator[Entry]:
    index = _fields_row(sheet) or 1
    upper, lower, body = sheet.rows[index - 1], sheet.rows[index], sheet.rows[index + 1 :]
    title = next((cell.text for cell in upper.values() if re.search("[A-Za-z가-힣]{4}", cell.text)), "")
    if not (kind := statement_kind(sheet.name.removeprefix("Data_")) or statement_kind(title)):
        notices.append(notice("warning", "books.table_left_out", place=sheet.place))
        return
    currency = found[1] if (found := re.search(r"\(Unit: ([A-Z]{3})\)", title)) else "KRW"
    fields = {cell.text: position for position, cell in lower.items()}
    columns = _columns(sheet, upper, lower, scope_of([title]))
    ends = sorted({column.period.end or date.min for column in columns}, reverse=True)

    def item(row: Row, column: _Column) -> Item:
        label, concept = (
            row[p].text if (p := fields.get(n, 0)) in row else "" for n in ("label_ko", "concept_id")
        )
        if not (cell := row.get(column.position)):
            return Item(label, standard_id=concept, is_heading=not any(c.position in row for c in columns))
        return written_item(label, concept, cell.text, sheet.source(cell, label))

    for column in columns:
        period = replace(column.period, rank=ends.index(column.period.end or date.min))
        heading = Heading(None, column.scope, kind, period, currency)
        for row in (row for row in body if fields["label_ko"] in row):
            line = item(row, column)
            # Without concepts it was copied from a printed report, where 영업손실 may be positive.
            signed_by = "amount" if line.standard_id else item(row, columns[0]).sign_shown
            yield heading, replace(line, signed_by=signed_by)


def _columns(sheet: Sheet, upper: Row, lower: Row, titled: Scope | None) -> list[_Column]:
    """Newest first. Neighbours of one period share a merged cell."""
    columns, written = [], ""
    for position in sorted(upper.keys() | lower.keys()):
        written = upper[position].text if position in upper else written
        members = lower[position].text if position in lower else ""
        if not _PERIOD.fullmatch(written) or re.search(r"',\s*'", members):  # a second member is a segment
            continue
        with failing_as("books.unclear_date", UnclearDateError, place=sheet.place, value=written):
            period = read_period(written)
        if period.start != _UNKNOWN_START:
            columns.append(_Column(position, period, scope_of([members]) or titled))
    return sorted(columns, key=lambda column: column.period.end or date.min, reverse=True)
