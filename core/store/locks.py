"""Knowing whether a run is still at work, in this process or another.

An empty SQLite file serves as the lock, because the system frees it on every platform when its holder dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from core.notices import JupanError, reason_of


class RunLocks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def hold(self, run_id: str) -> Iterator[None]:
        """Raises `JupanError` if the run is held already."""
        path = self._folder / run_id
        try:
            self._folder.mkdir(exist_ok=True)
            db = sqlite3.connect(path, timeout=0.2)
        except (OSError, sqlite3.Error) as error:
            raise JupanError(
                "app.folder_failed", folder=str(self._folder), reason=reason_of(error)
            ) from error
        with closing(db):
            try:
                db.execute("PRAGMA journal_mode = OFF")
                db.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                raise JupanError("history.still_running") from error
            try:
                yield
            finally:
                db.close()
                with suppress(OSError):  # Windows refuses while another process looks at it
                    path.unlink()

    def is_held(self, run_id: str) -> bool:
        uri = f"{(self._folder / run_id).absolute().as_uri()}?mode=ro"
        try:
            with closing(sqlite3.connect(uri, uri=True, timeout=0)) as db:
                db.execute("PRAGMA schema_version")
        except sqlite3.OperationalError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False
