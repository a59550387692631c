"""The crash in Qt's timers. Each case has a process of its own, because it would end this one."""

import asyncio
import math
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer

from app.event_loop import event_loop

START = """
import asyncio, gc, threading
from PySide6.QtCore import QCoreApplication, QObject
from app.event_loop import event_loop

application = QCoreApplication([])

def on_a_worker(work):
    worker = threading.Thread(target=work)
    worker.start()
    worker.join()
"""

A_CLOSED_LOOP = """
async def quick():
    async with asyncio.timeout(0.05):  # its timer outlasts the loop
        pass

with event_loop(application) as loop:
    loop.run_until_complete(quick())
loop.itself = loop
del loop
on_a_worker(gc.collect)
with event_loop(application) as loop:
    loop.run_until_complete(asyncio.sleep(0.1))
"""

AN_OBJECT_WITHOUT_A_PARENT = """
async def main():
    ticking = QObject()
    ticking.itself = ticking
    ticking.startTimer(50)
    del ticking
    on_a_worker(lambda: [[] for _ in range(200_000)])  # which would set off a collection there
    await asyncio.sleep(0.1)

with event_loop(application) as loop:
    loop.run_until_complete(main())
"""


@pytest.mark.parametrize("script", [A_CLOSED_LOOP, AN_OBJECT_WITHOUT_A_PARENT], ids=["loop", "object"])
def test_no_running_timer_is_destroyed_on_a_worker_thread(script):
    environment = os.environ | {"QT_FORCE_STDERR_LOGGING": "1"}
    ran = subprocess.run(
        [sys.executable, "-c", START + script], env=environment, capture_output=True, text=True, check=False
    )
    assert (ran.returncode, ran.stderr) == (0, "")


def test_a_timeout_too_long_for_qt_is_still_a_timeout(qapp):
    async def patient():
        async with asyncio.timeout(math.inf):
            return await asyncio.sleep(0, "answered")

    with event_loop(qapp) as loop:
        assert loop.run_until_complete(patient()) == "answered"


def test_a_window_test_fails_if_a_timer_outlives_it(desktop):
    kept = []

    async def scenario(_):
        kept.append(QTimer())

    with pytest.raises(AssertionError, match=r"outlive the window.*QTimer"):
        desktop.drive(scenario)
