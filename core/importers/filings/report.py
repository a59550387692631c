"""DART's own XML for audit reports and periodic reports."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from core.base.notices import JupanError
from core.importers.filings.documents import Outline, Section, is_title
from core.importers.importer import FileReading
from core.importers.sheets.amounts import looks_like_amount
from core.importers.sheets.formats import Choices, SourceFile
from core.importers.sheets.grid import MAX_COLUMNS, tidy
from core.importers.sheets.xml_tree import text_of
from core.importers.statements.printed import read_printed

_CELLS = ("TD", "TH", "TE", "TU")


def claims(source: SourceFile) -> bool:
    return source.root_name == "DOCUMENT"


def extract(source: SourceFile, choices: Choices) -> FileReading:
    root, file = source.root, source.name
    reading = read_printed([section.sheet(file) for section in _sections(root)], file, choices.corrections)
    if reading is None:
        name = tidy(root.findtext("DOCUMENT-NAME") or "DART")
        raise JupanError("filings.report_without_statements", file=file, name=name)
    company = tidy(root.findtext("COMPANY-NAME") or "")
    reading.kind = "filings.kind_report"
    # A statement that a filing does not call consolidated is the separate one.
    reading.parts = [
        replace(part, company=company or part.company, scope=part.scope or "separate")
        for part in reading.parts
    ]
    return reading


def _sections(root: etree._Element) -> list[Section]:
    outline = Outline()
    tables = 0
    for element in root.iter("TITLE", "P", "TABLE"):
        if element.tag == "TABLE":
            tables += 1
            if element.find(".//TABLE") is None:
                _add_table(outline, element, f"table {tables}")
        elif next(element.iterancestors(*_CELLS), None) is None and (text := tidy(text_of(element))):
            outline.see(text)
            if element.tag == "TITLE" and not is_title(text):
                outline.current = None
            if outline.current:
                outline.current.add_captions([text], f"table {tables + 1}")
    return outline.sections()


def _add_table(outline: Outline, table: etree._Element, place: str) -> None:
    rows = list(table_rows(table))
    has_amounts = sum(looks_like_amount(text) for row in rows for text in row.values()) >= 2
    for number, row in enumerate(rows, 1):
        if len(row) == 1:
            outline.see(*row.values())
        if outline.current and has_amounts:
            outline.current.add(row, place, number)
        elif outline.current:
            outline.current.add_captions(list(row.values()), place)


def table_rows(table: etree._Element) -> Iterator[dict[int, str]]:
    last_row: dict[int, int] = {}  # by position: down to which row a cell above covers it
    for number, element in enumerate(table.iter("TR")):
        row, position = {}, 1
        for cell in element.iterchildren(*_CELLS):
            while last_row.get(position, -1) >= number:
                position += 1
            if text := tidy(text_of(cell)):
                row[position] = text
            stop = position + _span(cell, "COLSPAN")
            last_row |= dict.fromkeys(range(position, stop), number + _span(cell, "ROWSPAN") - 1)
            position = stop
        yield row


def _span(cell: etree._Element, name: str) -> int:
    written = cell.get(name, "")
    return min(int(written), MAX_COLUMNS) if re.fullmatch(r"[1-9][0-9]{0,3}", written) else 1
