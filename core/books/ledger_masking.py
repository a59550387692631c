"""A whole ledger, masked: release 0.1 stored them as they were written."""

from dataclasses import replace

import polars as pl

from core.base.masking import mask_column, masked
from core.books.ledger import Ledger

_TYPED_BY_PEOPLE = ("party", "party_number", "memo")


def masked_ledger(ledger: Ledger) -> Ledger:
    return replace(masked(ledger), lines=_masked(ledger.lines), invoices=_masked(ledger.invoices))


def _masked(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(mask_column(table[name]) for name in _TYPED_BY_PEOPLE if name in table)
