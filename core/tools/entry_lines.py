"""What the entry lines behind a finding look like, in words. No name, memo or amount reaches the model."""

from collections.abc import Callable
from functools import wraps

import polars as pl

from core.base.facts import Lines
from core.base.findings import Finding
from core.base.text import Text, tr
from core.books.ledger import Ledger
from core.library.graph import accounts_behind
from core.tools.gathering import TOOLS, ToolContext

Describe = Callable[[pl.DataFrame, Ledger], Text]

_MOST = 0.5
_FEW = 5


def entries_behind(finding: Finding, ledger: Ledger) -> pl.DataFrame:
    """The lines that its facts name, or else those of the first of its accounts that the ledger has."""
    wanted = list(dict.fromkeys(s.lines for fact in finding.facts for s in fact.sources() if s.lines))
    by_account = (ledger.numbers(keys=[key]) for key in accounts_behind(finding.facts))
    wanted = wanted or [Lines(accounts=next(filter(None, by_account), ()))]
    return (
        pl.concat(ledger.select(lines) for lines in wanted)
        .unique("line")
        .filter(pl.col("role") == "entry", pl.col("date").is_between(ledger.start, ledger.end))
        .with_columns(amount=(pl.col("debit") - pl.col("credit")).abs())
        .filter(pl.col("amount") > 0)
    )


def _tool(title: Text, purpose: Text, order: int) -> Callable[[Describe], Describe]:
    """Adds a tool that describes the lines behind the finding, wherever a journal was read."""

    def add(describe: Describe) -> Describe:
        @TOOLS.add(title, purpose, when=lambda context: context.ledger is not None, order=order)
        @wraps(describe)
        def run(context: ToolContext) -> list[str]:
            ledger = context.ledger
            if ledger is None or not len(entries := entries_behind(context.finding, ledger)):
                return []
            return [describe(entries, ledger)[context.language]]

        return describe

    return add


@_tool(
    Text(en="entries by month", ko="월별 전표"),
    Text(en="see when in the year the entries were made", ko="관련 전표가 연중 언제 발생했는지 봅니다"),
    4,
)
def monthly_breakdown(entries: pl.DataFrame, ledger: Ledger) -> Text:
    month, share = _leader(entries, pl.col("date").dt.month_start())
    if share <= _MOST:
        return tr("tools.months_spread")
    return tr("tools.months_last" if month == ledger.end.replace(day=1) else "tools.months_one")


@_tool(
    Text(en="largest entries", ko="큰 전표"),
    Text(
        en="see whether a few large entries make up the amount", ko="큰 전표 몇 건이 금액을 좌우하는지 봅니다"
    ),
    5,
)
def largest_entries(entries: pl.DataFrame, _: Ledger) -> Text:
    shares = entries["amount"] / entries["amount"].sum()
    if shares.top_k(1).sum() > _MOST:
        return tr("tools.entries_one")
    is_few = shares.top_k(_FEW).sum() > _MOST
    return tr("tools.entries_few" if is_few else "tools.entries_many")


@_tool(
    Text(en="counterparties", ko="거래처별 전표"),
    Text(en="see whether the entries are with one party or many", ko="거래처가 한 곳에 몰려 있는지 봅니다"),
    6,
)
def counterparties(entries: pl.DataFrame, _: Ledger) -> Text:
    party, share = _leader(entries, pl.col("party"))
    if share <= _MOST:
        return tr("tools.parties_many")
    return tr("tools.parties_one" if party else "tools.parties_unnamed")


def _leader(entries: pl.DataFrame, by: pl.Expr) -> tuple[object, float]:
    """The group with the largest amount, and its share."""
    totals = entries.group_by(group=by).agg(pl.col("amount").sum())
    group, amount = totals.top_k(1, by="amount").row(0)
    return group, amount / totals["amount"].sum()
