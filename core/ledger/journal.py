"""The entry lines of one sheet, as read."""

from dataclasses import dataclass, field

import polars as pl

from core.facts import Source
from core.ledger.captions import Captions
from core.ledger.ledger import Origin
from core.notices import Notice


@dataclass
class Journal:
    origin: Origin
    captions: Captions
    is_by_account: bool  # a sheet of a 계정별원장, where a voucher's lines do not stand together
    lines: pl.DataFrame = field(default_factory=pl.DataFrame)  # `date` is null only for an opening balance
    is_damaged: bool = False
    notices: list[Notice] = field(default_factory=list)

    @property
    def place(self) -> str:
        return Source(file=self.origin.file, sheet=self.origin.sheet).place
