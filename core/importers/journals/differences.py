"""Listing the vouchers in which two versions of the same books differ."""

from collections.abc import Sequence

import polars as pl

from core.base.facts import Source
from core.base.notices import Notice, notice
from core.books.groups import LedgerAccount
from core.books.ledger import Origin
from core.importers.journals.comparing import Comparison
from core.importers.journals.journal import NET

_LISTED = 20
_LINES_SHOWN = 3


def difference_notices(
    found: Comparison, accounts: Sequence[LedgerAccount], origins: Sequence[Origin]
) -> list[Notice]:
    """Names the largest differing vouchers, by date. A changed one is named once for each file."""
    # Lines without vouchers are told by the day.
    voucher = pl.coalesce("voucher_id", -pl.col("date").cast(pl.Int64))
    sides = [lines.select(found.only_kept.columns) for lines in (found.only_kept, found.only_new)]
    vouchers = (
        pl.concat([lines.with_columns(side=side, id=voucher) for side, lines in enumerate(sides)])
        .with_columns(net=NET)
        .sort(NET.abs(), descending=True, maintain_order=True)
        .group_by("side", "id", maintain_order=True)
        .agg(pl.col("date", "voucher", "memo", "origin", "row").first(), "account", "net")
    )
    notices = []
    for entry in vouchers.head(_LISTED).sort("date", "voucher", "side").rows(named=True):
        origin, nets = origins[entry["origin"]], entry["net"][:_LINES_SHOWN]
        column = origin.debit_column if nets[0] > 0 else origin.credit_column
        lines = (
            f"{accounts[n].name or accounts[n].code} {abs(net):,}"
            for n, net in zip(entry["account"], nets, strict=False)
        )
        notices.append(
            notice(
                "warning",
                "ledger.disagreement",
                voucher=" ".join(
                    filter(None, (str(entry["date"]), entry["voucher"] and f"#{entry['voucher']}"))
                ),
                lines=" / ".join([*lines, *filter(None, [entry["memo"][:40]])]),
                place=str(Source(file=origin.file, sheet=origin.sheet, row=entry["row"], column=column)),
            )
        )
    if len(vouchers) > _LISTED:
        notices.append(notice("warning", "ledger.more_disagreements", count=len(vouchers) - _LISTED))
    return notices
