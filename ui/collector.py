"""Garbage collection on the window's thread only.

Python collects cycles on whichever thread happens to allocate. When that is a worker, and a cycle holds a
Qt object with a timer, Qt cannot stop the timer and later crashes on it.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer

_INTERVAL_MS = 500
# At two collections a second, Python's own thresholds would keep a minute's old reports in memory.
_THRESHOLDS = (700, 2, 1)


def _collect_what_is_due() -> None:
    due = [count > limit for count, limit in zip(gc.get_count(), _THRESHOLDS, strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else 1 if due[1] else 0)


def spare_what_is_loaded() -> None:
    """Modules stay for good, and a full collection that walked them would stall the window for 250 ms."""
    gc.freeze()


@contextmanager
def collecting_on_this_thread() -> Iterator[None]:
    """Its timer also gives Python a regular turn, which it needs to notice Ctrl+C."""
    timer = QTimer(interval=_INTERVAL_MS)
    timer.timeout.connect(_collect_what_is_due)
    gc.disable()
    timer.start()
    try:
        yield
    finally:
        timer.stop()
        gc.unfreeze()
        gc.collect()
        gc.enable()
