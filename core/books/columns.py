"""Which columns of a table hold the amounts of which period."""

import re
from dataclasses import dataclass, field

from core.books.accounts import is_anchor, normalise
from core.books.amounts import looks_like_amount, parse_amount, stated_unit
from core.books.periods import Period, read_period
from core.books.tables import AMOUNT_HEADING, Table
from core.notices import JupanError

_NOT_AMOUNTS = re.compile(
    r"주석|코드|비고|증감|증가|차이|대비|비율|구성비|예산|계획|목표|%|\b(?:notes?|code|ref|change|variance|diff|budget|plan|yoy|vs)\b"
)
_QUARTER_ALONE = re.compile(r"3개월|threemonths|3months")
_CUMULATIVE = re.compile(r"누적|누계|cumulative|ytd|yeartodate|(?:six|nine|6|9)months")


@dataclass
class Column:
    """One period. Korean statements spread it over a detail column and a total column."""

    heading: str
    period: Period
    positions: list[int] = field(default_factory=list)


def find_columns(table: Table) -> list[Column]:
    filled = sorted({p for line in table.lines for p, c in line.cells.items() if re.search(r"\d", c.text)})
    headings = _headings(table, filled)
    columns: list[Column] = []
    open_column: Column | None = None
    for position, heading in headings.items():
        period = read_period(heading)
        if _is_left_out(heading, list(headings.values())):
            open_column = None
        elif open_column and heading in ("", open_column.heading):
            open_column.positions.append(position)
        elif period.is_named or _is_plain_amount(heading) or (not heading and not any(headings.values())):
            open_column = Column(heading, period, [position])
            columns.append(open_column)
        else:
            open_column = None
    columns = [column for column in _merged(columns) if set(column.positions) & set(filled)]
    if any(column.period.is_named for column in columns):
        columns = [column for column in columns if column.period.is_named]
    if not columns or (len(columns) > 1 and not columns[0].period.is_named):
        raise JupanError("books.no_period_headings", place=table.sheet.place)
    for column in columns:
        _refuse_two_amounts(table, column)
    return columns


def _headings(table: Table, filled: list[int]) -> dict[int, str]:
    """Each column's heading rows as one text. A merged upper cell also heads the sub-headings after it."""
    positions = sorted({*filled, *(p for row in table.headings for p in row)})
    headings = {}
    above: list[str] = []
    for position in positions:
        own = [row[position].text if position in row else "" for row in table.headings]
        depth = next((index for index, text in enumerate(own) if text), None)
        if depth is not None:
            own = above = [*above[:depth], *own[depth:]]
        headings[position] = " ".join(filter(None, own))
    return headings


def _is_left_out(heading: str, all_headings: list[str]) -> bool:
    if _NOT_AMOUNTS.search(re.sub(r"(?<=[가-힣]) (?=[가-힣])", "", heading.casefold())):
        return True
    # Flows are year to date, so a quarter on its own gives way to the cumulative column.
    return bool(_QUARTER_ALONE.search(normalise(heading))) and any(
        _CUMULATIVE.search(normalise(other)) for other in all_headings
    )


def _is_plain_amount(heading: str) -> bool:
    return bool(AMOUNT_HEADING.fullmatch(normalise(heading.split("(")[0])) or stated_unit(heading))


def _merged(columns: list[Column]) -> list[Column]:
    """Join neighbours that name one period, as `당기금액` and `당기집계금액` do."""
    merged: list[Column] = []
    for column in columns:
        if merged and merged[-1].period == column.period:
            merged[-1].positions += column.positions
        else:
            merged.append(column)
    return merged


def _refuse_two_amounts(table: Table, column: Column) -> None:
    """A total with two amounts under one heading is a period without a heading, or a split number."""
    for line in table.lines:
        cells = [line.cells[p] for p in column.positions if p in line.cells]
        amounts = {parse_amount(cell.text) for cell in cells if looks_like_amount(cell.text)} - {0}
        split = len(cells) > 1 and any(re.fullmatch(r"0\d\d", cell.text) for cell in cells)
        if split or (len(amounts) > 1 and is_anchor(line.label)):
            raise JupanError("books.two_amounts", place=str(table.sheet.source(cells[-1])), label=line.label)
