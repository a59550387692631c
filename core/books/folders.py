"""Which client a folder's files belong to, where an office keeps one folder for each.

A client is known by its name, but two companies can have one name, and files may give none. So the first
folder to have a name to itself owns that client, and any other is a client apart, with its own memory,
profile, corrections and signed reports. Only a batch writes here; every analysis of such files reads it.
"""

import hashlib
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from core.books.client import Client, client_id
from core.paths import DataFolder
from core.store.connection import bring_up_to_date, connect, scrub

FOLDERS_FORMAT = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS folders (path BLOB PRIMARY KEY);
CREATE TABLE IF NOT EXISTS owners (client_id TEXT PRIMARY KEY, path BLOB);
"""
Owners = Mapping[str, Path | None]  # None where several folders came at once, so that none may have it


def folder_name(path: Path) -> str:
    """As it is shown. A name that was unzipped in another encoding has bytes that are no text."""
    return normalize("NFC", os.fsencode(path.name).decode(errors="replace"))


@dataclass(frozen=True)
class Whereabouts:
    folder: Path | None = None  # the client folder that holds all the files, if there is one
    owners: Owners = field(default_factory=dict)

    @property
    def name(self) -> str | None:
        return folder_name(self.folder) if self.folder else None

    def place(self, client: Client) -> Client:
        """One whose files name no company takes its folder's name."""
        if self.folder is None:
            return client
        return client.model_copy(
            update={"name": client.name or self.name, "own_id": self.client_id(client.name)}
        )

    def client_id(self, company: str | None) -> str | None:
        folder, owners, plain = self.folder, self.owners, client_id(company or self.name)
        if folder is None or plain is None:
            return plain
        # With a company's name, a folder of the same name elsewhere is that client in another month.
        mark = os.fsencode(folder.name if company else folder)
        apart = hashlib.sha256(plain.encode() + mark).hexdigest()[:16]
        if apart in owners:
            return apart
        owner = owners.get(plain, folder)
        if owner is None:
            return apart
        is_moved = owner.name == folder.name or owner.is_relative_to(folder) or folder.is_relative_to(owner)
        return plain if owner == folder or (company and is_moved) or not os.path.lexists(owner) else apart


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
                    return Whereabouts(parent, self.owners())
        return Whereabouts()

    def owners(self) -> Owners:
        rows = self._rows("SELECT client_id, path FROM owners")
        return {str(client): Path(os.fsdecode(path)) if path else None for client, path in rows}

    def add(self, folders: Collection[Path]) -> None:
        """Folders inside these are no clients, though a batch started too deep took them for some."""
        inner = [path for path in self._folders() if any(parent in folders for parent in path.parents)]
        self._write("DELETE FROM folders WHERE path = ?", [(os.fsencode(path),) for path in inner])
        self._write("INSERT OR IGNORE INTO folders VALUES (?)", [(os.fsencode(path),) for path in folders])

    def assign(self, owners: Owners) -> None:
        rows = [(client, os.fsencode(path) if path else None) for client, path in owners.items()]
        self._write("INSERT OR REPLACE INTO owners VALUES (?, ?)", rows)

    def forget(self, client: str) -> None:
        """With its folder's path, which usually holds its name."""
        if self._path.exists():
            own = "DELETE FROM folders WHERE path IN (SELECT path FROM owners WHERE client_id = ?)"
            self._write(own, [(client,)])
            self._write("DELETE FROM owners WHERE client_id = ?", [(client,)])
            scrub(self._path)

    def _folders(self) -> set[Path]:
        return {Path(os.fsdecode(path)) for (path,) in self._rows("SELECT path FROM folders")}

    def _rows(self, query: str) -> list[tuple[str | bytes, ...]]:
        bring_up_to_date(self._path, FOLDERS_FORMAT, _SCHEMA)
        with connect(self._path) as db:
            return db.execute(query).fetchall()

    def _write(self, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
        bring_up_to_date(self._path, FOLDERS_FORMAT, _SCHEMA)
        with connect(self._path) as db:
            db.executemany(statement, rows)
