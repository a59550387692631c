"""Trying the ways that a table's rows can be read, and keeping the one that ties out."""

from collections.abc import Iterator
from itertools import product

import polars as pl

from core.base.notices import Notice, notice
from core.books.gaps import Break
from core.importers.journals.headings import Layout
from core.importers.journals.journal import IS_ENTRY, IS_FORWARD, KIND, NET, Journal
from core.importers.journals.proofs import (
    Miss,
    balance_misses,
    rounding_of,
    total_misses,
    with_unwritten_openings,
)

_NAMED = 5


def proved(table: pl.DataFrame, journal: Journal, layout: Layout) -> pl.DataFrame:
    """Where no reading ties out, the nearest is kept, and `journal.breaks` says where it fails."""
    table = _with_positive_credits(table)
    has_balances = journal.is_by_account and table.select((pl.col("balance") != 0).any()).item()
    tolerance = rounding_of(table, journal.captions.denomination.scale)
    tried: list[tuple[tuple[int, int, bool], list[Miss], pl.DataFrame]] = []
    for reading in _readings(table, journal.is_by_account, has_balances):
        lines = with_unwritten_openings(reading) if has_balances else reading.with_columns(by_nature=False)
        checks = [balance_misses(lines, tolerance) if has_balances else [], total_misses(lines, tolerance)]
        misses = [miss for found in checks for miss in found or ()]
        is_unbalanced = lines.select(NET.filter(IS_ENTRY).sum().abs() > tolerance).item()
        tried.append(((checks.count(None), len(misses), is_unbalanced), misses, lines))
        if not any(tried[-1][0]):
            break
    _, misses, table = min(tried, key=lambda found: found[0])
    if not journal.breaks:  # a damaged amount has been named, and explains the rest
        journal.breaks += [Break("untied", _about(miss, journal, layout)) for miss in misses[:_NAMED]]
    return table


def _with_positive_credits(table: pl.DataFrame) -> pl.DataFrame:
    """Some programs print every credit with a minus. A few negative ones are corrections."""
    credits_ = pl.col("credit").filter(IS_ENTRY & (pl.col("credit") != 0))
    debit = pl.col("debit").filter(IS_ENTRY).sum()
    is_mostly_negative = (credits_ < 0).mean() > 0.5
    ties_better = (debit + credits_.sum()).abs() < (debit - credits_.sum()).abs()
    if not (table["credit"] < 0).any() or not table.select(is_mostly_negative & ties_better).item():
        return table
    return table.with_columns(-pl.col("credit"))


def _readings(table: pl.DataFrame, is_by_account: bool, has_balances: bool) -> Iterator[pl.DataFrame]:
    """Each way to read the rows, the likeliest first."""
    may_be_strays = table.select((pl.col("is_bare") & IS_ENTRY).any()).item()
    may_be_by_party = has_balances and table["party"].count() > 0
    runs_backward = (
        has_balances and table.select(pl.col("day").drop_nulls().to_physical().diff().sign().sum() < 0).item()
    )
    options = (may_be_by_party, may_be_strays, runs_backward)
    for by_party, without_strays, backward in product(*([False, True][: 1 + bool(o)] for o in options)):
        reading = table.reverse() if backward else table
        if without_strays:
            kind = pl.when(pl.col("is_bare") & IS_ENTRY).then(pl.lit("other", KIND)).otherwise("kind")
            reading = reading.with_columns(kind=kind)
        yield _in_sections(reading, by_party) if is_by_account else _as_one_section(reading)


def _as_one_section(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(section=pl.lit(0, pl.UInt32), account_run=pl.lit(0, pl.UInt32))


def _in_sections(table: pl.DataFrame, by_party: bool) -> pl.DataFrame:
    is_line = IS_ENTRY | IS_FORWARD

    def run_of(*roles: str) -> pl.Expr:
        # A total belongs to the lines above it, whatever its own cells say.
        key = pl.when(is_line).then(pl.struct(*roles).hash())
        return key.forward_fill().backward_fill().rle_id()

    own = ("code", "account")
    kinds = pl.when(is_line).then("kind").forward_fill()
    opens_anew = (pl.col("kind") == "opening") & (kinds.shift() == "entry").fill_null(False)
    table = table.with_columns(
        account_run=run_of(*own),
        party_run=run_of(*own, "party" if by_party else "section_party"),
        year_run=opens_anew.cum_sum(),
    )
    return table.with_columns(section=pl.struct("origin", "party_run", "year_run").rle_id())


def _about(miss: Miss, journal: Journal, layout: Layout) -> Notice:
    column = layout.columns.get(miss.role) or layout.columns["amount"]
    key = "ledger.balance_differs" if miss.role == "balance" else "ledger.total_differs"
    place = journal.cell(miss.origin, miss.row, column)
    return notice("warning", key, place=place, printed=miss.printed, read=miss.read)
