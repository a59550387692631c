"""Opening the data folder's SQLite files, which several processes use at once."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.notices import JupanError, reason_of

BUSY_SECONDS = 20


@contextmanager
def store_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise JupanError("app.store_failed", file=str(path), reason=reason_of(error)) from error


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction."""
    with store_errors(path), closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as db, db:
        db.execute("PRAGMA synchronous = NORMAL")
        yield db


def bring_up_to_date(path: Path, version: int, schema: str = "") -> None:
    """`schema` must be safe to run on every earlier version, and twice."""
    with connect(path) as db:
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > version:
            raise JupanError("app.newer_format", file=str(path))
        if found < version:
            _switch_to_wal(db)
            db.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {version}; COMMIT;")


def _switch_to_wal(db: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock by itself, so two first starts at once would fail."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.02)


def scrub(path: Path) -> None:
    """Deleted rows stay readable in free pages and in the log until the file is rewritten."""
    with connect(path) as db:
        db.execute("VACUUM")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
