"""Last year's printed balance sheet as a list of accounts, to open a journal that has no openings."""

from core.base.facts import Fact
from core.books.accounts import find_account
from core.books.classify import Chart, Named, classify, section_of
from core.books.groups import ASSETS, EQUITY, LIABILITIES, Group
from core.books.statements import Statement
from core.importers.journals.balances import Balance, BalanceTable
from core.importers.journals.captions import Captions
from core.importers.journals.settling import settle

_ALSO_ACCOUNTS = ("capital_stock", "retained_earnings", "capital_surplus", "inventories")
_TOTALS = ("total_assets", "total_liabilities", "total_equity", "liabilities_and_equity")


def as_balance_table(statement: Statement) -> BalanceTable | None:
    """The balance sheet as a list of accounts, or None unless those add up to its totals."""
    lines = [line for line in statement.balance_lines if line.source]
    if not lines or not statement.period_end or "total_assets" not in statement.values:
        return None
    first = next(lines[0].sources())
    table = BalanceTable(first.file, first.sheet, Captions(end=statement.period_end), frozenset({"balance"}))
    section: Group | None = None
    for index, line in enumerate(lines):
        match = find_account(line.label.ko)
        if match and match.account.key in _TOTALS:
            section = None
        elif section_of(line.label.ko) and _is_subtotal(line, lines[index + 1 :]):
            section = section_of(line.label.ko)
        elif not (match and match.account.key == "net_income"):  # a memo line within retained earnings
            named = Named("", line.label.ko, section=section)
            table.rows.append(Balance(named, {"balance": int(line.value)}, {"": next(line.sources())}))
    placed = classify([row.account for row in table.rows], Chart(), {})
    rows = settle(table, placed).rows
    sides = [
        sum(row.amount for row in rows if row.account.group in side)
        for side in (ASSETS, LIABILITIES + EQUITY)
    ]
    return table if sides == [statement.values["total_assets"].value] * 2 else None


def _is_subtotal(line: Fact, following: list[Fact]) -> bool:
    """자본금 is a heading where a line of its own follows, and an account where another heading does."""
    if section_of(line.label.ko) not in _ALSO_ACCOUNTS:
        return True
    if not following:
        return False
    below = classify([Named("", following[0].label.ko)], Chart(), {})[0]
    return below.group == section_of(line.label.ko)
