"""Which columns of a table hold the amounts of which period."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.books.accounts import is_anchor, normalise
from core.books.amounts import looks_like_amount, parse_amount, stated_unit
from core.books.periods import Period, read_period
from core.books.statements import Scope
from core.books.tables import AMOUNT_HEADING, Line, Table
from core.books.titles import scope_of
from core.notices import JupanError, Notice, notice

_NOT_AMOUNTS = re.compile(
    r"주석|코드|비고|증감|증가|차이|대비|비율|구성비|예산|계획|목표|예상|추정|전기초|%|\([efp]\)|\d[ef]\b"
    r"|\b(?:notes?|code|ref|change|variance|diff|budget|plan|forecast|yoy|vs)\b"
)
_QUARTER_ALONE = re.compile(r"3개월|threemonths|3months")
_CUMULATIVE = re.compile(r"누적|누계|cumulative|ytd|yeartodate|(?:six|nine|6|9)months")


@dataclass
class Column:
    """One period. Korean statements spread it over a detail column and a total column."""

    heading: str
    period: Period
    positions: list[int] = field(default_factory=list)

    @property
    def scope(self) -> Scope | None:
        return scope_of([self.heading])


def find_columns(table: Table, notices: list[Notice]) -> list[Column]:
    place = table.sheet.place
    if table.has_periods_on_the_left:
        raise JupanError("books.labels_between", place=place)
    filled = _filled(table)
    headings = _headings(table, filled)
    groups = [g for g in _groups(headings) if not _is_left_out(g.heading, list(headings.values()))]
    groups = [group for group in groups if set(group.positions) & set(filled)]
    columns = _merged([group for group in groups if group.period.is_named])
    if not columns:
        columns = _merged([g for g in groups if _is_plain_amount(g.heading) or not any(headings.values())])
    if not columns:
        raise JupanError("books.no_period_headings", place=place)
    for column in columns:
        if line := _two_amounts(table, column):
            last = line.cells[max(line.cells.keys() & column.positions)]
            raise JupanError("books.two_amounts", place=str(table.sheet.source(last)), label=line.label)
    _refuse_slices_of_a_year(table, columns)

    # No total may be passed over in silence.
    totals = {
        p
        for line in table.lines
        if is_anchor(line.label)
        for p, c in line.cells.items()
        if looks_like_amount(c.text)
    }
    for position in sorted(
        totals & {p for g in groups for p in g.positions} - {p for c in columns for p in c.positions}
    ):
        if not headings[position]:
            raise JupanError("books.no_period_headings", place=place)
        notices.append(notice("warning", "books.column_left_out", place=place, heading=headings[position]))
    return columns


def headed_columns(table: Table) -> list[Column]:
    """Every heading with the positions under it, whatever it names."""
    return _groups(_headings(table, _filled(table)))


def chosen_columns(table: Table, letters: Mapping[str, str]) -> list[Column]:
    """The columns that the consultant named as `current` and `prior`, where this table has them."""
    at_letter = {
        table.sheet.source(cell).cell.rstrip("0123456789"): position
        for line in table.lines
        for position, cell in line.cells.items()
    }
    wanted = (letters.get(name, "").strip().upper() for name in ("current", "prior"))
    chosen = {rank: at_letter[letter] for rank, letter in enumerate(wanted) if letter and letter in at_letter}
    columns = []
    for rank, position in chosen.items():
        group = next((g for g in _merged_named(table) if position in g.positions), Column("", Period()))
        is_shared = len(set(group.positions) & set(chosen.values())) != 1
        if is_shared or _two_amounts(table, group):
            group = replace(group, positions=[position])
        period = Period() if is_shared and rank else replace(group.period, term=None)
        columns.append(replace(group, period=replace(period, rank=rank)))
    return columns


def _merged_named(table: Table) -> list[Column]:
    columns = headed_columns(table)
    return _merged([c for c in columns if c.period.is_named]) + [c for c in columns if not c.period.is_named]


def _filled(table: Table) -> list[int]:
    return sorted({p for line in table.lines for p, c in line.cells.items() if re.search(r"\d", c.text)})


def _groups(headings: dict[int, str]) -> list[Column]:
    """A heading also covers the columns after it that have none."""
    groups: list[Column] = []
    for position, heading in headings.items():
        if groups and heading in ("", groups[-1].heading):
            groups[-1].positions.append(position)
        else:
            groups.append(Column(heading, read_period(heading), [position]))
    return groups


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
        if merged and (merged[-1].period, merged[-1].scope) == (column.period, column.scope):
            merged[-1] = replace(merged[-1], positions=merged[-1].positions + column.positions)
        else:
            merged.append(column)
    return merged


def _refuse_slices_of_a_year(table: Table, columns: list[Column]) -> None:
    """Columns of months or quarters do not say whether they are cumulative."""
    open_ended = [
        c.period for c in columns if not c.period.start and not _CUMULATIVE.search(normalise(c.heading))
    ]
    slices = {(p.end.year if p.end else p.year, p.end, p.months) for p in open_ended if p.end or p.year}
    if table.kinds - {"balance"} and len({year for year, _, _ in slices}) < len(slices):
        raise JupanError("books.slices_of_a_year", place=table.sheet.place)


def _two_amounts(table: Table, column: Column) -> Line | None:
    """A total with two amounts under one heading is a period without a heading, or a split number."""
    for line in table.lines:
        cells = [line.cells[p] for p in column.positions if p in line.cells]
        amounts = {parse_amount(cell.text) for cell in cells if looks_like_amount(cell.text)} - {0}
        split = len(cells) > 1 and any(re.fullmatch(r"0\d\d", cell.text) for cell in cells)
        if split or (len(amounts) > 1 and is_anchor(line.label)):
            return line
    return None
