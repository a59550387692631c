"""Spending in 복리후생비 that looks private."""

import re

import polars as pl

from core.base.frozen import Frozen
from core.base.text import tr, verbatim
from core.base.unknown import Unknown
from core.rules.discovery import rule_at
from core.rules.ledger.results import Flag, LedgerTest
from core.rules.ledger.scope import NO_MEMOS, Row, Scope, dotted
from core.rules.ledger.tracing import NET
from core.rules.ledger.words import Kind, first_kind, mentions, mentions_any


class PrivateKind(Kind):
    always: bool = False


class Parameters(Frozen):
    least: int
    account: re.Pattern[str]
    for_staff: tuple[str, ...]
    kinds: tuple[PrivateKind, ...]


RULE = rule_at(__file__)
WORDS = RULE.in_force(Parameters)
WELFARE = WORDS.account
_EXAMPLES = 3


def run(scope: Scope) -> LedgerTest | Unknown:
    ledger = scope.ledger
    accounts = [account.number for account in ledger.accounts if WELFARE.fullmatch(account.plain_name)]
    welfare = scope.entries.filter(pl.col("account").is_in(accounts))
    lines = (
        ledger.lines.select("line", "date", "account", "debit", "credit", "party", "memo")
        .gather(welfare["line"])
        .with_columns(text=pl.concat_str("memo", "party", separator=" "), net=NET)
    )
    if not lines.is_empty() and not lines["text"].str.contains(r"\p{L}").any():
        return NO_MEMOS
    groups = (
        lines.filter(looks_private())
        .sort("net", descending=True, maintain_order=True)
        .group_by(first_kind("text", WORDS.kinds).alias("kind"))
        .agg(
            pl.col("line").first(),
            lines="line",
            amount=pl.col("net").sum(),
            count=pl.len(),
            examples=pl.col("text")
            .str.strip_chars()
            .str.head(60)
            .unique(maintain_order=True)
            .head(_EXAMPLES),
            mostly_days_off=pl.col("date").is_in(scope.days_off).mean() >= 0.5,
        )
    )

    def describe(row: Row) -> Flag:
        label = dotted(RULE.say("welfare"), RULE.say(f"private_{row['kind']}"))
        signals = ("private", "holiday") if row["mostly_days_off"] else ("private",)
        return scope.flag(label, verbatim(", ".join(row["examples"])), row["amount"], row["lines"], *signals)

    return scope.result(
        RULE,
        groups,
        describe,
        warn_from=scope.large,
        notes=[] if groups.is_empty() else [tr("audit.note_words")],
    )


def looks_private() -> pl.Expr:
    """Whether a line of 복리후생비 looks private."""
    text = pl.concat_str("memo", "party", separator=" ")
    always = [kind for kind in WORDS.kinds if kind.always]
    is_for_staff = mentions("memo", WORDS.for_staff) & ~mentions_any(text, always)
    return (WORDS.least <= NET) & mentions_any(text, WORDS.kinds) & ~is_for_staff
