"""The statements and monthly figures of a ledger, and the statement of a trial balance."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from core.base.facts import Fact, Lines
from core.base.notices import Notice, notice
from core.books.derive import AccountBalance, Balances, derive_statement, derive_values
from core.books.gaps import Gap
from core.books.groups import EXPENSES, INCOME, LedgerAccount
from core.books.ledger import Ledger
from core.books.monthly import BOOKED_ROLES, Movement, month_ends
from core.books.statements import Statement
from core.importers.journals.completeness import Totals, account_gaps
from core.importers.journals.settling import Settled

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
    period = {"period_start": ledger.start, "period_end": ledger.end}
    whole = derive_statement(_balances(ledger, movements, ledger.start, ledger.end, currency), ledger.gaps)
    if ledger.withholds("entries"):
        return [whole.model_copy(update=period)]
    statements = [whole.model_copy(update=period | {"monthly": _months(ledger, movements, currency)})]
    openings = [movement for movement in movements if movement.role == "opening"]
    if openings and not ledger.withholds("equity"):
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
        if movement.role not in BOOKED_ROLES or movement.month.replace(day=1) > last:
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
        balances.append(AccountBalance(account, net * account.sign, source))
    return balances


def _months(ledger: Ledger, movements: Sequence[Movement], currency: str) -> dict[date, dict[str, Fact]]:
    """Each month's figures. They point straight at their lines, as full workings would be too large."""
    months = month_ends(ledger)
    # Where cost of sales is booked once a year, a month's profit means nothing.
    costed = {
        m.month
        for m in movements
        if ledger.accounts[m.account].group == "cost_of_sales" and m.role != "closing"
    }
    unknown = ("cost_of_sales", "operating_income") if 0 < len(costed) * 2 <= len(months) else ()
    alike, pooled = _pooled(ledger, movements)
    monthly: dict[date, dict[str, Fact]] = {}
    for month in months:
        values = derive_values(_balances(ledger, pooled, month.replace(day=1), month, currency), ledger.gaps)
        figures = monthly[month] = {}
        for key in (key for key in _MONTHLY if key in values and key not in unknown):
            behind = [source.lines for source in values[key].sources() if source.lines]
            numbers = tuple(n for lines in behind for first in lines.accounts or () for n in alike[first])
            lines = (behind[0] if behind else Lines()).model_copy(update={"accounts": numbers})
            source = ledger.source(lines, f"{values[key].label.ko} {month:%Y-%m}")
            figures[key] = values[key].model_copy(update={"source": source, "inputs": (), "formula": None})
    return monthly


def _pooled(ledger: Ledger, movements: Sequence[Movement]) -> tuple[dict[int, list[int]], list[Movement]]:
    """Accounts that count toward the same figures, as one: a chart may have thousands."""
    kinds: dict[object, list[int]] = defaultdict(list)
    for account in map(ledger.accounts.__getitem__, sorted({movement.account for movement in movements})):
        kinds[account.group, account.key, account.is_contra].append(account.number)
    first_of = {number: numbers[0] for numbers in kinds.values() for number in numbers}
    nets: Counter[tuple[int, date, str]] = Counter()
    for movement in movements:
        nets[first_of[movement.account], movement.month, movement.role] += movement.net
    pooled = [Movement(*key, debit=net, credit=0, lines=0) for key, net in nets.items()]
    return {numbers[0]: numbers for numbers in kinds.values()}, pooled


def closed_profit(accounts: Sequence[LedgerAccount], movements: Sequence[Movement]) -> tuple[int | None, int]:
    """The profit that any closing entries carry to equity, and the one that the other entries give."""
    results = [m for m in movements if accounts[m.account].group in INCOME + EXPENSES]
    closing = [movement.net for movement in results if movement.role == "closing"]
    return sum(closing) if closing else None, -sum(m.net for m in results if m.role != "closing")


def table_gaps(settled: Settled) -> dict[Gap, Notice]:
    """What a trial balance lacks."""
    place, rows = settled.table.place, settled.rows
    moved = [
        Movement(n, date.min, "entry", max(row.net, 0), max(-row.net, 0), 0) for n, row in enumerate(rows)
    ]
    gaps = account_gaps(Totals([row.account for row in rows], moved), place)
    if settled.has_balance_sheet and not settled.has_capital:
        gaps["openings"] = notice("warning", "ledger.gap_turnover", place=place)
    return gaps


def table_statement(settled: Settled, gaps: Sequence[Gap]) -> Statement:
    table, has_results = settled.table, settled.has_results
    costs = [
        AccountBalance(row.account, row.amount or row.debit, row.source)
        for row in settled.rows
        if row.account.group == "production_costs"
    ]
    balances = Balances(
        [AccountBalance(row.account, row.amount, row.source) for row in settled.rows],
        costs if has_results else (),
        table.captions.denomination.currency,
        settled.has_balance_sheet,
        has_results,
        settled.earnings_hold_profit,
    )
    update = {
        "period_start": table.captions.start if has_results else None,
        "period_end": table.captions.end,
        "rank": 0 if table.captions.end else table.rank,
        "scale": table.captions.denomination.scale,
    }
    return derive_statement(balances, gaps).model_copy(update=update)
