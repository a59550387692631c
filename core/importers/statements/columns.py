"""Which columns of a table hold the amounts of which period."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from core.base.masking import mask
from core.base.notices import JupanError, Notice, notice
from core.books.accounts import is_anchor, normalise
from core.books.statements import Scope
from core.importers.sheets.amounts import looks_like_amount, parse_amount, stated_unit
from core.importers.sheets.dates import TimeClues, closing_before, read_period
from core.importers.statements.column_spans import Figures
from core.importers.statements.heading_rows import AMOUNT_HEADING, OPENING
from core.importers.statements.signs import ROUNDING_UNITS
from core.importers.statements.tables import Line, Table
from core.importers.statements.titles import scope_of

_NOT_AMOUNTS = re.compile(
    r"주석|코드|비고|증감|증가|감소|차이|대비|[율률]|비중|(?:구성|매출|원가)비|예산|계획|목표|예상|추정|%|\([efp]\)|\d[ef]\b"
    r"|\b(?:notes?|code|ref|change|variance|diff|budget|plan|forecast|yoy|vs)\b"
)
_QUARTER_ALONE = re.compile(r"3개월|[당전]월|threemonths|3months")
_WHOLE = re.compile(r"(?:[합총누]계|누적|(?<![가-힣])계|[수조]정후|total)(?: ?금액)?$")
_CUMULATIVE = re.compile(r"누적|누계|cumulative|ytd|yeartodate|(?:six|nine|6|9)months")


@dataclass
class Column:
    """One period. Korean statements spread it over a detail column and a total column."""

    heading: str
    period: TimeClues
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
    figures = Figures(table)
    groups = [g for g in _groups(table, headings) if not _is_left_out(g.heading, list(headings.values()))]
    groups = [group for group in groups if set(group.positions) & set(filled)]
    groups = _without_breakdowns(groups, figures)
    columns = _merged([group for group in groups if group.period.is_named])
    if not columns:
        columns = _merged([g for g in groups if _is_plain_amount(g.heading) or not any(headings.values())])
    if not columns:
        raise JupanError("books.no_period_headings", place=place)
    if strays := {p for p in figures.strays([c.positions for c in columns]) if not headings[p]}:
        cells = [line.cells[p] for line in table.lines for p in line.cells if p in strays and p in filled]
        if listed := ", ".join(table.sheet.source(cell).cell for cell in cells[:5]):
            notices.append(notice("info", "books.stray_cells", place=place, cells=listed))
        for group in (*groups, *columns):
            group.positions = [p for p in group.positions if p not in strays]
    for column in columns:
        if line := _two_amounts(table, column):
            last = line.cells[max(line.cells.keys() & column.positions)]
            raise JupanError("books.two_amounts", place=str(table.sheet.source(last)), label=mask(line.label))
    _refuse_slices_of_a_year(table, columns)

    # No total may be passed over in silence.
    anchors = (line for line in table.lines if is_anchor(line.label))
    totals = {p for line in anchors for p, cell in line.cells.items() if looks_like_amount(cell.text)}
    unread = {p for group in groups for p in group.positions} - {p for c in columns for p in c.positions}
    for position in sorted(totals & unread):
        if not headings[position]:
            raise JupanError("books.no_period_headings", place=place)
        notices.append(
            notice("warning", "books.column_left_out", place=place, heading=mask(headings[position]))
        )
    return columns


def headed_columns(table: Table) -> list[Column]:
    """Every heading with the positions under it, whatever it names."""
    return _groups(table, _headings(table, _filled(table)))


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
        group = next((g for g in _merged_named(table) if position in g.positions), Column("", TimeClues()))
        is_shared = len(set(group.positions) & set(chosen.values())) != 1
        if is_shared or _two_amounts(table, group):
            group = replace(group, positions=[position])
        period = TimeClues() if is_shared and rank else replace(group.period, term=None)
        columns.append(replace(group, period=replace(period, rank=rank)))
    return columns


def _merged_named(table: Table) -> list[Column]:
    columns = headed_columns(table)
    return _merged([c for c in columns if c.period.is_named]) + [c for c in columns if not c.period.is_named]


def _filled(table: Table) -> list[int]:
    return sorted({p for line in table.lines for p, c in line.cells.items() if re.search(r"\d", c.text)})


def _groups(table: Table, headings: dict[int, str]) -> list[Column]:
    """A heading also covers the columns after it that have none, or else the detail column before it."""
    figures, has_balances = Figures(table), "balance" in table.kinds
    headed = [
        p for p, heading in headings.items() if read_period(heading).is_named or _is_plain_amount(heading)
    ]
    filled = _filled(table)
    if headed and all(headings.get(p - 1) == "" and figures.are_detail_and_total(p - 1, p) for p in headed):
        is_last_alone = headed[-1] + 1 not in filled or headings[headed[-1] + 1]
        headings = headings | {p - 1: headings[p] for p in headed if is_last_alone}
    groups: list[Column] = []
    for position, heading in headings.items():
        if groups and heading in ("", groups[-1].heading):
            groups[-1].positions.append(position)
        else:
            groups.append(Column(heading, _period_of(heading, has_balances), [position]))
    return groups


def _period_of(heading: str, has_balances: bool) -> TimeClues:
    period, name = read_period(heading), normalise(heading)
    if not has_balances:
        return TimeClues() if OPENING.search(name) else period
    if OPENING.search(name) or (period.end and not period.start and f"{period.end:%m%d}" == "0101"):
        return closing_before(replace(period, rank=1) if "전환일" in name else period)
    is_bare = not period.is_named and re.match("기말|[당전]월", name)
    return TimeClues(rank=int(name.startswith("전"))) if is_bare else period


def _without_breakdowns(groups: list[Column], figures: Figures) -> list[Column]:
    """Drops columns of branches, quarters or adjustments that add up to a total column."""
    for index, total in enumerate(groups):
        if not _WHOLE.search(re.sub(r"(?<=\b[가-힣]) (?=[가-힣]\b)", "", total.heading.casefold())):
            continue
        runs = [groups[start:index] for start in range(index - 1)]
        runs += [groups[index + 1 : stop] for stop in range(len(groups), index + 2, -1)]
        for run in runs:
            years = {c.period.year or (c.period.end and c.period.end.year) for c in run} - {None}
            terms = {(c.period.rank, c.period.term) for c in run}
            is_one_year = len(years) < 2 and len(terms) < 2
            if is_one_year and figures.add_up([c.positions for c in run], total.positions, ROUNDING_UNITS):
                slices = [c.period for c in run if figures.has_amounts(c.positions)]
                slices.sort(key=lambda p: (p.end or date.min, p.months or 0))
                period = total.period.completed_by(replace(slices[-1], start=slices[0].start))
                kept = [replace(c, period=period) if c is total else c for c in groups if c not in run]
                return _without_breakdowns(kept, figures)
    return groups


def _headings(table: Table, filled: list[int]) -> dict[int, str]:
    """Each column's heading rows as one text. A merged upper cell also heads the sub-headings after it."""
    positions = sorted({*filled, *(p for row in table.headings for p in row)})
    headings = {}
    above = [""] * len(table.headings)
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
    name = normalise(heading.split("(")[0])
    return bool(AMOUNT_HEADING.fullmatch(name) or _WHOLE.fullmatch(name) or stated_unit(heading))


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
    """A total with two amounts under one heading, which means an unheaded period or a split number."""
    for line in table.lines:
        cells = [line.cells[p] for p in column.positions if p in line.cells]
        amounts = {parse_amount(cell.text) for cell in cells if looks_like_amount(cell.text)} - {0}
        split = len(cells) > 1 and any(re.fullmatch(r"0\d\d", cell.text) for cell in cells)
        if split or (len(amounts) > 1 and is_anchor(line.label)):
            return line
    return None
