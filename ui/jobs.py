"""The one route for slow work: a coroutine on the Qt loop, which can be cancelled and awaited."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable

from PySide6.QtCore import QObject, Signal

from core.base.masking import mask
from core.base.notices import JupanError, reason_of
from core.base.text import tr

_log = logging.getLogger(__name__)


class Job(QObject):
    """Runs one piece of work at a time."""

    busy_changed = Signal(bool)
    failed = Signal(object)  # a Text
    cancelled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._task: asyncio.Future[object] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task is not None

    def start(self, work: Callable[[], Awaitable[object]]) -> None:
        if not self.is_busy:
            self._task = asyncio.ensure_future(work())
            self._task.add_done_callback(self._finish)
            self.busy_changed.emit(True)

    def cancel(self) -> None:
        # Only once: a second cancellation would interrupt the clean-up of the first.
        if isinstance(self._task, asyncio.Task) and not self._task.cancelling():
            self._task.cancel()

    async def stop(self) -> None:
        self.cancel()
        await self.wait()

    async def wait(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    def _finish(self, task: asyncio.Future[object]) -> None:
        self._task = None
        self.busy_changed.emit(False)
        if task.cancelled():
            self.cancelled.emit()
        elif isinstance(error := task.exception(), JupanError):
            self.failed.emit(error.message)
        elif isinstance(error, Exception):
            _log.error("Unexpected failure\n%s", mask("".join(traceback.format_exception(error))))
            self.failed.emit(tr("window.unexpected", reason=reason_of(error)))
