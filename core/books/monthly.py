"""A ledger's totals by account and month."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import polars as pl

from core.base.period import month_end_after, months_between
from core.books.groups import EXPENSES, INCOME
from core.books.ledger import Ledger

# An account's movements before the year was closed.
BOOKED_ROLES = ("opening", "entry", "transfer")


@dataclass(frozen=True)
class Movement:
    account: int
    month: date  # its last day
    role: str
    debit: int
    credit: int
    lines: int

    @property
    def net(self) -> int:
        return self.debit - self.credit


def month_ends(ledger: Ledger) -> list[date]:
    """The last day of each month, without a last month that is only partly booked."""
    count = months_between(ledger.start.replace(day=1), ledger.end)
    ends = (month_end_after(ledger.start, later) for later in range(count))
    return [end for end in ends if end <= ledger.end]


def movements(ledger: Ledger) -> list[Movement]:
    """The totals by account, month and role of the lines within the period."""
    daily = ledger.lines.group_by("account", "date", "role").agg(pl.col("debit", "credit").sum(), pl.len())
    monthly = (
        daily.filter(pl.col("date").is_between(ledger.start, ledger.end))
        .group_by("account", pl.col("date").dt.month_end(), "role")
        .agg(pl.col("debit", "credit", "len").sum())
        .sort("account", "date", "role")
    )
    return [Movement(*row) for row in monthly.rows()]


@dataclass
class TrialRow:
    """A line of the trial balance before closing. Balances are debit less credit."""

    opening: int = 0
    debit: int = 0
    credit: int = 0

    @property
    def closing(self) -> int:
        return self.opening + self.debit - self.credit


def trial_balance(moved: Iterable[Movement]) -> dict[int, TrialRow]:
    rows: dict[int, TrialRow] = {}
    for movement in (movement for movement in moved if movement.role in BOOKED_ROLES):
        row = rows.setdefault(movement.account, TrialRow())
        if movement.role == "opening":
            row.opening += movement.net
        else:
            row.debit += movement.debit
            row.credit += movement.credit
    return rows


def closing_balances(ledger: Ledger) -> dict[int, int]:
    """Debit less credit of each balance-sheet account, with the year's result under the key -1."""
    balances: dict[int, int] = {}
    for number, row in trial_balance(movements(ledger)).items():
        key = -1 if ledger.accounts[number].group in (*INCOME, *EXPENSES, "closing") else number
        balances[key] = balances.get(key, 0) + row.closing
    return balances
