"""Lines that are dated before or after the period."""

import polars as pl

from core.base.text import verbatim
from core.rules.discovery import rule_at
from core.rules.ledger.results import Flag, LedgerTest
from core.rules.ledger.scope import Row, Scope, dotted
from core.rules.ledger.tracing import NET

RULE = rule_at(__file__)


def run(scope: Scope) -> LedgerTest:
    ledger = scope.ledger
    groups = (
        ledger.lines.lazy()
        .filter(~pl.col("date").is_between(ledger.start, ledger.end))
        .sort(NET.abs(), descending=True, maintain_order=True)
        .group_by("date")
        .agg(
            pl.col("line").first(),
            lines="line",
            amount=pl.max_horizontal(pl.col("debit").abs().sum(), pl.col("credit").abs().sum()),
            count=pl.len(),
        )
        .collect()
    )

    def describe(row: Row) -> Flag:
        when = RULE.say("before_period" if row["date"] < ledger.start else "after_period")
        detail = dotted(when, scope.describe(scope.telling_line(row["lines"][:50])))
        return scope.flag(verbatim(str(row["date"])), detail, row["amount"], row["lines"], "outside")

    return scope.result(RULE, groups, describe, warn_from=1)
