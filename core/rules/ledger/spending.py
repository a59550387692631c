"""Expenses that may not be the company's to deduct: fines, taxes and private spending."""

import re

import polars as pl

from core.base.text import tr, verbatim
from core.rules.ledger.articles import CORPORATE_PRIVATE, PERSONAL_EXPENSES
from core.rules.ledger.results import Dues, DuesItem, Flag, LedgerTest
from core.rules.ledger.scope import Row, Scope, dotted, skipped
from core.rules.ledger.tracing import NET
from core.rules.ledger.words import first_kind, mentions, mentions_any, words

WELFARE = re.compile(r".*(?:복리후생|welfare|employeebenefit).*")
_LEAST_PRIVATE = 30_000
_EXAMPLES = 3


def fines(scope: Scope) -> LedgerTest:
    return _of_dues("fines", scope.dues, [item for item in scope.dues.items if _is_penalty(item)])


def taxes_and_dues(scope: Scope) -> LedgerTest:
    """What `fines` leaves. Lines that could not be sorted are a flag only where they add up to something."""
    items = [
        item
        for item in scope.dues.items
        if not _is_penalty(item)
        and item.treatment != "deductible"
        and (item.treatment != "unclear" or item.amount.value >= scope.trivial)
    ]
    return _of_dues("taxes_and_dues", scope.dues, items)


def _is_penalty(item: DuesItem) -> bool:
    return item.kind in {kind.kind for kind in words().dues if kind.anywhere}


def _of_dues(rule: str, dues: Dues, items: list[DuesItem]) -> LedgerTest:
    if not dues.has_memos and not any(map(_is_penalty, items)):
        return skipped(rule, "memos")
    flags = [
        Flag(
            amount=item.amount,
            detail=verbatim(", ".join(item.memos)),
            count=item.count,
            signals=(item.treatment,),
        )
        for item in items
        if item.amount.value > 0
    ]
    return LedgerTest(
        rule=rule,
        flags=tuple(flags),
        flag_count=len(flags),
        line_count=sum(flag.count for flag in flags),
        amount=sum(int(flag.amount.value) for flag in flags),
        notes=(tr("audit.note_words"),) if flags else (),
        articles=(dues.article,),
    )


def looks_private() -> pl.Expr:
    """Of a line of 복리후생비."""
    private, text = words().private, pl.concat_str("memo", "party", separator=" ")
    always = [kind for kind in private.kinds if kind.always]
    is_for_staff = mentions("memo", private.for_staff) & ~mentions_any(text, always)
    return (NET >= _LEAST_PRIVATE) & mentions_any(text, private.kinds) & ~is_for_staff


def private_spending(scope: Scope) -> LedgerTest:
    private, ledger = words().private, scope.ledger
    accounts = [account.number for account in ledger.accounts if WELFARE.fullmatch(account.plain_name)]
    welfare = scope.entries.filter(pl.col("account").is_in(accounts))
    lines = (
        ledger.lines.select("line", "date", "account", "debit", "credit", "party", "memo")
        .gather(welfare["line"])
        .with_columns(text=pl.concat_str("memo", "party", separator=" "), net=NET)
    )
    if not lines.is_empty() and not lines["text"].str.contains(r"\p{L}").any():
        return skipped("private_spending", "memos")
    groups = (
        lines.filter(looks_private())
        .sort("net", descending=True, maintain_order=True)
        .group_by(first_kind("text", private.kinds).alias("kind"))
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
        label = dotted(tr("audit.welfare"), tr(f"audit.private_{row['kind']}"))
        signals = ("private", "holiday") if row["mostly_days_off"] else ("private",)
        return scope.flag(label, verbatim(", ".join(row["examples"])), row["amount"], row["lines"], *signals)

    return scope.result(
        "private_spending",
        groups,
        describe,
        warn_from=scope.large,
        notes=[] if groups.is_empty() else [tr("audit.note_words")],
        articles=(PERSONAL_EXPENSES if scope.is_personal else CORPORATE_PRIVATE,),
    )
