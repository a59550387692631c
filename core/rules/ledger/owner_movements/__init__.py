"""Money that moves between the company and the people behind it."""

import polars as pl

from core.base.facts import Fact, Lines
from core.base.text import Text, tr
from core.rules.comparing import TwoReviews
from core.rules.discovery import rule_at
from core.rules.ledger.people import UNASSIGNED, related_party_accounts
from core.rules.ledger.results import Flag, LedgerTest, PersonBalance, person_name
from core.rules.ledger.scope import Row, Scope, dotted
from core.rules.ledger.tracing import numbered, traced

RULE = rule_at(__file__)
IS_OVERVIEW = True  # it lists every line of its accounts, so an overlap with it says nothing


def run(scope: Scope) -> LedgerTest:
    groups = scope.once(_by_person).filter(pl.col("amount") >= scope.trivial)

    def describe(row: Row) -> Flag:
        kind = "advance" if row["is_advance"] else "received"
        label = dotted(person_name(row["person"]), tr(f"audit.{kind}"))
        amounts = {
            name: scope.figure(dotted(label, RULE.say(name)), row[name], row[f"{name}_lines"]).spoken
            for name in ("opening", "increase", "decrease")
        }
        detail = RULE.say(f"moved_{kind}", **amounts)
        if row["opening"]:
            detail = dotted(RULE.say("brought_forward", **amounts), detail)
        signal = kind if row["increase"] or row["decrease"] else "brought_forward"
        return scope.flag(label, detail, row["amount"], row["lines"], signal)

    unassigned = (scope.people["person"] == UNASSIGNED).sum()
    return scope.result(
        RULE,
        groups,
        describe,
        notes=[RULE.say("note_unassigned", count=int(unassigned))] if unassigned else [],
    )


def schedules(scope: Scope) -> dict[str, object]:
    return {"people": _person_balances(scope)}


def followed(scope: Scope) -> Fact | None:
    """What related people owe at the period's end, plus what they are owed."""
    if scope.why_no_balances:
        return None
    closing = pl.col("opening") + pl.col("increase") - pl.col("decrease")
    sides = scope.once(_by_person).group_by("is_advance").agg(closing=closing.sum())
    ledger, label = scope.ledger, RULE.say("related_balances")
    accounts = related_party_accounts(ledger, scope.profile).all
    lines = Lines(accounts=accounts, first=ledger.start, last=ledger.end)
    return traced(ledger, "related_balances", label, int(sides["closing"].abs().sum()), lines, label.ko)


def why_incomparable(reviews: TwoReviews) -> Text | None:
    audit = reviews.review.ledger
    is_lost = reviews.is_new_year and audit and "related_balances" not in audit.followed
    return RULE.say("incomparable") if is_lost else None


def _person_balances(scope: Scope) -> tuple[PersonBalance, ...]:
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
        for row in scope.weightiest(scope.once(_by_person)).iter_rows(named=True)
    )


def _by_person(scope: Scope) -> pl.DataFrame:
    owed = pl.when("is_advance").then("net").otherwise(-pl.col("net"))
    is_opening = pl.col("role") == "opening"
    parts = {
        "opening": is_opening,
        "increase": ~is_opening & (owed > 0),
        "decrease": ~is_opening & (owed < 0),
    }
    return (
        scope.people.filter(
            pl.col("date").is_between(scope.ledger.start, scope.ledger.end), pl.col("net") != 0
        )
        .sort(pl.col("net").abs(), descending=True, maintain_order=True)
        .group_by("person", "is_advance")
        .agg(
            pl.col("line").min(),
            *(pl.col("line").filter(is_so).alias(f"{name}_lines") for name, is_so in parts.items()),
            opening=owed.filter(is_opening).sum(),
            increase=owed.filter(parts["increase"]).sum(),
            decrease=-owed.filter(parts["decrease"]).sum(),
            lines="line",
            count=pl.len(),
        )
        .with_columns(amount=pl.max_horizontal(pl.col("opening").abs() + pl.col("increase"), "decrease"))
    )
