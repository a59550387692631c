"""Vouchers whose debits and credits differ."""

import polars as pl

from core.base.text import tr
from core.base.unknown import Unknown
from core.books.vouchers import unbalanced_vouchers as differences
from core.rules.discovery import rule_at
from core.rules.ledger.results import Flag, LedgerTest
from core.rules.ledger.scope import LOOSE, Row, Scope, dotted
from core.rules.ledger.tracing import NET

RULE = rule_at(__file__)


def run(scope: Scope) -> LedgerTest | Unknown:
    """Lines without a voucher number are balanced a day at a time."""
    if "one_sided" in scope.ledger.gaps:
        return Unknown(reason=tr("audit.skip_one_sided"), documents=("journal",))
    day = pl.col("date").cast(pl.Int64).abs().cast(pl.UInt32) + LOOSE
    lines = scope.ledger.lines.with_columns(pl.col("voucher_id").fill_null(day))
    groups = (
        lines.lazy()
        .filter(pl.col("voucher_id").is_in(differences(lines)["voucher_id"].implode()))
        .sort(NET.abs(), descending=True, maintain_order=True)
        .group_by("voucher_id")
        .agg(
            pl.col("debit", "credit").sum(),
            pl.col("line").first(),
            lines="line",
            amount=NET.sum(),
            count=pl.len(),
        )
        .collect()
    )

    def describe(row: Row) -> Flag:
        label = scope.voucher(row["line"])
        debit, credit = (
            scope.figure(dotted(label, RULE.say(f"{side}s")), row[side], row["lines"]).exact
            for side in ("debit", "credit")
        )
        sides = RULE.say("sides", debit=debit, credit=credit)
        detail = dotted(sides, scope.describe(scope.telling_line(row["lines"][:50])))
        return scope.flag(label, detail, abs(row["amount"]), row["lines"], "unbalanced")

    notes = [RULE.say("note_by_day")] if (scope.entries["voucher_id"] >= LOOSE).any() else []
    return scope.result(RULE, groups, describe, warn_from=1, notes=notes)
