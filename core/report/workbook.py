"""The report as a workbook: its text on one sheet, and each table on its own, with real numbers."""

import io
import re
from collections.abc import Iterator

import xlsxwriter

from core.report.document import Card, Document, Heading, Items, Paragraph, Table, Tiles
from core.text import tr


def to_xlsx(document: Document) -> bytes:
    output = io.BytesIO()
    # Text is written with write_string throughout, so that a name such as =cmd|… never becomes a formula.
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet(tr("report.sheet")[document.language])
        sheet.set_column(0, 0, 34, book.add_format({"bold": True, "text_wrap": True, "valign": "top"}))
        sheet.set_column(1, 1, 110, book.add_format({"text_wrap": True, "valign": "top"}))
        for index, line in enumerate(_lines(document)):
            for column, text in enumerate(line):
                sheet.write_string(index, column, text)
        title = ""
        for block in document.blocks:
            if isinstance(block, Heading):
                title = block.text
            elif isinstance(block, Table):
                _write_table(book, re.sub(r"[\[\]:*?/\\]", " ", title)[:31], block)
    return output.getvalue()


def _lines(document: Document) -> Iterator[tuple[str, str]]:
    yield document.title, document.subtitle
    for block in document.blocks:
        match block:
            case Heading():
                yield from [("", ""), (block.text, block.badge)]
            case Paragraph():
                yield block.lead, block.text
            case Items():
                yield from (("", item) for item in block.items)
            case Card():
                yield " · ".join(filter(None, (block.title, block.badge))), block.text
                yield from (("", f"{remark.label}: {remark.text}") for remark in block.remarks)
                yield from (("", footnote) for footnote in block.footnotes)
            case Tiles():
                yield from ((tile.label, f"{tile.value}  {tile.note}") for tile in block.tiles)
            case Table():
                yield "", tr("report.own_sheet")[document.language]


def _write_table(book: xlsxwriter.Workbook, name: str, table: Table) -> None:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 1)
    for column, (heading, numeric) in enumerate(zip(table.header, table.numeric, strict=True)):
        sheet.set_column(column, column, 20 if numeric else 44)
        style = book.add_format({"bold": True, "bottom": 1, "align": "right" if numeric else "left"})
        sheet.write_string(0, column, heading, style)
    for index, row in enumerate(table.rows, 1):
        for column, cell in enumerate(row.cells):
            if cell.number is None:
                sheet.write_string(index, column, cell.text, book.add_format({"bold": row.strong}))
                continue
            digits = (
                "#,##0" if isinstance(cell.number, int) else '#,##0.00"%"' if "%" in cell.text else "#,##0.00"
            )
            sheet.write_number(
                index, column, cell.number, book.add_format({"bold": row.strong, "num_format": digits})
            )
            sheet.write_comment(index, column, cell.trace)
