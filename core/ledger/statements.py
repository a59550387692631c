"""The statements and monthly figures of a ledger, and the statements of a trial balance."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from core.books.periods import start_of
from core.books.statements import Statement
from core.facts import Fact, Lines
from core.ledger.balances import Balance, BalanceTable
from core.ledger.completeness import Totals, account_gaps
from core.ledger.derive import AccountBalance, Balances, derive_statement, derive_values
from core.ledger.groups import ASSETS, EQUITY, EXPENSES, INCOME, LIABILITIES, LedgerAccount
from core.ledger.ledger import Gap, Ledger
from core.ledger.monthly import BOOKED_ROLES, Movement, month_ends
from core.notices import Notice, notice

_MONTHLY = (
    "revenue",
    "cost_of_sales",
    "sga",
    "labour",
    "operating_income",
    "cash",
    "receivables",
    "payables",
)


def ledger_statements(ledger: Ledger, movements: Sequence[Movement], currency: str) -> list[Statement]:
    """The year's and, where it has opening balances, the balance sheet of the day before."""
    whole = _balances(ledger, movements, ledger.start, ledger.end, currency)
    monthly = {month: _month(ledger, movements, month, currency) for month in month_ends(ledger)}
    statements = [
        derive_statement(whole, ledger.gaps).model_copy(
            update={"period_start": ledger.start, "period_end": ledger.end, "monthly": monthly}
        )
    ]
    openings = [movement for movement in movements if movement.role == "opening"]
    # Openings that do not balance would stop the run for a year that is not under review.
    if openings and not sum(movement.net for movement in openings):
        standing = _summed(ledger, openings, Lines(roles=("opening",)))
        opening = derive_statement(Balances(standing, currency=currency, has_results=False), ())
        statements.append(opening.model_copy(update={"period_end": ledger.start - timedelta(days=1)}))
    return statements


def _balances(
    ledger: Ledger, movements: Sequence[Movement], first: date, last: date, currency: str
) -> Balances:
    """Results from `first` to `last`, and the balance sheet at `last`."""
    flows, stocks, costs = [], [], []
    for movement in movements:
        group = ledger.accounts[movement.account].group
        if movement.role not in BOOKED_ROLES or movement.month > last:
            continue
        if group not in INCOME + EXPENSES:
            stocks.append(movement)
        elif movement.month >= first:
            flows.append(movement)
            costs += [movement] if group == "production_costs" and movement.role == "entry" else []
    standing = _summed(ledger, flows, Lines(first=first, last=last, roles=BOOKED_ROLES))
    standing += _summed(ledger, stocks, Lines(first=ledger.start, last=last, roles=BOOKED_ROLES))
    return Balances(
        standing, _summed(ledger, costs, Lines(first=first, last=last, roles=("entry",))), currency
    )


def _summed(ledger: Ledger, movements: Sequence[Movement], lines: Lines) -> list[AccountBalance]:
    nets: Counter[int] = Counter()
    for movement in movements:
        nets[movement.account] += movement.net
    balances = []
    for number, net in nets.items():
        account = ledger.accounts[number]
        source = ledger.source(lines.model_copy(update={"accounts": (number,)}), account.title)
        balances.append(AccountBalance(account, net * _sign(account), source))
    return balances


def _sign(account: LedgerAccount) -> int:
    return -1 if account.group == "closing" else account.sign


def _month(ledger: Ledger, movements: Sequence[Movement], month: date, currency: str) -> dict[str, Fact]:
    """Each figure points straight at its lines: twelve months of full workings would weigh down every run."""
    values = derive_values(_balances(ledger, movements, month.replace(day=1), month, currency), ledger.gaps)
    # Where cost of sales is booked once a year, a month's profit means nothing.
    costed = {
        m.month
        for m in movements
        if ledger.accounts[m.account].group == "cost_of_sales" and m.role != "closing"
    }
    unknown = ("cost_of_sales", "operating_income") if 0 < len(costed) * 2 <= len(month_ends(ledger)) else ()
    figures = {}
    for key in (key for key in _MONTHLY if key in values and key not in unknown):
        behind = [source.lines for source in values[key].sources() if source.lines]
        numbers = tuple(number for lines in behind for number in lines.accounts or ())
        lines = (behind[0] if behind else Lines()).model_copy(update={"accounts": numbers})
        source = ledger.source(lines, f"{values[key].label.ko} {month:%Y-%m}")
        figures[key] = values[key].model_copy(update={"source": source, "inputs": (), "formula": None})
    return figures


def closing_notices(ledger: Ledger, movements: Sequence[Movement]) -> list[Notice]:
    results = [m for m in movements if ledger.accounts[m.account].group in INCOME + EXPENSES]
    closed = sum(m.net for m in results if m.role == "closing")
    derived = -sum(m.net for m in results if m.role != "closing")
    if not any(m.role == "closing" for m in results) or closed == derived:
        return []
    return [notice("warning", "ledger.closing_differs", closed=closed, derived=derived)]


def signed_amounts(table: BalanceTable, placed: Sequence[LedgerAccount]) -> list[int]:
    """Each row's balance as its group shows it."""
    return [_amount(row, account) for row, account in zip(table.rows, placed, strict=True)]


def _amount(row: Balance, account: LedgerAccount) -> int:
    moved = row.account.net * _sign(account)
    if row.shown is None:
        return moved + _by_nature(row.opening or 0, account)
    # Beside its movements, a balance is whichever of its readings they lead to.
    if (row.debit or row.credit) and abs(moved) == abs(row.shown):
        return moved
    if row.opening is not None and row.opening + row.account.net == row.shown and row.account.net:
        return row.shown * _sign(account)
    return _by_nature(row.shown, account)


def _by_nature(shown: int, account: LedgerAccount) -> int:
    return -abs(shown) if account.is_contra else shown


def table_statement(
    table: BalanceTable, placed: Sequence[LedgerAccount], is_complete: bool
) -> tuple[Statement, list[Notice]]:
    amounts = signed_amounts(table, placed)
    credits_ = [amount for a, amount in zip(placed, amounts, strict=True) if a.sign < 0 and not a.is_contra]
    if not table.has_sides and sum(credits_) < 0:  # a list in which credit balances carry a minus
        amounts = [(row.shown or 0) * _sign(account) for row, account in zip(table.rows, placed, strict=True)]
    standing = [
        AccountBalance(a, amount, row.source)
        for row, a, amount in zip(table.rows, placed, amounts, strict=True)
    ]

    def total(*groups: str) -> int:
        return sum(line.amount for line in standing if line.account.group in groups)

    costs = [
        AccountBalance(line.account, line.amount or row.debit, line.source)
        for row, line in zip(table.rows, standing, strict=True)
        if line.account.group == "production_costs"
    ]
    has_results = any(line.amount for line in standing if line.account.group in INCOME + EXPENSES)
    has_balance_sheet = any(line.amount for line in standing if line.account.group in ASSETS)
    gaps = {} if is_complete else _table_gaps(table, standing)
    if has_balance_sheet and not total("capital_stock") and not is_complete:
        gaps["openings"] = notice("warning", "ledger.gap_turnover", place=table.place)
    if table.is_damaged:
        gaps["damaged"] = notice("warning", "ledger.gap_damaged", place=table.place)
    notices = list(gaps.values())
    gap = abs(sum(line.amount * _sign(line.account) for line in standing))
    rounding = len(standing) * (table.captions.unit.scale - 1)
    if table.has_sides and has_balance_sheet and not table.is_damaged and gap > rounding:
        notices.append(notice("warning", "ledger.balances_differ", place=table.place, gap=gap))
    if not has_results and any(
        row.debit for row, a in zip(table.rows, placed, strict=True) if a.group in INCOME
    ):
        notices.append(notice("warning", "ledger.after_closing", place=table.place))
    balances = Balances(
        standing,
        costs if has_results else (),
        table.captions.unit.currency,
        has_balance_sheet,
        has_results,
        earnings_hold_profit=not table.has_sides and total(*ASSETS) == total(*LIABILITIES, *EQUITY),
    )
    end, start = table.captions.end, table.captions.start
    if end and has_results and not start:
        start = start_of(end, end.month)  # year to date, in a calendar year
        notices += [notice("info", "ledger.start_assumed", place=table.place, day=str(start))] * (
            end.month < 12
        )
    update = {
        "period_start": start if has_results else None,
        "period_end": end,
        "rank": 0 if end else table.rank,
        "scale": table.captions.unit.scale,
    }
    return derive_statement(balances, tuple(gaps)).model_copy(update=update), notices


def _table_gaps(table: BalanceTable, standing: list[AccountBalance]) -> dict[Gap, Notice]:
    nets = [line.amount * _sign(line.account) for line in standing]
    rows = [Movement(n, date.min, "entry", max(net, 0), max(-net, 0), 0) for n, net in enumerate(nets)]
    return account_gaps(Totals([line.account for line in standing], rows), table.place)
