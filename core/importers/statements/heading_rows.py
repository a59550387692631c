"""Telling the rows that head a table's columns from its lines, and from the title lines above them."""

import re
from dataclasses import replace
from datetime import date, timedelta

from core.books.accounts import normalise
from core.importers.sheets.amounts import looks_like_amount
from core.importers.sheets.dates import TimeClues, UnclearDateError, named_month, read_period
from core.importers.sheets.grid import Cell, Row
from core.importers.statements.titles import title_kind

AMOUNT_HEADING = re.compile(
    r"(?:금액|잔액|합계|집계|소계|세부|내역|amounts?|value|balance|total|detail|krw|원)+"
)
OPENING = re.compile(r"(?:기초|[년연]초|전환일)(?:잔액|금액|현재)?(?![가-힣])|opening|beginning")
LABEL_HEADING = re.compile(
    r"(?:계정)?과목명?|계정명?|항목명?|구분|(?:대|중|소)분류|accounts?(?:name)?|items?|description"
)
_LIKE_LABEL_HEADING = re.compile(
    r"과목|계정|항목|구분|단위|연도|년도|account|item|description|year|period|label|name|^in|unit"
)
_QUALIFIER = re.compile(
    r"연결|별도|개별|consolidated|separate|실적|계획|예산|목표|예상|추정|actual|budget|plan"
)
_OTHER_HEADINGS = re.compile(r"누적|누계|계|3개월|기말(?:잔액)?|[당전]월")
_YEAR_OR_DAY = re.compile(r"(?:19|20)\d\d(?:\.0|\.?[01]\d(?:[0-3]\d)?)?")


def names_column(text: str) -> bool:
    name = normalise(text)
    if any(words.fullmatch(name) for words in (AMOUNT_HEADING, _QUALIFIER, _OTHER_HEADINGS, OPENING)):
        return True
    try:
        if re.search(r"\d,\d{3},\d{3}|기 ?: ?[-△]?[\d,]+ ?원", text):
            return False  # a memo such as "당기: 274,229,571원"
        return len(text) <= 80 and (read_period(text).is_named or named_month(text) is not None)
    except UnclearDateError:
        return True


def as_headings(label: str, right: Row, *, label_is_account: bool, is_first: bool) -> Row | None:
    """The cells right of a row's label, if they head columns. `is_first`: the table has no lines yet."""
    may_head = not label or bool(_LIKE_LABEL_HEADING.search(normalise(label)))
    if is_first and may_head:
        right = _with_real_dates(right)
    if LABEL_HEADING.fullmatch(normalise(label)) and sum(map(holds_amount, right.values())) == 1:
        right = {p: cell for p, cell in right.items() if not holds_amount(cell)}  # a stray number
    if any(map(holds_amount, right.values())):
        return None
    if label_is_account and all(looks_like_amount(cell.text) for cell in right.values()):
        return None
    years = [cell.text for cell in right.values() if looks_like_amount(cell.text) and len(cell.text) == 4]
    if years and not may_head and not _are_consecutive(years):
        return None  # an amount that happens to be 2024
    return right if any(names_column(cell.text) for cell in right.values()) else None


def count_title_rows(rows: list[tuple[str, Row]]) -> int:
    """How many of a table's first rows of headings, each with its label, are title lines after all.

    A title or a date that is merged across the table, or aligned to its right, stands above some column.
    """
    named = [index for index, (label, _) in enumerate(rows) if LABEL_HEADING.fullmatch(normalise(label))]
    dated = [i for i, (_, row) in enumerate(rows) if any(_period(c.text).is_named for c in row.values())]
    first = (named or dated or [len(rows) - 1])[-1]
    while first > 0 and _is_upper_tier(*rows[first - 1], below=rows[first][1]):
        first -= 1
    return max(first, 0)


def _is_upper_tier(label: str, row: Row, below: Row) -> bool:
    texts = [cell.text for cell in row.values()]
    if all(_QUALIFIER.fullmatch(normalise(text)) for text in texts):
        return True
    if any(map(title_kind, texts)) or sum(map(names_column, texts)) < 2:
        return False
    if label and _period(label).is_named:  # 제 5 기 | 2025년 | 12월 31일 현재
        return False
    is_below_named = any(_period(cell.text).is_named for cell in below.values())
    return not (is_below_named and is_one_span([_period(text) for text in texts]))


def is_one_span(periods: list[TimeClues]) -> bool:
    """Whether they are the first and the last day of one period, in cells of their own."""
    days = [period.end for period in periods if period.end and not period.start]
    return len(days) == 2 and (days[0] + timedelta(1)).day != 1 and 0 < (days[1] - days[0]).days < 366


def _period(text: str) -> TimeClues:
    try:
        return read_period(text)
    except UnclearDateError:
        return TimeClues(rank=0)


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


def holds_amount(cell: Cell) -> bool:
    return looks_like_amount(cell.text) and not (_YEAR_OR_DAY.fullmatch(cell.text) and _is_period(cell.text))


def _is_period(text: str) -> bool:
    """Digits alone name a period only as a year, a month's end or a year's first day."""
    period = _period(text)
    end = period.end
    return period.year is not None or (end is not None and (end.day >= 28 or (end.month, end.day) == (1, 1)))


def _are_consecutive(years: list[str]) -> bool:
    numbers = sorted(map(int, years))
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
