"""Opening workbooks and delimited text, within limits."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import xlrd
from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from core.books.accounts import find_account
from core.books.grid import MAX_COLUMNS, MAX_ROWS, Sheet, to_rows
from core.files import decode
from core.notices import JupanError, Notice, notice, reason_of

MAX_FILE_MB = 20
MAX_EXPANDED_MB = 200

_WORKBOOK, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_NOT_TABLES = {b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"<": "HTML/XML", b"{": "JSON"}


class FileBusyError(JupanError):
    """The file is there but could not be read just now, so another try may succeed."""


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise JupanError("books.folder", file=path.name or str(path))
        if not path.is_file():
            raise JupanError("books.missing", file=str(path))
        if path.name.startswith("~$"):
            raise JupanError("books.owner_file", file=path.name)
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise JupanError("books.too_large", file=path.name, limit=f"{MAX_FILE_MB} MB")
        data = path.read_bytes()
    except PermissionError as error:
        raise FileBusyError("books.locked", file=path.name) from error
    except OSError as error:
        raise FileBusyError("books.unreadable", file=path.name, reason=reason_of(error)) from error
    if not data.strip():
        raise JupanError("books.empty", file=path.name)
    return data


def load_sheets(data: bytes, file: str, notices: list[Notice]) -> list[Sheet]:
    """Recognises the format by content, because exports often carry the wrong extension."""
    opening = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    is_title = opening.startswith(b"<") and b"</" not in data  # <재무상태표>; markup has closing tags
    for mark, kind in _NOT_TABLES.items():
        if opening.startswith(mark) and not is_title:
            raise JupanError("books.wrong_kind", file=file, kind=kind)
    if data.startswith(_WORKBOOK):
        raw = _workbook(data, file, notices)
    elif data.startswith(_OLD_WORKBOOK):
        raw = _old_workbook(data, file)
    else:
        raw = iter([("", _delimited(decode(data, file), file))])
    sheets = [Sheet(file, name, to_rows(rows, file)) for name, rows in raw]
    if not any(sheet.rows for sheet in sheets):
        raise JupanError("books.empty", file=file)
    return sheets


_RawSheets = Iterator[tuple[str, Iterable[Sequence[object]]]]


def _look_over(archive: zipfile.ZipFile, file: str) -> list[Notice]:
    """What calamine would hide: it fills the gap to a far cell in memory, and reads #REF! as empty."""
    errors: list[bytes] = []
    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        xml = archive.read(name)
        far = re.finditer(rb'<c r="([A-Z]{3}|[A-Z]+(?=\d{5}))(\d+)"[^>/]*>', xml)
        for column, row in (cell.groups() for cell in far):
            if int(row) > MAX_ROWS:
                raise JupanError("books.too_many_rows", file=file, limit=MAX_ROWS)
            if len(column) > 2:
                raise JupanError("books.too_many_columns", file=file, limit=MAX_COLUMNS)
        errors += re.findall(rb'<c r="([A-Z]+\d+)"[^>]* t="e"', xml)
    cells = b", ".join(errors[:5]).decode()
    return (
        [notice("warning", "books.error_cells", file=file, count=len(errors), cells=cells)] if errors else []
    )


def _workbook(data: bytes, file: str, notices: list[Notice]) -> _RawSheets:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_EXPANDED_MB * 2**20:
                raise JupanError("books.too_large", file=file, limit=f"{MAX_EXPANDED_MB} MB")
            if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
                raise JupanError("books.wrong_kind", file=file, kind="ZIP/Word/HWPX")
            notices += _look_over(archive, file)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            yield name, workbook.get_sheet_by_name(name).to_python(skip_empty_area=False, nrows=MAX_ROWS + 1)
    except PasswordError as error:
        raise JupanError("books.password", file=file) from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise JupanError("books.damaged", file=file) from error


def _old_workbook(data: bytes, file: str) -> _RawSheets:
    # Not calamine: it refuses the directory order of the .xls files that DART writes.
    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO())
    except Exception as error:  # xlrd raises many unrelated types on a damaged file
        locked = _ENCRYPTED in data or "encrypted" in str(error)
        raise JupanError("books.password" if locked else "books.damaged", file=file) from error

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    for sheet in book.sheets():
        yield sheet.name, ([value(cell) for cell in row] for row in sheet.get_rows())


def _delimited(text: str, file: str) -> list[list[str]]:
    if text.count("\n") > MAX_ROWS * 2:
        raise JupanError("books.too_many_rows", file=file, limit=MAX_ROWS)

    def split(separator: str) -> list[list[str]]:
        return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))

    def accounts_found(rows: list[list[str]]) -> tuple[int, int]:
        # Amounts hold commas, so counting separators misleads. The right one sets account names apart.
        sample = [row for row in rows[:500] if len(row) > 1]
        return sum(any(find_account(cell) for cell in row) for row in sample), len(sample)

    try:
        return max((split(separator) for separator in ",;\t|"), key=accounts_found)
    except csv.Error as error:
        raise JupanError("books.not_text", file=file) from error
