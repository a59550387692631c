"""Taking the ledger-like sheets out of a file, and leaving the rest to the statement reader."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from core.base.notices import JupanError, Notice, notice
from core.books.classify import Named
from core.books.corrections import FileCorrection
from core.books.gaps import Break
from core.importers.filings.other_tables import what_it_is
from core.importers.journals.balances import (
    BalanceTable,
    amount_positions,
    footer_of,
    is_plain_list,
    read_balances,
    read_chart,
)
from core.importers.journals.captions import Captions, read_captions, shared_captions
from core.importers.journals.headings import Layout, find_layout
from core.importers.journals.invoices import InvoiceList, read_invoices
from core.importers.journals.journal import Journal
from core.importers.journals.journal_reader import JournalSheet, read_journal
from core.importers.journals.party_balances import PartyBalances, read_party_balances
from core.importers.journals.spare_sheets import copies_among, without_hidden_drafts
from core.importers.sheets.grid import RawSheet

_LEAST_ROWS = 3


@dataclass
class LedgerTables:
    journals: list[Journal] = field(default_factory=list)
    balances: list[BalanceTable] = field(default_factory=list)
    invoices: list[InvoiceList] = field(default_factory=list)
    parties: list[PartyBalances] = field(default_factory=list)
    chart: list[Named] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)  # catalogue keys
    layouts: list[Layout] = field(default_factory=list)
    other_sheets: list[RawSheet] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def has_figures(self) -> bool:
        return bool(self.journals or self.balances or self.invoices or self.parties)


class FileTables:
    """Reads the ledger-like sheets. An unclear one is skipped, but spoils a journal that it is part of."""

    def __init__(self, correction: FileCorrection) -> None:
        self._correction, self._tables = correction, LedgerTables()
        self._journal_sheets: list[tuple[JournalSheet, Captions]] = []
        self._lost: list[Notice] = []  # sheets of entries that could not be read
        self._empty: list[Notice] = []

    def read(self, sheets: Sequence[RawSheet]) -> LedgerTables:
        tables = self._tables
        if all(sheet.is_hidden or len(sheet.head.rows) < _LEAST_ROWS for sheet in sheets):  # a cover at most
            for sheet in sheets:
                sheet.is_hidden = False
        for sheet in (sheet for sheet in sheets if not sheet.is_hidden):
            with self._reporting(sheet):
                self._add(sheet)
        has_entries = bool(self._journal_sheets)
        for sheet in (sheet for sheet in sheets if sheet.is_hidden):
            with self._reporting(sheet):
                if has_entries and (layout := _layout_of(sheet, self._correction)) and _is_of_entries(layout):
                    self._add(sheet)
                else:
                    tables.notices.append(notice("info", "files.hidden_sheet", place=sheet.place))
        journals = [journal for group in self._groups() for journal in self._read_group(*group)]
        tables.journals = without_hidden_drafts(journals, tables.notices)
        tables.notices += self._empty if not tables.has_figures else []
        for journal in tables.journals:  # the sheet that failed may hold the rest of these books
            journal.breaks += [Break("damaged", cause) for cause in self._lost]
            journal.is_whole_file = len(tables.journals) == 1
        return tables

    @contextmanager
    def _reporting(self, sheet: RawSheet, *, holds_entries: bool = False) -> Iterator[None]:
        try:
            yield
        except JupanError as error:
            if sheet.is_hidden:
                self._tables.notices.append(notice("info", "files.hidden_sheet", place=sheet.place))
            elif error.code == "ledger.no_lines":
                self._empty.append(error.as_notice("error"))
            else:
                self._tables.notices.append(error.as_notice("error"))
                if holds_entries or error.code == "ledger.twin_columns":
                    self._lost.append(error.as_notice("error"))

    def _add(self, sheet: RawSheet) -> None:
        tables, correction = self._tables, self._correction
        layout = _layout_of(sheet, correction)
        is_list = layout and layout.kind == "account_list"
        is_chart = layout and is_list and not amount_positions(sheet.head, layout)
        if not layout or (is_list and not is_chart and not is_plain_list(sheet.head, layout)):
            tables.other_sheets.append(sheet)
            return
        tables.layouts.append(layout)
        tables.kinds.append("files.kind_chart" if is_chart else f"files.kind_{layout.kind}")
        if is_chart:
            tables.chart += read_chart(sheet.cells(), layout)
        elif layout.kind == "invoices":
            tables.invoices.append(read_invoices(sheet, layout))
        elif layout.kind == "party_balances":
            captions = read_captions(sheet.head, layout, (), correction)
            tables.parties.append(read_party_balances(sheet, layout, captions))
        elif _is_of_entries(layout):
            with self._reporting(sheet, holds_entries=True):
                opened = JournalSheet.open(sheet, layout)
                captions = read_captions(sheet.head, layout, opened.footer, correction)
                self._journal_sheets.append((opened, captions))
        else:
            cells = sheet.cells()
            captions = read_captions(sheet.head, layout, footer_of(cells), correction)
            tables.balances += read_balances(sheet, cells, layout, captions)

    def _groups(self) -> list[tuple[list[JournalSheet], Captions]]:
        """The sheets of a 계정별원장 are read together, and each sheet of a journal by itself."""
        shared = shared_captions(own for opened, own in self._journal_sheets if not opened.sheet.is_hidden)
        groups: dict[tuple[object, Captions], list[JournalSheet]] = defaultdict(list)
        for opened, own in self._journal_sheets:
            layout = opened.layout
            is_by_account = layout.kind == "account_ledger" or "balance" in layout.columns
            alike = (layout.kind, tuple(layout.columns.items()), opened.sheet.is_hidden)
            # One month's title does not cover the sheets of the other months.
            others = shared if is_by_account else replace(shared, start=None, end=None, year=_year_of(shared))
            groups[alike if is_by_account else id(opened), own.completed_by(others)].append(opened)
        return [(sheets, captions) for (_, captions), sheets in groups.items()]

    def _read_group(self, sheets: list[JournalSheet], captions: Captions) -> list[Journal]:
        with self._reporting(sheets[0].sheet, holds_entries=True):
            journal = read_journal(sheets, captions, is_corrected=self._correction.period_end is not None)
            if not (copies := copies_among(journal)):
                return [journal]
            own = [sheet for index, sheet in enumerate(sheets) if index not in copies]
            parts = (own, [sheets[index] for index in sorted(copies)])
            return [journal for part in parts for journal in self._read_group(part, captions)]
        return []


def _layout_of(sheet: RawSheet, correction: FileCorrection) -> Layout | None:
    """A card or asset list may have a column of accounts, and is still no ledger."""
    layout = find_layout(sheet.head, correction.columns)
    if layout and layout.kind not in ("account_ledger", "invoices") and not correction.columns:
        return None if (what_it_is(sheet.head) or "").startswith("filings.is_") else layout
    return layout


def _is_of_entries(layout: Layout) -> bool:
    return layout.kind in ("journal", "account_ledger")


def _year_of(captions: Captions) -> int | None:
    start, end = captions.start, captions.end
    return captions.year or (end.year if end and (start or end).year == end.year else None)
