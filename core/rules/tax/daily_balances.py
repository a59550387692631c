"""적수: the sum of each day's closing balance. The day of a loan counts, that of its repayment not."""

from datetime import date

import polars as pl

from core.base.facts import Fact, Lines
from core.base.text import Text, tr
from core.books.ledger import Ledger
from core.books.profile import Profile
from core.rules.ledger.people import UNASSIGNED, assign_people
from core.rules.ledger.tracing import NET, numbered, traced
from core.rules.tax.evidence import DailyBalance
from core.rules.tax.working import whose


def _closing_balances(lines: pl.DataFrame, end: date) -> pl.DataFrame:
    """Each day on which `net` moves the balance, with the balance then and the days for which it stands."""
    days = lines.group_by("date").agg(pl.col("net").sum()).sort("date")
    following = pl.col("date").shift(-1).fill_null(pl.lit(end) + pl.duration(days=1))
    return days.select(balance=pl.col("net").cum_sum(), days=(following - pl.col("date")).dt.total_days())


def _balance_days(lines: pl.DataFrame, end: date) -> tuple[int, int]:
    """적수 and the last balance. A day on which the balance has the other sign counts as nothing."""
    rows = [(max(0, balance), days) for balance, days in _closing_balances(lines, end).iter_rows()]
    return sum(balance * days for balance, days in rows), rows[-1][0] if rows else 0


def _booked(ledger: Ledger) -> pl.Expr:
    return pl.col("date").is_between(ledger.start, ledger.end)


def borrowing_days(ledger: Ledger) -> DailyBalance:
    accounts = tuple(n for n in ledger.numbers(keys=["borrowings"]) if not ledger.accounts[n].is_contra)
    wanted = Lines(accounts=accounts, first=ledger.start, last=ledger.end)
    total, closing = _balance_days(ledger.select(wanted).select("date", net=-NET), ledger.end)
    label = tr("tax_figures.borrowing_days")
    fact = traced(ledger, "borrowing_days", label, total, wanted, _titles(ledger, accounts))
    return DailyBalance(balance_days=fact, closing=closing)


def loan_days(ledger: Ledger, profile: Profile) -> tuple[tuple[DailyBalance, ...], dict[str, Fact]]:
    """By person, with that person's 가수금 netted; and the facts that tell how this was done."""
    lines = assign_people(ledger, profile).filter(_booked(ledger))
    advances = lines.filter("is_advance")

    def fact(key: str, label: Text, amount: int, behind: pl.DataFrame) -> Fact:
        largest = behind.sort(pl.col("net").abs(), descending=True, maintain_order=True)["line"]
        title = _titles(ledger, tuple(behind["account"].unique().sort()))
        return traced(ledger, key, label, amount, numbered(largest.to_list()), title)

    total_owed = fact("loans", tr("tax_figures.loans"), int(advances["net"].sum()), advances)
    remarks = {"loans": total_owed} if advances.height else {}
    owed = {str(name): part for (name,), part in advances.partition_by("person", as_dict=True).items()}
    # Someone who repays more than they borrowed shows that loans and repayments went to different names.
    # Each name's 적수 would then be too high or too low, and only their sum by day is right.
    if len(owed) > 1 and any(
        (_closing_balances(part, ledger.end)["balance"] < 0).any() for part in owed.values()
    ):
        owed = {UNASSIGNED: advances}
        remarks["loans_pooled"] = total_owed
    received = lines.filter(~pl.col("is_advance"), pl.col("person").is_in(list(owed.keys() - {UNASSIGNED})))
    if received.height:
        label = tr("tax_figures.loans_netted")
        paid_in = received.filter(pl.col("net") < 0)["net"].sum()
        remarks["loans_netted"] = fact("loans_netted", label, -int(paid_in), received)
    balances = []
    for name, part in owed.items():
        own = pl.concat([part, received.filter(pl.col("person") == name)])
        total, closing = _balance_days(own, ledger.end)
        label = tr("tax_figures.loan_days", who=whose(name, among=len(owed)))
        balances.append(
            DailyBalance(
                name=name or None, balance_days=fact("loan_days", label, total, own), closing=closing
            )
        )
    return tuple(balances), remarks


def _titles(ledger: Ledger, accounts: tuple[int, ...]) -> str:
    return ", ".join(ledger.accounts[number].title for number in accounts)
