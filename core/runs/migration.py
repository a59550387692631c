"""Turning the runs of release 0.1, which kept each as a LangGraph checkpoint, into records.

A run is converted when it is first needed, and the rest in the background. Each takes one transaction, so
the work can stop at any moment, and several processes can share it. The release stored private numbers as
it read them, so all that a run left in the store is masked on the way.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import ormsgpack
import polars as pl

from core.agents.trace import Setup, Step
from core.base.files import locked
from core.base.masking import mask, mask_column, masked
from core.base.paths import DataFolder
from core.base.threads import in_thread
from core.books.ledger_archive import pack, unpack
from core.knowledge.books_graph import build_graph, to_plain_turtle
from core.model.calls import Call
from core.review.record import RunRecord
from core.review.record_format import Data, upgraded
from core.store.connection import BUSY_SECONDS, connect, is_damage, scrub, store_errors, transaction
from core.store.damage import move_aside
from core.store.records import RunRecords, write_record

Statement = tuple[str, tuple[object, ...]]

_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, BadZipFile)  # what damaged data raises
_UNCONVERTED = """
SELECT started, coalesce(outcome, '{}') FROM runs LEFT JOIN outcomes ON run_id = id
WHERE id = ? AND id NOT IN (SELECT run_id FROM records)
"""


class Migration:
    def __init__(self, folder: DataFolder) -> None:
        self._folder, self._old = folder, folder.root / "checkpoints.db"

    @property
    def is_pending(self) -> bool:
        return self._old.exists()

    async def complete(self) -> None:
        """Converts every run and removes the old file. What could not be read of it goes to `damaged/`."""
        if not self.is_pending:
            return
        missing = await in_thread(RunRecords(self._folder).missing)
        for run_id in missing:
            await in_thread(partial(self.convert, run_id))
        await in_thread(self._remove_old_file)

    def convert(self, run_id: str) -> None:
        """Gives the run its record, unless it has one or its checkpoint cannot be read."""
        with connect(self._folder.store) as db:
            if (listed := db.execute(_UNCONVERTED, (run_id,)).fetchone()) is None:
                return
            as_stored = self._read(run_id, *listed)
            record, rewrites = masked(as_stored), _masked_remains(db, run_id)
            if record and as_stored and record.client and record.client is not as_stored.client:
                turtle = to_plain_turtle(build_graph(record.client))
                rewrites.append(("UPDATE graphs SET turtle = ? WHERE key = ?", (turtle, record.graph_key)))
        with transaction(self._folder.store) as db:
            if db.execute(_UNCONVERTED, (run_id,)).fetchone():  # another process may have been quicker
                for statement in rewrites:
                    db.execute(*statement)
                if record:
                    write_record(db, record)

    def _read(self, run_id: str, started: str, outcome: str) -> RunRecord | None:
        listed = {"run_id": run_id, "day": datetime.fromisoformat(started).astimezone().date()}
        try:
            return upgraded(json.loads(outcome) | _last_state(self._old, run_id) | listed, 0)
        except _UNREADABLE:
            return None

    def _remove_old_file(self) -> None:
        scrub(self._folder.store)  # its free pages still hold what was masked
        with locked(self._folder.write_lock):
            if self._old.exists() and _keep_only(self._old, RunRecords(self._folder).missing()):
                move_aside(self._old, self._folder.root.glob("checkpoints.db-*"))
            with suppress(OSError):  # Windows refuses while another process reads it; the next start goes on
                for path in sorted(self._folder.root.glob("checkpoints.db*"), reverse=True):
                    path.unlink()


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens the old file without creating it. Raises `ValueError` if it is damaged or missing."""
    uri = f"{path.absolute().as_uri()}?mode=rw"
    with store_errors(path):
        try:
            with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)) as db:
                yield db
        except sqlite3.DatabaseError as error:
            if is_damage(error) or "no such table" in str(error) or not path.exists():
                raise ValueError(error) from error
            raise


def _keep_only(path: Path, run_ids: list[str]) -> bool:
    """Deletes the checkpoints of all other runs. Says whether any are left, as they are in a damaged file."""
    kept, values = "thread_id IN (SELECT value FROM json_each(?))", (json.dumps(run_ids),)
    with suppress(ValueError), _opened(path) as db:
        if not db.execute(f"SELECT 1 FROM checkpoints WHERE {kept}", values).fetchall():
            return False
        for table in ("checkpoints", "writes"):
            db.execute(f"DELETE FROM {table} WHERE NOT {kept}", values)
        db.execute("VACUUM")
    return bool(run_ids)


def _last_state(path: Path, run_id: str) -> Data:
    """The last checkpoint, with what the nodes of an unfinished step had written."""
    last = "SELECT checkpoint_id, checkpoint FROM checkpoints WHERE thread_id = ? ORDER BY 1 DESC LIMIT 1"
    pending = "SELECT channel, value FROM writes WHERE thread_id = ? AND checkpoint_id = ? AND type != 'null'"
    with _opened(path) as db:
        ((checkpoint_id, checkpoint),) = db.execute(last, (run_id,))
        writes = db.execute(pending, (run_id, checkpoint_id)).fetchall()
    state: Data = _plain(checkpoint)["channel_values"]
    state |= state.get("__start__", {})  # the first checkpoint holds nothing else
    for field, packed in writes:
        value = _plain(packed)
        if field in ("errors", "history"):
            value = state.get(field, []) + value
        elif field in ("claims", "verdicts"):
            value = state.get(field, {}) | value
        state[field] = value
    return state


def _plain(packed: bytes) -> Any:
    """Decodes LangGraph's msgpack. Of each object it takes the content, and ignores the module and class."""

    def content(_: int, inner: bytes) -> Any:
        _module, name, value, *_rest = _plain(inner)
        return date(*value).isoformat() if name == "date" else value

    return ormsgpack.unpackb(packed, ext_hook=content, option=ormsgpack.OPT_NON_STR_KEYS)


def _masked_remains(db: sqlite3.Connection, run_id: str) -> list[Statement]:
    """The statements that mask the run's trace, cached replies and ledger, each under the key that it has."""
    places: tuple[tuple[str, str, str, Callable[[Any], object]], ...] = (
        ("traces", "entry", "run_id = ? AND kind = 'setup'", partial(_masked_json, Setup)),
        ("traces", "entry", "run_id = ? AND kind = 'step'", partial(_masked_json, Step)),
        ("traces", "entry", "run_id = ? AND kind = 'call'", partial(_masked_json, Call)),
        ("replies", "text", "run_id = ?", mask),
        ("blobs", "data", "key IN (SELECT key FROM run_blobs WHERE run_id = ?)", _masked_ledger),
    )
    statements: list[Statement] = []
    for table, column, rows, hide in places:
        for rowid, value in db.execute(f"SELECT rowid, {column} FROM {table} WHERE {rows}", (run_id,)):
            with suppress(*_UNREADABLE):
                if (hidden := hide(value)) != value:
                    rewrite = f"UPDATE {table} SET {column} = ? WHERE rowid = ? AND {column} = ?"
                    statements.append((rewrite, (hidden, rowid, value)))
    return statements


def _masked_json(kind: type[Setup | Step | Call], entry: str) -> str:
    return masked(kind.model_validate_json(entry)).model_dump_json()


def _masked_ledger(data: bytes) -> bytes:
    def hidden(table: pl.DataFrame) -> pl.DataFrame:
        typed = (name for name in ("party", "party_number", "memo") if name in table)
        return table.with_columns(mask_column(table[name]) for name in typed)

    ledger = unpack(data)
    return pack(replace(masked(ledger), lines=hidden(ledger.lines), invoices=hidden(ledger.invoices)))
