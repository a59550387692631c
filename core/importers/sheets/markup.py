"""Opening the web pages and XML spreadsheets that programs save under the name .xls."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from core.base.notices import JupanError, failing_as
from core.importers.sheets.grid import MAX_COLUMNS, MAX_TABLE_ROWS, RawSheet

_OFFICE = "{urn:schemas-microsoft-com:office:spreadsheet}"
_BLOCKS = ("p", "div", "caption", "center", "title", "h1", "h2", "h3", "h4", "h5", "h6")


def page_sheets(text: bytes, file: str) -> list[RawSheet]:
    """All tables make one sheet, with the text between them as title rows. `text` is UTF-8."""
    page = etree.fromstring(text, etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True))
    if page is None or page.find(".//tr") is None:
        raise JupanError("files.no_table", file=file)
    etree.strip_elements(page, "script", "style", "xml", with_tail=False)
    rows = list(_page_rows(page))
    return [RawSheet(file, "", partial(iter, rows))]


def _page_rows(page: etree._Element) -> Iterator[list[str]]:
    covered: dict[int, int] = {}  # by position: for how many more rows a cell above reaches down
    for element in page.iter("tr", *_BLOCKS):
        if element.tag != "tr":
            if next(element.iterancestors("td", "th"), None) is None and not _holds(element, "tr", *_BLOCKS):
                yield [_text(element)]
        elif not _holds(element, "tr"):
            yield _page_row(element, covered)


def _page_row(element: etree._Element, covered: dict[int, int]) -> list[str]:
    row: list[str] = []
    taken = {position for position, rows in covered.items() if rows > 0}
    covered |= {position: covered[position] - 1 for position in taken}
    for cell in element.iterchildren("td", "th"):
        while len(row) in taken:
            row.append("")
        width = min(_count(cell.get("colspan")), MAX_COLUMNS)
        covered |= dict.fromkeys(range(len(row), len(row) + width), _count(cell.get("rowspan")) - 1)
        row += [_text(cell), *[""] * (width - 1)]
    return row


def spreadsheet_sheets(text: bytes, file: str) -> list[RawSheet]:
    """Excel's XML Spreadsheet 2003. `text` is UTF-8."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False)
    with failing_as("books.damaged", etree.XMLSyntaxError, file=file):
        workbook = etree.fromstring(text.lstrip(), parser)
    return [
        RawSheet(file, sheet.get(f"{_OFFICE}Name", ""), partial(_spreadsheet_rows, sheet, file))
        for sheet in workbook.iter(f"{_OFFICE}Worksheet")
    ]


def _spreadsheet_rows(sheet: etree._Element, file: str) -> Iterator[list[object]]:
    written = 0
    for element in sheet.iter(f"{_OFFICE}Row"):
        number = max(written + 1, _count(element.get(f"{_OFFICE}Index")))
        if number > MAX_TABLE_ROWS:
            raise JupanError("files.too_many_lines", file=file, limit=MAX_TABLE_ROWS)
        yield from ([] for _ in range(number - written - 1))
        written = number
        row: list[object] = []
        for cell in element.iterchildren(f"{_OFFICE}Cell"):
            row += [""] * (min(_count(cell.get(f"{_OFFICE}Index")), MAX_COLUMNS) - 1 - len(row))
            row.append(_spreadsheet_value(cell.find(f"{_OFFICE}Data")))
            row += [""] * min(_count(cell.get(f"{_OFFICE}MergeAcross"), 0), MAX_COLUMNS)
        yield row


def _spreadsheet_value(data: etree._Element | None) -> object:
    if data is None:
        return ""
    text = _text(data)
    is_number = data.get(f"{_OFFICE}Type") == "Number" and re.fullmatch(r"-?\d{1,18}(\.\d+)?", text)
    return float(text) if is_number else text


def _holds(element: etree._Element, *tags: str) -> bool:
    return next(element.iterdescendants(*tags), None) is not None


def _text(element: etree._Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())


def _count(written: str | None, default: int = 1) -> int:
    return max(default, int(written)) if written and re.fullmatch(r"[0-9]{1,9}", written) else default
