"""Reading statements as they are printed: an account to a row, and a period to a column."""

import re
from dataclasses import replace

from core.base.masking import mask
from core.base.notices import JupanError, Notice, notice
from core.books.accounts import accounts, normalise
from core.books.corrections import Corrections
from core.books.identity import has_legal_form
from core.books.position import Position
from core.books.statements import Scope
from core.importers.importer import FileReading
from core.importers.parts import Part, not_read
from core.importers.sheets.amounts import DecimalMark, UnknownUnitError, decimal_mark_of, parse_amount
from core.importers.sheets.dates import TimeClues, UnclearDateError, read_period
from core.importers.sheets.grid import Sheet
from core.importers.statements.columns import Column, chosen_columns, find_columns
from core.importers.statements.dating import (
    complete_dates,
    date_columns,
    periods_of_equity_statement,
    stated_periods,
    without_unclear_dates,
)
from core.importers.statements.file_facts import FileFacts
from core.importers.statements.items import Item
from core.importers.statements.mapping import Mapped, as_production_costs, map_items
from core.importers.statements.monthly import monthly_columns, read_months
from core.importers.statements.tables import Line, Table, find_tables, titled_figures
from core.importers.statements.titles import scope_of, title_kind

_MEMO = re.compile(r"\(?\s*[당전]\s*기\s*[:：]")  # 더존 prints the year's profit inside equity as text
_FORECAST = re.compile(r"^(?:\d+년도?)?(?:추정|예상|예산|(?:사업)?계획|전망|budget|forecast)(?!.*실적)")
_SCHEDULE = re.compile(r"명세서?$|[율률](?:분석)?표?$")
_COST_VARIETY = re.compile("공사|도급|분양|운송|임대|보관|용역")


def read_printed(sheets: list[Sheet], file: str, corrections: Corrections) -> FileReading | None:
    """Reads the statements in these sheets, skipping unclear tables. None if there is no statement."""
    reading = FileReading()
    tables = _statement_tables(sheets, reading.notices)
    if not tables:
        return None
    shared = FileFacts(sheets, tables)
    for table in tables:
        place = table.sheet.place
        try:
            reading.parts += _read_table(table, shared, corrections, reading.notices)
        except UnclearDateError as error:
            reading.notices.append(notice("error", "books.unclear_date", place=place, value=str(error)))
        except UnknownUnitError as error:
            reading.notices.append(notice("error", "books.unknown_unit", place=place, value=mask(str(error))))
        except JupanError as error:
            reading.notices.append(error.as_notice("error"))

    periods, assumed = complete_dates([p.period for p in reading.parts], periods_of_equity_statement(sheets))
    if assumed:
        days = ", ".join(sorted(map(str, assumed), reverse=True))
        reading.notices.append(notice("info", "books.dates_assumed", file=file, days=days))
    parts = [replace(part, period=period) for part, period in zip(reading.parts, periods, strict=True)]
    if any(part.scope == "consolidated" for part in parts):
        parts = [replace(part, scope=part.scope or _unlabelled_scope(part, parts)) for part in parts]
    reading.parts = sorted(parts, key=lambda part: part.unit.scale)  # a summary in millions gives way
    if all(table.titled == "cost" for table in tables):
        reading.kind = "filings.kind_cost_statement"
    elif parts and all(part.by_month for part in parts):
        reading.kind = "filings.kind_monthly"
    return reading


def _statement_tables(sheets: list[Sheet], notices: list[Notice]) -> list[Table]:
    kept = []
    for sheet in sheets:
        tables = find_tables(sheet)
        if not tables and (kind := titled_figures(sheet)):
            notices.append(not_read(sheet.place, kind, None))
        headed = any(table.headings and table.is_statement for table in tables)
        for table in tables:
            if table.is_statement and (table.headings or not headed):
                kept.append(table)
            elif not table.is_statement and table.titled in ("balance", "income") and len(table.lines) > 1:
                notices.append(not_read(sheet.place, table.titled, None))
            elif table.is_statement or table.titled in ("cash_flow", "other"):
                key = "books.no_cash_flow_totals" if table.titled == "cash_flow" else "books.table_left_out"
                notices.append(notice("info", key, place=sheet.place))
    actual = [table for table in kept if not _is_working_paper(table)]
    if actual:
        notices += [
            notice("info", "books.working_paper", place=t.sheet.place) for t in kept if _is_working_paper(t)
        ]
    return actual or kept


def _is_working_paper(table: Table) -> bool:
    """Whether it is a budget, schedule or ratio table, with a statement's accounts only."""
    names = [normalise(text) for text in table.caption_texts if len(text) < 30 and not has_legal_form(text)]
    titles = [*filter(title_kind, names), normalise(table.sheet.name)]
    if table.titled:
        return any(map(_FORECAST.search, titles))
    return any(_FORECAST.search(name) or _SCHEDULE.search(name) for name in names + titles) or any(
        re.fullmatch(r"\W*단 ?위\W*%\W*", text) for text in table.caption_texts
    )


def _read_table(
    table: Table, shared: FileFacts, corrections: Corrections, notices: list[Notice]
) -> list[Part]:
    correction = corrections.for_file(table.sheet.file)
    if correction.period_end:
        table = without_unclear_dates(table)
    columns = chosen_columns(table, correction.columns)
    monthly = None if columns else monthly_columns(table)
    if monthly:
        columns = [*monthly.months, *filter(None, [monthly.total])]
    else:
        columns = columns or find_columns(table, notices)
        date_columns(table, columns, shared.period_lines)
    unit = shared.unit_of(table, correction.unit, notices)
    mark = _decimal_mark(table, columns)
    # Labels are chosen for the newest period, or for the total of the months.
    newest = monthly.total if monthly else min(columns, key=lambda column: column.period.rank or 0)
    signs = [_item(table.sheet, line, newest, mark).sign_shown if newest else None for line in table.lines]

    def read(column: Column) -> Mapped:
        items = [
            replace(_item(table.sheet, line, column, mark), signed_by=signed_by)
            for line, signed_by in zip(table.lines, signs, strict=True)
        ]
        kind = None if table.titled in ("equity", "other") else table.titled
        position = Position(kind, is_fixed=kind in ("cash_flow", "cost"))
        return map_items(items, position, unit, corrections.accounts)

    titles = [
        text
        for text in reversed(table.caption_texts)
        if title_kind(text) or (len(text) <= 12 and not has_legal_form(text))
    ]
    scope = scope_of([*titles, table.sheet.name])
    place, company = table.sheet.place, shared.company_of(table)
    if monthly:
        stated = next(iter(stated_periods(table, shared.period_lines)), TimeClues())
        period, whole, months = read_months(table, monthly, read, unit.scale, stated)
        by_month = () if table.titled == "cost" else tuple(month.values for month in months)
        parts = [Part(place, None, scope, period, unit, whole, by_month)]
    else:
        parts = [Part(place, None, c.scope or scope, c.period, unit, read(c)) for c in columns]
    for part in parts:
        notices += part.mapped.notices
        if table.titled == "cost":
            part.mapped.values = as_production_costs(part.mapped.values, _cost_variety(table))
    if monthly or not any(part.mapped.has_amounts for part in parts):
        return [part.of_company(company) for part in parts if part.mapped.has_amounts]
    kept = []
    for part, column in zip(parts, columns, strict=True):
        # Programs print a 전기 of zeros in a first year, and templates a year to come. 당기 may be dormant.
        if part.mapped.has_amounts or (part.mapped.has_totals and read_period(column.heading).rank == 0):
            kept.append(part.of_company(company))
        elif part.mapped.has_totals and not part.period.rank:
            notices.append(notice("warning", "books.only_zeros", place=place, heading=mask(column.heading)))
    return kept


def _cost_variety(table: Table) -> str:
    totals = [line.label for line in table.lines if normalise(line.label).startswith("당기")]
    titles = [text for text in [*table.caption_texts, table.sheet.name] if title_kind(text)]
    found = _COST_VARIETY.search("".join(map(normalise, titles + totals)))
    return found[0] if found else "제조"


def _decimal_mark(table: Table, columns: list[Column]) -> DecimalMark:
    positions = {position for column in columns for position in column.positions}
    cells = (cell for line in table.lines for position, cell in line.cells.items() if position in positions)
    mark = decimal_mark_of(cell.text for cell in cells if cell.number is None)
    if mark is None:
        raise JupanError("books.unclear_decimals", place=table.sheet.place)
    return mark


def _item(sheet: Sheet, line: Line, column: Column, mark: DecimalMark) -> Item:
    cells = [line.cells[p] for p in column.positions if p in line.cells]
    if not cells or _MEMO.match(line.label) or any(_MEMO.match(cell.text) for cell in cells):
        return Item(line.label, is_heading=line.is_heading)
    amounts = [(cell, parse_amount(cell.text, "." if cell.number is not None else mark)) for cell in cells]
    # The first is the line's own: a contra line has the net in its total column, and unused cells may be 0.
    cell, amount = next((pair for pair in amounts if pair[1] != 0), amounts[0])
    if amount == 0 and line.is_heading:
        return Item(line.label, is_heading=True)
    return Item(line.label, sheet.source(cell, line.label), cell.text, amount)


def _unlabelled_scope(part: Part, parts: list[Part]) -> Scope:
    """The scope of a table that names none: separate, if a consolidated twin stands beside it."""
    consolidated = {key for p in parts if p.scope == "consolidated" for key in p.mapped.values}
    anchors = {key for key in part.mapped.values if key in accounts() and accounts()[key].anchor}
    return "separate" if anchors & consolidated else "consolidated"
