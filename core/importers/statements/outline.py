"""Which lines of a statement only break down another."""

import re
from collections.abc import Sequence
from decimal import Decimal

LONGEST_BREAKDOWN = 150
# From the outermost to the innermost, as Korean statements number their lines.
_NUMBERINGS = [
    re.compile(pattern)
    for pattern in (
        r"[Ⅰ-Ⅻ]|[IVX]+\s*\.",
        r"\(\d+\)",
        r"\d+\s*\.",
        r"[가나다라마바사아자차카타파하]\s*\.",
        r"[①-⑳]|\d+\)",
    )
]


def depth_of(label: str) -> int | None:
    return next((depth for depth, numbering in enumerate(_NUMBERINGS) if numbering.match(label)), None)


def is_numbered_above(label: str, following: str) -> bool:
    own, other = depth_of(label), depth_of(following)
    return own is not None and (other is None or other > own)


def breakdowns(values: Sequence[Decimal], may_head: Sequence[bool], tolerance: int) -> list[int]:
    """For each line, how many of the lines after it add up to it.

    Round amounts often agree by chance, so only a line that `may_head` others is tried.
    """
    lengths = [0] * len(values)
    flat = [0] * len(values)
    for index in reversed(range(len(values))):
        if may_head[index] and values[index]:
            lengths[index] = _length(values, index, lengths, tolerance) or _length(values, index, flat, 0)
    return lengths


def summed_lines(
    values: Sequence[Decimal], may_head: Sequence[bool], is_wanted: Sequence[bool], tolerance: int
) -> set[int]:
    """The lines that add up to a wanted line, whether it stands above them or below."""
    found: set[int] = set()
    for step in (1, -1):
        order = range(len(values))[::step]
        for at, length in enumerate(breakdowns(values[::step], may_head[::step], tolerance)):
            found.update(order[at + 1 : at + 1 + length] if is_wanted[order[at]] else ())
    return found


def _length(values: Sequence[Decimal], head: int, inner: Sequence[int], tolerance: int) -> int:
    total, index, near = Decimal(0), head + 1, 0
    while index < min(len(values), head + LONGEST_BREAKDOWN):
        total += values[index]
        index += 1 + inner[index]
        if total == values[head]:
            return index - head - 1
        if not near and total and abs(total - values[head]) <= tolerance:
            near = index - head - 1
    return near
