"""Writes tests/data/data_folder_0.1.tar.xz, with the commands of a checkout of release 0.1 (4d5b224).

python -m scripts.released_data CHECKOUT
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from tests.support.namesakes import MEMO, write_firm

ARCHIVE = Path(__file__).resolve().parents[1] / "tests" / "data" / "data_folder_0.1.tar.xz"


def main(checkout: Path, work: Path) -> None:
    home = work / "home"
    environment = os.environ | {"JUPAN_HOME": str(home), "PYTHONPATH": str(checkout), "LANGUAGE": "en"}

    def jupan(*arguments: object) -> str:
        command = [sys.executable, "-m", "app", *map(str, arguments)]
        return subprocess.check_output(command, cwd=work, env=environment, encoding="utf-8")

    def analyze(key: str, name: str, *options: str, **books: object) -> str:
        journal = write_firm(work / f"{key}.csv", name, **books)
        runs[key] = json.loads(jupan("analyze", journal, "--no-model", "--json", *options))
        return str(runs[key]["run_id"])

    def remember(key: str, text: str) -> None:
        (home / "clients" / runs[key]["client_id"] / "memory.md").write_text(text, "utf-8")

    runs: dict[str, dict[str, str]] = {}
    jupan(
        "review", "dismiss", analyze("wide", "（주）새별"), "related_party_loans", "--reason", "WIDE-REASON"
    )
    remember("wide", "WIDE-MEMORY")

    first = analyze("stock", "(주)누리")
    jupan("review", "dismiss", first, "related_party_loans", "--reason", "STOCK-REASON")
    (home / "clients" / runs["stock"]["client_id"] / "profile.toml").write_text("employees = 7")
    time.sleep(1.5)
    second = analyze("limited", "유한회사 누리", loan=45_000_000)
    jupan("review", "sign", second, "--signer", "김세무", "--acknowledge")
    remember("limited", "EITHERS-MEMORY")

    (work / "memo.md").write_text(MEMO, "utf-8")
    jupan("library", "add", work / "memo.md")
    analyze("private", "(주)여울", "--note", "대표 770315-1846205", is_private=True)

    ids = {key: {name: run[name] for name in ("run_id", "client_id")} for key, run in runs.items()}
    (home / "runs.json").write_text(json.dumps(ids))
    with tarfile.open(ARCHIVE, "w:xz", format=tarfile.PAX_FORMAT) as archive:
        archive.add(
            home, ".", filter=lambda member: member.replace(uid=0, gid=0, uname="", gname="", deep=False)
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
