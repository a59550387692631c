"""What a file says once for all its tables: whose they are, and in what unit."""

import re
from contextlib import suppress

from core.books.accounts import is_anchor, normalise
from core.books.amounts import Denomination, UnknownUnitError, stated_unit
from core.books.grid import Sheet
from core.books.tables import Table
from core.books.titles import company_by_legal_form, named_company
from core.notices import JupanError, Notice, notice

_OF_SHARES = re.compile(r"(?:(?!단\s*위|[uU]nit|\b[iI]n ).)*(?:주\s*당|per share)")  # 주당이익 (단위: 원)


class FileFacts:
    def __init__(self, sheets: list[Sheet], tables: list[Table]) -> None:
        with_tables = {table.sheet.name for table in tables}
        rows = [
            [c.text for c in row.values()]
            for s in sheets
            if s.name not in with_tables
            for row in s.rows[:100]
        ]
        names = {name for table in tables if (name := _company(table))}
        on_cover = next(filter(None, map(named_company, rows)), None)
        self._company = names.pop() if len(names) == 1 else on_cover
        currency_rows = (" ".join(row) for row in rows if "ISO" in row[0])
        self._currency = next((row[-3:].upper() for row in currency_rows if row[-3:].isalpha()), "KRW")
        self._units: set[Denomination] = set()
        for texts in [*map(_unit_texts, tables), *([row[0]] for row in rows if len(row) == 1)]:
            with suppress(UnknownUnitError):  # reported with its own table
                self._units |= set(filter(None, map(stated_unit, texts)))

    def company_of(self, table: Table) -> str | None:
        return _company(table) or self._company

    def unit_of(self, table: Table, corrected: int | None, notices: list[Notice]) -> Denomination:
        if corrected:
            currencies = {unit.currency for unit in self._units}
            return Denomination(corrected, currencies.pop() if len(currencies) == 1 else self._currency)
        own = set(filter(None, map(stated_unit, _unit_texts(table))))
        if len(own) > 1 or (not own and len(self._units) > 1):
            raise JupanError("books.several_units", place=table.sheet.place)
        if own:
            return own.pop()
        if not self._units:
            if self._currency == "KRW":
                notices.append(notice("info", "books.won_assumed", file=table.sheet.file))
            return Denomination(currency=self._currency)
        (shared,) = self._units
        if shared != Denomination():
            unit = f"{shared.scale:,} {shared.currency}"
            notices.append(notice("warning", "books.unit_borrowed", place=table.sheet.place, unit=unit))
        return shared


def _company(table: Table) -> str | None:
    return next(filter(None, map(named_company, table.captions)), None) or company_by_legal_form(
        table.caption_texts
    )


def _unit_texts(table: Table) -> list[str]:
    headings = [cell.text for row in table.headings for cell in row.values()]
    rows = [" ".join(row) if row[:1] == ["단위"] else text for row in table.captions for text in row]
    unit_columns = {
        p for row in table.headings for p, c in row.items() if normalise(c.text) in ("단위", "unit")
    }
    totals = (line for line in table.lines if is_anchor(line.label))
    beside = [f"단위: {cell.text}" for line in totals for p, cell in line.cells.items() if p in unit_columns]
    return [text for text in rows + headings + beside if not _OF_SHARES.match(text)]
