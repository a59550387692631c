"""The folders of an office that keeps one for each client, and which client each holds.

Two companies can have one name, and files may give none, so the register tells clients by their folder as a
last resort. Only a batch adds folders. Every analysis of files within them uses them.
"""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote_to_bytes

from core.base.files import on_disk
from core.base.frozen import Frozen
from core.base.masking import mask
from core.base.paths import DataFolder
from core.store.documents import Kind
from core.store.schema import changing, opened

Owners = Mapping[str, Path | None]  # None where several folders came at once, so that none may have it


class _Ownership(Frozen):
    path: str | None  # percent-encoded, because a path's bytes may be no text


OWNERSHIP = Kind("folder", _Ownership)  # by client id


def folder_name(path: Path) -> str:
    """The folder's name for display. One that was unzipped in another encoding has bytes that are no text."""
    return mask(normalize("NFC", os.fsencode(path.name).decode(errors="replace")))


@dataclass(frozen=True)
class Whereabouts:
    """Where the files of one analysis lie."""

    folder: Path | None = None  # the client folder that holds all the files, if there is one

    @property
    def name(self) -> str | None:
        return folder_name(self.folder) if self.folder else None

    def is_at(self, owner: Path | None, *, may_move: bool) -> bool:
        """Whether the files are in a client's folder. With `may_move`, one of that name elsewhere is."""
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
        self._data = data

    def whereabouts(self, files: Sequence[Path]) -> Whereabouts:
        if not files or not (known := self._folders()):
            return Whereabouts()
        # A client's folder may be a link, so the path as given comes first.
        for places in ([file.absolute() for file in files], [Path(os.path.realpath(f)) for f in files]):
            for parent in places[0].parents:
                if parent in known and all(place.is_relative_to(parent) for place in places):
                    return Whereabouts(parent)
        return Whereabouts()

    def owners(self) -> Owners:
        """Each client's folder, by client id."""
        return {
            client: _restored(unquote_to_bytes(owned.path)) if owned.path else None
            for client, owned in OWNERSHIP.all(self._data).items()
        }

    def add(self, folders: Collection[Path]) -> None:
        """Also forgets the folders inside these, which a batch that was started too deep took for clients."""
        with changing(self._data), opened(self._data) as db:
            self._remove([path for path in self._folders() if any(up in folders for up in path.parents)])
            db.executemany("INSERT OR IGNORE INTO folders VALUES (?)", [(_stored(path),) for path in folders])

    def assign(self, owners: Owners) -> None:
        with changing(self._data):
            for client, path in owners.items():
                owned = _Ownership(path=quote(_stored(path)) if path else None)
                OWNERSHIP.put(self._data, client, owned, client=client)

    def forget(self, clients: Collection[str], files: Sequence[Path] = ()) -> None:
        """Forgets these clients' folders and those around these files, unless another client owns them.

        A folder's path usually holds its client's name.
        """
        with changing(self._data):
            owners = self.owners()
            theirs = {owners.get(client) for client in clients} | {up for f in files for up in f.parents}
            others = {path for client, path in owners.items() if client not in clients}
            self._remove((self._folders() & theirs) - others)
            OWNERSHIP.delete(self._data, *clients)

    def _folders(self) -> set[Path]:
        with opened(self._data) as db:
            return {_restored(path) for (path,) in db.execute("SELECT path FROM folders")}

    def _remove(self, folders: Collection[Path]) -> None:
        with opened(self._data) as db:
            db.executemany("DELETE FROM folders WHERE path = ?", [(_stored(path),) for path in folders])


def _stored(path: Path) -> bytes:
    """The path, masked: an office may name a sole proprietor's folder by their 주민등록번호."""
    return os.fsencode(mask(str(path)))


def _restored(stored: bytes) -> Path:
    return on_disk(os.fsdecode(stored))
