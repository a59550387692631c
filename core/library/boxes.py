"""The tables and formulas that statutes draw with box characters, as rows and cells."""

import re
from itertools import groupby

Grid = tuple[tuple[str, ...], ...]

_WALL = re.compile("[│┃]")
_RULE = re.compile("[─━┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋┠┨┯┷┿╂┝┥┰┸]+")
_STARTS = tuple("│┃┌└├┏┗┣┠┝")


def blocks_of(text: str) -> list[str | Grid]:
    """Splits a text into lines of prose and, for each drawing, a grid. A cell keeps its line breaks."""
    blocks: list[str | Grid] = []
    for is_drawing, run in groupby(text.split("\n"), key=lambda line: line.startswith(_STARTS)):
        lines = list(run)
        blocks += [_grid(lines)] if is_drawing else lines
    return blocks


def prose_of(text: str) -> str:
    return "\n".join(line for line in text.split("\n") if not line.startswith(_STARTS))


def _grid(lines: list[str]) -> Grid:
    """Reads a drawn table. One with merged cells has no clear columns, so it stays whole, in one cell."""
    runs = groupby(lines, key=lambda line: bool(_RULE.fullmatch(line)))
    bands = [[_WALL.split(line)[1:-1] for line in run] for is_rule, run in runs if not is_rule]
    widths = {len(cells) for band in bands for cells in band}
    is_ragged = any(not _RULE.fullmatch(line) and re.search("[├┤┼┬┴]|[^│┃]$", line) for line in lines)
    if len(widths) != 1 or 0 in widths or is_ragged:
        return (("\n".join(lines),),)
    return tuple(
        tuple("\n".join(filter(None, map(str.strip, column))) for column in zip(*band, strict=True))
        for band in bands
    )
