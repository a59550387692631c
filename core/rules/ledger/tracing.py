"""From lines that a test picked out to a figure that opens them."""

from collections.abc import Sequence
from decimal import Decimal

import polars as pl

from core.base.facts import Fact, Lines
from core.base.text import Text
from core.books.ledger import Ledger

# A review is checkpointed at every step, so it names only this many lines for one figure.
MAX_LINE_NUMBERS = 200

NET = pl.col("debit") - pl.col("credit")


def numbered(largest_first: Sequence[int], limit: int | None = MAX_LINE_NUMBERS) -> Lines:
    return Lines(numbers=tuple(sorted(largest_first[:limit])))


def traced(ledger: Ledger, key: str, label: Text, amount: int, lines: Lines, name: str) -> Fact:
    """A sum of lines. Where it is a single line, its source is that line's cell."""
    only = lines.numbers[0] if lines.numbers and len(lines.numbers) == 1 else None
    source = ledger.source(lines, name) if only is None else ledger.cell(only)
    return Fact(key=key, label=label, value=Decimal(amount), source=source)
