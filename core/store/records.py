"""Each run's `RunRecord`, in the office's store."""

import sqlite3
from dataclasses import asdict

from core.base.paths import DataFolder
from core.review.record import RunRecord
from core.review.record_format import RECORD_FORMAT, pack, unpack
from core.store.connection import connect, execute
from core.store.runs import Outcome, RunStatus


class RunRecords:
    def __init__(self, folder: DataFolder) -> None:
        self._path = folder.store

    def save(self, record: RunRecord, status: RunStatus | None = None) -> None:
        """Stores the record and any new status together, so that no finished run is without its record."""
        with connect(self._path) as db:
            write_record(db, record)
            if status:
                db.execute("UPDATE runs SET status = ? WHERE id = ?", (status, record.run_id))

    def load(self, run_id: str) -> RunRecord | None:
        """The run's record, if it has one. Raises `JupanError` if it is damaged, or of a newer format."""
        rows = execute(self._path, "SELECT format, data FROM records WHERE run_id = ?", run_id)
        return unpack(run_id, *rows[0]) if rows else None

    def missing(self) -> list[str]:
        """The runs that have none, newest first. Release 0.1 kept its runs as checkpoints."""
        query = "SELECT id FROM runs WHERE id NOT IN (SELECT run_id FROM records) ORDER BY rowid DESC"
        return [run_id for (run_id,) in execute(self._path, query)]


def write_record(db: sqlite3.Connection, record: RunRecord) -> None:
    """Writes the record and what the history lists of it, within the caller's transaction."""
    client, review = record.client, record.review
    outcome = Outcome(
        period=client.current.label if client else None,
        risk=review.risk if review else None,
        findings=len(review.findings) if review else None,
        confidence=record.score.confidence if record.score else None,
        usage=asdict(record.usage) if record.usage else None,
    )
    db.execute("REPLACE INTO records VALUES (?, ?, ?)", (record.run_id, RECORD_FORMAT, pack(record)))
    db.execute("REPLACE INTO outcomes VALUES (?, ?)", (record.run_id, outcome.model_dump_json()))
