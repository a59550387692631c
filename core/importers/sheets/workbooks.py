"""Opening Excel workbooks, within limits."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import xlrd
from lxml.etree import XMLSyntaxError
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from core.base.notices import JupanError, Notice, failing_as
from core.importers.sheets.grid import MAX_COLUMNS, RawRows, RawSheet
from core.importers.sheets.lost_cells import Cells, LostCells

MAX_EXPANDED_MB = 1024
MAX_CELLS = 40_000_000

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_EXCELS_OWN_PASSWORD = "VelvetSweatshop"  # of workbooks that are protected and yet open without asking


class PasswordNeededError(JupanError):
    def __init__(self, file: str, passwords: Sequence[str] = ()) -> None:
        super().__init__("files.wrong_password" if passwords else "files.password", file=file)


def is_workbook(data: bytes, file: str) -> bool:
    """Tells an .xlsx or .ods from other zip files."""
    with failing_as("books.damaged", zipfile.BadZipFile, file=file):
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    return any(name.startswith("xl/") or name == "content.xml" for name in names)


def workbook_sheets(data: bytes, file: str, notices: list[Notice]) -> list[RawSheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_EXPANDED_MB * 2**20:
                raise JupanError("books.too_large", file=file, limit=f"{MAX_EXPANDED_MB} MB")
            lost = LostCells()
            for path in (path for path in archive.namelist() if path.startswith("xl/worksheets/")):
                xml = archive.read(path)
                _check_size(xml, file)
                lost.scan(path, xml)
            marks = lost.by_sheet(archive, file, notices)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [(about, workbook.get_sheet_by_name(about.name)) for about in workbook.sheets_metadata]
    except PasswordError as error:
        raise JupanError("books.password", file=file) from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, KeyError, XMLSyntaxError) as error:
        raise JupanError("books.damaged", file=file) from error
    return [
        RawSheet(
            file,
            about.name,
            cache(partial(_rows, sheet, marks.get(about.name, {}))),
            is_hidden=about.visible != SheetVisibleEnum.Visible,
        )
        for about, sheet in sheets
    ]


def _rows(sheet: CalamineSheet, marks: Cells) -> RawRows:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (row, column), text in marks.items():
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text
    return rows


def _check_size(xml: bytes, file: str) -> None:
    """Calamine fills the gap to a far cell in memory."""
    wide = set(re.findall(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>', xml))
    if any(len(letters) > 2 for letters in wide):
        raise JupanError("books.too_many_columns", file=file, limit=MAX_COLUMNS)
    width = 26 * (max(wide)[0] - ord("A") + 2) if wide else 26
    if any(int(row) * width > MAX_CELLS for row in re.findall(rb'<c r="[A-Z]+(\d{5,})"[^>/]*>', xml)):
        raise JupanError("files.too_many_cells", file=file, limit=MAX_CELLS)


def old_workbook_sheets(
    data: bytes, file: str, passwords: Sequence[str], notices: list[Notice]
) -> list[RawSheet]:
    """An .xls file, or a locked .xlsx, which has the same outer form."""
    # Not calamine: it refuses the directory order of the .xls files that DART writes.
    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO())
    except Exception as error:  # xlrd raises many unrelated types on a damaged file
        if _ENCRYPTED not in data and "encrypted" not in str(error):
            raise JupanError("books.damaged", file=file) from error
        opened = _unlock(data, file, passwords)
        if opened.startswith(b"PK"):
            return workbook_sheets(opened, file, notices)
        return old_workbook_sheets(opened, file, (), notices)
    return [
        RawSheet(file, sheet.name, partial(_old_rows, sheet), bool(sheet.visibility))
        for sheet in book.sheets()
    ]


def _old_rows(sheet: xlrd.sheet.Sheet) -> RawRows:
    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_958_465:
            return xlrd.xldate_as_datetime(cell.value, sheet.book.datemode)
        return xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    return (list(map(value, row)) for row in sheet.get_rows())


def _unlock(data: bytes, file: str, passwords: Sequence[str]) -> bytes:
    import msoffcrypto

    for password in (*passwords, _EXCELS_OWN_PASSWORD):
        opened = io.BytesIO()
        try:
            locked = msoffcrypto.OfficeFile(io.BytesIO(data))
            locked.load_key(password=password)
            locked.decrypt(opened)
        except msoffcrypto.exceptions.InvalidKeyError:
            continue
        except Exception as error:  # it too raises many unrelated types
            raise JupanError("books.password", file=file) from error
        return opened.getvalue()
    raise PasswordNeededError(file, passwords)
