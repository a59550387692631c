"""Unpacking a zip, within limits."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from core.books.workbooks import is_workbook
from core.notices import JupanError

MAX_EXPANDED_MB = 500
MAX_MEMBERS = 200
MAX_DEPTH = 2  # a zip of the zips that DART hands out

_OFFICE_MARKS = {"word/document.xml", "ppt/presentation.xml", "Contents/content.hpf"}
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1


@dataclass
class _Allowance:
    """One for the whole file, so that nested archives do not multiply it."""

    size: int
    members: int


def unpack(data: bytes, file: str) -> dict[str, bytes]:
    """By a name such as `books.zip › 2025/statements.xlsx`. Nothing is written to disk."""
    try:
        return dict(_members(data, file, _Allowance(MAX_EXPANDED_MB * 2**20, MAX_MEMBERS), 1))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise JupanError("filings.bad_zip", file=file) from error


def _members(data: bytes, file: str, allowance: _Allowance, depth: int) -> Iterator[tuple[str, bytes]]:
    if depth > MAX_DEPTH:
        raise JupanError("filings.nested_zip", file=file, limit=MAX_DEPTH)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir() and not _is_litter(entry)]
        if _OFFICE_MARKS & {entry.filename for entry in entries}:
            raise JupanError("books.wrong_kind", file=file, kind="Word/PowerPoint/HWPX")
        allowance.size -= sum(entry.file_size for entry in entries)
        allowance.members -= len(entries)
        if allowance.size < 0:
            raise JupanError("filings.zip_too_large", file=file, limit=MAX_EXPANDED_MB)
        if allowance.members < 0:
            raise JupanError("filings.zip_too_many", file=file, limit=MAX_MEMBERS)
        for entry in entries:
            if entry.flag_bits & _ENCRYPTED:
                raise JupanError("filings.locked_zip", file=file)
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise JupanError("filings.bad_zip", file=file)  # the other methods expand without a bound
            with archive.open(entry) as member:
                content = member.read(entry.file_size)
            name = f"{file} › {_name(entry)}"
            if content.startswith(b"PK\x03\x04") and not _is_document(content, name):
                yield from _members(content, name, allowance, depth + 1)
            else:
                yield name, content


def _is_document(content: bytes, name: str) -> bool:
    try:
        return is_workbook(content, name)
    except JupanError:
        return True  # it is reported when it is opened, and stops no other


def _is_litter(entry: zipfile.ZipInfo) -> bool:
    name = entry.filename.rpartition("/")[2]
    return entry.filename.startswith("__MACOSX/") or name.startswith((".", "~$")) or name == "Thumbs.db"


def _name(entry: zipfile.ZipInfo) -> str:
    """Korean Windows writes names in CP949, and does not say so."""
    if entry.flag_bits & _UTF8_NAMES:
        return unicodedata.normalize("NFC", entry.filename)
    return entry.filename.encode("cp437").decode("cp949", errors="replace")
