"""Fines in any expense account, and 세금과공과 sorted by what each memo says was paid."""

import re
from datetime import date

import polars as pl

from core.base.text import join, tr, verbatim
from core.books.groups import EXPENSES
from core.books.ledger import Ledger
from core.books.profile import Profile
from core.rules.ledger.articles import CORPORATE_DUES, PERSONAL_EXPENSES
from core.rules.ledger.results import TREATMENTS, Dues, DuesItem, Treatment
from core.rules.ledger.tracing import MAX_LINE_NUMBERS, NET, numbered, traced
from core.rules.ledger.words import first_kind, mentions_any, words

_TREATMENT: dict[str, Treatment] = {
    "fine": "disallowed",
    "back_tax": "disallowed",
    "sanction_levy": "disallowed",
    "disability_levy": "disallowed",
    "income_tax": "disallowed",
    "vat": "disallowed",
    "voluntary": "disallowed",
    "acquisition": "capital",
    "unclear": "unclear",
    "late_fee": "deductible",
    "ordinary": "deductible",
}
_DISABILITY_LEVY_SETTLED = date(2025, 1, 1)  # disputed until the statute's wording was widened
_DUES_ACCOUNT = re.compile(r"세금과?공과|제세공과|조세공과|^공과금|taxesanddues")
_FINES_ACCOUNT = re.compile(r"벌과금|벌금|과태료|범칙금|가산세|^fines|penalties")
_BACK_TAX_ACCOUNT = re.compile(r"법인세등?추납")
_MEMOS_SHOWN = 3


def classify_dues(ledger: Ledger, profile: Profile, max_lines: int | None = MAX_LINE_NUMBERS) -> Dues:
    """법인세비용 is left out: it is added back whole, whatever it holds."""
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
        label = join([verbatim(title), tr(f"audit.kind_{kind}")], " · ")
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
        article=PERSONAL_EXPENSES if profile.legal_form == "개인" else CORPORATE_DUES,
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

    in_dues, in_fines, in_back_taxes = map(named, (_DUES_ACCOUNT, _FINES_ACCOUNT, _BACK_TAX_ACCOUNT))
    anywhere = [kind for kind in words().dues if kind.anywhere]
    by_memo = first_kind("memo", words().dues)
    back_tax = pl.when(in_back_taxes).then(pl.lit("back_tax"))
    kind = pl.coalesce(back_tax, by_memo, pl.when(in_fines).then(pl.lit("fine")).otherwise(pl.lit("unclear")))
    is_disputed = (pl.col("kind") == "disability_levy") & (pl.col("date") < _DISABILITY_LEVY_SETTLED)
    treatment = pl.col("kind").replace_strict(_TREATMENT, return_dtype=pl.String)
    return (
        expenses.filter(in_dues | in_fines | in_back_taxes | mentions_any("memo", anywhere))
        .with_columns(kind=kind, net=NET, in_dues_account=in_dues)
        .filter(in_dues | in_fines | pl.col("kind").is_in([kind.kind for kind in anywhere]))
        .with_columns(treatment=pl.when(is_disputed).then(pl.lit("unclear")).otherwise(treatment))
    )
