"""What a file says once for all its tables: whose they are, of which year, and in what unit."""

import re
from contextlib import suppress

from core.base.notices import JupanError, Notice, notice
from core.books.accounts import find_account, is_anchor, normalise
from core.books.identity import Identity, has_legal_form
from core.importers.sheets.amounts import Denomination, UnknownUnitError, stated_unit
from core.importers.sheets.grid import Sheet
from core.importers.statements.tables import Table
from core.importers.statements.titles import identity_in, is_period_line, is_unit_line, named_company

_OF_SHARES = re.compile(r"(?:(?!단\s*위|[uU]nit|\b[iI]n ).)*(?:주\s*당|per share)")  # 주당이익 (단위: 원)
_COVER = re.compile(r"표지|cover|기본정보|회사개[요황]|(?:결산|감사)(?:보고)?서$|재무제표$")
_COVER_ROWS = 100


class FileFacts:
    def __init__(self, sheets: list[Sheet], tables: list[Table]) -> None:
        with_tables = {table.sheet.name for table in tables}
        others = {
            s.name: [[c.text for c in row.values()] for row in s.rows[:_COVER_ROWS]]
            for s in sheets
            if s.name not in with_tables
        }
        rows = [row for own in others.values() for row in own]
        covers = [row for name, own in others.items() if _is_cover(name, own) for row in own]
        self.period_lines = [row for row in covers if is_period_line(" ".join(row))]
        named = [identity for table in tables if (identity := _identity(table))]
        self._company = _all_of([*named, identity_in(covers or [row for row in rows if _is_labelled(row)])])
        self._company = self._company or _all_of(named)
        currency_rows = (" ".join(row) for row in rows if "ISO" in row[0])
        self._currency = next((row[-3:].upper() for row in currency_rows if row[-3:].isalpha()), "KRW")
        self._units: set[Denomination] = set()
        for texts in [*map(_unit_texts, tables), *([row[0]] for row in rows if len(row) == 1)]:
            with suppress(UnknownUnitError):  # reported with its own table
                self._units |= set(filter(None, map(stated_unit, texts)))

    def company_of(self, table: Table) -> Identity:
        return _identity(table).completed_by(self._company)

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


def _is_cover(name: str, rows: list[list[str]]) -> bool:
    """Whether a sheet is the cover. Others, such as a list of customers, name other companies."""
    return any(
        _COVER.search(normalise(text)) for text in (name, *(row[0] for row in rows[:5] if len(row) == 1))
    )


def _is_labelled(row: list[str]) -> bool:
    """False for the heading of a list, such as 코드 | 상호 | 주소."""
    return named_company(row) is not None and (len(row) < 3 or ":" in "".join(row))


def _identity(table: Table) -> Identity:
    """Below a table, only a signature or a labelled name counts: a footnote may name a customer."""
    signed = [row for row in table.margins if named_company(row) or _is_signature(" ".join(row))]
    return identity_in(table.captions).completed_by(identity_in(signed))


def _is_signature(line: str) -> bool:
    return has_legal_form(line) and bool(
        re.search(r"\s대\s*표\s*(?:이\s*사|자)?[\s:]+[가-힣 ]{2,8}(?:\(인\))?$", line)
    )


def _all_of(identities: list[Identity]) -> Identity:
    """The one company that these identities describe, or none if they are of several."""
    whole = Identity()
    for identity in identities:
        if whole.matches(identity) is False:
            return Identity()
        whole = whole.completed_by(identity)
    return whole


def _unit_texts(table: Table) -> list[str]:
    headings = [cell.text for row in table.headings for cell in row.values()]
    footers = [
        row
        for row in table.margins
        if re.search(r"단\s*위|unit", " ".join(row), re.IGNORECASE) or any(map(is_unit_line, row))
    ]
    if any(map(is_unit_line, table.caption_texts)):  # a sentence below is then about something else
        footers = [row for row in footers if any(map(is_unit_line, row))]
    # "단위" may have a cell of its own.
    rows = [
        " ".join(row[index : index + 2]) if normalise(text) in ("단위", "unit") else text
        for row in table.captions + footers
        for index, text in enumerate(row)
    ]
    unit_columns = {
        p for row in table.headings for p, c in row.items() if normalise(c.text) in ("단위", "unit")
    }
    totals = (line for line in table.lines if is_anchor(line.label))
    beside = [f"단위: {cell.text}" for line in totals for p, cell in line.cells.items() if p in unit_columns]
    labels = [line.label for line in table.lines if find_account(line.label)]
    texts = [text for text in rows + headings + beside + labels if not _OF_SHARES.match(text)]
    with suppress(UnknownUnitError):
        return texts if any(map(stated_unit, texts)) else [*texts, *filter(stated_unit, [table.sheet.name])]
    return texts
