"""Reading trial balances, lists of accounts with their amounts, and charts of accounts."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import ROUND_HALF_UP
from itertools import takewhile
from typing import Literal

from core.base.facts import Source
from core.base.masking import mask
from core.base.notices import JupanError, notice
from core.base.period import DAY, years_before
from core.books.accounts import find_account, normalise
from core.books.classify import Named, section_of, split_code
from core.books.gaps import TRIVIAL, Break
from core.importers.journals.captions import Captions
from core.importers.journals.headings import Layout
from core.importers.journals.journal import damage_key
from core.importers.sheets.amounts import DecimalMark, decimal_mark_of, looks_like_amount, parse_amount
from core.importers.sheets.dates import TimeClues, UnclearDateError, read_period
from core.importers.sheets.grid import Cell, RawSheet, Row, Sheet

_WRAPPED = re.compile(r"^[◀◁＜<〈《【\[]+\D+[▶▷＞>〉》】\]]+$")
_NUMBERED = re.compile(r"^(?:[Ⅰ-Ⅻ]|[IVX]+\.|\(\d\d?\)|\d\d?[.)]|[가나다라마바사아]\.)")
_SUM = re.compile(r"(?:총?합계|총계|소계|계|(?:grand|sub)?total)")
_GRAND_TOTAL = re.compile(r"총?합계|총계|계|(?:grand)?total")
_ELEMENTS = ("자산", "부채", "자본", "수익", "비용")
_AMOUNT_ROLES = (
    "debit",
    "credit",
    "debit_balance",
    "credit_balance",
    "opening_debit",
    "opening_credit",
    "balance",
    "opening",
)


@dataclass(frozen=True)
class Balance:
    """A row as printed, by what each column holds. `settling` decides which of them give its balance."""

    account: Named
    amounts: Mapping[str, int]
    sources: Mapping[str, Source]  # also under "", for the row's name

    def __getitem__(self, role: str) -> int:
        return self.amounts.get(role, 0)


@dataclass(eq=False)
class BalanceTable:
    file: str
    sheet: str
    captions: Captions
    roles: frozenset[str]  # of its columns of amounts
    rank: int = 0  # of an undated table: 1 is the year before
    rows: list[Balance] = field(default_factory=list)
    total: Balance | None = None  # the 합계 row
    breaks: list[Break] = field(default_factory=list)

    @property
    def rounding(self) -> int:
        return max(TRIVIAL, len(self.rows) * self.captions.denomination.scale)

    @property
    def place(self) -> str:
        return Source(file=self.file, sheet=self.sheet).place


def is_plain_list(head: Sheet, layout: Layout) -> bool:
    """False for a list with total rows: that is a statement which prints its account codes."""
    body = _body(head, layout)
    names = [row[p].text for row in body if (p := layout.columns["account"]) in row]
    totals = ("total_assets", "gross_profit", "operating_income", "pretax_income", "operating_cash_flow")
    has_totals = any((match := find_account(name)) and match.account.key in totals for name in names)
    has_totals |= any(re.search("총계$|^당기.*(?:원가|비용)$", normalise(name)) for name in names)
    return not has_totals and bool(_periods(head, layout))


def _periods(head: Sheet, layout: Layout) -> dict[int, TimeClues]:
    """The period of each amount column, by position. Several columns must each name their own."""
    positions = amount_positions(head, layout)
    headings = next(row for row in head.rows if next(iter(row.values())).row == layout.last_row)
    if len(positions) == 1:
        return {positions[0]: TimeClues()}
    try:
        periods = {p: read_period(headings[p].text) if p in headings else TimeClues() for p in positions}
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


def footer_of(sheet: Sheet) -> list[list[str]]:
    """The rows of text below the last amount."""
    is_text = [not any(looks_like_amount(cell.text) for cell in row.values()) for row in sheet.rows]
    count = len(list(takewhile(bool, reversed(is_text))))
    return [[cell.text for cell in row.values()] for row in sheet.rows[len(sheet.rows) - count :]]


def read_balances(sheet: RawSheet, cells: Sheet, layout: Layout, captions: Captions) -> list[BalanceTable]:
    if layout.kind == "trial_balance":
        return [_read_table(cells, layout, captions, layout.columns)]
    tables = []
    for position, period in _periods(sheet.head, layout).items():
        tables.append(_read_table(cells, layout, _of_period(captions, period), {"balance": position}))
        tables[-1].rank = period.rank or 0
    return tables


def _of_period(captions: Captions, period: TimeClues) -> Captions:
    closing = captions.end or date(2000, 12, 31)
    if period.year and not period.end and not captions.end:
        return replace(captions, start=None, year=period.year)
    if end := period.end or (period.year and years_before(closing, closing.year - period.year)):
        return replace(
            captions, start=period.start or (captions.start if end == captions.end else None), end=end
        )
    if period.rank and captions.year:
        return replace(captions, year=captions.year - period.rank)
    if period.rank and captions.end:
        eve = captions.start - DAY if captions.start else date(captions.end.year - 1, 12, 31)
        return replace(captions, start=None, end=years_before(eve, period.rank - 1))
    return captions


def _read_table(sheet: Sheet, layout: Layout, captions: Captions, roles: dict[str, int]) -> BalanceTable:
    positions = {role: roles[role] for role in _AMOUNT_ROLES if role in roles}
    table = BalanceTable(sheet.file, mask(sheet.name), captions, frozenset(positions))
    body = [row for row in _body(sheet, layout) if _is_of_the_table(row, layout, positions)]
    written = (row[p].text for row in body for p in positions.values() if p in row and row[p].number is None)
    mark = decimal_mark_of(written)
    if mark is None:
        raise JupanError("books.unclear_decimals", place=sheet.place)
    group: Balance | None = None
    rest: Counter[str] = Counter()  # of the group's amounts, for the rows that are still to come
    for row, account, kind in _rows(body, layout):
        cells = {role: row[position] for role, position in positions.items() if position in row}
        found = _balance(account, cells, row, mark, sheet, table, is_account=kind == "account")
        if kind == "group":
            group, rest = found, Counter(found.amounts)
        elif kind == "total":
            table.total, group = (found if _GRAND_TOTAL.fullmatch(normalise(account.name)) else None), None
        else:
            table.total = None  # it was the total of a group
            section = group.account.section if group else None
            table.rows.append(replace(found, account=replace(found.account, section=section)))
            rest.subtract(found.amounts)
            group = None if group and any(group.amounts.values()) and not any(rest.values()) else group
    if not any(any(row.amounts.values()) for row in table.rows) and not table.breaks:
        raise JupanError("ledger.no_lines", place=sheet.place)
    return table


def _is_of_the_table(row: Row, layout: Layout, positions: dict[str, int]) -> bool:
    """False for a note under the table, and for its title or headings repeated on a later page."""
    code, name = _code_and_name(row, layout)
    texts = [row[position].text for position in positions.values() if position in row]
    is_caption = (
        bool(texts) and not code and not any(re.search(r"^#|^[^:：~]*\d[^:：~년]*$|^-$", t) for t in texts)
    )
    return bool(code or name) and not (is_caption and not find_account(name))


def _body(sheet: Sheet, layout: Layout) -> list[Row]:
    return [row for row in sheet.rows if next(iter(row.values())).row > layout.last_row]


def _code_and_name(row: Row, layout: Layout) -> tuple[str, str]:
    code, name = (row[p].text if (p := layout.columns.get(r)) in row else "" for r in ("code", "account"))
    return (re.sub(r"^-|[\[\]]", "", code), name) if code else split_code(name)


def _rows(
    body: list[Row], layout: Layout
) -> Iterator[tuple[Row, Named, Literal["account", "group", "total"]]]:
    labels = [_code_and_name(row, layout) for row in body]
    is_coded = sum(bool(code) for code, _ in labels) * 2 > len(labels)
    marks_groups = any(_WRAPPED.match(name) for _, name in labels)
    numbers_all = sum(bool(_NUMBERED.match(name)) for _, name in labels) * 3 > len(labels) * 2
    for index, (row, (code, name)) in enumerate(zip(body, labels, strict=True)):
        plain = normalise(name or code)
        is_marked = bool(_WRAPPED.match(name) or (_NUMBERED.match(name) and not numbers_all and not code))
        following = normalise(labels[index + 1][1]) if index + 1 < len(labels) else ""
        # 자본금 and 법인세등 name a group as well as an account.
        is_group_name = plain in _ELEMENTS or (
            section_of(name) and (plain == following or _only_groups(name))
        )
        if _SUM.fullmatch(plain) or (not code and _SUM.search(plain[-2:]) and find_account(name)):
            yield row, Named("", name or code), "total"
        elif is_marked or (
            not code and ((is_group_name and not marks_groups) or (is_coded and section_of(name)))
        ):
            yield row, Named(code, name, section=section_of(name)), "group"
        elif plain != layout.names.get(layout.columns.get("account", 0)):
            yield row, Named(code, mask(name)), "account"


def _only_groups(name: str) -> bool:
    accounts_too = ("capital_stock", "retained_earnings", "revenue", "cost_of_sales", "income_tax", "closing")
    return section_of(name) not in accounts_too


def _balance(
    account: Named,
    cells: dict[str, Cell],
    row: Row,
    mark: DecimalMark,
    sheet: Sheet,
    table: BalanceTable,
    *,
    is_account: bool,
) -> Balance:
    """Reads one row. A cell that holds no amount marks the table as damaged, if the row `is_account`."""
    amounts = {}
    for role, cell in cells.items():
        amount = parse_amount(cell.text, "." if cell.number is not None else mark)
        if amount is not None:
            amounts[role] = int((amount * table.captions.denomination.scale).to_integral_value(ROUND_HALF_UP))
        elif is_account:
            values = {"place": str(sheet.source(cell)), "value": mask(cell.text)[:40]}
            table.breaks.append(Break("damaged", notice("warning", damage_key(cell.text), count=1, **values)))
    sources = {role: sheet.source(cell, account.name) for role, cell in cells.items()}
    found = Balance(account, amounts, sources | {"": sheet.source(next(iter(row.values())), account.name)})
    net = found["debit_balance"] - abs(found["credit_balance"]) or found["debit"] - abs(found["credit"])
    return replace(found, account=replace(account, net=net))
