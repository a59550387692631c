"""Finding the tables in a sheet by their content: labels, heading rows and amount columns."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from core.books.accounts import BARE_TOTAL, Kind, find_account, is_anchor, normalise
from core.importers.sheets.amounts import looks_like_amount, parse_amount
from core.importers.sheets.grid import Row, Sheet
from core.importers.statements.heading_rows import (
    LABEL_HEADING,
    as_headings,
    count_title_rows,
    holds_amount,
    names_column,
)
from core.importers.statements.label_columns import (
    Groups,
    has_groups,
    label_blocks,
    label_of,
    with_letters_joined,
)
from core.importers.statements.titles import TitleKind, is_form_line, is_period_line, is_unit_line, title_kind

_NEARBY = 50  # lines
_PAGE_MARK = re.compile(r"(?:[\W\d]|page|페이지|쪽|계 ?속|다음 ?장에?){1,16}", re.IGNORECASE)
_COST_TOTAL = re.compile(
    r"당기총?(?:제조|공사|도급|분양|운송|보관|용역)(?:비용|원가)|totalmanufacturingcosts?"
)


@dataclass(frozen=True)
class Line:
    label: str
    cells: Row  # what stands to the right of the label

    @property
    def is_heading(self) -> bool:
        """세무사랑 fills the cells beside 자산, 부채 and 자본 with zeros."""
        is_side = normalise(self.label) in ("자산", "부채", "자본")
        return not self.cells or (is_side and all(parse_amount(c.text) == 0 for c in self.cells.values()))


@dataclass
class Table:
    sheet: Sheet
    captions: list[list[str]] = field(default_factory=list)  # rows of text above it
    margins: list[list[str]] = field(default_factory=list)  # beside and below it
    headings: list[Row] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    titled: TitleKind | None = None
    has_periods_on_the_left: bool = False

    @property
    def caption_texts(self) -> list[str]:
        return [text for row in self.captions for text in row]

    @property
    def has_amounts(self) -> bool:
        return any(line.cells for line in self.lines)

    @property
    def kinds(self) -> set[str]:
        """The statements whose totals it holds."""
        if self.titled == "cost":
            return {"cost"}
        has_bare_totals = any(
            line.cells and BARE_TOTAL.fullmatch(normalise(line.label)) for line in self.lines
        )
        matches = (find_account(line.label) for line in self.lines if line.cells or has_bare_totals)
        return {match.account.statement for match in matches if match and match.account.anchor}

    @property
    def is_statement(self) -> bool:
        return self.titled not in ("equity", "other") and bool(self.kinds)


def find_tables(sheet: Sheet) -> list[Table]:
    sheet = replace(sheet, rows=[with_letters_joined(row) for row in sheet.rows])
    if _accounts_run_across(sheet):
        sheet = sheet.transposed()
    blocks = label_blocks(sheet)
    misplaced = bool(blocks) and _has_period_before(sheet, blocks[0].start)
    if misplaced and all(position < blocks[0].stop for row in sheet.rows for position in row):
        shift = blocks[0].stop  # the names stand last, so move the amounts past them
        rows = [
            dict(sorted((p + shift * (p < blocks[0].start), c) for p, c in row.items())) for row in sheet.rows
        ]
        sheet, misplaced = replace(sheet, rows=rows), False
    tables: list[Table] = []
    for index, labels in enumerate(blocks):
        first = 0 if index == 0 else labels.start
        last = blocks[index + 1].start if index + 1 < len(blocks) else None
        rows = [
            {p: c for p, c in row.items() if p >= first and (last is None or p < last)} for row in sheet.rows
        ]
        found = _split(sheet, [row for row in rows if row], labels)
        if tables and found and not title_kind(" ".join(found[0].caption_texts)):
            # The right half of a two-sided balance sheet shares the title of the left, and may hold its unit.
            shared = tables[0].captions + found[0].captions
            tables[0].captions, found[0].captions = shared, list(shared)
            tables[0].margins = found[0].margins = tables[0].margins + found[0].margins
            if _joined(tables[0], found[0], labels.start - blocks[0].start):
                del found[0]
        tables += found
    for table in tables:
        table.has_periods_on_the_left = misplaced
    return tables


def _joined(left: Table, right: Table, offset: int) -> bool:
    """Joins a table printed in two halves side by side under the same headings."""
    own = {(p, cell.text) for row in left.headings for p, cell in row.items()}
    others = {(p - offset, cell.text) for row in right.headings for p, cell in row.items()}
    if not others or not others <= own or left.titled == "cash_flow":
        return False
    left.lines += [Line(line.label, {p - offset: c for p, c in line.cells.items()}) for line in right.lines]
    return True


def _has_period_before(sheet: Sheet, first_label: int) -> bool:
    """Whether a period heads a column to the left of the names, in the row that heads the names too."""
    return any(
        any(p < first_label and not holds_amount(c) and names_column(c.text) for p, c in row.items())
        for row in sheet.rows
        if first_label in row and LABEL_HEADING.fullmatch(normalise(row[first_label].text))
    )


def titled_figures(sheet: Sheet) -> Kind | None:
    """The statement that a sheet's title says it is, if it has amounts and not only page numbers."""
    rows = sum(
        any(re.search(r"\d,?\d{3}", c.text) and holds_amount(c) for c in row.values()) for row in sheet.rows
    )
    texts = [
        sheet.name,
        *(cell.text for row in sheet.rows[:5] for cell in row.values() if len(cell.text) < 30),
    ]
    kind = next(filter(None, map(title_kind, texts)), None)
    return kind if rows > 1 and kind in ("balance", "income", "cash_flow") else None


def is_record_list(sheet: Sheet) -> bool:
    """A database extract describes every row anew (company, date, statement), so its first rows mislead."""
    rows = [row.values() for row in sheet.rows[:300] if any(find_account(cell.text) for cell in row.values())]
    described = sum(
        sum(not looks_like_amount(cell.text) for cell in cells) >= 5
        or any(re.fullmatch(r"\d{4}-\d\d-\d\d", cell.text) for cell in cells)
        for cells in rows
    )
    return len(rows) >= 3 and described > len(rows) * 0.8


def _accounts_run_across(sheet: Sheet) -> bool:
    across = max((sum(is_anchor(cell.text) for cell in row.values()) for row in sheet.rows), default=0)
    down = Counter(p for row in sheet.rows for p, cell in row.items() if is_anchor(cell.text))
    return across >= 2 and max(down.values()) == 1


def _split(sheet: Sheet, rows: list[Row], labels: range) -> list[Table]:
    splitter = _Splitter(sheet, labels, Groups(labels) if has_groups(rows, labels) else None)
    for row in rows:
        splitter.add(row)
    tables = splitter.finish()
    for table in tables:
        heading_texts = [cell.text for row in table.headings for cell in row.values()]
        named = [*reversed(table.caption_texts), *heading_texts, *([sheet.name] if len(tables) == 1 else [])]
        table.titled = next(filter(None, map(title_kind, named)), None)
        if not table.kinds and any(_COST_TOTAL.fullmatch(normalise(line.label)) for line in table.lines):
            table.titled = "cost"
    whole = tables[:1]
    for table in tables[1:]:
        if _is_next_page(whole[-1], table):
            whole[-1].lines += table.lines
            whole[-1].margins += table.margins
        else:
            whole.append(table)
    return whole


def _is_next_page(first: Table, second: Table) -> bool:
    """Whether a table continues the one before: no new title lines, and no repeated total."""
    own, other = (
        {normalise(x.label) for x in t.lines if x.cells and is_anchor(x.label)} for t in (first, second)
    )
    return (
        list(map(_texts, first.headings)) == list(map(_texts, second.headings))
        and all(
            text in first.caption_texts or _PAGE_MARK.fullmatch(text)
            for text in second.caption_texts
            if not LABEL_HEADING.fullmatch(normalise(text))
        )
        and second.titled in (None, first.titled)
        and (second.kinds <= first.kinds or second.titled is not None)
        and not own & other
    )


class _Splitter:
    """Goes down a sheet's rows, and starts a table at each new title or row of headings."""

    def __init__(self, sheet: Sheet, labels: range, groups: Groups | None) -> None:
        self._labels, self._groups = labels, groups
        self._tables = [Table(sheet)]
        self._loose: list[list[str]] = []  # text since the last amount: a footer, or the next captions
        self._heads: list[tuple[str, Row, list[str]]] = []  # each row's label, headings and caption

    def add(self, row: Row) -> None:
        table, label = self._tables[-1], label_of(row, self._labels)
        left = [cell.text for p, cell in row.items() if p < self._labels.stop]
        right = {p: cell for p, cell in row.items() if p >= self._labels.stop}
        known = find_account(label) is not None
        if table.has_amounts and not self._loose and _texts(right) in map(_texts, table.headings):
            return  # the headings again, at the top of a page
        if is_form_line(texts := [cell.text for cell in row.values()]):
            self._loose.append(texts)
            return
        remarks = {p: c.text for p, c in row.items() if is_unit_line(c.text) or is_period_line(c.text)}
        own = {p: cell for p, cell in right.items() if p not in remarks}
        has_amounts = any(looks_like_amount(cell.text) for cell in own.values())
        headings = as_headings(label, right, label_is_account=known, is_first=not table.lines)
        if known and table.headings and len(right) == 1 and not own:
            headings = None  # a blank line with the date beside it
        if headings and not (table.has_amounts and label and self._is_line_after_all(label, headings)):
            if table.has_amounts or (table.headings and table.lines):
                table = self._start(Table(table.sheet))
            table.captions += [*self._loose, left]
            self._heads.append((label, headings, left))
            table.headings.append(headings)
            self._loose = []
        elif (known and own and not _are_rates(own)) or (label and has_amounts):
            self._add_line(row, label, own)
            if "주당" not in normalise(label):
                self._tables[-1].margins += [[text] for text in remarks.values()]
        elif known:
            table.lines += [Line(label, {})] if not own else []
            table.margins += [[text] for text in remarks.values()]
        else:
            self._loose.append(texts)

    def _is_line_after_all(self, label: str, cells: Row) -> bool:
        """Whether a row that looks like headings is a line: 2024 may be an amount."""
        table = self._tables[-1]
        if LABEL_HEADING.fullmatch(normalise(label)) or is_unit_line(label) or title_kind(label):
            return False
        if _texts(cells) in map(_texts, table.headings) or any(
            any(map(title_kind, row)) for row in self._loose
        ):
            return False
        if all(looks_like_amount(cell.text) for cell in cells.values()):
            return True
        above = (line.cells[p] for line in table.lines[-_NEARBY:] for p in cells if p in line.cells)
        is_over_amounts = any(looks_like_amount(cell.text) for cell in above)
        return not is_over_amounts or (find_account(label) is not None and len(cells) == 1)

    def _add_line(self, row: Row, label: str, cells: Row) -> None:
        table = self._tables[-1]
        if table.has_amounts and any(title_kind(text) for texts in self._loose for text in texts):
            # A second statement under the same headings.
            self._settle_headings()
            table = self._start(Table(table.sheet, headings=list(table.headings)))
        if not table.has_amounts:
            table.captions += self._loose
        self._loose = []
        started, label = self._groups.read(row) if self._groups else ([], label)
        table.lines += [*(Line(section, {}) for section in started), Line(label, cells)]

    def _start(self, table: Table) -> Table:
        """What stands between a table and the next title is its footer."""
        self._settle_headings()
        title = next((index for index, row in enumerate(self._loose) if any(map(title_kind, row))), 0)
        above = self._tables[-1]
        for row in self._loose[:title]:
            if any(map(is_unit_line, row)) and not any(map(is_unit_line, above.caption_texts)):
                above.margins.append(row)
                self._loose.remove(row)
        self._tables.append(table)
        return table

    def _settle_headings(self) -> None:
        if self._heads:
            count = count_title_rows([(label, row) for label, row, _ in self._heads])
            last = max((p for line in self._tables[-1].lines for p in line.cells), default=0)
            for index, (_, row, caption) in enumerate(self._heads):
                beside = [
                    p for p, cell in row.items() if index < count or (p > last and is_period_line(cell.text))
                ]
                caption += [row.pop(position).text for position in beside]
            self._tables[-1].headings = [row for _, row, _ in self._heads if row]
            self._heads = []

    def finish(self) -> list[Table]:
        self._settle_headings()
        tables = [table for table in self._tables if table.has_amounts]
        # A last table without amounts means that a date was taken for a heading.
        below = [] if self._tables[-1].has_amounts else self._tables[-1].captions
        for table in tables[-1:]:
            table.margins += below + self._loose
        return tables


def _texts(row: Row) -> dict[int, str]:
    return {position: cell.text for position, cell in row.items()}


def _are_rates(cells: Row) -> bool:
    """Whether they are percentages, as in a table of margins under the statement."""
    return all(cell.text.endswith("%") for cell in cells.values())
