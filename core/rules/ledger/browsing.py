"""Choosing and ordering the lines that a table shows."""

from dataclasses import dataclass

import polars as pl

from core.base.facts import Lines
from core.books.ledger import Ledger


@dataclass(frozen=True)
class Query:
    lines: tuple[Lines, ...]  # any of which selects a line
    search: str = ""
    whole_vouchers: bool = False
    order_by: str | None = None  # a column of the ledger
    descending: bool = False


@dataclass(frozen=True)
class Listing:
    """The lines that a query found. It holds only their numbers, so a million cost four megabytes."""

    ledger: Ledger
    numbers: pl.Series
    debit: int
    credit: int


def list_lines(ledger: Ledger, query: Query) -> Listing:
    holders = [ledger.holding(lines) for lines in query.lines]
    ledger = holders[0] if holders and all(holder is not ledger for holder in holders) else ledger
    found = _selected(ledger, query.lines)
    for word in query.search.split():
        found = found.filter(_holds(ledger, word))
    if query.whole_vouchers:
        vouchers = found["voucher_id"].drop_nulls().implode()
        found = ledger.lines.filter(
            pl.col("voucher_id").is_in(vouchers) | pl.col("line").is_in(found["line"].implode())
        )
    numbers = found["line"]
    if query.order_by:
        order = pl.col("line").sort_by(
            _sort_key(ledger, query.order_by), descending=query.descending, maintain_order=True
        )
        numbers = found.select(order).to_series()
    return Listing(ledger, numbers, int(found["debit"].sum()), int(found["credit"].sum()))


def _selected(ledger: Ledger, wanted: tuple[Lines, ...]) -> pl.DataFrame:
    if len(wanted) == 1:
        return ledger.select(wanted[0])
    by_number = [lines for lines in wanted if lines == Lines(numbers=lines.numbers or ())]
    merged = Lines(numbers=tuple(number for lines in by_number for number in lines.numbers or ()))
    filters = set(wanted).difference(by_number)
    numbers = pl.concat(ledger.select(lines)["line"] for lines in (merged, *filters))
    return ledger.lines[numbers.unique().sort()]


def _holds(ledger: Ledger, word: str) -> pl.Expr:
    accounts = [account.number for account in ledger.accounts if word.casefold() in account.title.casefold()]
    texts = pl.col("party", "memo").str.contains_any([word], ascii_case_insensitive=True)
    conditions = [texts, pl.col("account").is_in(accounts)]
    digits = word.replace(",", "")
    if digits.isdecimal() and len(digits) < 19:
        conditions.append(pl.col("debit", "credit").abs() == int(digits))
    return pl.any_horizontal(conditions)


def _sort_key(ledger: Ledger, column: str) -> pl.Expr:
    if column == "account":
        in_order = sorted(ledger.accounts, key=lambda account: account.title)
        return pl.col(column).replace_strict({account.number: rank for rank, account in enumerate(in_order)})
    return pl.col(column).str.zfill(12) if column == "voucher" else pl.col(column)
