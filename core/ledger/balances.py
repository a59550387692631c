"""Reading trial balances, lists of accounts with their amounts, and charts of accounts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import ROUND_HALF_UP

from core.books.accounts import find_account, normalise
from core.books.amounts import DecimalMark, decimal_mark_of, looks_like_amount, parse_amount
from core.books.grid import Cell, RawSheet, Row, Sheet
from core.books.periods import Period, UnclearDateError, read_period, years_before
from core.facts import Source
from core.ledger.captions import Captions
from core.ledger.classify import Named, section_of, split_code
from core.ledger.groups import Group
from core.ledger.headings import Layout
from core.notices import JupanError, Notice, notice

_WRAPPED = re.compile(r"^[◀◁＜<〈《【\[]+\D+[▶▷＞>〉》】\]]+$")
_NUMBERED = re.compile(r"^(?:[Ⅰ-Ⅻ]|[IVX]+\.|\(\d\d?\)|\d\d?[.)]|[가나다라마바사아]\.)")
_SUM = re.compile(r"(?:총?합계|총계|소계|계|(?:grand|sub)?total)")
_ELEMENTS = ("자산", "부채", "자본", "수익", "비용")
_AMOUNT_ROLES = ("debit", "credit", "debit_balance", "credit_balance", "opening_debit", "opening_credit")


@dataclass(frozen=True)
class Balance:
    account: Named
    source: Source
    debit: int = 0  # the movements
    credit: int = 0
    shown: int | None = None  # a balance given without its side: positive where it is the usual one
    opening: int | None = None  # likewise


@dataclass
class BalanceTable:
    file: str
    sheet: str
    captions: Captions
    has_sides: bool
    rank: int = 0  # of an undated table: 1 is the year before
    rows: list[Balance] = field(default_factory=list)
    is_damaged: bool = False
    notices: list[Notice] = field(default_factory=list)

    @property
    def place(self) -> str:
        return Source(file=self.file, sheet=self.sheet).place


def is_plain_list(head: Sheet, layout: Layout) -> bool:
    """With totals among its accounts, it is a statement that prints its codes."""
    body = _body(head, layout)
    names = [row[p].text for row in body if (p := layout.columns["account"]) in row]
    totals = ("total_assets", "gross_profit", "operating_income", "pretax_income", "operating_cash_flow")
    has_totals = any((match := find_account(name)) and match.account.key in totals for name in names)
    has_totals |= any(re.search("총계$|^당기.*(?:원가|비용)$", normalise(name)) for name in names)
    return not has_totals and bool(_periods(head, layout))


def _periods(head: Sheet, layout: Layout) -> dict[int, Period]:
    """By position. Of several columns of amounts, each must be headed by a period of its own."""
    positions = amount_positions(head, layout)
    headings = next(row for row in head.rows if next(iter(row.values())).row == layout.last_row)
    if len(positions) == 1:
        return {positions[0]: Period()}
    try:
        periods = {p: read_period(headings[p].text) if p in headings else Period() for p in positions}
    except UnclearDateError:
        return {}
    named = {(period.end, period.year, period.rank) for period in periods.values()} - {(None, None, None)}
    return periods if len(named) == len(positions) else {}


def amount_positions(head: Sheet, layout: Layout) -> list[int]:
    body = _body(head, layout)
    return [
        position
        for position, name in layout.names.items()
        if position > layout.columns["account"]
        and not re.search("code|코드|번호|순서|레벨|level|order", name)
        and sum(position in row and looks_like_amount(row[position].text) for row in body) * 3 > len(body)
    ]


def read_chart(sheet: Sheet, layout: Layout) -> list[Named]:
    """Each account under the nearest heading: one of its own row's parents, or a row above it."""
    entries, section = [], None
    for row in _body(sheet, layout):
        code, name = _code_and_name(row, layout)
        others = [cell.text for position, cell in row.items() if position != layout.columns["account"]]
        parent = next(filter(None, map(section_of, reversed(others))), None)
        is_heading = not parent and section_of(name) and not _is_account_code(code)
        section = section_of(name) if is_heading else section
        if name and not is_heading:
            entries.append(Named(code, name, section=parent or section))
    return entries


def _is_account_code(code: str) -> bool:
    return len(code.lstrip("0")) not in (0, 1, 2, 4)


def read_balances(sheet: RawSheet, layout: Layout, captions: Captions) -> list[BalanceTable]:
    cells = sheet.cells()
    if layout.kind == "trial_balance":
        return [_read_table(cells, layout, captions, layout.columns)]
    tables = []
    for position, period in _periods(sheet.head, layout).items():
        tables.append(_read_table(cells, layout, _of_period(captions, period), {"balance": position}))
        tables[-1].rank = period.rank or 0
    return tables


def _of_period(captions: Captions, period: Period) -> Captions:
    closing = captions.end or date(2000, 12, 31)
    if end := period.end or (period.year and years_before(closing, closing.year - period.year)):
        return replace(
            captions, start=period.start or (captions.start if end == captions.end else None), end=end
        )
    if period.rank and captions.end:
        eve = captions.start - date.resolution if captions.start else date(captions.end.year - 1, 12, 31)
        return replace(captions, start=None, end=years_before(eve, period.rank - 1))
    return captions


def _read_table(sheet: Sheet, layout: Layout, captions: Captions, roles: dict[str, int]) -> BalanceTable:
    table = BalanceTable(sheet.file, sheet.name, captions, has_sides=layout.kind == "trial_balance")
    body = [row for row in _body(sheet, layout) if any(_code_and_name(row, layout))]
    positions = {role: roles[role] for role in (*_AMOUNT_ROLES, "balance", "opening") if role in roles}
    written = (row[p].text for row in body for p in positions.values() if p in row and row[p].number is None)
    mark = decimal_mark_of(written)
    if mark is None:
        raise JupanError("books.unclear_decimals", place=sheet.place)
    for row, account in _account_rows(body, layout):
        cells = {role: row[position] for role, position in positions.items() if position in row}
        values = {role: _amount(cell, mark, sheet, table) for role, cell in cells.items()}
        table.rows.append(_balance(account, values, cells, positions, sheet, row))
    if not any(row.account.net or row.shown or row.debit for row in table.rows):
        raise JupanError("ledger.no_lines", place=sheet.place)
    return table


def _body(sheet: Sheet, layout: Layout) -> list[Row]:
    return [row for row in sheet.rows if next(iter(row.values())).row > layout.last_row]


def _code_and_name(row: Row, layout: Layout) -> tuple[str, str]:
    code, name = (row[p].text if (p := layout.columns.get(r)) in row else "" for r in ("code", "account"))
    return (re.sub(r"^-|[\[\]]", "", code), name) if code else split_code(name)


def _account_rows(body: list[Row], layout: Layout) -> Iterator[tuple[Row, Named]]:
    """Without the group rows and totals that stand among the accounts."""
    labels = [_code_and_name(row, layout) for row in body]
    is_coded = sum(bool(code) for code, _ in labels) * 2 > len(labels)
    marks_groups = any(_WRAPPED.match(name) for _, name in labels)
    numbers_all = sum(bool(_NUMBERED.match(name)) for _, name in labels) * 3 > len(labels) * 2
    section: Group | None = None
    for index, (row, (code, name)) in enumerate(zip(body, labels, strict=True)):
        plain = normalise(name)
        if _SUM.fullmatch(plain) or plain == layout.names.get(layout.columns.get("account", 0)):
            continue
        is_marked = bool(_WRAPPED.match(name) or (_NUMBERED.match(name) and not numbers_all and not code))
        following = normalise(labels[index + 1][1]) if index + 1 < len(labels) else ""
        # 자본금 and 법인세등 name a group as well as an account.
        is_group_name = plain in _ELEMENTS or (
            section_of(name) and (plain == following or _only_groups(name))
        )
        if is_marked or (
            not code and ((is_group_name and not marks_groups) or (is_coded and section_of(name)))
        ):
            section = section_of(name)
        elif not code and _SUM.search(plain[-2:]) and find_account(name):
            continue
        else:
            yield row, Named(code, name, section=section)


def _only_groups(name: str) -> bool:
    accounts_too = ("capital_stock", "retained_earnings", "revenue", "cost_of_sales", "income_tax", "closing")
    return section_of(name) not in accounts_too


def _amount(cell: Cell, mark: DecimalMark, sheet: Sheet, table: BalanceTable) -> int:
    amount = parse_amount(cell.text, "." if cell.number is not None else mark)
    if amount is None:
        table.is_damaged = True
        problem = "shortened_amount" if "E+" in cell.text.upper() else "not_an_amount"
        place = str(sheet.source(cell))
        table.notices.append(notice("warning", f"ledger.{problem}", place=place, value=cell.text, count=1))
        return 0
    return int((amount * table.captions.unit.scale).to_integral_value(ROUND_HALF_UP))


def _balance(
    account: Named,
    values: dict[str, int],
    cells: dict[str, Cell],
    roles: dict[str, int],
    sheet: Sheet,
    row: Row,
) -> Balance:
    debit, credit = values.get("debit", 0), values.get("credit", 0)
    shown = opening = None
    if "debit_balance" in roles:
        net = values.get("debit_balance", 0) - values.get("credit_balance", 0)
    else:
        net = values.get("opening_debit", 0) - values.get("opening_credit", 0) + debit - credit
        shown = values.get("balance", 0) if "balance" in roles else None
        opening = values.get("opening", 0) if "opening" in roles else None
    preferred = ("debit_balance", "credit_balance", "balance", "debit", "credit")
    cell = next((cells[role] for role in preferred if values.get(role)), next(iter(row.values())))
    named = Named(account.code, account.name, net, account.section)
    return Balance(named, sheet.source(cell, account.name), debit, credit, shown, opening)
