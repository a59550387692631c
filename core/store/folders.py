"""The folders of an office that keeps one for each client, and which client each holds.

Two companies can have one name, and files may give none. So the register takes the folder as the last
thing to tell clients by. Only a batch adds folders; every analysis of files within them reads this.
"""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from core.base.files import on_disk
from core.base.masking import mask
from core.base.paths import DataFolder
from core.store.connection import bring_up_to_date, connect, move_aside_if_damaged, scrub

FOLDERS_FORMAT = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS folders (path BLOB PRIMARY KEY);
CREATE TABLE IF NOT EXISTS owners (client_id TEXT PRIMARY KEY, path BLOB);
"""
Owners = Mapping[str, Path | None]  # None where several folders came at once, so that none may have it


def folder_name(path: Path) -> str:
    """As it is shown. A name that was unzipped in another encoding has bytes that are no text."""
    return mask(normalize("NFC", os.fsencode(path.name).decode(errors="replace")))


@dataclass(frozen=True)
class Whereabouts:
    folder: Path | None = None  # the client folder that holds all the files, if there is one

    @property
    def name(self) -> str | None:
        return folder_name(self.folder) if self.folder else None

    def is_at(self, owner: Path | None, *, may_move: bool) -> bool:
        """With a company's name, a folder of the same name elsewhere is that client in another month."""
        if self.folder is None or owner is None:
            return False
        here = self.folder
        is_moved = owner.name == here.name or owner.is_relative_to(here) or here.is_relative_to(owner)
        return owner == here or (may_move and is_moved)

    @staticmethod
    def is_gone(owner: Path | None) -> bool:
        return owner is not None and not os.path.lexists(owner)


class ClientFolders:
    def __init__(self, data: DataFolder) -> None:
        self._path = data.root / "folders.db"

    def whereabouts(self, files: Sequence[Path]) -> Whereabouts:
        if not files or not self._path.exists():
            return Whereabouts()
        known = self._folders()
        # A client's folder may be a link, so the path as given comes first.
        for places in ([file.absolute() for file in files], [Path(os.path.realpath(f)) for f in files]):
            for parent in places[0].parents:
                if parent in known and all(place.is_relative_to(parent) for place in places):
                    return Whereabouts(parent)
        return Whereabouts()

    def owners(self) -> Owners:
        rows = self._rows("SELECT client_id, path FROM owners") if self._path.exists() else []
        return {str(client): _restored(path) if path else None for client, path in rows}

    def add(self, folders: Collection[Path]) -> None:
        """Folders inside these are no clients, though a batch started too deep took them for some."""
        inner = [path for path in self._folders() if any(parent in folders for parent in path.parents)]
        self._write("DELETE FROM folders WHERE path = ?", [(_stored(path),) for path in inner])
        self._write("INSERT OR IGNORE INTO folders VALUES (?)", [(_stored(path),) for path in folders])

    def assign(self, owners: Owners) -> None:
        rows = [(client, _stored(path) if path else None) for client, path in owners.items()]
        self._write("INSERT OR REPLACE INTO owners VALUES (?, ?)", rows)

    def forget(self, client: str) -> None:
        """With its folder's path, which usually holds its name."""
        if self._path.exists():
            own = "DELETE FROM folders WHERE path IN (SELECT path FROM owners WHERE client_id = ?)"
            self._write(own, [(client,)])
            self._write("DELETE FROM owners WHERE client_id = ?", [(client,)])
            scrub(self._path)

    def forget_around(self, files: Sequence[Path]) -> None:
        """The folders that hold these files, unless they are another client's by now."""
        if self._path.exists():
            parents = {parent for file in files for parent in file.parents} & self._folders()
            unowned = (
                "DELETE FROM folders WHERE path = ?1 AND ?1 NOT IN (SELECT ifnull(path, '') FROM owners)"
            )
            self._write(unowned, [(form(path),) for path in parents for form in (_stored, os.fsencode)])
            scrub(self._path)

    def _folders(self) -> set[Path]:
        return {_restored(path) for (path,) in self._rows("SELECT path FROM folders")}

    def _rows(self, query: str) -> list[tuple[str | bytes, ...]]:
        move_aside_if_damaged(self._path)
        bring_up_to_date(self._path, FOLDERS_FORMAT, _SCHEMA)
        with connect(self._path) as db:
            return db.execute(query).fetchall()

    def _write(self, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
        bring_up_to_date(self._path, FOLDERS_FORMAT, _SCHEMA)
        with connect(self._path) as db:
            db.executemany(statement, rows)


def _stored(path: Path) -> bytes:
    """An office may name a sole proprietor's folder by their 주민등록번호."""
    return os.fsencode(mask(str(path)))


def _restored(stored: str | bytes) -> Path:
    return on_disk(os.fsdecode(stored))
