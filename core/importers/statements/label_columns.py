"""Finding the columns that hold a table's account names, and the name of each row."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from core.books.accounts import BARE_TOTAL, find_account, is_anchor, normalise
from core.importers.sheets.amounts import looks_like_amount
from core.importers.sheets.grid import Row, Sheet
from core.importers.statements.heading_rows import LABEL_HEADING

_REMARKS = re.compile("내용|비고|설명|적요|주석|notes?|remarks?")


def with_letters_joined(row: Row) -> Row:
    """A name that was spaced out with tabs, and pasted: 자 | 산 | 총 | 계."""
    letters = {p: cell for p, cell in row.items() if re.fullmatch("[가-힣]", cell.text)}
    name = "".join(cell.text for cell in letters.values())
    if len(letters) < 2 or not (find_account(name) or LABEL_HEADING.fullmatch(name)):
        return row
    first = min(letters)
    return {
        p: replace(c, text=name) if p == first else c
        for p, c in row.items()
        if p == first or p not in letters
    }


def label_blocks(sheet: Sheet) -> list[range]:
    """Runs of columns that hold account names: one for most sheets, two for a two-sided layout."""
    hits = Counter(p for row in sheet.rows for p, cell in row.items() if find_account(cell.text))
    amounts = Counter(p for row in sheet.rows for p, cell in row.items() if looks_like_amount(cell.text))
    blocks: list[range] = []
    for position in sorted(hits):
        if amounts[position] > hits[position] * 4 and hits[position] < 3:
            continue  # an account name that heads a column of amounts
        if blocks and not any(amounts[p] > 2 for p in range(blocks[-1].stop, position)):
            blocks[-1] = range(blocks[-1].start, position + 1)  # indented into the next column
        else:
            blocks.append(range(position, position + 1))
    # The lines of groups may have no name that is known.
    wider = [range(block.start, block.stop + 1) for block in blocks]
    return [
        more if not amounts[block.stop] and has_groups(sheet.rows, more) else block
        for block, more in zip(blocks, wider, strict=True)
    ]


def has_groups(rows: list[Row], labels: range) -> bool:
    """Whether a section's name stands beside its first line, in a cell merged or copied down the others."""
    if any(_REMARKS.fullmatch(normalise(row[labels[-1]].text)) for row in rows if labels[-1] in row):
        return False
    lines = [
        _names(row, labels)
        for row in rows
        if any(looks_like_amount(c.text) for p, c in row.items() if p >= labels.stop)
    ]
    for line, following in pairwise(lines):
        if len(line) > 1 and following and max(line) == max(following):
            *outer, inner = line.values()
            goes_on = all(following.get(p, text) == text for p, text in list(line.items())[:-1])
            if goes_on and is_anchor(outer[-1]) and find_account(inner) != find_account(outer[-1]):
                return True
    return False


def _names(row: Row, labels: range) -> dict[int, str]:
    return {p: row[p].text for p in labels if p in row and re.search(r"[^\W\d]", normalise(row[p].text))}


def label_of(row: Row, labels: range) -> str:
    texts = [row[p].text for p in labels if p in row]
    known = [text for text in texts if find_account(text)]
    return (known or texts or [""])[-1]


class Groups:
    """Follows the sections of a table that `has_groups`."""

    def __init__(self, labels: range) -> None:
        self._labels = labels
        self._open: dict[int, str] = {}

    def read(self, row: Row) -> tuple[list[str], str]:
        """The sections that start on this row, and the row's own label."""
        if not (names := _names(row, self._labels)):
            return [], label_of(row, self._labels)
        *outer, (last, label) = names.items()
        started = []
        for position, name in outer:
            if self._open.get(position) != name:
                self._open = {p: text for p, text in self._open.items() if p < position} | {position: name}
                started.append(name)
        self._open = {p: text for p, text in self._open.items() if p < last}
        section = next(reversed(self._open.values()), "")
        if section and BARE_TOTAL.fullmatch(normalise(label)):
            return started, f"{section} {label}"
        if len(started) == 1 and find_account(section) and normalise(section) == normalise(label):
            return [], label
        return started, label
