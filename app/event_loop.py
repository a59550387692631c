"""asyncio on Qt's event loop, and the two guards against a crash in Qt's timers.

Python collects reference cycles on whichever thread happens to allocate. If a worker thread destroys a
QObject whose timer is running, Qt cannot stop the timer, and crashes when it fires.
"""

import asyncio
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import qasync
import shiboken6
from PySide6.QtCore import QCoreApplication, QTimer

_SWITCH_SECONDS = 0.0005
_COLLECT_EVERY_MS = 500
# At two collections a second, Python's own thresholds would keep a minute's old reports in memory.
_THRESHOLDS = (700, 2, 1)
_LONGEST_DELAY = 2_000_000  # seconds; Qt counts milliseconds in 32 bits


class _EventLoop(qasync.QEventLoop):  # type: ignore[misc]
    def call_later(self, delay: float, callback: Callable[..., object], *args: Any, **options: Any) -> Any:
        return super().call_later(min(delay, _LONGEST_DELAY), callback, *args, **options)

    def close(self) -> None:
        """Also stops the loop's Qt timers. qasync leaves them running, even those that were cancelled."""
        if not self.is_closed():
            super().close()
            shiboken6.delete(self._timer)


@contextmanager
def event_loop(application: QCoreApplication) -> Iterator[asyncio.AbstractEventLoop]:
    usual_interval = sys.getswitchinterval()
    # Qt calls Python for every item that it paints, and each call waits this long for a busy worker thread.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with _collecting_on_this_thread(), _EventLoop(application) as loop:
        asyncio.set_event_loop(loop)
        try:
            yield loop
        finally:
            asyncio.set_event_loop(None)
            sys.setswitchinterval(usual_interval)


@contextmanager
def _collecting_on_this_thread() -> Iterator[None]:
    """Collects garbage here only. Its timer also gives Python the regular turn that Ctrl+C needs."""
    timer = QTimer(interval=_COLLECT_EVERY_MS)
    timer.timeout.connect(_collect_what_is_due)
    gc.disable()
    timer.start()
    try:
        yield
    finally:
        timer.stop()
        gc.collect()
        gc.enable()


def _collect_what_is_due() -> None:
    due = [count > limit for count, limit in zip(gc.get_count(), _THRESHOLDS, strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else 1 if due[1] else 0)
