"""Writing outside the data folder, over nothing but Jupan's own drafts.

A file is known by the digest of its bytes, so a draft stays one when it is moved, and stops being one as
soon as anyone edits it. Nothing else is kept of it: no name, no path and no client.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from core.base.files import on_disk, write_atomically
from core.base.notices import JupanError, reason_of
from core.base.paths import DataFolder
from core.base.text import Text, tr
from core.store.connection import bring_up_to_date, connect, move_aside_if_damaged

EXPORTS_FORMAT = 1
_SCHEMA = "CREATE TABLE IF NOT EXISTS exports (digest TEXT PRIMARY KEY, signed TEXT NOT NULL);"
_DRAFT = ""


@dataclass(frozen=True)
class Exports:
    folder: DataFolder
    inputs: Sequence[str | Path] = ()  # never replaced, whatever the user confirms

    def objection(self, path: Path) -> Text | None:
        """Why the user must be asked before this file is replaced. Raises `JupanError` for an input."""
        if any(_is_same(on_disk(file), path) for file in self.inputs):
            raise JupanError("report.is_input", file=path.name)
        signed = self._signed(path)
        if signed == _DRAFT:
            return None
        return tr("exports.is_signed" if signed else "exports.is_not_a_draft", file=str(path))

    def write(self, path: Path, data: bytes, *, signed: str = _DRAFT, confirmed: bool = False) -> None:
        """`signed` tells this signed report from any other. A failure leaves any earlier file whole."""
        if (objection := self.objection(path)) and not confirmed:
            raise JupanError("exports.left_alone", reason=objection)
        self.record(data, signed)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        except OSError as error:
            raise JupanError("report.not_saved", file=str(path), reason=reason_of(error)) from error

    def record(self, data: bytes, signed: str = _DRAFT) -> None:
        with self._opened() as db:
            row = (hashlib.sha256(data).hexdigest(), signed)
            db.execute("INSERT OR REPLACE INTO exports VALUES (?, ?)", row)

    def holds(self, path: Path, signed: str) -> bool:
        """Whether the file is this very signed report, as it was saved."""
        return signed != _DRAFT and self._signed(path) == signed

    def place_for(self, path: Path, signed: str = _DRAFT) -> Path:
        """Where nobody can be asked: the path, or else `NAME (2)` and so on, whichever loses nothing."""
        places = (path.with_stem(f"{path.stem} ({number})") if number > 1 else path for number in count(1))
        return next(place for place in places if self._signed(place) in (_DRAFT, signed))

    def remove_draft(self, path: Path) -> None:
        """Raises `OSError`."""
        if path.exists() and self._signed(path) == _DRAFT:
            path.unlink()

    def _signed(self, path: Path) -> str | None:
        """None for a file that Jupan did not write as it is. Where nothing would be lost, as for a draft."""
        try:
            if not path.is_file() or not path.stat().st_size:
                return _DRAFT
        except OSError:  # writing will fail too, and say why
            return _DRAFT
        try:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return None
        with self._opened() as db:
            row = db.execute("SELECT signed FROM exports WHERE digest = ?", (digest,)).fetchone()
        return str(row[0]) if row else None

    @contextmanager
    def _opened(self) -> Iterator[Connection]:
        path = self.folder.root / "exports.db"
        move_aside_if_damaged(path)
        bring_up_to_date(path, EXPORTS_FORMAT, _SCHEMA)
        with connect(path) as db:
            yield db


def _is_same(one: Path, other: Path) -> bool:
    """Also through a link, or in another letter case where the drive ignores it."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False
