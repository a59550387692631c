"""Opening Excel workbooks, within limits."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import cache, partial

import xlrd
from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from core.books.grid import MAX_COLUMNS, RawRows, RawSheet
from core.notices import JupanError, Notice, notice

MAX_EXPANDED_MB = 1024
MAX_CELLS = 40_000_000

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_EXCELS_OWN_PASSWORD = "VelvetSweatshop"  # of workbooks that are protected and yet open without asking


class PasswordNeededError(JupanError):
    def __init__(self, file: str, passwords: Sequence[str] = ()) -> None:
        super().__init__("files.wrong_password" if passwords else "files.password", file=file)


def is_workbook(data: bytes, file: str) -> bool:
    """Tells an .xlsx or .ods from other zip files."""
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except zipfile.BadZipFile as error:
        raise JupanError("books.damaged", file=file) from error
    return any(name.startswith("xl/") or name == "content.xml" for name in names)


def workbook_sheets(data: bytes, file: str, notices: list[Notice]) -> list[RawSheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_EXPANDED_MB * 2**20:
                raise JupanError("books.too_large", file=file, limit=f"{MAX_EXPANDED_MB} MB")
            notices += _look_over(archive, file)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: workbook.get_sheet_by_name(name) for name in workbook.sheet_names}
    except PasswordError as error:
        raise JupanError("books.password", file=file) from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise JupanError("books.damaged", file=file) from error
    return [
        RawSheet(file, name, cache(partial(sheet.to_python, skip_empty_area=False)))
        for name, sheet in sheets.items()
    ]


def _look_over(archive: zipfile.ZipFile, file: str) -> list[Notice]:
    """What calamine would hide: it fills the gap to a far cell in memory, and reads #REF! as empty."""
    errors: list[bytes] = []
    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        xml = archive.read(name)
        wide = set(re.findall(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>', xml))
        if any(len(letters) > 2 for letters in wide):
            raise JupanError("books.too_many_columns", file=file, limit=MAX_COLUMNS)
        width = 26 * (max(wide)[0] - ord("A") + 2) if wide else 26
        if any(int(row) * width > MAX_CELLS for row in re.findall(rb'<c r="[A-Z]+(\d{5,})"[^>/]*>', xml)):
            raise JupanError("files.too_many_cells", file=file, limit=MAX_CELLS)
        errors += re.findall(rb'<c r="([A-Z]+\d+)"[^>]* t="e"', xml) if b' t="e"' in xml else []
    cells = b", ".join(errors[:5]).decode()
    return (
        [notice("warning", "books.error_cells", file=file, count=len(errors), cells=cells)] if errors else []
    )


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
    return [RawSheet(file, sheet.name, partial(_old_rows, sheet)) for sheet in book.sheets()]


def _old_rows(sheet: xlrd.sheet.Sheet) -> RawRows:
    def values(row: list[xlrd.sheet.Cell]) -> Iterator[object]:
        for cell in row:
            if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_958_465:
                yield xlrd.xldate_as_datetime(cell.value, sheet.book.datemode)
            else:
                yield (
                    xlrd.error_text_from_code[cell.value] if cell.ctype == xlrd.XL_CELL_ERROR else cell.value
                )

    return (list(values(row)) for row in sheet.get_rows())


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
