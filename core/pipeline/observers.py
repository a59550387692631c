"""The hooks that every run has."""

import logging
from collections import defaultdict
from collections.abc import Mapping

from core.pipeline.hooks import Event, EventKind, HookSystem
from core.pipeline.task_graph import TaskGraph
from core.store.database import Store

_log = logging.getLogger(__name__)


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
    """Writes in batches: a commit for every event would take longer than the rules do."""

    def __init__(self, store: Store, run_id: str) -> None:
        self._store, self._run_id = store, run_id
        self._unwritten: list[Mapping[str, object]] = []

    def observe(self, event: Event) -> None:
        self._unwritten.append(
            {"kind": event.kind, "node": event.node, "round": event.round, "at": event.at, **event.details}
        )
        if event.kind in (EventKind.PIPELINE_END, EventKind.PIPELINE_ERROR, EventKind.ROUND_START):
            self._store.log_events(self._run_id, self._unwritten)
            self._unwritten = []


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

        def save_snapshots(_: Event) -> None:
            for number, statuses in tasks.rounds.items():
                store.save_snapshot(run_id, number, statuses)

        timed = (EventKind.NODE_ENTER, EventKind.NODE_EXIT, EventKind.NODE_ERROR)
        hooks.register(tasks.observe, priority=30)
        hooks.register(self.stuck_detector.observe, priority=40, kinds=[EventKind.PROMPT_ASSEMBLED])
        hooks.register(RunLog(store, run_id).observe, priority=50)
        hooks.register(save_snapshots, priority=80, kinds=[EventKind.ROUND_START, EventKind.PIPELINE_END])
        hooks.register(self.metrics.observe, priority=90, kinds=timed)
