"""What happened in a run, in detail: its events, each node's steps, and each call to a tool or the model.

Unlike events, steps and calls hold prompt text and a client's words, so they are deleted with the client.
"""

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field

from core.agents.hooks import Event, EventKind
from core.base.notices import Notice
from core.base.options import Options
from core.base.text import Text
from core.model.calls import Call

if TYPE_CHECKING:  # the window loads this module at launch, and the store later
    from core.store.database import Store

StepStatus = Literal["running", "completed", "failed", "cancelled"]


class Setup(BaseModel):
    """What the run started from, which must be the same for it to be resumed."""

    options: Options
    file_stamps: dict[str, str] = {}  # by path
    fragments: dict[str, str] = {}  # a hash for each skill and memory tier, once they are read
    model_digests: dict[str, str] = {}


class Listing(BaseModel):
    """One input or output of a step, in words."""

    title: Text
    lines: list[Text]


class Step(BaseModel):
    """One turn of one node."""

    node: str
    round: int
    status: StepStatus = "running"
    tries: int = 1
    inputs: list[Listing] = []
    outputs: list[Listing] = []
    notices: list[Notice] = []
    started: float = Field(default_factory=time.monotonic)
    ended: float | None = None

    def end(self, status: StepStatus) -> None:
        self.status, self.ended = status, time.monotonic()


class ToolCall(BaseModel):
    """One step of the investigation. The record's trail has the same step, with its lines."""

    node: str
    round: int
    finding: str
    tool: str
    label: Text
    chosen_by: str
    status: StepStatus = "running"
    found: list[Text] = []
    started: float = Field(default_factory=time.monotonic)
    ended: float | None = None


def seconds_of(entry: Step | Call | ToolCall) -> float:
    return (time.monotonic() if entry.ended is None else entry.ended) - entry.started


@dataclass
class Trace:
    setup: Setup | None = None  # None until a run has begun
    events: list[Event] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    tools: list[ToolCall] = field(default_factory=list)
    _events_saved: int = 0
    _saved: dict[tuple[str, int], object] = field(default_factory=dict)

    def save(self, store: "Store", run_id: str) -> None:
        """Writes what has changed since the last save."""
        marks: dict[tuple[str, int], tuple[object, BaseModel]] = {
            (kind, number): ((entry.status, entry.started), entry)
            for kind, entries in (("step", self.steps), ("call", self.calls), ("tool", self.tools))
            for number, entry in enumerate[Step | Call | ToolCall](entries)
        }
        if self.setup:
            marks["setup", 0] = (self.setup.model_dump_json(), self.setup)
        changed = {key: pair for key, pair in marks.items() if self._saved.get(key) != pair[0]}
        if changed:
            store.save_trace(run_id, [(*key, entry.model_dump_json()) for key, (_, entry) in changed.items()])
            self._saved |= {key: mark for key, (mark, _) in changed.items()}
        if unsaved := self.events[self._events_saved :]:
            store.log_events(run_id, [event.logged() for event in unsaved])
            self._events_saved += len(unsaved)

    @classmethod
    def load(cls, store: "Store", run_id: str) -> "Trace":
        """Reads a run's trace. Steps and calls that had not ended count as cancelled at its last moment."""
        events = [Event.from_log(logged) for logged in store.events(run_id)]
        trace = cls(
            setup=next(map(Setup.model_validate_json, store.trace(run_id, "setup")), None),
            events=events,
            steps=[Step.model_validate_json(entry) for entry in store.trace(run_id, "step")],
            calls=[Call.model_validate_json(entry) for entry in store.trace(run_id, "call")],
            tools=[ToolCall.model_validate_json(entry) for entry in store.trace(run_id, "tool")],
            _events_saved=len(events),
        )
        last = trace._last_moment()
        for entry in trace._entries():
            if entry.ended is None:
                entry.status, entry.ended = "cancelled", last
        if events and events[-1].kind != EventKind.PIPELINE_END:
            at = max(last, events[-1].at)
            events.append(Event(EventKind.PIPELINE_END, details={"status": "interrupted"}, at=at))
        return trace

    def carry_on(self) -> None:
        """Moves the steps and calls in time to end now, so that a resumed run's timeline has no gap."""
        shift = time.monotonic() - self._last_moment()
        for entry in self._entries():
            entry.started, entry.ended = entry.started + shift, (entry.ended or entry.started) + shift

    def _entries(self) -> list[Step | Call | ToolCall]:
        return [*self.steps, *self.calls, *self.tools]

    def _last_moment(self) -> float:
        return max((entry.ended or entry.started for entry in self._entries()), default=0)
