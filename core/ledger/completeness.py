"""What a set of books lacks. A profit drawn from incomplete books would mislead, so this comes first."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from itertools import groupby

from core.ledger.groups import EXPENSES, INCOME, LedgerAccount
from core.ledger.ledger import Gap, Ledger
from core.ledger.monthly import Movement, month_ends
from core.notices import Notice, notice

_SIZEABLE_LINES = 100  # in fewer, an absent account or month says little
_MATERIAL = 0.01  # of revenue
_UNTRANSFERRED = 0.05  # of revenue: production costs that may stay without hiding a missing closing
_SIGNS_OF_STAFF = ("복리후생비", "예수금")


def withholds_profit(gaps: Sequence[Gap]) -> bool:
    return any(gap != "openings" for gap in gaps)


class Totals:
    """Sums over accounts, for books with or without months."""

    def __init__(self, accounts: Sequence[LedgerAccount], movements: Sequence[Movement]) -> None:
        self.accounts = accounts
        self.movements = [movement for movement in movements if movement.role != "closing"]
        self.revenue = -self.net(lambda account: account.group == "revenue")
        self.is_sizeable = sum(movement.lines for movement in movements) >= _SIZEABLE_LINES

    def of(self, wanted: Callable[[LedgerAccount], bool]) -> list[Movement]:
        return [movement for movement in self.movements if wanted(self.accounts[movement.account])]

    def net(self, wanted: Callable[[LedgerAccount], bool]) -> int:
        return sum(movement.net for movement in self.of(wanted))


def account_gaps(totals: Totals, place: str) -> dict[Gap, Notice]:
    """The gaps that the accounts' totals alone can show."""
    gaps: dict[Gap, Notice] = {}
    if _lacks_cost_of_sales(totals):
        gaps["cost_of_sales"] = notice("warning", "ledger.gap_cost_of_sales", place=place)
    has_staff = totals.of(lambda account: account.plain_name in _SIGNS_OF_STAFF)
    if totals.is_sizeable and totals.revenue and has_staff and not totals.of(_is_payroll):
        gaps["payroll"] = notice("warning", "ledger.gap_payroll", place=place)
    unmapped: Counter[int] = Counter()
    for movement in totals.of(lambda account: account.group == "unmapped"):
        unmapped[movement.account] += movement.net
    if sum(map(abs, unmapped.values())) > totals.revenue * _MATERIAL:
        gaps["unmapped"] = notice("warning", "ledger.gap_unmapped", place=place)
    return gaps


def ledger_gaps(ledger: Ledger, movements: Sequence[Movement]) -> tuple[dict[Gap, Notice], list[Notice]]:
    """The gaps, and remarks on what is odd but leaves the profit standing."""
    totals, place = Totals(ledger.accounts, movements), ledger.origins[ledger.lines["origin"][0]].file
    debit, credit = sum(m.debit for m in totals.movements), sum(m.credit for m in totals.movements)
    if abs(debit - credit) * 5 > max(abs(debit), abs(credit)):
        return {"one_sided": notice("warning", "ledger.gap_one_sided", place=place)}, []
    gaps, remarks = account_gaps(totals, place), []
    if not _has_openings(totals, ledger):
        gaps["openings"] = notice("warning", "ledger.gap_openings", place=place, day=str(ledger.start))
    months = month_ends(ledger)
    selling = {m.month for m in totals.of(lambda account: account.group == "revenue") if m.net}
    if quiet := [month for month in months if month not in selling]:
        listed = ", ".join(f"{month:%Y-%m}" for month in quiet)
        if totals.is_sizeable and _stops(months, selling, {m.month for m in movements if m.role == "entry"}):
            gaps["sales_months"] = notice("warning", "ledger.gap_sales_months", place=place, months=listed)
        else:
            remarks.append(notice("info", "ledger.months_without_sales", months=listed))
    paying = {m.month for m in totals.of(_is_payroll) if m.net}
    if "payroll" not in gaps and totals.revenue and len(paying) < len(months):
        remarks.append(notice("info", "ledger.months_of_payroll", paid=len(paying), months=len(months)))
    return gaps, remarks


def _is_payroll(account: LedgerAccount) -> bool:
    words = ("급여", "임금", "급료", "노무비", "인건비", "salar", "wage", "payroll")
    return account.key == "labour" or (
        account.group in EXPENSES and any(w in account.plain_name for w in words)
    )


def _lacks_cost_of_sales(totals: Totals) -> bool:
    if not totals.revenue:
        return False
    untransferred = totals.net(lambda account: account.group == "production_costs")
    if totals.net(lambda account: account.group == "cost_of_sales"):
        return untransferred > totals.revenue * _UNTRANSFERRED
    bought = sum(m.debit for m in totals.of(lambda a: a.group == "inventories") if m.role != "opening")
    sells_goods = totals.of(lambda a: a.group == "revenue" and a.plain_name.startswith(("상품", "제품")))
    return bought + untransferred > totals.revenue * _MATERIAL or bool(sells_goods and totals.is_sizeable)


def _has_openings(totals: Totals, ledger: Ledger) -> bool:
    """A company's first year has none, and begins with its capital instead."""
    if any(movement.role == "opening" for movement in totals.movements):
        return True
    first = min((m.month for m in totals.movements), default=None)
    capital = [m for m in totals.of(lambda account: account.group == "capital_stock") if m.month == first]
    standing: Counter[int] = Counter()
    for movement in totals.of(lambda a: a.group not in INCOME + EXPENSES and not a.is_contra):
        standing[movement.account] += movement.net * ledger.accounts[movement.account].sign
    overdrawn = [n for n, amount in standing.items() if amount < 0 and ledger.accounts[n].key]
    return any(movement.net < 0 for movement in capital) and not overdrawn


def _stops(months: list[date], selling: set[date], booked: set[date]) -> bool:
    """A month with no entry at all, sales that stop, or a break in sales that are otherwise monthly."""
    if any(month not in booked for month in months):
        return True
    active = [month in selling for month in months if selling and month >= min(selling)]
    breaks = [len(list(run)) for sells, run in groupby(active) if not sells]
    has_stopped = not any(active[-3:])
    return len(selling) >= 3 and (has_stopped or (len(breaks) <= 2 and max(breaks, default=0) >= 2))
