"""The hooks that every run has."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from core.agents.hooks import Event, EventKind, HookSystem
from core.agents.task_graph import TaskGraph
from core.agents.trace import Trace
from core.base.notices import JupanError
from core.store.database import Store

_log = logging.getLogger(__name__)
_WRITE_EVERY = 0.2  # seconds
_TIMED = (EventKind.NODE_ENTER, EventKind.NODE_EXIT, EventKind.NODE_ERROR)


class StuckDetector:
    """Notices an analyst being asked the very same thing in a later round, which can bring nothing new."""

    def __init__(self) -> None:
        self.stuck: set[str] = set()
        self._first_asked: dict[tuple[str, object], int] = {}

    def observe(self, event: Event) -> None:
        first = self._first_asked.setdefault((event.node, event.details["assembled_hash"]), event.round)
        if first < event.round and event.node.startswith("analyst"):
            self.stuck.add(event.node)
            _log.info("%s repeats a prompt of round %d in round %d", event.node, first, event.round)


class RunLog:
    """Stores the trace in batches: a commit for every event would take longer than the rules do."""

    def __init__(self, store: Store, run_id: str, trace: Trace) -> None:
        self._store, self._run_id, self._trace = store, run_id, trace

    def write(self, _: Event | None = None) -> None:
        self._trace.save(self._store, self._run_id)

    def write_calls(self, event: Event) -> None:
        """Stores a node's calls before its checkpoint, as a resumed report names its skills from them."""
        if any(call.node == event.node for call in self._trace.calls):
            with suppress(JupanError):  # the run's end reports a failing store
                self.write()

    @asynccontextmanager
    async def kept_current(self) -> AsyncIterator[None]:
        """Writes the trace several times a second, so that little is lost if the process is killed."""

        async def write_often() -> None:
            while True:
                await asyncio.sleep(_WRITE_EVERY)
                with suppress(JupanError):  # it is tried again, and the run's end reports a failing store
                    self.write()

        writer = asyncio.ensure_future(write_often())
        try:
            yield
        finally:
            writer.cancel()
            await asyncio.wait([writer])


class Metrics:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._entered: dict[str, float] = {}

    def observe(self, event: Event) -> None:
        if event.kind == EventKind.NODE_ENTER:
            self._entered[event.node] = event.at
        else:
            self.seconds[event.node] += event.at - self._entered.pop(event.node)


class Observers:
    def __init__(self, hooks: HookSystem, tasks: TaskGraph, store: Store, run_id: str) -> None:
        self.stuck_detector, self.metrics = StuckDetector(), Metrics()
        self.log = RunLog(store, run_id, tasks.trace)

        def save_snapshots(_: Event) -> None:
            for number, statuses in tasks.rounds.items():
                store.save_snapshot(run_id, number, statuses)

        hooks.register(tasks.observe, priority=30)
        hooks.register(self.stuck_detector.observe, priority=40, kinds=[EventKind.PROMPT_ASSEMBLED])
        hooks.register(self.log.write_calls, priority=50, kinds=[EventKind.NODE_EXIT])
        hooks.register(self.log.write, priority=50, kinds=[EventKind.PIPELINE_END, EventKind.PIPELINE_ERROR])
        hooks.register(save_snapshots, priority=80, kinds=[EventKind.ROUND_START, EventKind.PIPELINE_END])
        hooks.register(self.metrics.observe, priority=90, kinds=_TIMED)
