"""What a batch keeps for the next one: each folder's row, and each client's figures."""

from collections.abc import Collection, Sequence
from pathlib import Path

from core.base.frozen import Frozen
from core.base.paths import DataFolder
from core.review.changes.baseline import Baseline
from core.runs.batch.output import path_digest
from core.runs.batch.rows import Row
from core.store.database import Store
from core.store.documents import Kind


class LastRuns(Frozen):
    format: int = 1
    books: str  # a digest of the files of `latest`
    latest: Baseline
    earlier: Baseline | None = None


BATCH_ROWS = Kind("batch_row", Row)  # by `path_digest` of the client's folder
BATCH_HISTORY = Kind("batch_history", LastRuns)  # by client id


class Records:
    def __init__(self, data: DataFolder) -> None:
        self._data = data

    def rows(self, folders: Sequence[Path]) -> dict[Path, Row]:
        """A row that cannot be read, or whose run was deleted, is left out, and that client is done again."""
        store, kept = Store(self._data), BATCH_ROWS.all(self._data, skip_damaged=True)
        rows = {folder: row for folder in folders if (row := kept.get(path_digest(folder)))}
        return {folder: row for folder, row in rows.items() if not row.run_id or store.run_status(row.run_id)}

    def saved_at(self, folder: Path) -> int:
        """In nanoseconds since 1970."""
        return BATCH_ROWS.saved_at(self._data, path_digest(folder))

    def save(self, folder: Path, row: Row) -> None:
        BATCH_ROWS.put(self._data, path_digest(folder), row, client=row.client_id)


def forget_rows_of(data: DataFolder, run_ids: Collection[str]) -> None:
    """For rows that name no client, and so are deleted with none."""
    rows = BATCH_ROWS.all(data, skip_damaged=True)
    BATCH_ROWS.delete(data, *(key for key, row in rows.items() if row.run_id in run_ids))
