"""Finding the tables in a sheet by their content: labels, heading rows and amount columns."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from core.books.accounts import find_account, is_anchor, normalise
from core.books.amounts import looks_like_amount, parse_amount
from core.books.grid import Cell, Row, Sheet
from core.books.periods import UnclearDateError, named_month, read_period
from core.books.titles import TitleKind, title_kind

AMOUNT_HEADING = re.compile(
    r"(?:금액|잔액|합계|집계|소계|세부|내역|amounts?|value|balance|total|detail|krw|원)+"
)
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
    captions: list[list[str]] = field(default_factory=list)  # rows of text above and below it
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
        matches = (find_account(line.label) for line in self.lines if line.cells)
        return {match.account.statement for match in matches if match and match.account.anchor}

    @property
    def is_statement(self) -> bool:
        return self.titled not in ("equity", "other") and bool(self.kinds)


def find_tables(sheet: Sheet) -> list[Table]:
    if _accounts_run_across(sheet):
        sheet = sheet.transposed()
    blocks = _label_blocks(sheet)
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
            if _joined(tables[0], found[0], labels.start - blocks[0].start):
                del found[0]
        tables += found
    for table in tables:
        table.has_periods_on_the_left = misplaced
    return tables


def _joined(left: Table, right: Table, offset: int) -> bool:
    """Under the same headings, the right half goes on where the left one ends."""
    own = {(p, cell.text) for row in left.headings for p, cell in row.items()}
    others = {(p - offset, cell.text) for row in right.headings for p, cell in row.items()}
    if not others or not others <= own or left.titled == "cash_flow":
        return False
    left.lines += [Line(line.label, {p - offset: c for p, c in line.cells.items()}) for line in right.lines]
    return True


def _has_period_before(sheet: Sheet, first_label: int) -> bool:
    """Whether a period heads a column to the left of the names, in the row that heads the names too."""
    return any(
        any(p < first_label and not _holds_amount(c) and names_column(c.text) for p, c in row.items())
        for row in sheet.rows
        if first_label in row
        and re.fullmatch(r"(?:계정)?과목명?|계정명?|항목|accounts?|items?", normalise(row[first_label].text))
    )


def _with_real_dates(row: Row) -> Row:
    """A date that lost its format, such as 45657, can be told from an amount by being a month's end."""
    days = {
        p: date(1899, 12, 30) + timedelta(int(c.text))
        for p, c in row.items()
        if re.fullmatch(r"[345]\d{4}", c.text)
    }
    if len(days) < len(row) or any((day + timedelta(1)).day != 1 for day in days.values()):
        return row
    return {p: replace(row[p], text=day.isoformat(), number=None) for p, day in days.items()}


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


def _label_blocks(sheet: Sheet) -> list[range]:
    """Runs of columns that hold account names: one for most sheets, two for a two-sided layout."""
    hits = Counter(p for row in sheet.rows for p, cell in row.items() if find_account(cell.text))
    amounts = Counter(p for row in sheet.rows for p, cell in row.items() if looks_like_amount(cell.text))
    blocks: list[range] = []
    for position in sorted(hits):
        if amounts[position] > hits[position] * 4 and hits[position] < 3:
            continue  # an account name that heads a column of amounts
        if blocks and not any(amounts[p] > 2 for p in range(blocks[-1].stop, position)):
            blocks[-1] = range(
                blocks[-1].start, position + 1
            )  # depth shown by indenting into the next column
        else:
            blocks.append(range(position, position + 1))
    return blocks


def _split(sheet: Sheet, rows: list[Row], labels: range) -> list[Table]:
    tables = [Table(sheet)]
    loose: list[list[str]] = []  # text since the last amount: a footer, or the next table's captions
    for row in rows:
        table = tables[-1]
        label = _label(row, labels)
        right = {p: cell for p, cell in row.items() if p >= labels.stop}
        if not table.lines and (not label or _LABEL_HEADING.search(normalise(label))):
            right = _with_real_dates(right)
        texts = [cell.text for cell in row.values()]
        known = find_account(label) is not None
        if table.has_amounts and not loose and _texts(right) in map(_texts, table.headings):
            continue  # the headings again, at the top of a page
        if _is_heading(label, right, known):
            if table.has_amounts or (table.headings and table.lines):
                table = Table(sheet)
                tables.append(table)
            table.captions += [*loose, [cell.text for p, cell in row.items() if p < labels.stop]]
            table.headings.append(right)
            loose = []
        elif (known and right) or (label and any(looks_like_amount(cell.text) for cell in right.values())):
            if table.has_amounts and any(title_kind(text) for row in loose for text in row):
                table = Table(
                    sheet, headings=list(table.headings)
                )  # a second statement under the same headings
                tables.append(table)
            if not table.has_amounts:
                table.captions += loose
            table.lines.append(Line(label, right))
            loose = []
        elif known:
            table.lines.append(Line(label, {}))
        else:
            loose.append(texts)
    tables[-1].captions += [row for row in loose if re.search(r"단\s*위|unit", " ".join(row), re.IGNORECASE)]
    for table in tables:
        heading_texts = [cell.text for row in table.headings for cell in row.values()]
        named = [*reversed(table.caption_texts), *heading_texts, *([sheet.name] if len(tables) == 1 else [])]
        table.titled = next(filter(None, map(title_kind, named)), None)
        if not table.kinds and any(_COST_TOTAL.fullmatch(normalise(line.label)) for line in table.lines):
            table.titled = "cost"
    return [table for table in tables if table.has_amounts]


def _texts(row: Row) -> dict[int, str]:
    return {position: cell.text for position, cell in row.items()}


def _label(row: Row, labels: range) -> str:
    texts = [row[p].text for p in labels if p in row]
    known = [text for text in texts if find_account(text)]
    return (known or texts or [""])[-1]


def _is_heading(label: str, right: Row, label_is_account: bool) -> bool:
    if any(_holds_amount(cell) for cell in right.values()):
        return False
    if label_is_account and all(looks_like_amount(cell.text) for cell in right.values()):
        return False
    years = [cell.text for cell in right.values() if looks_like_amount(cell.text) and len(cell.text) == 4]
    if years and label and not _LABEL_HEADING.search(normalise(label)) and not _are_consecutive(years):
        return False  # an amount that happens to be 2024
    return any(names_column(cell.text) for cell in right.values())


_LABEL_HEADING = re.compile(
    r"과목|계정|항목|구분|단위|연도|년도|account|item|description|year|period|label|name|^in|unit"
)
_YEAR_OR_DAY = re.compile(r"(?:19|20)\d\d(?:\.0|\.?[01]\d(?:[0-3]\d)?)?")


def _holds_amount(cell: Cell) -> bool:
    return looks_like_amount(cell.text) and not (_YEAR_OR_DAY.fullmatch(cell.text) and _is_period(cell.text))


def _is_period(text: str) -> bool:
    """Digits alone name a period only as a year or as a month's end."""
    try:
        period = read_period(text)
    except UnclearDateError:
        return False
    return period.year is not None or (period.end is not None and period.end.day >= 28)


def _are_consecutive(years: list[str]) -> bool:
    numbers = sorted(map(int, years))
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def names_column(text: str) -> bool:
    name = normalise(text)
    if AMOUNT_HEADING.fullmatch(name) or re.fullmatch(
        r"누적|누계|계|3개월|연결|별도|개별|consolidated|separate", name
    ):
        return True
    try:
        if re.search(r"\d,\d{3},\d{3}|기 ?: ?[-△]?[\d,]+ ?원", text):
            return False  # a memo such as "당기: 274,229,571원"
        return len(text) <= 80 and (read_period(text).is_named or named_month(text) is not None)
    except UnclearDateError:
        return True
