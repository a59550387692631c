"""Turning the words under a PDF table's headings into rows of cells."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from core.books.accounts import find_account, normalise
from core.importers.filings.pdf_headings import Band
from core.importers.filings.pdf_words import Word, Words, in_lines

LABEL = 1
_SLOTS = 10  # positions under one heading: its detail and total columns, and dashes that align with neither
_FIGURE = re.compile(r"[-−–—△▲(₩\\]*\d[\d,.~]*(?:[eE]\+\d+)?[)%-]?원?|[-−–—]+|\(-\)[\d,]+|#+|#[A-Z/0]+[!?]?")
_NUMBERING = re.compile(r"\(?\d\d?[.)]")
_LARGE = re.compile(r"\D*\d{1,3}(?:,\d{3})+\D*")


@dataclass
class _Line:
    label: str
    figures: Words
    middle: float


def heading_row(bands: list[Band]) -> dict[int, str]:
    first = _from_labels(_blocks(bands)[0])
    return {index * _SLOTS or LABEL: band.text for index, band in enumerate(first)}


def body_rows(lines: list[Words], bands: list[Band]) -> list[dict[int, str]]:
    """The table's rows. Of blocks side by side, the left one is read to its end first."""
    words = [word for line in lines for word in line]
    blocks = _blocks(bands)
    edges = [_edge(words, before, after) for before, after in pairwise(blocks)]
    rows = []
    for block, (left, right) in zip(blocks, pairwise([float("-inf"), *edges, float("inf")]), strict=True):
        own = _from_labels(block)
        parsed = [
            _parse(line[1:] if own != block and line[0].text.isdecimal() else line, own)
            for line in in_lines(word for word in words if left < word.centre <= right)
        ]
        rows += _rows(_unwrapped([line for line in parsed if line]), own)
    return rows


def _blocks(bands: list[Band]) -> list[list[Band]]:
    starts = [index for index, band in enumerate(bands) if normalise(band.text) == normalise(bands[0].text)]
    return [bands[start:stop] for start, stop in pairwise([*starts, len(bands)])]


def _from_labels(block: list[Band]) -> list[Band]:
    """Drops a column of codes before the account names."""
    return block[next((index for index, band in enumerate(block) if band.holds_labels), 0) :]


def _edge(words: Words, before: list[Band], after: list[Band]) -> float:
    """The right block's names start left of their centred heading, so the left block's amounts decide."""
    amounts = (w for w in words if _FIGURE.fullmatch(w.text) and not _NUMBERING.fullmatch(w.text))
    rights = [word.right for word in amounts if word.right < after[0].left and word.text not in "-−–—"]
    return max([before[-1].right, *rights])


def _parse(line: Words, bands: list[Band]) -> _Line | None:
    if not line:
        return None
    start = len(line)
    while start and _is_figure(line[start - 1], line[start - 2] if start > 1 else None, bands):
        start -= 1
    return _Line(" ".join(word.text for word in line[:start]), line[start:], line[0].middle)


def _is_figure(word: Word, before: Word | None, bands: list[Band]) -> bool:
    stands_apart = before is None or word.left - before.right > word.size
    if stands_apart and any(0 < band.left < word.right for band in bands[1:]):
        return True  # also a remark or a damaged amount, which must not hide the amounts before it
    if not _FIGURE.fullmatch(word.text):
        return False
    return _band_of(word, bands) > 0 and (stands_apart or not before or not before.text.endswith(":"))


def _band_of(word: Word, bands: list[Band]) -> int:
    index = max((index for index, band in enumerate(bands) if band.left < word.right), default=0)
    is_astray = word.left > bands[index].right and not any(band.holds_amounts for band in bands[: index + 1])
    if is_astray and _LARGE.fullmatch(word.text):
        # An amount in a detail column may end before its heading starts.
        return next((later for later, band in enumerate(bands) if band.holds_amounts), index)
    return index


def _unwrapped(lines: list[_Line]) -> list[_Line]:
    """A long name wraps, and its amounts stand beside either line or between them."""
    pitches = [b.middle - a.middle for a, b in pairwise(lines) if a.figures and b.figures]
    pitch = median(pitches) if pitches else 0
    whole: list[_Line] = []
    for index, line in enumerate(lines):
        if whole and not (whole[-1].figures and line.figures):
            last = whole[-1]
            is_close = line.middle - lines[index - 1].middle < pitch * 0.8
            is_one_name = last.label and line.label and _is_one_name(last.label, line.label)
            if is_close or is_one_name or not line.label:
                label = f"{last.label} {line.label}".strip()
                whole[-1] = _Line(label, last.figures + line.figures, line.middle)
                continue
        whole.append(line)
    return whole


def _is_one_name(first: str, second: str) -> bool:
    both = find_account(first + second)
    return both is not None and not (find_account(first) and find_account(second))


def _rows(lines: list[_Line], bands: list[Band]) -> list[dict[int, str]]:
    figures = [word for line in lines for word in line.figures]
    columns = [_columns([w for w in figures if _band_of(w, bands) == index]) for index in range(len(bands))]
    rows = []
    for line in lines:
        row = {LABEL: line.label}
        for word in line.figures:
            index = _band_of(word, bands)
            slot = sum(left <= word.left for left in columns[index]) - 1
            position = index * _SLOTS + min(slot, _SLOTS - 1)
            row[position] = f"{row[position]}; {word.text}" if position in row else word.text
        rows.append(row)
    return rows


def _columns(words: Words) -> list[float]:
    """The left edges of the runs of words that stand one above another."""
    lefts: list[float] = []
    reach = float("-inf")
    for word in sorted(words, key=lambda word: word.left):
        if word.left > reach:
            lefts.append(word.left)
        reach = max(reach, word.right)
    return lefts
