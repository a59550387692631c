"""Whether vouchers balance, and where one does not, which line is the likely cause."""

import polars as pl

from core.base.notices import Notice, notice
from core.books.ledger import Ledger

_NAMED = 5


def unbalanced_vouchers(lines: pl.DataFrame) -> pl.DataFrame:
    """`voucher_id` and `difference` (debit less credit), the largest first."""
    voucher = pl.col("voucher_id")
    nets = lines.select(voucher, difference=pl.col("debit") - pl.col("credit")).drop_nulls()
    nets = nets if nets["voucher_id"].is_sorted() else nets.sort(voucher)
    # Steps in the running sum at each voucher's last line: ten times as fast as grouping.
    running = nets.with_columns(pl.col("difference").cum_sum()).filter(voucher.ne_missing(voucher.shift(-1)))
    return (
        running.with_columns(pl.col("difference") - pl.col("difference").shift(fill_value=0))
        .filter(pl.col("difference") != 0)
        .sort(pl.col("difference").abs(), voucher, descending=[True, False])
    )


def imbalance_notices(ledger: Ledger) -> list[Notice]:
    unbalanced = unbalanced_vouchers(ledger.lines)
    notices = [_about(ledger, voucher, difference) for voucher, difference in unbalanced.head(_NAMED).rows()]
    if len(unbalanced) > _NAMED:
        notices.append(notice("warning", "ledger.more_unbalanced", count=len(unbalanced) - _NAMED))
    return notices


def _about(ledger: Ledger, voucher: int, difference: int) -> Notice:
    lines = ledger.lines.filter(pl.col("voucher_id") == voucher)
    first = lines.row(0, named=True)
    facts = {"day": str(first["date"]), "number": first["voucher"] or "–", "difference": abs(difference)}
    # A line on the wrong side puts its voucher out by twice its amount.
    halves = lines.filter((pl.col("debit") - pl.col("credit")) * 2 == difference)["line"].to_list()
    if not halves:
        return notice("warning", "ledger.unbalanced", place=str(ledger.cell(first["line"])), **facts)
    against_nature = [line for line in halves if _is_against_nature(ledger, line)]
    suspects = [ledger.cell(line) for line in (against_nature or halves)[:3]]
    return notice(
        "warning",
        "ledger.wrong_side",
        lines="; ".join(f"{cell.label} ({cell})" for cell in suspects),
        half=abs(difference) // 2,
        **facts,
    )


def _is_against_nature(ledger: Ledger, line: int) -> bool:
    entry = ledger.lines.row(line, named=True)
    account = ledger.accounts[entry["account"]]
    return bool(((entry["debit"] - entry["credit"]) * account.sign < 0) != account.is_contra)
