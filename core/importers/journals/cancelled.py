"""Vouchers that an export lists although they were cancelled, or never approved."""

import re

import polars as pl

from core.importers.journals.headings import Layout
from core.importers.journals.journal import IS_ENTRY, NET

_CANCELLED = (
    r"(?i)^\W*(?:(?:전표|승인|결재)?\s*(?:취소|삭제|반려|무효|폐기)(?:됨|전표|완료|분)?"
    r"|void(?:ed)?|cancell?ed|deleted|rejected)\W*$"
)
_PENDING = (
    r"(?i)^\W*(?:미승인|미결|미확정|임시(?:저장|전표)?|작성\s*중|(?:승인|결재)\s*대기|draft|unposted)\W*$"
)
_YES = r"(?i)^\s*(?:y|yes|true|1|o|x|v|예|여)\s*$"
_STATUS = re.compile("상태|여부|구분|결재|승인|status|state")
# Headings under which 취소 describes the deal, as with a card refund, and not the voucher.
_OF_THE_DEAL = re.compile("카드|매입|매출|거래구분|결제|증빙|과세")


def status_marks(body: pl.DataFrame, layout: Layout) -> pl.Series:
    """`cancelled`, `pending` or null for each row, from whichever column says so."""
    roles = layout.columns
    own = {position for role, position in roles.items() if role not in ("side", "is_cancelled")}
    cancelled, pending = [pl.lit(False)], [pl.lit(False)]
    for position, name in layout.names.items():
        if position in own or str(position) not in body.columns or _OF_THE_DEAL.search(name):
            continue
        cells = pl.col(str(position))
        cancelled.append(cells.str.contains(_CANCELLED))
        cancelled += [cells.str.contains(_YES)] if position == roles.get("is_cancelled") else []
        pending += [cells.str.contains(_PENDING)] if _STATUS.search(name) else []
    mark = pl.when(pl.any_horizontal(cancelled)).then(pl.lit("cancelled"))
    marks = body.with_columns(mark=mark.when(pl.any_horizontal(pending)).then(pl.lit("pending")))["mark"]
    # An office that never approves its vouchers still means them to count.
    return marks.replace("pending", None) if (marks == "pending").sum() * 2 > len(marks) else marks


def is_left_out(table: pl.DataFrame) -> pl.Series:
    """Which rows to drop, by the marks in `status`. A mark on one line holds for its whole voucher."""
    number = pl.col("voucher").forward_fill()
    whole = pl.struct(pl.col("day").forward_fill(), number).rle_id()
    is_marked = pl.col("status").is_not_null() & IS_ENTRY
    table = table.with_columns(is_marked=is_marked, whole=whole).with_columns(
        # Marked lines that balance are a voucher of their own, even if their number was given out again.
        is_marked=pl.when((NET * pl.col("is_marked")).sum().over("whole") == 0)
        .then("is_marked")
        .otherwise((pl.col("is_marked").any().over("whole") & number.is_not_null()) | pl.col("is_marked"))
        & IS_ENTRY
    )
    return table.select(pl.col("is_marked") & ~pl.col("whole").is_in(_reversals(table).implode())).to_series()


def _reversals(table: pl.DataFrame) -> pl.Series:
    """Some programs mark the entry that reverses a voucher, and leave the voucher standing. Both count."""
    account = pl.concat_str("code", "account", ignore_nulls=True).hash().reinterpret(signed=True) | 1
    lines = table.filter(IS_ENTRY).with_columns(account=account)
    is_live = ~pl.col("is_marked")
    is_against_habit = ~(is_live & (NET.sign() != 0)).any().over("account", NET.sign())
    vouchers = (
        lines.with_columns(is_odd=(pl.col("debit") + pl.col("credit") < 0) | is_against_habit)
        .group_by("whole", "is_marked")
        .agg(pl.col("is_odd").any(), signature=(pl.col("account") * NET).sum())
    )
    live, marked = (vouchers.filter(is_marked=wanted) for wanted in (False, True))
    undone = -pl.col("signature")
    return marked.filter(
        "is_odd", undone.is_in(live["signature"].implode()), ~undone.is_in(marked["signature"].implode())
    )["whole"]
