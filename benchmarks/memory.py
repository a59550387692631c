"""The window's resident memory, without a model, as it analyses the strained sample again and again."""

import argparse
import statistics
from functools import partial

import psutil

from benchmarks.table import print_heading, print_row
from benchmarks.window import analysed, in_new_window, loaded, settled
from core.base.samples import sample_files
from ui.shell.page_list import PAGES
from ui.shell.window import MainWindow

TARGET_MB = 500
FLAT_MB = 0.2  # per run


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / 2**20


async def _measure(window: MainWindow, runs: int) -> None:
    print_row("The window alone", f"{_megabytes():.0f} MB")
    await loaded(window)
    print_row("With the engine loaded", f"{_megabytes():.0f} MB")
    await analysed(window, sample_files("strained"))
    for page in (*PAGES[1:], PAGES[0]):
        window.show_page(page.name)
        await settled(window)
    sizes = [_megabytes()]
    for _ in range(runs - 1):
        await analysed(window)
        sizes.append(_megabytes())
    for measure, size in (
        ("After one run, with every page opened", sizes[0]),
        (f"The most in {runs} runs", max(sizes)),
    ):
        print_row(measure, f"{size:.0f} MB", f"{TARGET_MB} MB", size <= TARGET_MB)
    skipped = runs // 5  # in which caches and the allocators' pools fill
    slope = statistics.linear_regression(range(skipped, runs), sizes[skipped:]).slope
    print_row(
        f"Growth from run {skipped + 1} to run {runs}",
        f"{slope:+.2f} MB a run by a fitted line ({sizes[skipped]:.0f} to {sizes[-1]:.0f} MB)",
        f"flat: under {FLAT_MB} MB a run",
        slope < FLAT_MB,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=50)
    runs = parser.parse_args().runs
    print_heading()
    in_new_window(partial(_measure, runs=runs))


if __name__ == "__main__":
    main()
