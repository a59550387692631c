"""Running an analysis. The window and the command line both come through here."""

import asyncio
import uuid
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path
from typing import cast

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command, Durability

from core.agents.graph import build_graph
from core.agents.hooks import Event, EventKind, HookSystem
from core.agents.progress import progress_reporter
from core.agents.request import RunRequest
from core.agents.services import Services
from core.agents.state import State, status_of
from core.agents.task_graph import TaskGraph
from core.agents.trace import Setup, Trace
from core.base.files import on_disk
from core.base.masking import masked
from core.base.notices import JupanError, Notice
from core.base.options import Options
from core.base.paths import DataFolder
from core.base.threads import in_thread
from core.model.gateway import Gateway
from core.model.privacy import switch_off_tracing
from core.model.prompts.sources import PromptSources
from core.model.server import OllamaServer
from core.runs.analysis import Analysis
from core.runs.checkpoints import keep_last_checkpoint, open_saver, thread_of
from core.runs.continuing import (
    check_unchanged,
    file_stamps,
    judged_anew,
    options_to_resume_with,
    settings_kept,
)
from core.runs.history import History, outcome_of
from core.runs.observers import Observers
from core.runs.parting import part_merged_clients
from core.runs.stored import as_of_today
from core.store.database import Store
from core.store.runs import RunStatus

_STEPS_PER_ROUND = 10  # an upper bound, for LangGraph's recursion limit
OnProgress = Callable[[Analysis], None]


class Engine:
    def __init__(
        self,
        folder: DataFolder,
        server: OllamaServer,
        sources: PromptSources,
        durability: Durability = "sync",
    ) -> None:
        """With `exit`, a run is checkpointed only as it ends, which halves the cost of the rules."""
        switch_off_tracing()
        self._durability = durability
        self.folder, self._server, self._sources = folder, server, sources
        self.store = Store(folder.store)
        part_merged_clients(folder, self.store)
        self.history = History(folder, self.store, self._stored_state)
        self.hooks = HookSystem()  # handlers registered here see every run

    async def analyze(
        self,
        request: RunRequest,
        options: Options,
        tasks: TaskGraph | None = None,
        on_progress: OnProgress | None = None,
        passwords: Sequence[str] = (),
    ) -> Analysis:
        """Bad input and a failing model end in a report. `JupanError` means that the store could not be used.

        `on_progress` is called when the findings are in, and whenever more of the report is.
        """
        files, stamps = [Path(file) for file in request.files], masked(file_stamps(request.files))
        request = masked(request).model_copy(update={"stored_run": request.stored_run})
        state, judged = State(request=request), None
        if request.mode in ("reevaluate", "rescore"):
            judged = self.history.find(request.stored_run or "").id
            request = request.model_copy(update={"stored_run": judged})
            state = judged_anew(await self._stored_state(judged), request)
        services = self._services(uuid.uuid4().hex, request, options, passwords)
        services.files = files
        tasks = tasks or TaskGraph()
        tasks.replay(Trace(Setup(options=options, file_stamps=stamps, is_masked=True)))
        with self.store.locks.hold(services.run_id):
            self.store.start_run(services.run_id, request.mode)
            if judged:
                client = state["client"]
                self.store.attach_client(services.run_id, client.id, client.name, state["graph_key"])
                self.store.share_blobs(judged, services.run_id)
            async with aclosing(services):
                run = _Run(services, tasks, state, on_progress, self._durability)
                return await run.finish(EventKind.PIPELINE_START)

    async def resume(
        self,
        run_id: str,
        options: Options,
        tasks: TaskGraph | None = None,
        on_progress: OnProgress | None = None,
        passwords: Sequence[str] = (),
    ) -> Analysis:
        """Goes on from the run's last checkpoint. A refusal is a `JupanError`, and changes nothing."""
        run_id = self.history.find(run_id).id
        with self.store.locks.hold(run_id):
            if self.store.run_status(run_id) in ("complete", "partial", "error"):
                raise JupanError("history.already_finished")
            state, trace = await self._stored_state(run_id), Trace.load(self.store, run_id)
            if "request" not in state or trace.setup is None:
                raise JupanError("history.nothing_kept")
            today, options = options, options_to_resume_with(trace.setup, options, state["request"])
            async with aclosing(self._services(run_id, state["request"], options, passwords)) as services:
                services.files = [on_disk(file) for file in state["request"].files]
                stamps = {str(on_disk(file)): stamp for file, stamp in trace.setup.file_stamps.items()}
                await check_unchanged(state, trace.setup.model_copy(update={"file_stamps": stamps}), services)
                trace.carry_on()
                tasks = tasks or TaskGraph()
                tasks.replay(trace)
                self.store.set_status(run_id, "running")
                show = on_progress and (lambda analysis: on_progress(self._as_of_today(analysis)))
                run = _Run(services, tasks, state, show)
                kept = settings_kept(options, today, state["request"])
                return self._as_of_today(await run.finish(EventKind.PIPELINE_RESUME, kept))

    def _as_of_today(self, analysis: Analysis) -> Analysis:
        """A resumed run goes on from its checkpoint as that was written."""
        return replace(analysis, state=as_of_today(analysis.state, analysis.run_id, self.folder, self.store))

    def mermaid(self) -> str:
        return build_graph(self._services("", RunRequest(), Options())).compile().get_graph().draw_mermaid()

    def _services(
        self, run_id: str, request: RunRequest, options: Options, passwords: Sequence[str] = ()
    ) -> Services:
        gateway = None
        if options.model and request.mode in ("full", "reevaluate"):
            gateway = Gateway(options, self._server, self.store, run_id)
        hooks = self.hooks.copy()
        return Services(
            run_id, self.folder, options, self.store, hooks, gateway, self._sources, passwords=[*passwords]
        )

    async def _stored_state(self, run_id: str) -> State:
        """With the work of the tasks that had finished in its last, unfinished step."""
        async with open_saver(self.folder.checkpoints) as saver:
            graph = build_graph(self._services(run_id, RunRequest(), Options())).compile(checkpointer=saver)
            state = cast(State, (await graph.aget_state(thread_of(run_id))).values)
        return await in_thread(lambda: as_of_today(state, run_id, self.folder, self.store))


class _Run:
    """One stretch of a run: from its start or its last checkpoint, to its end or its interruption."""

    def __init__(
        self,
        services: Services,
        tasks: TaskGraph,
        state: State,
        on_progress: OnProgress | None,
        durability: Durability = "sync",
    ) -> None:
        self._durability = durability
        self._services, self._state, self._on_progress = services, state, on_progress
        services.trace, services.progress = tasks.trace, progress_reporter(tasks)
        self._observers = Observers(services.hooks, tasks, services.store, services.run_id)
        self._shown: object = None

    async def finish(self, beginning: EventKind, notices: Sequence[Notice] = ()) -> Analysis:
        services = self._services
        services.hooks.emit(Event(beginning, details={"mode": self._state["request"].mode}))
        status: RunStatus = "interrupted"
        try:
            self._observers.log.write()
            async with self._observers.log.kept_current():
                resumed: Command[str] | None = Command(update=State(errors=[*notices])) if notices else None
                await self._stream(resumed if beginning == EventKind.PIPELINE_RESUME else self._state)
            status = status_of(self._state)
        except asyncio.CancelledError:
            status = "cancelled"
            raise
        finally:
            services.hooks.emit(Event(EventKind.PIPELINE_END, details={"status": status}))
            services.store.save_outcome(services.run_id, outcome_of(self._analysis()))
            services.store.set_status(services.run_id, status)
        return self._analysis()

    def _analysis(self) -> Analysis:
        gateway = self._services.gateway
        return Analysis(
            self._services.run_id,
            self._state,
            usage=gateway.usage if gateway and self._state.get("model_ready") else None,
            seconds=dict(self._observers.metrics.seconds),
            stuck=tuple(sorted(self._observers.stuck_detector.stuck)),
            folder=self._services.folder,
        )

    async def _stream(self, start: State | Command[str] | None) -> None:
        services = self._services
        config = thread_of(services.run_id) | RunnableConfig(
            recursion_limit=_STEPS_PER_ROUND * (services.options.max_rounds + 2)
        )
        async with open_saver(services.folder.checkpoints) as saver:
            graph = build_graph(services).compile(checkpointer=saver)
            async for mode, chunk in graph.astream(
                start, config, stream_mode=["values", "updates"], durability=self._durability
            ):
                if mode == "values":
                    self._state = cast(State, chunk)
                elif isinstance(chunk, dict) and "passages" in chunk.get("rag", {}):
                    # The state would show these only once the analysts beside it have finished too.
                    self._state = self._state | cast(State, _without_reduced(chunk["rag"]))
                self._show_progress()
            await keep_last_checkpoint(saver, services.run_id)

    def _show_progress(self) -> None:
        services, state = self._services, self._state
        visible = ("passages" in state, len(state["history"]), len(state["errors"]))
        if "review" in state and "report" not in state and visible != self._shown:
            self._shown = visible
            analysis = Analysis(services.run_id, state, in_progress=True, folder=services.folder)
            if services.gateway:  # a long run, which is worth listing properly should it be killed
                services.store.save_outcome(services.run_id, outcome_of(analysis))
            if self._on_progress:
                self._on_progress(analysis)


def _without_reduced(update: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in update.items() if name not in ("errors", "finished")}
