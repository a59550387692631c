"""Opening the data folder's SQLite files, which several processes use at once."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.base.notices import JupanError, reason_of
from core.store.damage import forget_report, move_aside, report_damage, was_reported

BUSY_SECONDS = 20
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NO_ROOM = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
)  # a quota, or a full disk under the log, gives the second


def _code(error: sqlite3.Error) -> int:
    """Without the extended part. Errors of Python's own have none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    return _code(error) in _DAMAGE


@contextmanager
def store_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if is_damage(error):
            raise report_damage(path, error) from error
        entry = "history.disk_full" if _code(error) in _NO_ROOM else "app.store_failed"
        raise JupanError(entry, file=str(path), reason=reason_of(error)) from error


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction."""
    with store_errors(path), closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as db, db:
        db.execute("PRAGMA synchronous = NORMAL")
        yield db


def move_aside_if_damaged(path: Path, companions: Iterable[Path] = ()) -> None:
    """Only once the damage was reported: checking a large file takes too long for every start."""
    if not was_reported(path):
        return
    if _is_sound(path):  # restored from a backup
        forget_report(path)
    else:
        logs = ("-wal", "-shm")
        others = [Path(f"{file}{suffix}") for file in companions for suffix in ("", *logs)]
        move_aside(path, [*others, *(Path(f"{path}{suffix}") for suffix in logs)])


def _is_sound(path: Path) -> bool:
    with store_errors(path), closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as db:
        try:
            return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            return False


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
        is_blocked, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_blocked:
        raise JupanError("register.not_scrubbed", file=str(path))
