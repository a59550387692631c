"""Reading a long CSV journal and running every ledger test, against a bare `polars.read_csv` of it."""

import argparse
import tempfile
from pathlib import Path

import polars as pl

from benchmarks.journal import write_journal
from benchmarks.reading import median_seconds
from core.books.profile import Profile
from core.importers.loading import load_books
from core.rules.ledger.review import audit_ledger

TARGET = 15


def _measure(path: Path, encoding: str) -> None:
    ledger = load_books([path]).ledgers[-1]
    audit = audit_ledger(ledger, Profile())
    if skipped := [test.rule for test in audit.tests if test.skipped and test.rule != "invoices"]:
        raise SystemExit(f"skipped, so not measured: {', '.join(skipped)}")
    bare = median_seconds(lambda: pl.read_csv(path, encoding=encoding))
    alone = median_seconds(lambda: audit_ledger(ledger, Profile()))
    whole = median_seconds(lambda: audit_ledger(load_books([path]).ledgers[-1], Profile()))
    print(
        f"{audit.line_count:,} lines, {encoding:5}: {whole:.2f} s (tests {alone:.2f} s), bare {bare:.2f} s, "
        f"{whole / bare:.1f}x against a target of {TARGET}x; {sum(t.flag_count for t in audit.tests)} flags"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=1_000_000)
    lines = parser.parse_args().lines
    with tempfile.TemporaryDirectory() as folder:
        for encoding in ("utf8", "cp949"):
            _measure(write_journal(Path(folder, "journal.csv"), lines, encoding=encoding), encoding)


if __name__ == "__main__":
    main()
