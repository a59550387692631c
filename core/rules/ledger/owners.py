"""Money that moves between the company and the people behind it."""

from datetime import timedelta

import polars as pl

from core.base.facts import Fact, Lines, spoken_money
from core.base.text import tr
from core.books.elapsed import months_elapsed
from core.rules.ledger.articles import RELATED_LOANS
from core.rules.ledger.people import UNASSIGNED, related_party_accounts
from core.rules.ledger.results import Flag, LedgerTest, PersonBalance, person_name
from core.rules.ledger.scope import Row, Scope, dotted
from core.rules.ledger.tracing import numbered, traced

_WINDOW = timedelta(days=20)
_DRAWN_AGAIN = 0.5  # of the repayment


def person_balances(scope: Scope) -> tuple[PersonBalance, ...]:
    known = not scope.why_no_balances
    return tuple(
        PersonBalance(
            person=row["person"],
            is_advance=row["is_advance"],
            opening=row["opening"] if known else None,
            increase=row["increase"],
            decrease=row["decrease"],
            lines=numbered(row["lines"], scope.max_lines),
        )
        for row in scope.weightiest(_by_person(scope)).iter_rows(named=True)
    )


def related_balances(scope: Scope) -> Fact | None:
    """What related people owe at the period's end, plus what they are owed."""
    if scope.why_no_balances:
        return None
    closing = pl.col("opening") + pl.col("increase") - pl.col("decrease")
    sides = _by_person(scope).group_by("is_advance").agg(closing=closing.sum())
    ledger, label = scope.ledger, tr("audit.related_balances")
    accounts = related_party_accounts(ledger, scope.profile).all
    lines = Lines(accounts=accounts, first=ledger.start, last=ledger.end)
    return traced(ledger, "related_balances", label, int(sides["closing"].abs().sum()), lines, label.ko)


def owner_movements(scope: Scope) -> LedgerTest:
    groups = _by_person(scope).filter(pl.col("amount") >= scope.trivial)

    def describe(row: Row) -> Flag:
        kind = "advance" if row["is_advance"] else "received"
        amounts = {name: spoken_money(row[name]) for name in ("opening", "increase", "decrease")}
        detail = tr(f"audit.moved_{kind}", **amounts)
        if row["opening"]:
            detail = dotted(tr("audit.brought_forward", **amounts), detail)
        label = dotted(person_name(row["person"]), tr(f"audit.{kind}"))
        signal = kind if row["increase"] or row["decrease"] else "brought_forward"
        return scope.flag(label, detail, row["amount"], row["lines"], signal)

    unassigned = (scope.people["person"] == UNASSIGNED).sum()
    return scope.result(
        "owner_movements",
        groups,
        describe,
        notes=[tr("audit.note_unassigned", count=int(unassigned))] if unassigned else [],
        articles=() if scope.is_personal else (RELATED_LOANS,),
    )


def year_end_repayment(scope: Scope) -> LedgerTest:
    """가지급금 and 가수금 together: a balance is hidden as well by a deposit as by a repayment."""
    ledger, net = scope.ledger, pl.col("net")
    lines = scope.people.filter(pl.col("role") == "entry")
    # Where some lines name nobody, one person's repayment may be among them, so all are taken together.
    near_ends = lines.filter(~pl.col("date").is_between(ledger.start + _WINDOW, ledger.end - _WINDOW))
    if (near_ends["person"] == UNASSIGNED).any():
        lines = lines.with_columns(person=pl.lit(None, pl.String))
    is_full_year = months_elapsed(ledger.start, ledger.end) >= 12
    closing = pl.col("date").is_between(ledger.end - _WINDOW, ledger.end) & is_full_year
    after = pl.col("date").is_between(ledger.end, ledger.end + _WINDOW, closed="right") & is_full_year
    opening = pl.col("date").is_between(ledger.start, ledger.start + _WINDOW)
    groups = (
        lines.filter(closing | after | opening)
        .sort(net.abs(), descending=True, maintain_order=True)
        .group_by("person")
        .agg(
            pl.col("line").min(),
            repaid=-net.filter(closing).sum(),
            drawn_after=net.filter(after).sum(),
            drawn_at_start=net.filter(opening).sum(),
            lines="line",
            count=pl.len(),
        )
        .with_columns(
            amount=pl.when(pl.col("repaid") >= scope.trivial).then("repaid").otherwise("drawn_at_start")
        )
        .filter((pl.col("repaid") >= scope.trivial) | (pl.col("drawn_at_start") >= scope.large))
    )
    flags = scope.result(
        "year_end_repayment",
        groups,
        lambda row: _around_year_end(scope, row),
        notes=[] if is_full_year else [tr("audit.note_part_year")],
        articles=() if scope.is_personal else (RELATED_LOANS,),
    )
    is_round_trip = any(len(flag.signals) > 1 for flag in flags.flags) and not scope.is_personal
    return flags.model_copy(update={"severity": "warning" if is_round_trip else "info"})


def _around_year_end(scope: Scope, row: Row) -> Flag:
    least = max(scope.trivial, _DRAWN_AGAIN * row["amount"])
    signals = [name for name in ("repaid", "drawn_after", "drawn_at_start") if row[name] >= least]
    parts = [tr(f"audit.{name}", amount=spoken_money(row[name]), days=_WINDOW.days) for name in signals]
    label = tr("audit.everyone") if row["person"] is None else person_name(row["person"])
    return scope.flag(label, dotted(*parts), row["amount"], row["lines"], *signals)


def _by_person(scope: Scope) -> pl.DataFrame:
    owed = pl.when("is_advance").then("net").otherwise(-pl.col("net"))
    is_opening = pl.col("role") == "opening"
    return (
        scope.people.filter(
            pl.col("date").is_between(scope.ledger.start, scope.ledger.end), pl.col("net") != 0
        )
        .with_columns(owed=owed)
        .sort(pl.col("net").abs(), descending=True, maintain_order=True)
        .group_by("person", "is_advance")
        .agg(
            pl.col("line").min(),
            opening=pl.col("owed").filter(is_opening).sum(),
            increase=pl.col("owed").filter(~is_opening, pl.col("owed") > 0).sum(),
            decrease=-pl.col("owed").filter(~is_opening, pl.col("owed") < 0).sum(),
            lines="line",
            count=pl.len(),
        )
        .with_columns(amount=pl.max_horizontal(pl.col("opening").abs() + pl.col("increase"), "decrease"))
    )
