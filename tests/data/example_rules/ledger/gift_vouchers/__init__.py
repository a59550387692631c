"""Expenses that bought gift vouchers."""

import polars as pl

from core.base.frozen import Frozen
from core.books.groups import EXPENSES
from core.rules.discovery import rule_at
from core.rules.ledger.results import Flag, LedgerTest
from core.rules.ledger.scope import Row, Scope
from core.rules.ledger.words import mentions


class Parameters(Frozen):
    words: tuple[str, ...]


RULE = rule_at(__file__)
WORDS = RULE.in_force(Parameters).words


def run(scope: Scope) -> LedgerTest:
    expenses = scope.entries.filter(scope.in_groups(EXPENSES))
    lines = expenses.filter(mentions(pl.lit(scope.ledger.lines["memo"].gather(expenses["line"])), WORDS))

    def describe(row: Row) -> Flag:
        line = row["line"]
        return scope.flag(scope.voucher(line), scope.describe(line), row["amount"], [line], "voucher")

    return scope.result(RULE, lines.select("line", amount="net", count=1), describe, warn_from=scope.large)
