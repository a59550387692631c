"""From starting the process to the first paint of the window, against an empty PySide6 window."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.table import print_heading, print_row

TARGET = 2

# Reports once the first window has been painted and the event loop is free to take a click.
_PROBE = """
import os, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Probe(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: (print(time.process_time(), flush=True), os._exit(0)))
        return False

def show(window, show=QMainWindow.show):
    window.installEventFilter(Probe(window))
    show(window)

QMainWindow.show = show
"""
_EMPTY = "application = QApplication([]); window = QMainWindow(); window.show(); application.exec()"
_PROGRAMS = {
    "empty": _EMPTY,
    "libraries": f"import qasync, pydantic\nclass Model(pydantic.BaseModel): name: str\n{_EMPTY}",
    "jupan": "import runpy; runpy.run_module('app', run_name='__main__')",
}


def _launch(program: str, home: str) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""
    environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "JUPAN_HOME": home}
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", _PROBE + program], stdout=subprocess.PIPE, env=environment
    ) as process:
        assert process.stdout
        processor = float(process.stdout.readline())
        return time.perf_counter() - started, processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as home:
        # In turns, so that all meet the same load. The first turn fills the disk cache, and is not counted.
        turns = [{name: _launch(code, home) for name, code in _PROGRAMS.items()} for _ in range(repeats + 1)]
    clock, processor = (
        {name: statistics.median(turn[name][kind] for turn in turns[1:]) for name in _PROGRAMS}
        for kind in (0, 1)
    )

    def result(name: str) -> str:
        ratio = clock[name] / clock["empty"]
        return f"{clock[name]:.2f} s (processor {processor[name]:.2f} s), {ratio:.1f} times"

    print(f"Median of {repeats} launches.\n")
    print_heading()
    print_row("An empty PySide6 window", result("empty"))
    print_row("The same, with asyncio and pydantic imported", result("libraries"))
    print_row("Jupan", result("jupan"), f"at most {TARGET} times", clock["jupan"] <= TARGET * clock["empty"])


if __name__ == "__main__":
    main()
