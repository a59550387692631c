"""How a node that works on a thread says how far it is, and learns that the run was cancelled."""

import asyncio
from typing import Protocol

from core.agents.task_graph import TaskGraph
from core.base.text import Text


class Progress(Protocol):
    def __call__(self, node: str, fraction: float, doing: Text | None = None) -> None:
        """Reports from any thread. Raises `CancelledError` once the run is cancelled, to stop the work."""


def unreported(node: str, fraction: float, doing: Text | None = None) -> None:
    """Ignores progress, for work outside a run."""


def progress_reporter(tasks: TaskGraph) -> Progress:
    """Passes progress on to `tasks`. Call it in the asyncio task that runs the analysis."""
    loop, run = asyncio.get_running_loop(), asyncio.current_task()

    def report(node: str, fraction: float, doing: Text | None = None) -> None:
        if run and run.cancelling():
            raise asyncio.CancelledError
        loop.call_soon_threadsafe(tasks.report_progress, node, fraction, doing)

    return report
