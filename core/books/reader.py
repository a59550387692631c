"""Reading the statements in one file."""

from dataclasses import dataclass, field, replace
from datetime import date

from core.books.accounts import accounts, is_anchor, normalise
from core.books.amounts import Denomination, UnknownUnitError, decimal_mark_of, stated_unit
from core.books.columns import Column, find_columns
from core.books.dating import (
    assume_dates,
    borrow_dates,
    date_columns,
    periods_of_equity_statement,
    with_start,
)
from core.books.formats import load_sheets
from core.books.grid import Sheet
from core.books.mapping import Mapped, map_column
from core.books.periods import Period, UnclearDateError
from core.books.statements import Scope
from core.books.tables import Table, find_tables, is_record_list
from core.books.titles import company_by_legal_form, is_ledger_heading, named_company, scope_of, title_kind
from core.facts import Fact
from core.notices import JupanError, Notice, notice


@dataclass(frozen=True)
class Part:
    """One period of one table, before it is merged with the others of that period."""

    place: str
    company: str | None
    scope: Scope | None
    period: Period
    unit: Denomination
    mapped: Mapped
    months: dict[date, dict[str, Fact]] = field(default_factory=dict)  # each month alone, by its last day

    @property
    def has_flows(self) -> bool:
        return any(key in accounts() and accounts()[key].statement != "balance" for key in self.mapped.values)


@dataclass
class FileReading:
    kind: str = "filings.kind_statements"  # a catalogue key
    companies: list[str] = field(default_factory=list)  # all that a bulk file offers
    parts: list[Part] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def read_file(data: bytes, file: str) -> FileReading:
    """Raises `JupanError` where the file holds no statement. One unclear table costs only itself."""
    reading = FileReading()
    sheets = load_sheets(data, file, reading.notices)
    others = {sheet.place: kind for sheet in sheets if (kind := _other_kind(sheet))}
    tables = _statement_tables([sheet for sheet in sheets if sheet.place not in others], reading.notices)
    if not tables:
        raise JupanError(next(iter(others.values()), "books.no_statement"), file=file)
    reading.notices += [notice("info", "books.table_left_out", place=place) for place in others]

    workbook = _Workbook(sheets, tables)
    for table in tables:
        try:
            reading.parts += _read_table(table, workbook, reading.notices)
        except UnclearDateError as error:
            reading.notices.append(
                notice("error", "books.unclear_date", place=table.sheet.place, value=str(error))
            )
        except UnknownUnitError as error:
            reading.notices.append(
                notice("error", "books.unknown_unit", place=table.sheet.place, value=str(error))
            )
        except JupanError as error:
            reading.notices.append(error.as_notice("error"))
    _complete_dates(reading, periods_of_equity_statement(sheets), file)
    if any(part.scope == "consolidated" for part in reading.parts):
        reading.parts = [
            replace(part, scope=part.scope or _unlabelled_scope(part, reading)) for part in reading.parts
        ]
    return reading


def _other_kind(sheet: Sheet) -> str | None:
    if any(is_ledger_heading(cell.text for cell in row.values()) for row in sheet.rows[:15]):
        return "books.ledger"
    return "books.record_list" if is_record_list(sheet) else None


def _statement_tables(sheets: list[Sheet], notices: list[Notice]) -> list[Table]:
    kept = []
    for sheet in sheets:
        tables = find_tables(sheet)
        headed = any(table.headings and table.is_statement for table in tables)
        for table in tables:
            if table.is_statement and (table.headings or not headed):
                kept.append(table)
            elif table.is_statement or table.titled in ("cash_flow", "other"):
                key = "books.no_cash_flow_totals" if table.titled == "cash_flow" else "books.table_left_out"
                notices.append(notice("info", key, place=sheet.place))
    return kept


class _Workbook:
    """What a workbook says once for all its statements."""

    def __init__(self, sheets: list[Sheet], tables: list[Table]) -> None:
        with_tables = {table.sheet.name for table in tables}
        rows = [
            [c.text for c in row.values()]
            for s in sheets
            if s.name not in with_tables
            for row in s.rows[:100]
        ]
        names = {name for table in tables if (name := _company(table))}
        on_cover = next(filter(None, map(named_company, rows)), None)
        self.company = names.pop() if len(names) == 1 else on_cover
        currency_rows = (" ".join(row) for row in rows if "ISO" in row[0])
        self.currency = next((row[-3:].upper() for row in currency_rows if row[-3:].isalpha()), "KRW")
        self.units: set[Denomination] = set()
        for texts in [*map(_unit_texts, tables), *([row[0]] for row in rows if len(row) == 1)]:
            try:
                self.units |= set(filter(None, map(stated_unit, texts)))
            except UnknownUnitError:
                continue  # reported with its own table


def _company(table: Table) -> str | None:
    return next(filter(None, map(named_company, table.captions)), None) or company_by_legal_form(
        table.caption_texts
    )


def _unit_texts(table: Table) -> list[str]:
    headings = [cell.text for row in table.headings for cell in row.values()]
    rows = [" ".join(row) if row[:1] == ["단위"] else text for row in table.captions for text in row]
    unit_columns = {
        p for row in table.headings for p, c in row.items() if normalise(c.text) in ("단위", "unit")
    }
    totals = (line for line in table.lines if is_anchor(line.label))
    beside = [f"단위: {cell.text}" for line in totals for p, cell in line.cells.items() if p in unit_columns]
    return rows + headings + beside


def _read_table(table: Table, workbook: _Workbook, notices: list[Notice]) -> list[Part]:
    columns = find_columns(table, notices)
    date_columns(table, columns)
    unit = _unit(table, workbook, notices)
    mark = decimal_mark_of(_written_amounts(table, columns))
    if mark is None:
        raise JupanError("books.unclear_decimals", place=table.sheet.place)
    titles = [text for text in reversed(table.caption_texts) if title_kind(text) or len(text) <= 12]
    parts = [
        Part(
            place=table.sheet.place,
            company=_company(table) or workbook.company,
            scope=column.scope or scope_of([*titles, table.sheet.name]),
            period=column.period,
            unit=unit,
            mapped=map_column(table, column, unit, mark),
        )
        for column in columns
    ]
    notices += [problem for part in parts for problem in part.mapped.notices]
    return [part for part in parts if any(fact.value for fact in part.mapped.values.values())]


def _written_amounts(table: Table, columns: list[Column]) -> list[str]:
    positions = {position for column in columns for position in column.positions}
    cells = (cell for line in table.lines for position, cell in line.cells.items() if position in positions)
    return [cell.text for cell in cells if cell.number is None]


def _unit(table: Table, workbook: _Workbook, notices: list[Notice]) -> Denomination:
    own = set(filter(None, map(stated_unit, _unit_texts(table))))
    if len(own) > 1 or (not own and len(workbook.units) > 1):
        raise JupanError("books.several_units", place=table.sheet.place)
    if own:
        return own.pop()
    if not workbook.units:
        if workbook.currency == "KRW":
            notices.append(notice("info", "books.won_assumed", file=table.sheet.file))
        return Denomination(currency=workbook.currency)
    (shared,) = workbook.units
    if shared != Denomination():
        unit = f"{shared.scale:,} {shared.currency}"
        notices.append(notice("warning", "books.unit_borrowed", place=table.sheet.place, unit=unit))
    return shared


def _complete_dates(reading: FileReading, elsewhere: list[Period], file: str) -> None:
    known = [part.period for part in reading.parts if part.period.end] + elsewhere
    known.sort(key=lambda period: period.start is None)
    borrowed = [borrow_dates(part.period, known) for part in reading.parts]
    # A bare year names no day, so the years are settled before 전기 is counted back from them.
    settled = [with_start(assume_dates(period, [])) for period in borrowed]
    settled = [assume_dates(period, sorted(settled, key=lambda p: p.start is None)) for period in settled]
    assumed = {after.end for before, after in zip(borrowed, settled, strict=True) if after.end != before.end}
    if assumed:
        days = ", ".join(sorted(map(str, assumed), reverse=True))
        reading.notices.append(notice("info", "books.dates_assumed", file=file, days=days))
    reading.parts = [
        replace(part, period=period) for part, period in zip(reading.parts, settled, strict=True)
    ]


def _unlabelled_scope(part: Part, reading: FileReading) -> Scope:
    """Beside its consolidated twin a statement is the separate one; alone, it belongs to the same set."""
    consolidated = {key for p in reading.parts if p.scope == "consolidated" for key in p.mapped.values}
    anchors = {key for key in part.mapped.values if key in accounts() and accounts()[key].anchor}
    return "separate" if anchors & consolidated else "consolidated"
