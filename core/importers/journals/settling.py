"""Choosing the reading of a trial balance, or a list of balances, that ties out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from core.base.facts import Source
from core.base.notices import notice
from core.books.gaps import Break
from core.books.groups import ASSETS, EXPENSES, INCOME, LedgerAccount
from core.importers.journals.balances import Balance, BalanceTable

_LONGEST_GROUP = 150


@dataclass(frozen=True)
class SettledRow:
    account: LedgerAccount
    net: int  # its balance: debit less credit
    debit: int  # the movements, where they are printed
    credit: int
    source: Source

    @property
    def amount(self) -> int:
        """The balance with the sign that its statement group shows."""
        return self.net * self.account.sign


@dataclass(eq=False)
class Settled:
    table: BalanceTable
    rows: list[SettledRow]
    breaks: list[Break] = field(default_factory=list)

    @property
    def has_results(self) -> bool:
        return any(row.net for row in self.rows if row.account.group in INCOME + EXPENSES)

    @property
    def has_balance_sheet(self) -> bool:
        return any(row.net for row in self.rows if row.account.group in ASSETS)

    @property
    def has_capital(self) -> bool:
        """Whether it has a capital account. Without one it holds movements, not balances."""
        return any(row.net for row in self.rows if row.account.group == "capital_stock")

    @property
    def earnings_hold_profit(self) -> bool:
        """Whether retained earnings already include the profit that the same list shows."""
        standing = sum(row.net for row in self.rows if row.account.group not in INCOME + EXPENSES)
        is_closer = abs(standing) < abs(sum(row.net for row in self.rows))
        balances = abs(standing) <= self.table.rounding and "balance" in self.table.roles
        return self.has_results and is_closer and balances


@dataclass(frozen=True)
class _Reading:
    net: Callable[[Balance, LedgerAccount], int]
    roles: tuple[str, ...]  # the columns that it reads


def settle(table: BalanceTable, placed: Sequence[LedgerAccount]) -> Settled:
    """The reading that ties out or, where none does, the likeliest one with its breaks."""
    pairs = list(zip(table.rows, placed, strict=True))
    tried: list[Settled] = []
    for left_out in _subtotals(table.rows):
        kept = [pair for index, pair in enumerate(pairs) if index not in left_out]
        own: list[Settled] = []
        for reading in _readings(table):
            own.append(found := _settled(table, kept, reading))
            # Movements without their openings balance too, so they must mostly bear the balances out.
            if not found.breaks and (reading.roles[0] != "debit" or _mostly_agree(found, own[0])):
                found.breaks = list(table.breaks)
                return found
        tried += own
    tried[0].breaks = table.breaks or tried[0].breaks
    return tried[0]


def _mostly_agree(one: Settled, other: Settled) -> bool:
    differing = [a for a, b in zip(one.rows, other.rows, strict=True) if abs(a.net) != abs(b.net)]
    return one is other or (one.has_capital and len(differing) * 4 <= len(one.rows))


def _readings(table: BalanceTable) -> Iterator[_Reading]:
    """Each way to read the table, the likeliest first."""

    def sided(row: Balance, debit: str, credit: str) -> int:
        return row[debit] - signs[credit] * row[credit]

    signs = {role: _sign_of(table, role) for role in ("credit", "credit_balance", "opening_credit")}
    if "debit_balance" in table.roles:
        yield _Reading(
            lambda row, _: sided(row, "debit_balance", "credit_balance"), ("debit_balance", "credit_balance")
        )
    if "balance" in table.roles:
        shown = [
            lambda row, account: _beside_movements(row, account, sided(row, "debit", "credit")),
            lambda row, account: row["balance"] * account.sign,
            lambda row, _: row["balance"],
        ]
        yield from (_Reading(net, ("balance",)) for net in shown)
    if "debit" in table.roles:
        openings: list[Callable[[Balance, LedgerAccount], int]] = [
            lambda row, account: (
                _by_nature(row["opening"], account) + sided(row, "opening_debit", "opening_credit")
            ),
            lambda row, _: row["opening"],
        ]
        # Both readings of an opening column may balance, but only one leaves capital on the credit side.
        is_signed = sum(row["opening"] for row in table.rows) == 0
        for opening in openings[::-1] if is_signed and "opening" in table.roles else openings[:1]:
            yield _Reading(
                lambda row, account, opening=opening: opening(row, account) + sided(row, "debit", "credit"),  # type: ignore[misc]
                ("debit", "credit", "opening", "opening_debit", "opening_credit"),
            )


def _sign_of(table: BalanceTable, role: str) -> int:
    """-1 for a column of credits that carry a minus."""
    amounts = [row[role] for row in table.rows if row[role]]
    return -1 if sum(amount < 0 for amount in amounts) * 2 > len(amounts) else 1


def _by_nature(shown: int, account: LedgerAccount) -> int:
    return (-abs(shown) if account.is_contra else shown) * account.sign


def _beside_movements(row: Balance, account: LedgerAccount, moved: int) -> int:
    """A balance without a side is on its account's usual one, unless its movements lead to the other."""
    shown = row["balance"]
    for opening in (_by_nature(row["opening"], account), row["opening"]):
        if (row["debit"] or row["credit"]) and abs(opening + moved) == abs(shown):
            return opening + moved
    return _by_nature(shown, account)


def _settled(table: BalanceTable, pairs: list[tuple[Balance, LedgerAccount]], reading: _Reading) -> Settled:
    sign = _sign_of(table, "credit")
    rows = [
        SettledRow(
            account,
            reading.net(row, account),
            row["debit"],
            row["credit"] * sign,
            next((row.sources[r] for r in reading.roles if row[r] and r in row.sources), row.sources[""]),
        )
        for row, account in pairs
    ]
    found = Settled(table, rows)
    # An unmapped account without a side could stand on either.
    leeway = 2 * sum(
        abs(row.net) for row in rows if row.account.group == "unmapped" and "balance" in reading.roles
    )
    gap = abs(sum(row.net for row in rows))
    is_upside_down = sum(row.amount for row in rows if row.account.sign < 0 and not row.account.is_contra) < 0
    is_out = found.has_balance_sheet and gap > table.rounding + leeway and not found.earnings_hold_profit
    if is_out or (is_upside_down and "balance" in reading.roles and not found.has_balance_sheet):
        cause = notice("warning", "ledger.balances_differ", place=table.place, gap=gap)
        found.breaks.append(Break("untied", cause))
    elif table.total:
        found.breaks += _total_breaks(table, table.total, [row for row, _ in pairs])
    return found


def _total_breaks(table: BalanceTable, total: Balance, rows: list[Balance]) -> list[Break]:
    """One column that adds up shows that no row is lost: programs net the others in ways of their own."""
    sums = {
        role: sum(row[role] for row in rows) for role in total.amounts if total[role] and role != "opening"
    }
    adds_up = any(abs(total[role] - read) <= table.rounding for role, read in sums.items())
    if adds_up or not sums or "balance" in sums:
        return []
    role = next(iter(sums))
    place = str(total.sources[role].model_copy(update={"label": ""}))
    cause = notice("warning", "ledger.total_differs", place=place, printed=total[role], read=sums[role])
    return [Break("untied", cause)]


def _subtotals(rows: Sequence[Balance]) -> Iterator[set[int]]:
    """Guesses at the subtotal rows: none, then sums of the rows below, then of the rows above."""
    yield set()
    for ordered in (list(enumerate(rows)), list(enumerate(rows))[::-1]):
        for shortest in (2, 1):
            found: set[int] = set()
            # Inner groups first, so that an outer one passes over them.
            for at in reversed(range(len(ordered))):
                following = (
                    row for index, row in ordered[at + 1 : at + _LONGEST_GROUP] if index not in found
                )
                if _heads(ordered[at][1], following, shortest):
                    found.add(ordered[at][0])
            if found:
                yield found


def _heads(head: Balance, following: Iterator[Balance], shortest: int) -> bool:
    def netted(row: Balance) -> dict[str, int]:
        """A group may show its contra accounts netted in one column."""
        net = row["debit_balance"] - row["credit_balance"]
        return {role: row[role] for role in ("debit", "credit", "balance")} | {"net": net}

    rest = Counter(netted(head))
    for count, row in enumerate(following if any(rest.values()) else (), 1):
        rest.subtract(netted(row))
        if not any(rest.values()):
            return count >= shortest
    return False
