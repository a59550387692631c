"""PDFs for the readers' tests, set with Typst."""

import json
from pathlib import Path

import typst

from core.report.fonts import FONT_FAMILY, FONT_FILES

PAGE_BREAK = "#pagebreak()"


def pdf(*blocks, page=""):
    source = f'#set text(font: "{FONT_FAMILY}", size: 8pt)\n#set page(margin: 15mm, {page})\n' + "\n\n".join(
        blocks
    )
    fonts = [str(Path(file).parent) for file in FONT_FILES]
    return typst.compile(source.encode(), font_paths=fonts, ignore_system_fonts=True)


def quoted(text):
    """Typst would run a row of spaces together."""
    return json.dumps(text.replace("  ", "\u00a0\u00a0"), ensure_ascii=False)


def centred(*lines):
    return "\n\n".join(f"#align(center, {quoted(line)})" for line in lines)


def apart(*texts):
    return " #h(1fr) ".join(f"#{quoted(text)}" for text in texts)


def table(headings, rows, widths, aligns, *, repeat=True, rules=True, heading_align="center"):
    """A heading is its text, or (text, columns, rows). `aligns` has l, c or r for each column."""
    spans = [heading if isinstance(heading, tuple) else (heading, 1, 1) for heading in headings]
    header = ", ".join(
        f"table.cell(colspan: {across}, rowspan: {down}, align: {heading_align} + horizon, {quoted(text)})"
        for text, across, down in spans
    )
    sides = ", ".join({"l": "left", "c": "center", "r": "right"}[side] + " + horizon" for side in aligns)
    cells = ", ".join(quoted(cell) for row in rows for cell in [*row, *[""] * (len(widths) - len(row))])
    columns = ", ".join(f"{width}fr" for width in widths)
    return (
        f"#table(columns: ({columns}), align: ({sides}), stroke: {'0.3pt' if rules else 'none'}, "
        f"table.header(repeat: {str(repeat).lower()}, {header}), {cells})"
    )
