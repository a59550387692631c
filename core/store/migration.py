"""Importing the files that release 0.1 kept beside store.db. Its runs are converted by `core.runs.migration`.

Private numbers are masked on the way. A file that cannot be imported whole is kept in a `damaged` folder.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path

import rtoml

from core.base.files import decode
from core.base.masking import mask, masked
from core.base.notices import JupanError, reason_of
from core.base.paths import DataFolder
from core.books.accounts import normalise
from core.books.corrections import Corrections
from core.books.identity import legal_form
from core.books.profile import read_profile
from core.review.signoff.firm import Firm
from core.review.signoff.records import ReviewFile
from core.store.connection import is_damage, store_errors, with_logs
from core.store.damage import move_aside
from core.store.documents import read_body, write_body
from core.store.folders import ClientFolders
from core.store.register import CLIENTS, Entry
from core.store.remembered import CLIENT_CORRECTIONS, FILE_CORRECTIONS
from core.store.reviews import FIRM, REVIEWS
from core.store.saved_profile import ANSWERS, answers_key
from core.store.schema import opened


def import_release(folder: DataFolder, files: Iterable[Path]) -> dict[Path, bool]:
    """Call it inside the transaction. Says of each file whether the store now holds all of it."""
    with opened(folder) as db:
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'clients'").fetchone():
            for key, name in db.execute("SELECT id, name FROM clients").fetchall():
                entry = Entry(id=key, names=(mask(name),), form=legal_form(name), may_be_several=True)
                CLIENTS.put(folder, key, CLIENTS.get(folder, key) or entry, client=key)
            db.execute("DROP TABLE clients")
    try:
        return {
            path: (_import_folders if path.suffix == ".db" else _import_document)(folder, path)
            for path in files
        }
    except OSError as error:  # locked or forbidden, which is no damage: nothing changes until it can be read
        raise JupanError("store.not_imported", file=str(error.filename), reason=reason_of(error)) from error


def remove_old_files(folder: DataFolder, imported: Mapping[Path, bool]) -> None:
    """One that cannot be removed now is met again at the next start."""
    for path, is_whole in imported.items():
        client = _client_of(folder, path)
        with suppress(OSError, JupanError):
            if is_whole:
                for part in with_logs(path):
                    part.unlink(missing_ok=True)
            else:  # in the client's own folder, so that it is deleted with that client and no other
                move_aside(path, with_logs(path)[1:], within=folder.client(client) if client else folder.root)
            for emptied in path.relative_to(folder.root).parents[:-1]:
                (folder.root / emptied).rmdir()


def _client_of(folder: DataFolder, path: Path) -> str | None:
    first, *rest = path.relative_to(folder.root).parts
    return rest[0] if first == "clients" else None


def _import_document(folder: DataFolder, path: Path) -> bool:
    data, client, is_whole = path.read_bytes(), _client_of(folder, path), True
    key = client or ""
    try:
        if path.name == "firm.json":
            kind, body = FIRM.name, FIRM.dump(Firm.model_validate_json(data))
        elif path.name == "review.json":
            kind, body = REVIEWS.name, REVIEWS.dump(masked(ReviewFile.model_validate_json(data)))
        elif path.name == "last-runs.json":
            kind, body = "batch_history", json.dumps(json.loads(data))
        elif path.suffix == ".json":
            kind, key, body = "batch_row", path.stem, json.dumps(masked(json.loads(data)))
        elif path.name.startswith("profile"):
            profile, unknown_keys = read_profile(data, "company.toml")
            key, is_whole = answers_key(key, path.name), not unknown_keys
            kind, body = ANSWERS.name, ANSWERS.dump(masked(profile))
        elif client:
            kind, body = CLIENT_CORRECTIONS.name, CLIENT_CORRECTIONS.dump(_corrections(data))
        else:
            own = _corrections(data)
            kind, key, body, client = FILE_CORRECTIONS.name, path.stem, FILE_CORRECTIONS.dump(own), own.owner
    except (ValueError, JupanError):
        return False
    if (held := read_body(folder, kind, key)) is None:
        write_body(folder, kind, key, body, client, saved=path.stat().st_mtime_ns)
    return is_whole and held in (None, body)


def _corrections(data: bytes) -> Corrections:
    """The books now give account names masked, so a mapping's key must be masked as they are."""
    kept = masked(Corrections.model_validate(rtoml.loads(decode(data, ""))))
    accounts = {normalise(key) if "*" in key else key: target for key, target in kept.accounts.items()}
    return kept.model_copy(update={"accounts": accounts})


def _import_folders(folder: DataFolder, path: Path) -> bool:
    with store_errors(path), closing(sqlite3.connect(path)) as old:
        try:
            paths = old.execute("SELECT path FROM folders").fetchall()
            owners = old.execute("SELECT client_id, path FROM owners").fetchall()
        except sqlite3.DatabaseError as error:
            if is_damage(error) or "no such table" in str(error):
                return False
            raise
    folders = ClientFolders(folder)
    folders.add([Path(os.fsdecode(each)) for (each,) in paths])
    assigned = {client: Path(os.fsdecode(each)) if each else None for client, each in owners}
    folders.assign(assigned | dict(folders.owners()))
    return True
