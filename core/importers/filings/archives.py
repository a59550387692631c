"""Unpacking a zip, within limits."""

import io
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from core.base.notices import JupanError
from core.importers.sheets.workbooks import is_workbook

MAX_EXPANDED_MB = 500
MAX_MEMBERS = 200
MAX_DEPTH = 2  # a zip of the zips that DART hands out

_OFFICE_MARKS = {"word/document.xml", "ppt/presentation.xml", "Contents/content.hpf"}
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1


@dataclass
class _Allowance:
    """The size and members still allowed, shared by nested archives so that they cannot multiply it."""

    size: int
    members: int


def unpack(data: bytes, file: str) -> dict[str, bytes]:
    """The members, by names such as `books.zip › 2025/statements.xlsx`. Nothing is written to disk."""
    try:
        return dict(_members(data, file, _Allowance(MAX_EXPANDED_MB * 2**20, MAX_MEMBERS), 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise JupanError("filings.bad_zip", file=file) from error


def _members(data: bytes, file: str, allowance: _Allowance, depth: int) -> Iterator[tuple[str, bytes]]:
    if depth > MAX_DEPTH:
        raise JupanError("filings.nested_zip", file=file, limit=MAX_DEPTH)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = [entry for entry in archive.infolist() if not _is_litter(_path(entry))]
        if _OFFICE_MARKS & set(map(_path, entries)):
            raise JupanError("books.wrong_kind", file=file, kind="Word/PowerPoint/HWPX")
        allowance.size -= sum(entry.file_size for entry in entries)
        allowance.members -= len(entries)
        if allowance.size < 0:
            raise JupanError("filings.zip_too_large", file=file, limit=MAX_EXPANDED_MB)
        if allowance.members < 0:
            raise JupanError("filings.zip_too_many", file=file, limit=MAX_MEMBERS)
        seen: Counter[str] = Counter()
        for entry in entries:
            if entry.flag_bits & _ENCRYPTED:
                raise JupanError("filings.locked_zip", file=file)
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise JupanError("filings.bad_zip", file=file)  # the other methods expand without a bound
            with archive.open(entry) as member:
                content = member.read(entry.file_size)
            path = _path(entry)
            seen[path] += 1  # a zip may hold a name twice
            name = f"{file} › {path}" + (f" ({seen[path]})" if seen[path] > 1 else "")
            if content.startswith(b"PK\x03\x04") and not _is_document(content, name):
                yield from _members(content, name, allowance, depth + 1)
            else:
                yield name, content


def _is_document(content: bytes, name: str) -> bool:
    try:
        return is_workbook(content, name)
    except JupanError:
        return True  # it is reported when it is opened, and stops no other


def _is_litter(path: str) -> bool:
    """Whether a member is a folder, or a file that the operating system left behind."""
    name = path.rpartition("/")[2]
    return not name or path.startswith("__MACOSX/") or name.startswith((".", "~$")) or name == "Thumbs.db"


def _path(entry: zipfile.ZipInfo) -> str:
    """From the name as stored, because `filename` depends on the system and on the version of Python.

    Korean Windows writes names in CP949 and macOS in UTF-8, and neither says so. DART wrote backslashes.
    """
    name = entry.orig_filename
    if not entry.flag_bits & _UTF8_NAMES:
        stored = name.encode("cp437")
        try:
            name = stored.decode()
        except UnicodeDecodeError:
            name = stored.decode("cp949", errors="replace")
    return unicodedata.normalize("NFC", name).replace("\\", "/")
