"""Reading and totalling a long CSV journal, against a bare `polars.read_csv` of it."""

import argparse
import multiprocessing
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import polars as pl
import psutil

from benchmarks.journal import write_journal
from core.importers.loading import load_books


def median_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def _peak_megabytes(path: Path) -> float:
    process, reading = psutil.Process(), threading.Thread(target=load_books, args=([path],))
    reading.start()
    peak = 0
    while reading.is_alive():
        peak = max(peak, process.memory_info().rss)
        reading.join(0.005)
    return peak / 2**20


def _measure(path: Path, encoding: str, lines: int) -> float:
    totals = load_books([path]).files[0].totals
    if totals is None or totals.rows != lines or totals.debit_total != totals.credit_total:
        raise SystemExit(f"misread: {totals}")
    bare = median_seconds(lambda: pl.read_csv(path, encoding=encoding))
    ours = median_seconds(lambda: load_books([path]))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        peak = fresh.submit(_peak_megabytes, path).result()
    print(f"{lines:,} lines, {encoding}: {ours:.2f} s, bare {bare:.2f} s, {ours / bare:.1f}x, {peak:,.0f} MB")
    return ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    most = parser.parse_args().lines
    with tempfile.TemporaryDirectory() as folder:
        for encoding in ("utf8", "cp949"):
            short, long = (
                _measure(
                    write_journal(Path(folder, "journal.csv"), lines, encoding=encoding), encoding, lines
                )
                for lines in (most // 10, most)
            )
            print(f"ten times the lines: {long / short:.1f} times the time")


if __name__ == "__main__":
    main()
