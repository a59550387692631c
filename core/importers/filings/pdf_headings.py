"""The headings of a table in a PDF, and the part of the page that each one governs."""

import re
from dataclasses import dataclass, replace

from core.books.accounts import normalise
from core.importers.filings.pdf_words import Word, Words, joined
from core.importers.sheets.dates import UnclearDateError, read_period
from core.importers.statements.heading_rows import names_column

_LABELS = re.compile(r"(?:계정)?과목명?|계정명|항목|구분|accounts?|items?|description")
_ASIDE = re.compile(r"주석|코드|code|notes?|비고|비율|구성비|증감[액률율]?|changes?")
_SENTENCE = re.compile("현재|부터|까지|ended|asof|asat")
_GROUPED_DIGITS = re.compile(r"\d,\d{3}")


@dataclass(frozen=True)
class Band:
    """A heading and its strip of the page, from its left edge to that of the next band."""

    text: str
    left: float
    right: float

    @property
    def holds_labels(self) -> bool:
        return bool(_LABELS.fullmatch(normalise(self.text)))

    @property
    def holds_amounts(self) -> bool:
        return not _is_aside(self.text)


@dataclass(frozen=True)
class Headings:
    lines: range
    bands: list[Band]


def find_headings(lines: list[Words]) -> Headings | None:
    rows: list[Words] = []
    for line in lines:
        if any(_GROUPED_DIGITS.search(word.text) for word in line) and any(rows):
            break
        rows.append(_heading_row(line))
    seeds = [
        index for index, row in enumerate(rows) if any(_LABELS.fullmatch(normalise(w.text)) for w in row)
    ]
    seeds += [index for index, row in enumerate(rows) if _names_several_periods(row)]
    if not seeds:
        return None
    first = last = seeds[0]
    while last + 1 < len(rows) and rows[last + 1]:
        last += 1
    while first and _heads_more(rows[first - 1], rows[first : last + 1]):
        first -= 1
    return Headings(range(first, last + 1), _bands(rows[first : last + 1]))


def _is_aside(text: str) -> bool:
    return bool(_LABELS.fullmatch(normalise(text)) or _ASIDE.fullmatch(normalise(text))) or text == "%"


def _heading_row(line: Words) -> Words:
    """The line as headings, or nothing where a part of it is no heading."""
    row: Words = []
    pending: Words = []
    for piece in _pieces(line):
        if row and not pending and re.fullmatch(r"기|말|기말|\([당전]\)기?말?", piece.text.replace(" ", "")):
            row[-1] = joined([row[-1], piece])
            continue
        pending.append(piece)
        text = joined(pending).text
        if _is_aside(text) or (names_column(text) and text != "계"):  # which starts 계 정 과 목
            row.append(joined(pending))
            pending = []
    return [] if pending else row


def _pieces(line: Words) -> Words:
    """Split at wide gaps, and after a word such as 코드 however close the next one stands."""
    groups: list[Words] = []
    for word in line:
        is_close = groups and word.left - groups[-1][-1].right < word.size * 0.7
        if is_close and not _is_aside(joined(groups[-1]).text) and word.text not in ("계정과목", "코드"):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [joined(group) for group in groups]


def _names_several_periods(row: Words) -> bool:
    """A title line such as `제 5 기   2025.12.31` names one period in two ways."""
    try:
        periods = [read_period(word.text) for word in row if not _SENTENCE.search(normalise(word.text))]
    except UnclearDateError:
        return len(row) > 1
    ways = ({p.term for p in periods}, {p.rank for p in periods}, {p.end or p.year for p in periods})
    return any(len(way - {None}) > 1 for way in ways)


def _heads_more(row: Words, below: list[Words]) -> bool:
    if not row or any(_SENTENCE.search(normalise(word.text)) for word in row):
        return False
    return (
        all(_is_aside(word.text) for word in row)
        or _names_several_periods(row)
        or (len(row) == 1 and not any(not _is_aside(word.text) for lower in below for word in lower))
    )


def _bands(rows: list[Words]) -> list[Band]:
    aside = [word for row in rows for word in row if _is_aside(word.text)]
    *upper, lowest = list(filter(None, ([w for w in row if w not in aside] for row in rows))) or [[]]
    for row in reversed(upper):
        if len(row) > len(lowest):  # 금액 once, under several periods
            lowest = row
        else:
            lowest = [replace(word, text=f"{_nearest(row, word).text} {word.text}") for word in lowest]
    bands = [Band(word.text, word.left, word.right) for word in sorted(aside + lowest, key=lambda w: w.left)]
    return bands if any(band.holds_labels for band in bands) else [Band("과목", 0, 0), *bands]


def _nearest(row: Words, word: Word) -> Word:
    return min(row, key=lambda above: abs(above.centre - word.centre))
