"""Taking the ledger-like sheets out of a file, and leaving the rest to the statement reader."""

from dataclasses import dataclass, field

from core.books.corrections import FileCorrection
from core.books.formats import SourceFile
from core.books.grid import RawSheet
from core.ledger.balances import BalanceTable, amount_positions, is_plain_list, read_balances, read_chart
from core.ledger.captions import read_captions
from core.ledger.classify import Named
from core.ledger.headings import Layout, find_layout
from core.ledger.invoices import InvoiceList, read_invoices
from core.ledger.journal import Journal
from core.ledger.journal_reader import read_journal
from core.notices import JupanError, Notice


@dataclass
class LedgerTables:
    journals: list[Journal] = field(default_factory=list)
    balances: list[BalanceTable] = field(default_factory=list)
    invoices: list[InvoiceList] = field(default_factory=list)
    chart: list[Named] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)  # catalogue keys
    layouts: list[Layout] = field(default_factory=list)
    other_sheets: list[RawSheet] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def has_figures(self) -> bool:
        return bool(self.journals or self.balances or self.invoices)


def read_tables(source: SourceFile, correction: FileCorrection) -> LedgerTables:
    """One unclear sheet costs only itself."""
    tables = LedgerTables()
    for sheet in source.sheets:
        try:
            layout = find_layout(sheet.head, correction.columns)
            if layout is None or not _read(sheet, layout, correction, tables):
                tables.other_sheets.append(sheet)
        except JupanError as error:
            tables.notices.append(error.as_notice("error"))
    if any(problem.level == "error" for problem in tables.notices):
        for journal in tables.journals:  # the sheet that failed may hold the rest of these books
            journal.is_damaged = True
    tables.notices += [problem for journal in tables.journals for problem in journal.notices]
    tables.notices += [problem for table in tables.balances for problem in table.notices]
    return tables


def _read(sheet: RawSheet, layout: Layout, correction: FileCorrection, tables: LedgerTables) -> bool:
    is_list = layout.kind == "account_list"
    is_chart = is_list and not amount_positions(sheet.head, layout)
    if is_list and not is_chart and not is_plain_list(sheet.head, layout):
        return False
    tables.layouts.append(layout)
    tables.kinds.append("files.kind_chart" if is_chart else f"files.kind_{layout.kind}")
    if is_chart:
        tables.chart += read_chart(sheet.cells(), layout)
    elif layout.kind == "invoices":
        tables.invoices.append(read_invoices(sheet, layout))
    elif is_list or layout.kind == "trial_balance":
        captions = read_captions(sheet.head, layout, correction)
        tables.balances += read_balances(sheet, layout, captions)
    else:
        tables.journals.append(read_journal(sheet, layout, read_captions(sheet.head, layout, correction)))
    return True
