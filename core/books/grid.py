"""A spreadsheet or delimited file as rows of cells, with no meaning attached."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

import xlrd
from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from core.books.accounts import find_account
from core.facts import Source
from core.files import decode
from core.notices import JupanError, reason_of

MAX_FILE_MB = 20
MAX_EXPANDED_MB = 200
MAX_ROWS = 20_000
MAX_COLUMNS = 256

_WORKBOOK, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_NOT_TABLES = {b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"<": "HTML/XML", b"{": "JSON"}


@dataclass(frozen=True, slots=True)
class Cell:
    row: int
    column: int
    text: str
    number: Decimal | None = None  # set where the workbook stores a number, not text


Row = dict[int, Cell]  # the filled cells, by position


@dataclass(frozen=True)
class Sheet:
    file: str
    name: str
    rows: list[Row]

    @property
    def place(self) -> str:
        return str(Source(file=self.file, sheet=self.name))

    def source(self, cell: Cell, label: str = "") -> Source:
        return Source(file=self.file, sheet=self.name, row=cell.row, column=cell.column, label=label)

    def transposed(self) -> "Sheet":
        columns: dict[int, Row] = {}
        for index, row in enumerate(self.rows):
            for position, cell in row.items():
                columns.setdefault(position, {})[index] = cell
        return Sheet(self.file, self.name, [columns[position] for position in sorted(columns)])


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


def load_sheets(data: bytes, file: str) -> list[Sheet]:
    """Recognises the format by content, because exports often carry the wrong extension."""
    for mark, kind in _NOT_TABLES.items():
        if data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(mark) and not _is_title_in_brackets(data):
            raise JupanError("books.wrong_kind", file=file, kind=kind)
    if data.startswith(_WORKBOOK):
        raw = _workbook(data, file)
    elif data.startswith(_OLD_WORKBOOK):
        raw = _old_workbook(data, file)
    else:
        raw = iter([("", _delimited(decode(data, file), file))])
    sheets = [Sheet(file, name, _cells(rows, file)) for name, rows in raw]
    if not any(sheet.rows for sheet in sheets):
        raise JupanError("books.empty", file=file)
    return sheets


def _is_title_in_brackets(data: bytes) -> bool:
    """`<재무상태표>` opens a table; markup has closing tags."""
    return data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<") and b"</" not in data


_RawSheets = Iterator[tuple[str, Iterable[Sequence[object]]]]


def _workbook(data: bytes, file: str) -> _RawSheets:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_EXPANDED_MB * 2**20:
                raise JupanError("books.too_large", file=file, limit=f"{MAX_EXPANDED_MB} MB")
            if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
                raise JupanError("books.wrong_kind", file=file, kind="ZIP/Word/HWPX")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            yield name, workbook.get_sheet_by_name(name).to_python(skip_empty_area=False, nrows=MAX_ROWS + 1)
    except PasswordError as error:
        raise JupanError("books.password", file=file) from error
    except (CalamineError, zipfile.BadZipFile) as error:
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
        return list(csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True))

    def accounts_found(rows: list[list[str]]) -> tuple[int, int]:
        # Amounts hold commas, so counting separators misleads. The right one sets account names apart.
        sample = [row for row in rows[:500] if len(row) > 1]
        return sum(any(find_account(cell) for cell in row) for row in sample), len(sample)

    try:
        return max((split(separator) for separator in ",;\t|"), key=accounts_found)
    except csv.Error as error:
        raise JupanError("books.not_text", file=file) from error


def _cells(raw_rows: Iterable[Sequence[object]], file: str) -> list[Row]:
    rows = []
    for number, raw in enumerate(raw_rows, 1):
        cells = (_cell(number, column, value) for column, value in enumerate(raw, 1) if value != "")
        row = {cell.column: cell for cell in cells if cell.text}
        if row and number > MAX_ROWS:
            raise JupanError("books.too_many_rows", file=file, limit=MAX_ROWS)
        if len(row) > MAX_COLUMNS:
            raise JupanError("books.too_many_columns", file=file, limit=MAX_COLUMNS)
        if row:
            rows.append(row)
    return rows


def _cell(row: int, column: int, value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        number = Decimal(str(value))
        return Cell(row, column, f"{number.normalize():f}", number)
    if isinstance(value, date):
        return Cell(row, column, value.isoformat()[:10])
    # macOS saves Hangul decomposed, and pasted text brings invisible marks along.
    text = unicodedata.normalize("NFC", str(value)).translate(_INVISIBLE)
    return Cell(row, column, " ".join(text.split())[:500])


_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x00\x1a"))
