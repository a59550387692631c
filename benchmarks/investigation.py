"""What the investigation adds to a run with no model, on a journal of 10,000 lines and of a million.

One company has five hidden causes. Its journals of both years are each repeated to the length that is wanted.
The time runs from the end of the rules to the start of the report.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

import polars as pl

from app.workbench import Workbench
from benchmarks.companies.cases import write_profile
from benchmarks.companies.plan import Plan, Shape
from benchmarks.companies.planting import KINDS
from benchmarks.companies.posting import post
from benchmarks.table import print_heading, print_row
from core.agents.hooks import Event, EventKind
from core.base.paths import DataFolder
from core.review.record import RunRecord
from core.review.request import RunRequest
from scripts.bookkeeping import YEAR

TARGETS = {10_000: 1, 1_000_000: 3}  # seconds, by lines
_CAUSES = ("stops_paying", "new_cost", "owner_withdrawals", "unsold_stock", "memos_without_keyword")
_BRANCHES = 40  # each with counterparties of its own
_RUNS = 3


def _repeat(path: Path, copies: int, culprits: set[str]) -> int:
    """No two copies have both the same counterparties and amounts. Returns the number of lines."""
    copy, party = pl.col("copy"), pl.col("거래처명")
    journal = (
        pl.read_csv(path)
        .join(pl.DataFrame({"copy": range(copies)}), how="cross")
        .with_columns(
            pl.col("전표번호") + 1000 * copy,
            pl.col("차변", "대변") * (1 + copy // _BRANCHES),
            pl.when(party.is_in(culprits) | (party == ""))
            .then(party)
            .otherwise(pl.concat_str(party, pl.format(" {}지점", copy % _BRANCHES + 1))),
        )
    )
    journal.sort("전표일자", "전표번호", maintain_order=True).drop("copy").write_csv(path)
    return journal.height


def write_long_books(folder: Path, lines: int) -> int:
    """Returns the length of this year's journal, which is at least `lines`."""
    plan = Plan("tuning", "long books", 1, Shape(forms=("merchant",)))
    culprits = {party for kind in _CAUSES for party in KINDS[kind][0](plan).parties}
    journals = post(plan)
    copies = -(-lines // sum(len(voucher.lines) for voucher in journals[YEAR].vouchers))
    write_profile(folder, plan)
    for year in (YEAR - 1, YEAR):
        journals[year].write(path := folder / f"분개장_{year}.csv")
        length = _repeat(path, copies, culprits)
    return length


async def _run(files: list[Path], home: Path) -> tuple[float, RunRecord]:
    workbench, clock = Workbench(DataFolder(home)), {}

    def note_time(event: Event) -> None:
        clock[event.kind, event.node] = time.perf_counter()

    (await workbench.engine()).hooks.register(note_time, kinds=[EventKind.NODE_ENTER, EventKind.NODE_EXIT])
    request = RunRequest(files=tuple(map(str, files)), language="ko", mode="rules_only")
    record = (await workbench.analyze(request)).record
    await workbench.close()
    return clock[EventKind.NODE_ENTER, "report"] - clock[EventKind.NODE_EXIT, "signals"], record


def _measure(lines: int) -> None:
    with tempfile.TemporaryDirectory() as books, tempfile.TemporaryDirectory() as homes:
        length = write_long_books(Path(books), lines)
        files = sorted(Path(books).iterdir())
        runs = [asyncio.run(_run(files, Path(homes, str(run)))) for run in range(_RUNS)]
    record = runs[0][1]
    if record.status != "complete" or not record.inquiries:
        raise SystemExit("The run did not investigate anything, so nothing is measured.")
    added = statistics.median(seconds for seconds, _ in runs)
    target = TARGETS.get(lines)
    print_row(
        f"{length:,} lines and last year's journal; {len(record.inquiries)} findings",
        f"{added:.2f} s, median of {_RUNS}",
        f"under {target} s" if target else "",
        added < target if target else None,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, nargs="+", default=list(TARGETS))
    lengths = parser.parse_args().lines
    print_heading()
    for lines in lengths:
        _measure(lines)


if __name__ == "__main__":
    main()
