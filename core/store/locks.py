"""Locks between processes. The system frees each when its holder dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from core.base.notices import JupanError, reason_of
from core.base.paths import DataFolder
from core.store.connection import BUSY_SECONDS


@contextmanager
def changing(folder: DataFolder) -> Iterator[None]:
    """Held from reading a file of the data folder to writing it back, so that no change undoes another.

    A thread that holds it may take it again.
    """
    from filelock import FileLock  # a twentieth of a second, which the window's launch can spare

    lock = FileLock(folder.root / "write.lock", timeout=BUSY_SECONDS, is_singleton=True)
    try:
        lock.acquire()
    except OSError as error:  # a timeout is one
        raise JupanError("app.folder_failed", folder=str(folder.root), reason=reason_of(error)) from error
    try:
        yield
    finally:
        lock.release()


class RunLocks:
    """Whether a run is still at work. The lock is an empty SQLite file, which others can test."""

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
