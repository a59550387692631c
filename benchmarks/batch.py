"""The time and memory of a batch of many clients, rules only, with PDF reports."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.journal import write_journal
from benchmarks.table import print_heading, print_row
from core.runs.batch.workers import cores

MOST_GROWTH = 0.1  # of memory, from the second quarter of the clients to the last


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: list[float]  # of all its processes, as each client was finished
    result: str


def _write_clients(root: Path, clients: int, lines: int) -> None:
    for number in range(clients):
        folder = root / f"{number:03}"
        folder.mkdir(parents=True)
        write_journal(folder / "journal.csv", lines, seed=number, year=2025)
        profile = f'name = "예시고객{number}"\nindustry = "G"\nlegal_form = "주식회사"\nsme = true\n'
        (folder / "company.toml").write_text(profile, encoding="utf-8")


def _megabytes(pid: int) -> float:
    total, parent = 0, psutil.Process(pid)
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def _jupan(home: Path, *arguments: str | Path) -> Run:
    command = [sys.executable, "-m", "app", *arguments, "--no-model", "--lang", "en", "--json"]
    environment, megabytes, said = os.environ | {"JUPAN_HOME": str(home)}, [], ""
    started, before = time.perf_counter(), os.times()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        with subprocess.Popen(
            command, env=environment, stdout=output, stderr=subprocess.PIPE, encoding="utf-8"
        ) as process:
            for said in process.stderr or ():
                if re.match(r"Rules [1-9]", said):
                    megabytes.append(_megabytes(process.pid))
        seconds, after = time.perf_counter() - started, os.times()
        if process.returncode:
            raise SystemExit(f"jupan {arguments[0]} failed: {said}")
        output.seek(0)
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Run(seconds, cpu, megabytes, output.read())


def _check(run: Run, count: int, *, unchanged: bool) -> None:
    sound = [
        client
        for client in json.loads(run.result)["clients"]
        if (client["status"], client["unchanged"]) == ("complete", unchanged)
        and client["risk_level"] != "unknown"
        and Path(client["report"]).read_bytes().startswith(b"%PDF")
    ]
    if len(sound) != count:
        raise SystemExit(f"only {len(sound)} of {count} clients came out as expected, so nothing is measured")


def _measure(place: Path, clients: int, lines: int) -> None:
    _write_clients(place / "clients", clients, lines)
    batch, again = (_jupan(place / "home", "batch", place / "clients", "--out", place / "out") for _ in "12")
    _check(batch, clients, unchanged=False)
    _check(again, clients, unchanged=True)

    each = batch.seconds / clients
    peaks = [max(batch.megabytes[clients * n // 4 : clients * (n + 1) // 4]) for n in range(4)]
    growth = peaks[3] / peaks[1] - 1
    print_heading()
    print_row(f"{clients} clients of {lines:,} lines on {cores()} cores", f"{batch.seconds:.1f} s")
    print_row("Each client", f"{each:.2f} s ({batch.cpu_seconds / clients:.2f} s of CPU)")
    print_row("Peak memory in each quarter of the clients", ", ".join(f"{peak:.0f} MB" for peak in peaks))
    print_row(
        "From the second quarter to the last", f"{growth:+.1%}", f"{MOST_GROWTH:.0%}", growth <= MOST_GROWTH
    )
    print_row("Again, with nothing changed", f"{again.seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--lines", type=int, default=10_000)
    chosen = parser.parse_args()
    if chosen.clients < 4:
        parser.error("--clients must be at least 4")
    with tempfile.TemporaryDirectory() as folder:
        _measure(Path(folder), chosen.clients, chosen.lines)


if __name__ == "__main__":
    main()
