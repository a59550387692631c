"""The stored runs: listing, reopening and deleting them."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from core.agents.trace import Trace
from core.base.files import on_disk, write_atomically
from core.base.notices import JupanError, reason_of
from core.base.paths import DataFolder
from core.base.threads import in_thread
from core.books.client import client_id as id_of
from core.library.retrieval import detach_all
from core.review.record import RunRecord
from core.runs.analysis import Analysis
from core.runs.checkpoints import delete_checkpoints
from core.runs.migration import Migration
from core.store.damage import delete_damaged_databases, is_mentioned
from core.store.database import Store
from core.store.folders import ClientFolders
from core.store.records import RunRecords
from core.store.register import Entry, Register
from core.store.remembered import forget_files
from core.store.runs import RunEntry

_SHORTEST_PREFIX = 4


@dataclass(frozen=True)
class StoredRun:
    entry: RunEntry
    analysis: Analysis
    trace: Trace


@dataclass(frozen=True)
class _Files:
    """What a run was given, and what it read."""

    id: str
    paths: set[str]
    digests: set[str]
    reviewed_as: str | None  # the folder that holds its review

    def is_within(self, paths: set[str], digests: set[str]) -> bool:
        """One that read nobody's books is worth nothing, so one shared file is enough."""
        return self.digests <= digests if self.digests else bool(self.paths & paths)


class History:
    def __init__(self, folder: DataFolder, store: Store) -> None:
        self._folder, self._store = folder, store
        self._register = Register(folder)
        self.migration = Migration(folder, store)

    def runs(self) -> list[RunEntry]:
        """Newest first."""
        return self._store.runs()

    def stored_record(self, run_id: str) -> RunRecord | None:
        """None if nothing readable was kept. Raises `JupanError` for a damaged record or a newer one."""
        self.migration.convert(run_id)
        return RunRecords(self._folder).load(run_id)

    def clients(self) -> dict[str, str]:
        """Names by id. A client outlives its runs while its folder holds memory, a profile or a review."""
        entries, names = self._register.entries(), self._store.clients()
        # What namesakes were taken to share is no client, and goes with either.
        shared = {key for key, e in entries.items() if e.is_parted and not self._store.graph_keys(key)}
        return {key: _title(entries.get(key), name) for key, name in names.items() if key not in shared}

    def find(self, run_id: str) -> RunEntry:
        """By its id, or by a start of it that no other run has."""
        wanted = run_id.strip().casefold()
        found = [run for run in self.runs() if len(wanted) >= _SHORTEST_PREFIX and run.id.startswith(wanted)]
        if len(found) != 1:
            raise JupanError("history.several_runs" if found else "history.no_such_run", run=run_id)
        return found[0]

    def find_client(self, client: str) -> tuple[str, str]:
        """Its id and name. Never from a part of a name, because this comes before deleting."""
        found = self._register.called(client)
        if len(found) > 1:
            ids = ", ".join(f"{entry.id} ({entry.identity})" for entry in found)
            raise JupanError("history.several_clients", client=client, ids=ids)
        if found:
            return found[0].id, _title(found[0], client)
        # An earlier release corrected its files and never analysed them, or had it in a store since lost.
        unknown = id_of(client) not in self._register.entries()
        if (named := id_of(client)) and unknown and self._has_remains(named):
            return named, client
        raise JupanError("history.no_such_client", client=client)

    def _has_remains(self, client_id: str) -> bool:
        is_in_damaged = client_id.isalnum() and is_mentioned(self._folder.root, client_id)
        return is_in_damaged or (client_id.isalnum() and self._folder.client(client_id).is_dir())

    async def reopen(self, run_id: str) -> StoredRun:
        """As it was, from the store alone."""
        entry = self.find(run_id)
        if entry.status == "running":
            raise JupanError("history.still_running")
        return await in_thread(lambda: self._load(entry))

    def _load(self, entry: RunEntry) -> StoredRun:
        record = self.stored_record(entry.id)
        if record is None:
            raise JupanError("history.no_record", folder=str(self._folder.root))
        analysis = Analysis(record.stopped() if record.progress == "running" else record, self._folder)
        return StoredRun(entry, analysis.with_todays_documents(), Trace.load(self._store, entry.id))

    async def delete_runs(self, run_ids: Sequence[str]) -> None:
        """With their checkpoints, ledgers and cached text. Refused while any of them is at work."""
        await self.migration.complete()  # so that no old checkpoint is left of them
        with self._held(run_ids):
            await self._delete(run_ids)

    async def delete_client(self, client_id: str) -> list[str]:
        """All that the data folder holds of it; its own files stay. Returns the ids of the runs that went."""
        entries, runs = self._register.entries(), self.runs()
        if client_id not in {*self.clients(), *entries} and not self._has_remains(client_id):
            raise JupanError("history.no_such_client", client=client_id)
        # What it was taken to share with a namesake holds something of it too.
        clients = [client_id, *entries.get(client_id, Entry(id=client_id)).shared_ids(entries)]
        own = [await self._files_of(run) for run in runs if run.client_id in clients]
        paths, digests = {p for run in own for p in run.paths}, {d for run in own for d in run.digests}
        # A run that stopped before it knew its client still holds the names of the files, and the note.
        unnamed = [await self._files_of(run) for run in runs if run.client_id is None]
        own += [run for run in unnamed if run.is_within(paths, digests)]
        return await self._erase(own, clients, [self._folder.client(client) for client in clients])

    def has_unnamed(self) -> bool:
        return bool(self._unnamed_folders()) or any(run.client_id is None for run in self.runs())

    async def delete_unnamed(self) -> list[str]:
        """As `delete_client`, for all the runs and reviews that have no client's name."""
        runs = [await self._files_of(run) for run in self.runs() if run.client_id is None]
        return await self._erase(runs, [], self._unnamed_folders())

    def _unnamed_folders(self) -> list[Path]:
        return list(self._folder.client("").glob("unnamed-*"))

    async def _erase(self, runs: list[_Files], clients: list[str], folders: list[Path]) -> list[str]:
        await self.migration.complete()
        run_ids, root = [run.id for run in runs], self._folder.root
        folders = [*folders, *(self._folder.client(run.reviewed_as) for run in runs if run.reviewed_as)]
        with self._held(run_ids):
            try:
                for client in list[str | None](clients) or [None]:
                    forget_files(self._folder, client, {digest for run in runs for digest in run.digests})
                # A batch keeps the row of a client that it could not name outside the clients' folders.
                for row in root.glob("batch/*.json"):
                    if any(run_id.encode() in row.read_bytes() for run_id in run_ids):
                        row.unlink()
                for folder in filter(Path.exists, folders):
                    shutil.rmtree(folder)
                delete_damaged_databases(root)
                _forget_last_folder(self._folder.window_layout)
            except OSError as error:
                raise JupanError("app.folder_failed", folder=str(root), reason=reason_of(error)) from error
            ClientFolders(self._folder).forget_around([on_disk(path) for run in runs for path in run.paths])
            await self._delete(run_ids)
            detach_all(self._folder.library, clients)
            self._register.forget(clients)
        return run_ids

    async def _files_of(self, run: RunEntry) -> _Files:
        with suppress(JupanError):  # a run that cannot be opened can still be deleted
            if record := await in_thread(lambda: self.stored_record(run.id)):
                reviewed_as = record.reviewed_as if record.client else None
                return _Files(run.id, set(record.request.files), set(record.digests.values()), reviewed_as)
        return _Files(run.id, set(), set(), None)

    @contextmanager
    def _held(self, run_ids: Sequence[str]) -> Iterator[None]:
        with ExitStack() as held:
            for run in self.runs():
                if run.id in run_ids and (run.status == "running" or run.can_resume):
                    held.enter_context(self._store.locks.hold(run.id))
            yield

    async def _delete(self, run_ids: Sequence[str]) -> None:
        # Checkpoints first: if this is cut short, the runs are still listed and can be deleted again.
        for run_id in run_ids:
            delete_checkpoints(self._folder, run_id)
        bare = [client for client in self._store.clients() if not self._folder.client(client).exists()]
        await in_thread(lambda: self._store.delete_runs(run_ids, bare))
        gone = sorted(set(bare) - self._store.clients().keys())
        detach_all(self._folder.library, gone)  # a namesake may be given one of these ids
        self._register.forget(gone)


def _title(entry: Entry | None, name: str) -> str:
    """With its number, which may be all that tells it from the next in a list."""
    return str(entry.identity) if entry else name


def _forget_last_folder(layout: Path) -> None:
    """The window's file chooser remembers one, which is usually named after a client."""
    if layout.exists():
        write_atomically(layout, re.sub(rb"(?m)^folder=.*\n?", b"", layout.read_bytes()))
