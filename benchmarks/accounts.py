"""`jupan analyze` on the same lines, spread over 300 accounts and over 3,000."""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import psutil
from xlsxwriter import Workbook

from benchmarks.journal import HEADINGS, write_journal
from benchmarks.table import print_heading, print_row

_SPLIT = ("108", "251", "811", "812", "830", "831")  # as offices split them, by customer or by department
Rows = list[list[str]]


def _lines(folder: Path, lines: int, accounts: int) -> Rows:
    with write_journal(folder / "plain.csv", lines).open(encoding="utf-8", newline="") as file:
        rows, chance = list(csv.reader(file))[1:], random.Random(0)
    for row in rows:
        part = chance.randrange(accounts // len(_SPLIT)) + 1 if row[2] in _SPLIT else 0
        row[2:4] = [f"{row[2]}{part:04}", f"{row[3]}({part}번)" if part else row[3]]
    return rows


def _as_journal(folder: Path, rows: Rows) -> Path:
    with (folder / "journal.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADINGS, *rows])
    return folder / "journal.csv"


def _as_ledger(folder: Path, rows: Rows) -> Path:
    by_account: dict[tuple[str, str], Rows] = defaultdict(list)
    for row in rows:
        by_account[row[2], row[3]].append(row)
    with Workbook(folder / "ledger.xlsx") as book:
        for (code, name), own in sorted(by_account.items()):
            sheet, balance = book.add_worksheet(code), 0
            sheet.write_row(0, 0, ["계정별원장", "2024.01.01 ~ 2024.12.31", f"계정과목 : [{code}] {name}"])
            sheet.write_row(1, 0, ["날짜", "적요", "거래처", "차변", "대변", "잔액"])
            for number, (day, _, _, _, debit, credit, party, memo) in enumerate(own, 2):
                balance += int(debit) - int(credit)
                sheet.write_row(number, 0, [day[5:], memo, party, int(debit), int(credit), balance])
    return folder / "ledger.xlsx"


def _analyze(path: Path, revenue: int) -> tuple[float, float]:
    """Seconds and peak megabytes of a fresh process with a fresh data folder."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as out:
        command = [sys.executable, "-m", "app", "analyze", str(path), "--no-model", "--json"]
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            command, stdout=out, stderr=subprocess.DEVNULL, env=os.environ | {"JUPAN_HOME": home}
        )
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        out.seek(0)
        values = json.load(out)["values"]
    if values.get("revenue") != revenue or "total_assets" not in values:
        raise SystemExit(f"misread: {values}")
    return seconds, peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000)
    lines = parser.parse_args().lines
    layouts: dict[str, Callable[[Path, Rows], Path]] = {"a journal": _as_journal, "a sheet each": _as_ledger}
    print_heading()
    for name, write in layouts.items():
        results = []
        for accounts in (300, 3_000):
            with tempfile.TemporaryDirectory() as folder:
                rows = _lines(Path(folder), lines, accounts)
                revenue = sum(int(row[5]) for row in rows if row[2].startswith("401"))
                results.append(_analyze(write(Path(folder), rows), revenue))
        (few, few_mb), (many, many_mb) = results
        result = f"{many:.1f} s and {many_mb:,.0f} MB, against {few:.1f} s and {few_mb:,.0f} MB"
        is_met = many <= 2 * few and many_mb <= 2 * few_mb
        print_row(f"{lines:,} lines in 3,000 accounts against 300, as {name}", result, "2×", is_met)


if __name__ == "__main__":
    main()
