"""The entry lines of one export, as read: a sheet of a journal, or all the sheets of a 계정별원장."""

from dataclasses import dataclass, field
from datetime import date

import polars as pl

from core.base.facts import Source
from core.base.notices import Notice
from core.books.gaps import Break
from core.books.ledger import Origin
from core.importers.journals.captions import Captions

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
