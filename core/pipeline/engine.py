"""Running an analysis. The window and the command line both come through here."""

import asyncio
import sqlite3
import uuid
from collections.abc import Callable, Sequence
from typing import cast

import aiosqlite
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from core.model.gateway import Gateway
from core.model.privacy import switch_off_tracing
from core.model.server import OllamaServer
from core.notices import JupanError, reason_of
from core.options import Options
from core.paths import DataFolder
from core.pipeline.analysis import Analysis
from core.pipeline.graph import build_graph
from core.pipeline.hooks import Event, EventKind, HookSystem
from core.pipeline.observers import Observers
from core.pipeline.progress import progress_reporter
from core.pipeline.request import RunRequest
from core.pipeline.services import Services
from core.pipeline.state import CHECKPOINT_FORMAT, CHECKPOINTED_TYPES, State, status_of
from core.pipeline.task_graph import TaskGraph
from core.store.database import Store

_STEPS_PER_ROUND = 10  # an upper bound, for LangGraph's recursion limit


class Engine:
    def __init__(self, folder: DataFolder, server: OllamaServer) -> None:
        switch_off_tracing()
        self.folder, self._server = folder, server
        self.store = Store(folder.store)
        self.hooks = HookSystem()  # handlers registered here see every run

    async def analyze(
        self,
        request: RunRequest,
        options: Options,
        tasks: TaskGraph | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
        passwords: Sequence[str] = (),
    ) -> Analysis:
        """Bad input and a failing model end in a report. `JupanError` means that the store could not be used.

        `on_progress` is called when the findings are in, and whenever more of the report is.
        """
        services = self._services(uuid.uuid4().hex, request, options)
        tasks = tasks or TaskGraph()
        services.passwords, services.progress = list(passwords), progress_reporter(tasks)
        observers = Observers(services.hooks, tasks, self.store, services.run_id)
        self.store.start_run(services.run_id, request.mode)
        services.hooks.emit(Event(EventKind.PIPELINE_START, details={"mode": request.mode}))
        status = "error"
        try:
            state = await self._run(services, request, on_progress)
            status = status_of(state)
        except asyncio.CancelledError:
            status = "cancelled"
            raise
        except sqlite3.Error as error:
            raise JupanError(
                "app.store_failed", file=str(self.folder.checkpoints), reason=reason_of(error)
            ) from error
        finally:
            if services.gateway:
                await services.gateway.close()
            services.hooks.emit(Event(EventKind.PIPELINE_END, details={"status": status}))
            self.store.end_run(services.run_id, status)
        return Analysis(
            services.run_id,
            state,
            usage=services.gateway.usage if services.gateway and state.get("model_ready") else None,
            seconds=dict(observers.metrics.seconds),
            stuck=tuple(sorted(observers.stuck_detector.stuck)),
        )

    def mermaid(self) -> str:
        return build_graph(self._services("", RunRequest(), Options())).compile().get_graph().draw_mermaid()

    def _services(self, run_id: str, request: RunRequest, options: Options) -> Services:
        gateway = None
        if options.model and request.mode in ("full", "reevaluate"):
            gateway = Gateway(options.model, options, self._server, self.store, run_id)
        return Services(run_id, self.folder, options, self.store, self.hooks.copy(), gateway)

    async def _prepare(self, connection: aiosqlite.Connection) -> None:
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
        if version > CHECKPOINT_FORMAT:
            raise JupanError("app.newer_format", file=str(self.folder.checkpoints))
        if version < CHECKPOINT_FORMAT:
            await connection.execute(f"PRAGMA user_version = {CHECKPOINT_FORMAT}")
        await connection.execute("PRAGMA synchronous = NORMAL")

    async def _run(
        self, services: Services, request: RunRequest, on_progress: Callable[[Analysis], None] | None
    ) -> State:
        config = _thread(services.run_id) | RunnableConfig(
            recursion_limit=_STEPS_PER_ROUND * (services.options.max_rounds + 2)
        )
        async with aiosqlite.connect(self.folder.checkpoints, timeout=10) as connection:
            await self._prepare(connection)
            saver = AsyncSqliteSaver(
                connection, serde=JsonPlusSerializer(allowed_msgpack_modules=CHECKPOINTED_TYPES)
            )
            graph = build_graph(services).compile(checkpointer=saver)
            state = State(request=request)
            if request.mode in ("reevaluate", "rescore"):
                stored = await graph.aget_state(_thread(request.stored_run or ""))
                state = _continuing(cast(State, stored.values), request)
                client = state["client"]
                self.store.attach_client(services.run_id, client.id, client.name, state["graph_key"])
            shown = None
            async for mode, chunk in graph.astream(state, config, stream_mode=["values", "updates"]):
                if mode == "values":
                    state = cast(State, chunk)
                elif isinstance(chunk, dict) and "passages" in chunk.get("rag", {}):
                    # The state would show these only once the analysts beside it have finished too.
                    state = state | State(passages=chunk["rag"]["passages"])
                visible = ("passages" in state, len(state["history"]), len(state["errors"]))
                if on_progress and "review" in state and "report" not in state and visible != shown:
                    shown = visible
                    on_progress(Analysis(services.run_id, state, in_progress=True))
            await _keep_last_checkpoint(connection, services.run_id)
        return state


async def _keep_last_checkpoint(connection: aiosqlite.Connection, run_id: str) -> None:
    """Each one holds the whole state, megabytes in all, and a finished run needs only its last."""
    last = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = :run"
    for table in ("writes", "checkpoints"):
        await connection.execute(
            f"DELETE FROM {table} WHERE thread_id = :run AND checkpoint_id < ({last})", {"run": run_id}
        )
    await connection.commit()


def _thread(run_id: str) -> RunnableConfig:
    return RunnableConfig(configurable={"thread_id": run_id})


def _continuing(stored: State, request: RunRequest) -> State:
    """The start of a run that judges or scores a stored run's claims anew, as its round one."""
    if not stored.get("claims"):
        raise JupanError("run.no_stored_claims", run=request.stored_run or "")
    claims = stored["claims"]
    state = State(
        # The claims were written in the stored run's language, and for its note.
        request=stored["request"].model_copy(update={"mode": request.mode, "stored_run": request.stored_run}),
        client=stored["client"],
        graph_key=stored["graph_key"],
        digests=stored["digests"],
        review=stored["review"],
        passages=stored.get("passages", {}),
        claims={finding: claim.model_copy(update={"round": 1}) for finding, claim in claims.items()},
        errors=[error for error in stored["errors"] if error.code.startswith(("books.", "checks.", "tax."))],
    )
    if "ledger_key" in stored:
        state["ledger_key"] = stored["ledger_key"]
    if request.mode == "rescore":
        state["verdicts"] = {
            key: verdict.model_copy(update={"round": 1})
            for key, verdict in stored["verdicts"].items()
            if verdict.finding in claims and verdict.round == claims[verdict.finding].round
        }
        state |= cast(
            State, {key: value for key, value in stored.items() if key in ("synthesis", "provenance")}
        )
    return state
