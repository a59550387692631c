"""Reading all the files of one client."""

import hashlib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from core.books.formats import FileBusyError, read_bytes
from core.books.merging import merge
from core.books.profile import Profile, read_profile
from core.books.reader import Part, read_file
from core.books.statements import Statement
from core.notices import JupanError, Notice, notice

MAX_FILES = 100


@dataclass
class Books:
    statements: list[Statement] = field(default_factory=list)
    profile: Profile = field(default_factory=Profile)
    notices: list[Notice] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)  # SHA-256 by file name


def load_books(paths: Sequence[Path], *, raise_if_busy: bool = False) -> Books:
    """A bad file becomes a notice and stops no other. With `raise_if_busy`, a locked one raises instead."""
    if len(paths) > MAX_FILES:
        return Books(notices=[notice("error", "books.too_many_files", limit=MAX_FILES)])
    books = Books()
    parts: list[Part] = []
    for path in paths:
        try:
            parts += _add_file(books, path)
        except JupanError as error:
            if raise_if_busy and isinstance(error, FileBusyError):
                raise
            books.notices.append(error.as_notice("error"))
    books.statements, notices = merge(parts)
    books.notices = list(dict.fromkeys(books.notices + notices))
    return books


def _add_file(books: Books, path: Path) -> list[Part]:
    data = read_bytes(path)
    digest = hashlib.sha256(data).hexdigest()
    name = unicodedata.normalize("NFC", path.name)
    if digest in books.digests.values():
        books.notices.append(notice("info", "books.same_file", file=name))
        return []
    if name in books.digests:
        name = f"{path.parent.name}/{name}"
    parts = []
    if path.suffix.casefold() == ".toml":
        if any(other.casefold().endswith(".toml") for other in books.digests):
            raise JupanError("books.second_profile", file=name)
        books.profile, notices = read_profile(data, name)
    else:
        reading = read_file(data, name)
        parts, notices = reading.parts, reading.notices
    books.notices += notices
    books.digests[name] = digest
    return parts
