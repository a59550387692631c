"""The stored runs: listing, reopening and deleting them."""

import shutil
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from core.books.client import client_id as id_of
from core.books.folders import ClientFolders
from core.books.remembered import forget_files
from core.model.gateway import Usage
from core.notices import JupanError, notice, reason_of
from core.paths import DataFolder
from core.pipeline.analysis import Analysis
from core.pipeline.checkpoints import delete_checkpoints
from core.pipeline.observers import seconds_by_node
from core.pipeline.state import State
from core.pipeline.trace import Trace
from core.store.database import Store
from core.store.runs import Outcome, RunEntry
from core.threads import in_thread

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

    def is_within(self, paths: set[str], digests: set[str]) -> bool:
        return self.digests <= digests if self.digests else bool(self.paths) and self.paths <= paths


def outcome_of(analysis: Analysis) -> Outcome:
    state = analysis.state
    client, review, score = state.get("client"), state.get("review"), state.get("score")
    return Outcome(
        period=client.current.label if client else None,
        risk=review.risk if review else None,
        findings=len(review.findings) if review else None,
        confidence=score.confidence if score else None,
        usage=asdict(analysis.usage) if analysis.usage else None,
        seconds=analysis.seconds,
        stuck=analysis.stuck,
    )


class History:
    def __init__(self, folder: DataFolder, store: Store, state_of: Callable[[str], Awaitable[State]]) -> None:
        self._folder, self._store, self._state_of = folder, store, state_of

    def runs(self) -> list[RunEntry]:
        """Newest first."""
        return self._store.runs()

    async def listed(self) -> list[RunEntry]:
        """As `runs`, after filling in from their checkpoints what older versions did not list."""
        for run_id in await in_thread(self._store.runs_without_outcome):
            await self._add_outcome(run_id)
        return await in_thread(self.runs)

    async def _add_outcome(self, run_id: str) -> None:
        state, outcome = await self._state_of(run_id), Outcome()
        if "request" in state:
            seconds = seconds_by_node(Trace.load(self._store, run_id).events)
            outcome = outcome_of(Analysis(run_id, state, seconds=seconds))
        self._store.save_outcome(run_id, outcome)

    def clients(self) -> dict[str, str]:
        """Names by id. A client outlives its runs while its folder holds memory, a profile or a review."""
        return self._store.clients()

    def find(self, run_id: str) -> RunEntry:
        """By its id, or by a start of it that no other run has."""
        wanted = run_id.strip().casefold()
        found = [run for run in self.runs() if len(wanted) >= _SHORTEST_PREFIX and run.id.startswith(wanted)]
        if len(found) != 1:
            raise JupanError("history.several_runs" if found else "history.no_such_run", run=run_id)
        return found[0]

    def find_client(self, client: str) -> tuple[str, str]:
        """Its id and name, from either. Never from a part of a name, because this comes before deleting."""
        names, named = self.clients(), id_of(client)
        found = [client] if client in names else [key for key in names if id_of(names[key]) == named]
        if len(found) > 1:
            raise JupanError("history.several_clients", client=client, ids=", ".join(found))
        if found:
            return found[0], names[found[0]]
        if named and self._folder.client(named).is_dir():  # corrected, but never analysed
            return named, client
        raise JupanError("history.no_such_client", client=client)

    async def reopen(self, run_id: str) -> StoredRun:
        """As it was, from the store alone."""
        entry = self.find(run_id)
        if entry.status == "running":
            raise JupanError("history.still_running")
        if entry.id in self._store.runs_without_outcome():
            await self._add_outcome(entry.id)
            entry = self.find(entry.id)
        state = await self._state_of(entry.id)
        if "request" not in state:
            raise JupanError("history.nothing_kept")
        outcome = entry.outcome
        usage = TypeAdapter(Usage).validate_python(outcome.usage) if outcome.usage else None
        analysis = Analysis(
            entry.id, state, usage=usage, seconds=outcome.seconds, stuck=outcome.stuck, folder=self._folder
        )
        if "review" not in state and "report" not in state:
            errors = [*state["errors"], notice("critical", "history.stopped_early")]
            analysis = replace(analysis, state=state | State(errors=errors))
        elif "report" not in state:
            analysis = analysis.cancelled()
        return StoredRun(entry, analysis, await in_thread(lambda: Trace.load(self._store, entry.id)))

    async def delete_runs(self, run_ids: Sequence[str]) -> None:
        """With their checkpoints, ledgers and cached text. Refused while any of them is at work."""
        with self._held(run_ids):
            await self._delete(run_ids)

    async def delete_client(self, client_id: str) -> list[str]:
        """All that the data folder holds of it; its own files stay. Returns the ids of the runs that went."""
        folder, runs = self._folder.client(client_id), self.runs()
        if client_id not in self.clients() and not (client_id.isalnum() and folder.is_dir()):
            raise JupanError("history.no_such_client", client=client_id)
        own = [await self._files_of(run) for run in runs if run.client_id == client_id]
        paths, digests = {p for run in own for p in run.paths}, {d for run in own for d in run.digests}
        # A run that stopped before it knew its client still holds the names of the files, and the note.
        unnamed = [await self._files_of(run) for run in runs if run.client_id is None]
        own += [run for run in unnamed if run.is_within(paths, digests)]
        return await self._erase(own, client_id, [folder])

    def has_unnamed(self) -> bool:
        return bool(self._unnamed_folders()) or any(run.client_id is None for run in self.runs())

    async def delete_unnamed(self) -> list[str]:
        """As `delete_client`, for all the runs and reviews that have no client's name."""
        runs = [await self._files_of(run) for run in self.runs() if run.client_id is None]
        return await self._erase(runs, None, self._unnamed_folders())

    def _unnamed_folders(self) -> list[Path]:
        return list(self._folder.client("").glob("unnamed-*"))

    async def _erase(self, runs: list[_Files], client_id: str | None, folders: list[Path]) -> list[str]:
        run_ids = [run.id for run in runs]
        with self._held(run_ids):
            try:
                forget_files(self._folder, client_id, {digest for run in runs for digest in run.digests})
                # A batch keeps the row of a client that it could not name outside the clients' folders.
                for row in self._folder.root.glob("batch/*.json"):
                    if any(run_id.encode() in row.read_bytes() for run_id in run_ids):
                        row.unlink()
                for folder in filter(Path.exists, folders):
                    shutil.rmtree(folder)
            except OSError as error:
                root = str(self._folder.root)
                raise JupanError("app.folder_failed", folder=root, reason=reason_of(error)) from error
            if client_id:
                ClientFolders(self._folder).forget(client_id)
            await self._delete(run_ids)
        return run_ids

    async def _files_of(self, run: RunEntry) -> _Files:
        state = await self._state_of(run.id)
        paths = state["request"].files if "request" in state else ()
        return _Files(run.id, set(paths), set(state.get("digests", {}).values()))

    @contextmanager
    def _held(self, run_ids: Sequence[str]) -> Iterator[None]:
        with ExitStack() as held:
            for run in self.runs():
                if run.id in run_ids and (run.status == "running" or run.can_resume):
                    held.enter_context(self._store.locks.hold(run.id))
            yield

    async def _delete(self, run_ids: Sequence[str]) -> None:
        # Checkpoints first: if this is cut short, the runs are still listed and can be deleted again.
        await delete_checkpoints(self._folder.checkpoints, run_ids)
        bare = [client for client in self.clients() if not self._folder.client(client).exists()]
        await in_thread(lambda: self._store.delete_runs(run_ids, bare))
