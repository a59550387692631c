"""Events of a run, and the handlers that observe them."""

import logging
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

_log = logging.getLogger(__name__)


class EventKind(StrEnum):
    PIPELINE_START = "pipeline_start"
    PIPELINE_RESUME = "pipeline_resume"
    PIPELINE_END = "pipeline_end"
    PIPELINE_ERROR = "pipeline_error"
    ROUND_START = "round_start"
    NODE_BOOTSTRAP = "node_bootstrap"
    NODE_ENTER = "node_enter"
    NODE_RETRY = "node_retry"
    NODE_EXIT = "node_exit"
    NODE_SKIP = "node_skip"
    NODE_ERROR = "node_error"
    MODEL_TEST = "model_test"
    TOOL_CALLED = "tool_called"
    ANALYST_COMPLETE = "analyst_complete"
    EVALUATOR_COMPLETE = "evaluator_complete"
    SCORING_COMPLETE = "scoring_complete"
    VERIFICATION_PASS = "verification_pass"
    VERIFICATION_FAIL = "verification_fail"
    PROMPT_ASSEMBLED = "prompt_assembled"


Detail = str | int | float | bool | tuple[str, ...] | None


@dataclass(frozen=True)
class Event:
    """One event of a run. `details` holds names, hashes and counts, never prompts or figures."""

    kind: EventKind
    node: str = ""
    round: int = 0
    details: dict[str, Detail] = field(default_factory=dict)
    at: float = field(default_factory=time.monotonic)

    def logged(self) -> dict[str, object]:
        return {"kind": self.kind, "node": self.node, "round": self.round, "at": self.at, **self.details}

    @classmethod
    def from_log(cls, logged: Mapping[str, Any]) -> "Event":
        details: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in logged.items()}
        kind, node, number, at = map(details.pop, ("kind", "node", "round", "at"))
        return cls(EventKind(kind), node, number, details, at)


Handler = Callable[[Event], str | None]  # text returned for NODE_BOOTSTRAP is added to that node's prompts


@dataclass(frozen=True)
class _Registration:
    handler: Handler
    priority: int
    kinds: Collection[EventKind]


class HookSystem:
    def __init__(self) -> None:
        self._registrations: list[_Registration] = []

    def register(
        self, handler: Handler, *, priority: int = 100, kinds: Collection[EventKind] = tuple(EventKind)
    ) -> None:
        """Handlers run by ascending priority, on the event loop's thread."""
        self._registrations.append(_Registration(handler, priority, kinds))
        self._registrations.sort(key=lambda registration: registration.priority)

    def copy(self) -> "HookSystem":
        twin = HookSystem()
        twin._registrations = list(self._registrations)
        return twin

    def emit(self, event: Event) -> list[str]:
        """Calls the handlers, and returns the texts that they gave. One that raises affects no other."""
        texts = []
        for registration in self._registrations:
            if event.kind in registration.kinds:
                try:
                    text = registration.handler(event)
                except Exception as error:
                    # Without the error's own words, which might quote a client's figures.
                    name = getattr(registration.handler, "__qualname__", type(registration.handler).__name__)
                    _log.warning(
                        "The hook %s failed at %s and was passed over: %s",
                        name,
                        event.kind,
                        type(error).__name__,
                    )
                else:
                    texts += [text] if isinstance(text, str) else []
        if event.kind == EventKind.NODE_ERROR:
            self.emit(Event(EventKind.PIPELINE_ERROR, event.node, event.round, event.details))
        return texts
