"""The entry lines of one export, as read: a sheet of a journal, or all the sheets of a 계정별원장.

The checks below look for signs that its cells are damaged, or have moved.
"""

from dataclasses import dataclass, field
from datetime import date

import polars as pl

from core.base.facts import Source
from core.base.masking import mask
from core.base.notices import JupanError, Notice, notice
from core.books.gaps import Break
from core.books.ledger import Origin
from core.importers.journals.captions import Captions
from core.importers.journals.headings import Layout
from core.importers.sheets.grid import tidy
from core.importers.sheets.lost_cells import UNSAVED_FORMULA

# opening: labelled 전기이월. carried: 전월이월 and the like, which opens a year only on its first day.
# implied: not printed, but what the running balance starts from. total and other are no lines of the books.
KIND = pl.Enum(["entry", "opening", "carried", "implied", "carried_out", "total", "other"])
IS_ENTRY = pl.col("kind") == "entry"
IS_FORWARD = pl.col("kind").is_in(["opening", "carried", "implied"])
NET = pl.col("debit") - pl.col("credit")


@dataclass(eq=False)
class Journal:
    origins: list[Origin]  # its sheets, which the `origin` of a line counts
    captions: Captions
    is_by_account: bool  # a 계정별원장, where a voucher's lines do not stand together
    is_hidden: bool = False
    lines: pl.DataFrame = field(default_factory=pl.DataFrame)
    opening_days: list[date] = field(default_factory=list)  # as written beside 전기이월
    lacks_year: bool = False
    is_whole_file: bool = False
    breaks: list[Break] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def file(self) -> str:
        return self.origins[0].file

    @property
    def place(self) -> str:
        is_one_sheet = len(self.origins) == 1 and not self.is_whole_file
        return Source(file=self.file, sheet=self.origins[0].sheet if is_one_sheet else "").place

    def cell(self, origin: int, row: int, column: int) -> str:
        return str(Source(file=self.file, sheet=self.origins[origin].sheet, row=row, column=column))


def damage_key(text: str) -> str:
    """The message for a cell that should hold an amount."""
    if text == UNSAVED_FORMULA:
        return "ledger.unsaved_formula"
    return "ledger.shortened_amount" if "E+" in text.upper() else "ledger.not_an_amount"


def check_width(body: pl.DataFrame, table: pl.DataFrame, journal: Journal, layout: Layout) -> None:
    """In delimited text, an unquoted comma moves a row's cells to the right. A note beside a row does not."""
    if journal.origins[0].sheet:
        return
    credit, last = pl.col(str(journal.origins[0].credit_column)), max(layout.names)
    rest_of_amount = (credit.str.len_bytes() == 3) & credit.str.starts_with("0")  # the 000 of 1,000
    moved = body.filter(rest_of_amount & (credit != "0.0"))["row"]
    if moved.is_empty() and str(last + 1) in body.columns and body[str(last + 1)].count():
        spills = body[str(last + 1)].str.contains(r"\S").fill_null(False)
        has_both_sides = ((pl.col("debit") != 0) & (pl.col("credit") != 0)).fill_null(True)
        is_out = NET.sum().over("day") != 0 if not journal.is_by_account else pl.lit(False)
        is_text_lost = pl.col("day").is_null() | pl.col("debit").is_null() | pl.col("credit").is_null()
        lines = table.with_columns(spills=spills).filter(kind="entry")
        moved = lines.filter(pl.col("spills") & (has_both_sides | is_out | is_text_lost))["row"]
    if not moved.is_empty():
        raise JupanError("ledger.too_many_cells", place=journal.place, row=moved[0])


def check_amounts(lines: pl.DataFrame, journal: Journal) -> None:
    origin = journal.origins[0]
    for side, position in (("debit", origin.debit_column), ("credit", origin.credit_column)):
        damaged = lines.filter(pl.col(side).is_null()).with_columns(text=f"{side}_text")
        keys = pl.Series([damage_key(text or "") for text in damaged["text"]], dtype=pl.String)
        for (key,), rows in damaged.with_columns(key=keys).group_by("key", maintain_order=True):
            journal.breaks.append(Break("damaged", about_cells(rows, journal, key, position)))


def check_accounts(lines: pl.DataFrame, journal: Journal) -> None:
    unnamed = lines.filter(pl.col("account").is_null() & pl.col("code").is_null())
    if not unnamed.is_empty():
        unnamed = unnamed.with_columns(text=pl.coalesce("debit_text", "credit_text"))
        journal.notices.append(
            about_cells(unnamed, journal, "ledger.no_account", journal.origins[0].debit_column)
        )


def about_cells(rows: pl.DataFrame, journal: Journal, key: str, position: int) -> Notice:
    """One notice on faulty cells, whose contents are in the `text` column of `rows`."""
    place = journal.cell(rows["origin"][0], rows["row"][0], position)
    return notice("warning", key, place=place, value=mask(tidy(rows["text"][0] or ""))[:40], count=len(rows))
