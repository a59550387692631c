"""Whether a file is locked with a password that has not been given."""

from collections.abc import Sequence
from pathlib import Path

from core.base.notices import JupanError
from core.importers.reader import read_source
from core.importers.sheets.formats import Choices, open_source, read_bytes
from core.importers.sheets.workbooks import PasswordNeededError

_MARKS = ("EncryptedPackage".encode("utf-16-le"), b"/Encrypt")


def needs_password(path: Path, passwords: Sequence[str]) -> bool:
    """Any other fault is left for the reading itself to report."""
    try:
        data = read_bytes(path)
        if path.suffix.casefold() == ".xls" or any(mark in data for mark in _MARKS):
            source = open_source(data, path.name, passwords, [])
            if source.format == "pdf":
                read_source(source, Choices(passwords=passwords))
    except JupanError as error:
        return isinstance(error, PasswordNeededError)
    return False
