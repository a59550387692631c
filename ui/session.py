"""The run on show: starting, resuming and reopening one, and how it stands against today's skills."""

import time
from collections import Counter
from collections.abc import Awaitable
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, Signal

from core.agents.request import RunRequest
from core.agents.trace import Trace
from core.base.files import on_disk
from core.base.text import tr
from core.importers.summary import asks_the_consultant
from core.runs.comparison import Comparison, compare
from core.runs.staleness import changed_prompts
from core.store.runs import RunEntry
from ui.client_notes import ClientNotes

if TYPE_CHECKING:
    from core.runs.analysis import Analysis
    from ui.shell.window import MainWindow

_SET_BY_THE_WINDOW = {"files", "language", "mode", "note", "allow_unbalanced", "stored_run"}


class Session(QObject):
    changed = Signal()
    edit_compared = Signal()  # a run that followed an edit has ended, and `comparison` shows the effect

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.stale: Counter[str] = Counter()  # changed prompts, by node
        self.comparison: Comparison | None = None
        self.unfinished: RunEntry | None = None  # the run that Resume would go on with
        self._earlier: tuple[Analysis, Trace] | None = None
        self._after_edit = False
        self._lookup = window.new_job()
        self.notes = ClientNotes(window)
        window.sidebar.files_changed.connect(self._forget_client)
        window.sidebar.note.textChanged.connect(self._find_stale)
        window.prompts.changed.connect(self._find_stale)
        window.run.cancelled.connect(self._show_cancelled)
        window.run.failed.connect(self._keep_what_stands)
        window.run.busy_changed.connect(self._find_stale)

    @property
    def note(self) -> str:
        return self._window.sidebar.note.toPlainText().strip()

    def analyze(self, *, rules_only: bool = False, allow_unbalanced: bool = False) -> None:
        window = self._window
        request = RunRequest.model_validate(
            {
                "files": tuple(map(str, window.sidebar.files)),
                "language": window.look.language,
                "mode": "rules_only" if rules_only else "full",
                "note": self.note,
                "allow_unbalanced": allow_unbalanced,
                **window.request_fields,
            }
        )
        window.run.start(partial(self._analyze, request, after_edit=bool(self.stale)))

    def run_again(self) -> None:
        analysis = self._window.analysis
        self.analyze(allow_unbalanced=analysis is not None and analysis.state["request"].allow_unbalanced)

    def open_run(self, run_id: str) -> None:
        self._window.run.start(partial(self._open, run_id))

    def resume(self, run_id: str) -> None:
        self._window.run.start(partial(self._resume, run_id))

    def judge_again(self, run_id: str, mode: Literal["reevaluate", "rescore"]) -> None:
        async def judge() -> None:
            await self._open(run_id)
            await self._analyze(RunRequest(mode=mode, stored_run=run_id), after_edit=True)

        self._window.run.start(judge)

    async def offer_interrupted(self) -> None:
        """At launch: the last run, if its process died."""
        runs = (await self._window.backend.history()).runs()
        if runs and runs[0].status == "interrupted" and not self._window.sidebar.files:
            self.unfinished = runs[0]
            self.changed.emit()

    def forget(self, run_ids: list[str]) -> None:
        """Nothing of a deleted run may stay on show."""
        analysis, earlier = self._window.analysis, self._earlier
        if analysis and analysis.run_id in run_ids:
            self._window.sidebar.set_files([])
        if earlier and earlier[0].run_id in run_ids:
            self._earlier = self.comparison = None
        if self.unfinished and self.unfinished.id in run_ids:
            self.unfinished = None
        self.changed.emit()

    async def _analyze(self, request: RunRequest, *, after_edit: bool) -> None:
        window, shown = self._window, self._window.analysis
        if shown and "report" in shown.state and shown.status != "error":
            self._earlier, self._after_edit = (shown, window.tasks.trace), after_edit
        self._clear()
        request = await self.notes.checked(request, shown)
        await self._follow(window.backend.analyze(request, tasks=window.tasks, on_progress=self._show))

    async def _resume(self, run_id: str) -> None:
        window = self._window
        if window.analysis is None or window.analysis.run_id != run_id:
            await self._open(run_id)
        await self._follow(window.backend.resume(run_id, tasks=window.tasks, on_progress=self._show))

    async def _follow(self, running: Awaitable["Analysis"]) -> None:
        window, started = self._window, time.monotonic()
        window.tell(tr("window.status_analyzing"))
        analysis = await running
        self.unfinished = None
        if self._earlier and analysis.status != "error":
            self.comparison = compare(*self._earlier, analysis, window.tasks.trace)
        self._show(analysis)
        window.tell(tr(f"window.finished_{analysis.status}", seconds=f"{time.monotonic() - started:.1f}"))
        self.changed.emit()
        if asks_the_consultant(analysis.state["errors"]):
            window.show_page("files")
        if self.comparison and self._after_edit:
            self.edit_compared.emit()

    async def _open(self, run_id: str) -> None:
        window = self._window
        stored = await (await window.backend.history()).reopen(run_id)
        request = stored.analysis.state["request"]
        window.sidebar.set_files(map(on_disk, request.files))
        window.sidebar.note.setPlainText(request.note)
        chosen = request.model_dump(exclude_defaults=True).keys() - _SET_BY_THE_WINDOW
        window.request_fields.update({name: getattr(request, name) for name in chosen})
        window.tasks.replay(stored.trace)
        self.unfinished = stored.entry if stored.entry.can_resume else None
        self._show(stored.analysis)
        window.tell(tr("window.status_reopened", started=stored.entry.cells()["started"]))

    def _show(self, analysis: "Analysis") -> None:
        if client := analysis.state.get("client"):
            self._window.prompts.set_client(client.id)
        self._window.show_analysis(analysis)

    def _forget_client(self) -> None:
        window = self._window
        self._earlier = None
        window.request_fields.clear()
        window.prompts.set_client(None)
        self._clear()

    def _clear(self) -> None:
        """A report must never stand beside files that it was not made from."""
        self.comparison = self.unfinished = None
        self._window.show_analysis(None)
        self._window.tasks.reset()
        self._window.tell(tr("window.status_idle"))
        self._find_stale()

    def _show_cancelled(self) -> None:
        self._window.tell(tr("window.finished_cancelled"))
        self._keep_what_stands()

    def _keep_what_stands(self) -> None:
        window = self._window
        if window.analysis and window.analysis.in_progress:
            window.show_analysis(window.analysis.cancelled())
        self._lookup.start(self._offer_cancelled)

    async def _offer_cancelled(self) -> None:
        window = self._window
        runs = (await window.backend.history()).runs()
        if window.analysis and not window.run.is_busy:
            shown = window.analysis.run_id
            self.unfinished = next((run for run in runs if run.id == shown and run.can_resume), None)
            self.changed.emit()

    def _find_stale(self) -> None:
        window, analysis = self._window, self._window.analysis
        if analysis is None or window.run.is_busy:
            self.stale = Counter()
        elif window.prompts.is_current:
            assembler = window.prompts.assembler(analysis.language, self.note)
            self.stale = changed_prompts(window.tasks.trace.calls, assembler, window.backend.options())
        window.tasks.mark_stale(self.stale)
        self.changed.emit()
