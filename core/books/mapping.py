"""Turning the lines of one period into facts about known accounts."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from core.books.accounts import Account, Match, accounts, find_account, normalise, shared_with
from core.books.amounts import DecimalMark, Denomination, parse_amount
from core.books.columns import Column
from core.books.signs import settle_signs
from core.books.tables import Line, Table
from core.facts import Fact
from core.notices import JupanError, Notice, notice
from core.text import Text, join, tr, verbatim

_SECTIONS = {
    "current_assets": "current",
    "current_liabilities": "current",
    "non_current_assets": "non_current",
    "non_current_liabilities": "non_current",
}


@dataclass
class Mapped:
    values: dict[str, Fact] = field(default_factory=dict)
    balance_lines: list[Fact] = field(default_factory=list)
    income_lines: list[Fact] = field(default_factory=list)
    cost_lines: list[Fact] = field(default_factory=list)
    unmapped: list[Fact] = field(default_factory=list)  # of no known account, and under no subtotal
    notices: list[Notice] = field(default_factory=list)


@dataclass
class _Entry:
    match: Match
    label: str
    fact: Fact | None  # None where the cell is damaged
    deductions: list[Fact | None] = field(default_factory=list)


class _Position:
    """Where in the statements a line stands. The same label means different things in different places."""

    def __init__(self, table: Table) -> None:
        self.kind = table.titled
        self._titled_cash_flow = table.titled == "cash_flow"
        self._section = ""
        self._in_equity = False

    def move_to(self, match: Match, has_amount: bool) -> None:
        account = match.account
        if not account.anchor or self._titled_cash_flow:
            return
        self.kind = account.statement
        if account.key in _SECTIONS:
            # "Total current assets" ends the current section; "유동자산" starts it.
            opened = _SECTIONS[account.key]
            self._section = ("non_current" if opened == "current" else "") if match.is_total else opened
        else:
            self._section = ""
        self._in_equity = account.key == "total_liabilities" or (
            account.key == "total_equity" and not has_amount
        )

    def key_of(self, match: Match) -> str | None:
        account = match.account
        if self.kind == "cash_flow" and account.statement != "cash_flow":
            return "cash_flow_net_income" if account.key == "net_income" else None
        if account.key == "net_income" and self._in_equity:
            return "equity_net_income"
        if account.current_only and self._section == "non_current":
            return None
        if match.role == "part" and self.kind not in (None, account.statement):
            return None  # 상품 under 매출액 is no inventory, and 종업원급여 among liabilities is no expense
        return account.key


def map_column(table: Table, column: Column, unit: Denomination, mark: DecimalMark) -> Mapped:
    mapped = Mapped()
    position = _Position(table)
    entries: dict[str, list[_Entry]] = defaultdict(list)
    above: _Entry | None = None
    for line in table.lines:
        match = find_account(line.label)
        present = any(p in line.cells for p in column.positions)
        if match:
            position.move_to(match, bool(line.cells))
        key = position.key_of(match) if match else None
        reduced = above if above and _reduces(line, above.match.account) else None
        fact = _read(table, line, column, unit, mark) if present else None
        if present and fact is None and (key or reduced):
            mapped.notices.append(_damaged(table, line, column))
        if fact and position.kind == "balance":
            mapped.balance_lines.append(fact)
        if fact and position.kind == "income":
            mapped.income_lines.append(fact)
        if fact and fact.value and not (match or reduced or position.kind):
            mapped.unmapped.append(fact)
        if reduced:
            mapped.notices += _deduct(reduced, fact) if present else []
        elif match and key and present:
            above = _Entry(match, line.label, fact)
            for target in (key, *(account.key for account in shared_with(line.label))):
                entries[target].append(above)
        else:
            above = None

    loss_labelled = set()
    for key, candidates in entries.items():
        chosen = _choose(candidates)
        if fact := _combine(key, chosen):
            mapped.values[key] = fact
            loss_labelled |= {key} if chosen[0].match.role == "loss" else set()
    mapped.notices += settle_signs(mapped.values, loss_labelled, unit.scale)
    return mapped


def _reduces(line: Line, account: Account) -> bool:
    return normalise(line.label) in map(normalise, account.deductions)


def _deduct(entry: _Entry, deduction: Fact | None) -> list[Notice]:
    gross = entry.fact
    if deduction and deduction.source and gross and gross.source:
        if deduction.source.column > gross.source.column:
            return []  # nothing is deducted, and the total column repeats the net
        if deduction.value == gross.value != 0:
            entry.deductions.append(None)
            place, account = str(deduction.source), entry.match.account.label
            return [
                notice(
                    "warning", "books.whole_deduction", place=place, label=deduction.label, account=account
                )
            ]
    entry.deductions.append(deduction)
    return []


def _read(table: Table, line: Line, column: Column, unit: Denomination, mark: DecimalMark) -> Fact | None:
    cells = [line.cells[p] for p in column.positions if p in line.cells]
    amounts = [(cell, parse_amount(cell.text, "." if cell.number is not None else mark)) for cell in cells]
    # The first is the line's own: a contra line has the net in its total column, and unused cells may be 0.
    cell, amount = next((pair for pair in amounts if pair[1] != 0), amounts[0])
    if amount is None:
        return None
    return Fact(
        key=normalise(line.label),
        label=verbatim(line.label),
        value=Decimal(int((amount * unit.scale).to_integral_value(ROUND_HALF_UP))),
        currency=unit.currency,
        source=table.sheet.source(cell, line.label),
    )


def _damaged(table: Table, line: Line, column: Column) -> Notice:
    cell = next(line.cells[p] for p in column.positions if p in line.cells and line.cells[p].text != "0")
    key = "books.shortened_amount" if "E+" in cell.text.upper() else "books.not_an_amount"
    return notice("warning", key, place=str(table.sheet.source(cell)), label=line.label, value=cell.text)


def _choose(candidates: list[_Entry]) -> list[_Entry]:
    """The line that gives the whole account or, where none does, its parts."""
    wholes = [entry for entry in candidates if entry.match.role != "part"]
    if not wholes:
        return _without_breakdowns(candidates)
    # "영업이익" and "영업손실" may both be printed, with a dash in the one that does not apply.
    best = min(wholes, key=lambda e: (e.fact is not None and e.fact.value == 0, not e.match.is_total))
    for other in wholes:
        repeats = normalise(other.label) == normalise(best.label) and best.match.account.anchor
        if repeats and best.fact and other.fact and other.fact.value not in (best.fact.value, 0):
            raise JupanError(
                "books.repeated_total",
                label=best.label,
                first=str(best.fact.source),
                second=str(other.fact.source),
            )
    return [best]


def _without_breakdowns(parts: list[_Entry]) -> list[_Entry]:
    """Drop the lines that only break down the one above, as 임원급여 and 직원급여 do under 급여."""
    kept: list[_Entry] = []
    index = 0
    while index < len(parts):
        kept.append(parts[index])
        index += 1 + _breakdown_length(parts[index], parts[index + 1 :])
    return kept


def _breakdown_length(parent: _Entry, following: list[_Entry]) -> int:
    if parent.fact is None or normalise(parent.label) not in (
        "급여",
        "차입금",
        "인건비",
        "접대비",
        "기업업무추진비",
        "가지급금",
    ):
        return 0
    total = Decimal(0)
    for count, entry in enumerate(following, 1):
        total += entry.fact.value if entry.fact else 0
        if total == parent.fact.value and normalise(entry.label) != normalise(parent.label):
            return count
    return 0


def _combine(key: str, entries: list[_Entry]) -> Fact | None:
    added = [entry.fact for entry in entries if entry.fact]
    deducted = [fact for entry in entries for fact in entry.deductions if fact]
    if len(added) + len(deducted) < sum(1 + len(entry.deductions) for entry in entries):
        return None  # a sum with a damaged part is unknown, not smaller
    label: Text = accounts()[key].label if key in accounts() else tr(f"books.{key}")
    added = [fact for fact in added if fact.value] or added[:1]
    deducted = [fact for fact in deducted if fact.value]
    if len(added) == 1 and not deducted:
        return added[0].model_copy(update={"key": key, "label": label})
    return Fact(
        key=key,
        label=label,
        value=sum((f.value for f in added), Decimal(0)) - sum(abs(f.value) for f in deducted),
        currency=added[0].currency,
        formula=join([join((f.label for f in added), " + "), *(f.label for f in deducted)], " − "),
        inputs=(*added, *deducted),
    )
