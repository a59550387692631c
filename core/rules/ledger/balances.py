"""Finding the days on which a balance was below zero."""

from collections import Counter
from datetime import timedelta

import polars as pl

from core.base.facts import Fact, Lines
from core.base.text import Text, tr
from core.books.accounts import find_account
from core.rules.comparing import TwoReviews
from core.rules.ledger.results import Flag, party_name
from core.rules.ledger.scope import Row, Scope, dotted


def has_unnamed_openings(scope: Scope) -> bool:
    accounts = scope.with_key("receivables", "payables")
    return not scope.booked.filter(pl.col("account").is_in(accounts), role="opening", party=0).is_empty()


def why_debts_are_lost(reviews: TwoReviews) -> Text | None:
    """Why a counterparty's debts cannot be followed into a new year: its openings name nobody."""
    audit = reviews.review.ledger
    is_lost = reviews.is_new_year and audit and audit.has_unnamed_openings
    return tr("changes.unnamed_openings") if is_lost else None


def unnamed_openings(scope: Scope, lines: pl.DataFrame) -> Fact | None:
    """The sum of the opening balances among these lines that name no counterparty, unless it is zero."""
    unnamed = lines.filter(role="opening", party=0)
    amount = int(unnamed["net"].sum())
    return scope.figure(tr("audit.unnamed_openings"), amount, unnamed["line"].to_list()) if amount else None


def short_accounts(scope: Scope, lines: pl.DataFrame) -> pl.DataFrame:
    """The accounts of these lines that were ever below zero."""
    return _spells(
        scope, lines.with_columns(party=pl.lit(0, pl.UInt64), allowance=_unsplit_opening(scope, lines))
    )


def _unsplit_opening(scope: Scope, lines: pl.DataFrame) -> pl.Expr:
    """The opening balance that each account may hold, where a balance sheet gave only their total."""
    accounts, wholes = scope.ledger.accounts, Counter[str | None]()
    for number, net in lines.filter(role="opening").group_by("account").agg(pl.col("net").sum()).iter_rows():
        if (match := find_account(accounts[number].name)) and match.role == "whole" and net > 0:
            wholes[accounts[number].key] += net
    has_opening = set(lines.filter(role="opening")["account"])
    shared = {
        a.number: wholes[a.key] for a in accounts if a.key and wholes[a.key] and a.number not in has_opening
    }
    return (
        pl.col("account").replace_strict(shared, default=0, return_dtype=pl.Int64)
        if shared
        else pl.lit(0, pl.Int64)
    )


def short_parties(scope: Scope, lines: pl.DataFrame) -> pl.DataFrame:
    """The counterparties that were ever below zero, even with all the amounts that name nobody added."""
    unnamed = lines.filter(pl.col("party") == 0, pl.col("net") > 0).group_by("account")
    named = lines.filter(pl.col("party") != 0).join(
        unnamed.agg(allowance=pl.col("net").sum()), on="account", how="left"
    )
    return _spells(
        scope, named.with_columns(pl.col("allowance").fill_null(0) + _unsplit_opening(scope, lines))
    )


def _spells(scope: Scope, lines: pl.DataFrame) -> pl.DataFrame:
    """For each account and party that was ever below zero: from when, for how many days, and how far."""
    after_end = scope.ledger.end + timedelta(days=1)
    key = pl.col("party") ^ pl.col("account").hash()
    days = (
        lines.lazy()
        .group_by(key.alias("key"), "date")
        .agg(pl.col("net").sum(), pl.col("line", "account", "party", "allowance").first(), count=pl.len())
        .sort("date")
        .with_columns(balance=pl.col("net").cum_sum().over("key"))
        .with_columns(is_short=pl.col("balance") + pl.col("allowance") < 0)
        .collect()
    )
    short = pl.col("is_short")
    until = pl.col("date").shift(-1).fill_null(after_end)
    return (
        days.filter(pl.col("key").is_in(days.filter(short)["key"].unique().implode()))
        .group_by("key")
        .agg(
            pl.col("account", "party").first(),
            pl.col("line").min(),
            first=pl.col("date").filter(short).first(),
            lowest_on=pl.col("date").get(pl.col("balance").arg_min()),
            days=(until - pl.col("date")).dt.total_days().filter(short).sum(),
            amount=-(pl.col("balance") + pl.col("allowance")).min(),
            closing=(pl.col("balance") + pl.col("allowance")).last(),
            count=pl.col("count")
            .filter(pl.col("date") <= pl.col("date").get(pl.col("balance").arg_min()))
            .sum(),
        )
    )


def short_flag(scope: Scope, row: Row, signal: str) -> Flag:
    """A flag whose lines run up to the worst day, so that they add up to that day's balance."""
    party = scope.text(row["line"], "party") if row["party"] else None
    label: Text = dotted(scope.title(row["account"]), *([party_name(party)] if party else []))
    detail = tr(
        "audit.spell_to_end" if row["closing"] < 0 else "audit.spell",
        first=str(row["first"]),
        days=row["days"],
        worst=str(row["lowest_on"]),
    )
    lines = Lines(accounts=(row["account"],), party=party, first=scope.ledger.start, last=row["lowest_on"])
    signals = (signal, "at_year_end") if row["closing"] < 0 else (signal,)
    return scope.flag(label, detail, row["amount"], lines, *signals, count=row["count"])
