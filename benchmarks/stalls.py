"""The longest time for which the window takes no input, once the engine has loaded.

A timer asks for a turn every 5 ms, and a stall is the time between two turns.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, QTimer

from benchmarks.journal import write_journal
from benchmarks.table import print_heading, print_row
from benchmarks.window import analysed, in_new_window, loaded, settled
from core.base.samples import sample_files
from ui.shell.page_list import PAGES
from ui.shell.window import MainWindow

TARGET_MS = 100


@contextmanager
def watching(measure: str, target: int | None = TARGET_MS) -> Iterator[None]:
    turns: list[tuple[float, float]] = []

    def take_turn() -> None:
        turns.append((1000 * time.perf_counter(), 1000 * time.thread_time()))

    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(take_turn)
    timer.start()
    take_turn()
    yield
    take_turn()
    timer.stop()
    stall, own = (max(b - a for a, b in pairwise(times)) for times in zip(*turns, strict=True))
    result = f"{stall:.0f} ms (the window's own work: {own:.0f} ms)"
    print_row(measure, result, f"{target} ms" if target else "", stall <= target if target else None)


async def _everyday_use(window: MainWindow) -> None:
    with watching("While the engine loads", None):
        await loaded(window)
    for measure in ("Analysing the strained sample", "Analysing it again"):
        with watching(measure):
            await analysed(window, sample_files("strained"))
    for page in (*PAGES[1:], PAGES[0]):
        with watching(f"Opening the {page.name} page"):
            window.show_page(page.name)
            await settled(window)


async def _import(window: MainWindow, journal: Path, name: str) -> None:
    await loaded(window)
    with watching(f"Analysing {name}"):
        await analysed(window, [journal])
    with watching("Opening the ledger page on it"):
        window.show_page("ledger")
        await settled(window)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    lines = parser.parse_args().lines
    print_heading()
    in_new_window(_everyday_use)
    with tempfile.TemporaryDirectory() as folder:
        for encoding in ("utf-8", "cp949"):
            journal = write_journal(Path(folder, "journal.csv"), lines, encoding=encoding)
            in_new_window(partial(_import, journal=journal, name=f"{lines:,} lines in {encoding.upper()}"))


if __name__ == "__main__":
    main()
