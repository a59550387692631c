"""세금과공과, sorted by what each memo says was paid. The test `fines` takes the penalties among it."""

import re
from datetime import date

import polars as pl

from core.base.frozen import Frozen
from core.base.text import join, tr, verbatim
from core.base.unknown import Unknown
from core.books.groups import EXPENSES
from core.books.ledger import Ledger
from core.books.profile import Profile
from core.rules.discovery import rule_at
from core.rules.ledger.results import TREATMENTS, Dues, DuesItem, Flag, LedgerTest, Treatment
from core.rules.ledger.scope import NO_MEMOS, Scope
from core.rules.ledger.tracing import MAX_LINE_NUMBERS, NET, numbered, traced
from core.rules.ledger.words import Kind, first_kind, mentions_any
from core.rules.rule import Rule
from core.rules.taxpayer import taxpayer_of


class DuesKind(Kind):
    treatment: Treatment
    anywhere: bool = False
    disputed_before: date | None = None  # an earlier line is left to be confirmed


class Parameters(Frozen):
    dues_account: re.Pattern[str]
    fines_account: re.Pattern[str]
    back_tax_account: re.Pattern[str]
    kinds: tuple[DuesKind, ...]


RULE = rule_at(__file__)
WORDS = RULE.in_force(Parameters)
_MEMOS_SHOWN = 3


def run(scope: Scope) -> LedgerTest | Unknown:
    """Flags the dues that are not deductible, except penalties, and unsorted lines unless trivial."""
    items = [
        item
        for item in scope.once(sorted_dues).items
        if not is_penalty(item)
        and item.treatment != "deductible"
        and (item.treatment != "unclear" or item.amount.value >= scope.trivial)
    ]
    return flag_dues(RULE, scope, items)


def schedules(scope: Scope) -> dict[str, object]:
    return {"dues": scope.once(sorted_dues)}


def sorted_dues(scope: Scope) -> Dues:
    return classify_dues(scope.ledger, scope.profile, scope.max_lines)


def is_penalty(item: DuesItem) -> bool:
    return item.kind in {kind.kind for kind in WORDS.kinds if kind.anywhere}


def flag_dues(rule: Rule, scope: Scope, items: list[DuesItem]) -> LedgerTest | Unknown:
    if not scope.once(sorted_dues).has_memos and not any(map(is_penalty, items)):
        return NO_MEMOS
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
        rule=rule.name,
        flags=tuple(flags),
        flag_count=len(flags),
        line_count=sum(flag.count for flag in flags),
        amount=sum(int(flag.amount.value) for flag in flags),
        notes=(tr("audit.note_words"),) if flags else (),
    )


def classify_dues(ledger: Ledger, profile: Profile, max_lines: int | None = MAX_LINE_NUMBERS) -> Dues:
    """Sorts dues and fines by kind and account. 법인세비용 is left out, because it is added back whole."""
    expenses = _expenses(ledger)
    lines = _sort(ledger, expenses)
    groups = (
        lines.sort(pl.col("net").abs(), descending=True, maintain_order=True)
        .group_by("account", "kind", "treatment", "in_dues_account", maintain_order=True)
        .agg("line", pl.col("net").sum(), pl.col("memo").unique(maintain_order=True).head(_MEMOS_SHOWN))
    )
    items = []
    for account, kind, treatment, in_dues_account, numbers, net, memos in groups.iter_rows():
        title = ledger.accounts[account].title
        label = join([verbatim(title), RULE.say(f"kind_{kind}")], " · ")
        item = DuesItem(
            kind=kind,
            treatment=treatment,
            account=account,
            in_dues_account=in_dues_account,
            amount=traced(ledger, f"dues_{kind}", label, net, numbered(numbers, max_lines), title),
            count=len(numbers),
            memos=tuple(filter(None, memos)),
        )
        items += [item] if net else []
    return Dues(
        items=tuple(sorted(items, key=lambda i: (TREATMENTS.index(i.treatment), -i.amount.value))),
        has_memos=bool((expenses["memo"] != "").any()),
        article=RULE.cited(taxpayer_of(profile))[0],
    )


def _expenses(ledger: Ledger) -> pl.DataFrame:
    accounts = ledger.numbers(groups=[group for group in EXPENSES if group != "income_tax"])
    return ledger.lines.select("line", "date", "account", "debit", "credit", "memo", "role").filter(
        pl.col("account").is_in(accounts),
        pl.col("role") == "entry",
        pl.col("date").is_between(ledger.start, ledger.end),
    )


def _sort(ledger: Ledger, expenses: pl.DataFrame) -> pl.DataFrame:
    def named(pattern: re.Pattern[str]) -> pl.Expr:
        return pl.col("account").is_in([a.number for a in ledger.accounts if pattern.search(a.plain_name)])

    in_dues, in_fines, in_back_taxes = map(
        named, (WORDS.dues_account, WORDS.fines_account, WORDS.back_tax_account)
    )
    anywhere = [kind for kind in WORDS.kinds if kind.anywhere]
    by_memo = first_kind("memo", WORDS.kinds)
    back_tax = pl.when(in_back_taxes).then(pl.lit("back_tax"))
    kind = pl.coalesce(back_tax, by_memo, pl.when(in_fines).then(pl.lit("fine")).otherwise(pl.lit("unclear")))
    is_disputed = pl.any_horizontal(
        (pl.col("kind") == each.kind) & (pl.col("date") < each.disputed_before)
        for each in WORDS.kinds
        if each.disputed_before
    )
    treatment = pl.col("kind").replace_strict(
        {each.kind: each.treatment for each in WORDS.kinds}, return_dtype=pl.String
    )
    return (
        expenses.filter(in_dues | in_fines | in_back_taxes | mentions_any("memo", anywhere))
        .with_columns(kind=kind, net=NET, in_dues_account=in_dues)
        .filter(in_dues | in_fines | pl.col("kind").is_in([kind.kind for kind in anywhere]))
        .with_columns(treatment=pl.when(is_disputed).then(pl.lit("unclear")).otherwise(treatment))
    )
