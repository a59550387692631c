"""Clients, runs, RDF graphs, ledgers and cached model replies, in one SQLite file."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from core.base.paths import DataFolder
from core.store.connection import bring_up_to_date, connect, move_aside_if_damaged, scrub
from core.store.locks import RunLocks
from core.store.runs import Outcome, RunEntry, RunStatus

STORE_FORMAT = 4

# Each format so far has only added tables, so this also migrates the earlier ones.
_SCHEMA = """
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
CREATE TABLE IF NOT EXISTS outcomes (run_id TEXT PRIMARY KEY REFERENCES runs (id), outcome TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS records (
    run_id TEXT PRIMARY KEY REFERENCES runs (id), format INTEGER NOT NULL, data BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS traces (
    run_id TEXT NOT NULL REFERENCES runs (id), kind TEXT NOT NULL, number INTEGER NOT NULL,
    entry TEXT NOT NULL, PRIMARY KEY (run_id, kind, number)
);
CREATE TABLE IF NOT EXISTS run_blobs (
    run_id TEXT NOT NULL REFERENCES runs (id), key TEXT NOT NULL, PRIMARY KEY (run_id, key)
);
"""
_OF_A_RUN = ("events", "snapshots", "replies", "outcomes", "records", "traces", "run_blobs")
_LISTING = """
SELECT runs.id, started, mode, status, client_id, name, coalesce(outcome, '{}') FROM runs
LEFT JOIN clients ON clients.id = client_id LEFT JOIN outcomes ON run_id = runs.id
ORDER BY runs.rowid DESC
"""


class Store:
    """Each call opens its own connection, so any thread or process may use the store at any time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.locks = RunLocks(path.parent / "running")
        # The checkpoints go with it, also those of release 0.1: no run that is not listed could be deleted.
        move_aside_if_damaged(path, [DataFolder(path.parent).checkpoints, path.with_name("checkpoints.db")])
        bring_up_to_date(path, STORE_FORMAT, _SCHEMA)

    def start_run(self, run_id: str, mode: str) -> None:
        with connect(self._path) as db:
            started = datetime.now(UTC).isoformat(timespec="seconds")
            db.execute(
                "INSERT INTO runs (id, started, mode, status) VALUES (?, ?, ?, 'running')",
                (run_id, started, mode),
            )

    def attach_client(self, run_id: str, client_id: str | None, name: str | None, graph_key: str) -> None:
        with connect(self._path) as db:
            if client_id:
                db.execute("INSERT OR REPLACE INTO clients VALUES (?, ?)", (client_id, name))
            db.execute(
                "UPDATE runs SET client_id = ?, graph_key = ? WHERE id = ?", (client_id, graph_key, run_id)
            )

    def graph_keys(self, client_id: str) -> dict[str, str]:
        """Of its runs, oldest first."""
        with connect(self._path) as db:
            query = "SELECT id, graph_key FROM runs WHERE client_id = ? ORDER BY rowid"
            return dict(db.execute(query, (client_id,)))

    def move_runs(self, clients: Mapping[str, tuple[str, str]]) -> None:
        """Each run to the client with this id and name."""
        with connect(self._path) as db:
            for run_id, (client_id, name) in clients.items():
                db.execute("INSERT OR REPLACE INTO clients VALUES (?, ?)", (client_id, name))
                db.execute("UPDATE runs SET client_id = ? WHERE id = ?", (client_id, run_id))

    def set_status(self, run_id: str, status: RunStatus) -> None:
        with connect(self._path) as db:
            db.execute("UPDATE runs SET status = ? WHERE id = ?", (status, run_id))

    def run_status(self, run_id: str) -> str | None:
        with connect(self._path) as db:
            row = db.execute("SELECT status FROM runs WHERE id = ?", (run_id,)).fetchone()
        return str(row[0]) if row else None

    def runs(self) -> list[RunEntry]:
        """Newest first."""
        with connect(self._path) as db:
            rows = db.execute(_LISTING).fetchall()
        read = Outcome.model_validate_json
        entries = (
            RunEntry(run_id, datetime.fromisoformat(started), mode, status, client, name, read(outcome))
            for run_id, started, mode, status, client, name, outcome in rows
        )
        return [replace(run, status="interrupted") if self._has_died(run) else run for run in entries]

    def _has_died(self, run: RunEntry) -> bool:
        # The status is read again, because the run may have ended in good order since it was listed.
        return (
            run.status == "running"
            and not self.locks.is_held(run.id)
            and self.run_status(run.id) == "running"
        )

    def delete_runs(self, run_ids: Iterable[str], client_ids: Iterable[str] = ()) -> None:
        """With their cached replies, the graphs and ledgers that no other run has, and those of the
        clients that are left without a run."""
        with connect(self._path) as db:
            for run_id in run_ids:
                db.execute(
                    "DELETE FROM graphs WHERE key IN (SELECT graph_key FROM runs WHERE id = :run)"
                    " AND NOT EXISTS (SELECT 1 FROM runs WHERE graph_key = key AND id != :run)",
                    {"run": run_id},
                )
                for table in _OF_A_RUN:
                    db.execute(f"DELETE FROM {table} WHERE run_id = ?", (run_id,))
                db.execute("DELETE FROM runs WHERE id = ?", (run_id,))
            db.execute("DELETE FROM blobs WHERE key NOT IN (SELECT key FROM run_blobs)")
            db.executemany(
                "DELETE FROM clients WHERE id = ?"
                " AND NOT EXISTS (SELECT 1 FROM runs WHERE client_id = clients.id)",
                [(client_id,) for client_id in client_ids],
            )
        scrub(self._path)

    def clients(self) -> dict[str, str]:
        """Their names, by id."""
        with connect(self._path) as db:
            return dict(db.execute("SELECT id, name FROM clients"))

    def save_trace(self, run_id: str, entries: Iterable[tuple[str, int, str]]) -> None:
        """Each entry is a kind, its number among that kind, and JSON."""
        with connect(self._path) as db:
            db.executemany(
                "INSERT OR REPLACE INTO traces VALUES (?, ?, ?, ?)", [(run_id, *entry) for entry in entries]
            )

    def trace(self, run_id: str, kind: str) -> list[str]:
        with connect(self._path) as db:
            rows = db.execute(
                "SELECT entry FROM traces WHERE run_id = ? AND kind = ? ORDER BY number", (run_id, kind)
            ).fetchall()
        return [entry for (entry,) in rows]

    def log_events(self, run_id: str, events: Sequence[Mapping[str, object]]) -> None:
        with connect(self._path) as db:
            db.executemany(
                "INSERT INTO events VALUES (?, ?)", [(run_id, json.dumps(event)) for event in events]
            )

    def events(self, run_id: str) -> list[dict[str, object]]:
        with connect(self._path) as db:
            rows = db.execute(
                "SELECT event FROM events WHERE run_id = ? ORDER BY rowid", (run_id,)
            ).fetchall()
        return [json.loads(event) for (event,) in rows]

    def save_snapshot(self, run_id: str, round_number: int, tasks: Mapping[str, str]) -> None:
        with connect(self._path) as db:
            db.execute(
                "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", (run_id, round_number, json.dumps(tasks))
            )

    def snapshots(self, run_id: str) -> dict[int, dict[str, str]]:
        with connect(self._path) as db:
            rows = db.execute("SELECT round, tasks FROM snapshots WHERE run_id = ?", (run_id,)).fetchall()
        return {number: json.loads(tasks) for number, tasks in rows}

    def put_graph(self, turtle: str) -> str:
        key = hashlib.sha256(turtle.encode()).hexdigest()
        with connect(self._path) as db:
            db.execute("INSERT OR IGNORE INTO graphs VALUES (?, ?)", (key, turtle))
        return key

    def graph(self, key: str) -> str:
        with connect(self._path) as db:
            return str(db.execute("SELECT turtle FROM graphs WHERE key = ?", (key,)).fetchone()[0])

    def put_blob(self, data: bytes, run_id: str) -> str:
        """It is kept for as long as a run has it."""
        key = hashlib.sha256(data).hexdigest()
        with connect(self._path) as db:
            db.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (key, data))
            db.execute("INSERT OR IGNORE INTO run_blobs VALUES (?, ?)", (run_id, key))
        return key

    def share_blobs(self, owner_id: str, run_id: str) -> None:
        with connect(self._path) as db:
            db.execute(
                "INSERT OR IGNORE INTO run_blobs SELECT ?, key FROM run_blobs WHERE run_id = ?",
                (run_id, owner_id),
            )

    def blob(self, key: str) -> bytes:
        with connect(self._path) as db:
            return bytes(db.execute("SELECT data FROM blobs WHERE key = ?", (key,)).fetchone()[0])

    def put_reply(self, key: str, run_id: str, text: str, done_reason: str) -> None:
        with connect(self._path) as db:
            db.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?)", (key, run_id, text, done_reason))

    def reply(self, key: str) -> tuple[str, str] | None:
        with connect(self._path) as db:
            row = db.execute("SELECT text, done_reason FROM replies WHERE key = ?", (key,)).fetchone()
        return (row[0], row[1]) if row else None
