"""Keeping each client's row between batches. It lies in the client's own folder, and is deleted with it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from core.base.files import write_atomically
from core.base.frozen import Frozen
from core.base.masking import masked
from core.base.notices import JupanError, reason_of
from core.base.paths import DataFolder
from core.runs.batch.output import path_digest
from core.runs.batch.rows import Row
from core.store.database import Store

OWN_FOLDER = "batch"


def keep(path: Path, content: Frozen) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content.model_dump_json().encode())
    except OSError as error:
        raise JupanError("app.folder_failed", folder=str(path.parent), reason=reason_of(error)) from error


class Records:
    def __init__(self, data: DataFolder) -> None:
        self._data = data
        places = (data.root.glob(f"{OWN_FOLDER}/*.json"), data.client("").glob(f"*/{OWN_FOLDER}/*.json"))
        self._files = {path.stem: path for place in places for path in place}

    def rows(self, folders: Sequence[Path]) -> dict[Path, Row]:
        """One that cannot be read, or whose run has been deleted, only means doing that client again."""
        store, rows = Store(self._data.store), {}
        for folder in folders:
            if path := self._files.get(path_digest(folder)):
                with suppress(OSError, ValidationError):
                    row = Row.model_validate_json(path.read_bytes())
                    row = masked(row).model_copy(update={"report": row.report})
                    if row.run_id is None or store.run_status(row.run_id):
                        rows[folder] = row
        return rows

    def saved_at(self, folder: Path) -> float:
        """Raises `OSError`."""
        return self._files[path_digest(folder)].stat().st_mtime

    def save(self, folder: Path, row: Row) -> None:
        home = self._data.client(row.client_id) if row.client_id else self._data.root
        path = home / OWN_FOLDER / f"{path_digest(folder)}.json"
        if self._files.get(path.stem, path) != path:
            self._files[path.stem].unlink(missing_ok=True)
        keep(path, row)
        self._files[path.stem] = path
