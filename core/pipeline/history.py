"""The stored runs: listing, reopening and deleting them."""

import shutil
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace

from pydantic import TypeAdapter

from core.books.titles import company_key
from core.model.gateway import Usage
from core.notices import JupanError, notice, reason_of
from core.paths import DataFolder
from core.pipeline.analysis import Analysis
from core.pipeline.checkpoints import delete_checkpoints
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

    def find(self, run_id: str) -> RunEntry:
        """By its id, or by a start of it that no other run has."""
        wanted = run_id.strip().casefold()
        found = [run for run in self.runs() if len(wanted) >= _SHORTEST_PREFIX and run.id.startswith(wanted)]
        if len(found) != 1:
            raise JupanError("history.several_runs" if found else "history.no_such_run", run=run_id)
        return found[0]

    def find_client(self, client: str) -> tuple[str, str]:
        """Its id and name, from either. Never from a part of a name, because this comes before deleting."""
        for run in self.runs():
            name = run.client_name or ""
            if run.client_id and (client == run.client_id or company_key(client) == company_key(name)):
                return run.client_id, name
        raise JupanError("history.no_such_client", client=client)

    async def reopen(self, run_id: str) -> StoredRun:
        """As it was, from the store alone."""
        entry = self.find(run_id)
        if entry.status == "running":
            raise JupanError("history.still_running")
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
        with ExitStack() as held:
            for run in self.runs():
                if run.id in run_ids and (run.status == "running" or run.can_resume):
                    held.enter_context(self._store.locks.hold(run.id))
            # Checkpoints first: if this is cut short, the runs are still listed and can be deleted again.
            await delete_checkpoints(self._folder.checkpoints, run_ids)
            await in_thread(lambda: self._store.delete_runs(run_ids))

    async def delete_client(self, client_id: str) -> None:
        """Its runs, and its folder of memory, skills, corrections and profile. Its own files stay."""
        runs = [run for run in self.runs() if run.client_id == client_id]
        if not runs:
            raise JupanError("history.no_such_client", client=client_id)
        if any(run.status == "running" for run in runs):
            raise JupanError("history.still_running")
        folder = self._folder.client(client_id)
        try:
            if folder.exists():
                shutil.rmtree(folder)
        except OSError as error:
            raise JupanError("app.folder_failed", folder=str(folder), reason=reason_of(error)) from error
        await self.delete_runs([run.id for run in runs])
