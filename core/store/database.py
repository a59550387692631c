"""Clients, runs, RDF graphs and cached model replies, in one SQLite file."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from core.notices import JupanError, reason_of

STORE_FORMAT = 2

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS clients (id TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY, started TEXT NOT NULL, mode TEXT NOT NULL, status TEXT NOT NULL,
    client_id TEXT REFERENCES clients (id), graph_key TEXT
);
CREATE TABLE IF NOT EXISTS events (run_id TEXT NOT NULL REFERENCES runs (id), event TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS snapshots (
    run_id TEXT NOT NULL REFERENCES runs (id), round INTEGER NOT NULL, tasks TEXT NOT NULL,
    PRIMARY KEY (run_id, round)
);
CREATE TABLE IF NOT EXISTS graphs (key TEXT PRIMARY KEY, turtle TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS blobs (key TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS replies (
    key TEXT PRIMARY KEY, run_id TEXT NOT NULL, text TEXT NOT NULL, done_reason TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS events_by_run ON events (run_id);
PRAGMA user_version = {STORE_FORMAT};
COMMIT;
"""


class Store:
    """Each call opens its own connection, so any thread or process may use the store at any time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._connection() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > STORE_FORMAT:
                raise JupanError("app.newer_format", file=str(path))
            if version < STORE_FORMAT:
                db.execute("PRAGMA journal_mode = WAL")
                db.executescript(_SCHEMA)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=10)) as db, db:
                db.execute("PRAGMA synchronous = NORMAL")
                yield db
        except sqlite3.Error as error:
            raise JupanError("app.store_failed", file=str(self._path), reason=reason_of(error)) from error

    def start_run(self, run_id: str, mode: str) -> None:
        with self._connection() as db:
            started = datetime.now(UTC).isoformat(timespec="seconds")
            db.execute(
                "INSERT INTO runs (id, started, mode, status) VALUES (?, ?, ?, 'running')",
                (run_id, started, mode),
            )

    def attach_client(self, run_id: str, client_id: str | None, name: str | None, graph_key: str) -> None:
        with self._connection() as db:
            if client_id:
                db.execute("INSERT OR REPLACE INTO clients VALUES (?, ?)", (client_id, name))
            db.execute(
                "UPDATE runs SET client_id = ?, graph_key = ? WHERE id = ?", (client_id, graph_key, run_id)
            )

    def end_run(self, run_id: str, status: str) -> None:
        with self._connection() as db:
            db.execute("UPDATE runs SET status = ? WHERE id = ?", (status, run_id))

    def run_status(self, run_id: str) -> str | None:
        with self._connection() as db:
            row = db.execute("SELECT status FROM runs WHERE id = ?", (run_id,)).fetchone()
        return str(row[0]) if row else None

    def log_events(self, run_id: str, events: list[Mapping[str, object]]) -> None:
        with self._connection() as db:
            db.executemany(
                "INSERT INTO events VALUES (?, ?)", [(run_id, json.dumps(event)) for event in events]
            )

    def events(self, run_id: str) -> list[dict[str, object]]:
        with self._connection() as db:
            rows = db.execute(
                "SELECT event FROM events WHERE run_id = ? ORDER BY rowid", (run_id,)
            ).fetchall()
        return [json.loads(event) for (event,) in rows]

    def save_snapshot(self, run_id: str, round_number: int, tasks: Mapping[str, str]) -> None:
        with self._connection() as db:
            db.execute(
                "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", (run_id, round_number, json.dumps(tasks))
            )

    def snapshots(self, run_id: str) -> dict[int, dict[str, str]]:
        with self._connection() as db:
            rows = db.execute("SELECT round, tasks FROM snapshots WHERE run_id = ?", (run_id,)).fetchall()
        return {number: json.loads(tasks) for number, tasks in rows}

    def put_graph(self, turtle: str) -> str:
        key = hashlib.sha256(turtle.encode()).hexdigest()
        with self._connection() as db:
            db.execute("INSERT OR IGNORE INTO graphs VALUES (?, ?)", (key, turtle))
        return key

    def graph(self, key: str) -> str:
        with self._connection() as db:
            return str(db.execute("SELECT turtle FROM graphs WHERE key = ?", (key,)).fetchone()[0])

    def put_blob(self, data: bytes) -> str:
        key = hashlib.sha256(data).hexdigest()
        with self._connection() as db:
            db.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (key, data))
        return key

    def blob(self, key: str) -> bytes:
        with self._connection() as db:
            return bytes(db.execute("SELECT data FROM blobs WHERE key = ?", (key,)).fetchone()[0])

    def put_reply(self, key: str, run_id: str, text: str, done_reason: str) -> None:
        with self._connection() as db:
            db.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?)", (key, run_id, text, done_reason))

    def reply(self, key: str) -> tuple[str, str] | None:
        with self._connection() as db:
            row = db.execute("SELECT text, done_reason FROM replies WHERE key = ?", (key,)).fetchone()
        return (row[0], row[1]) if row else None
