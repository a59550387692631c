"""Writes tests/data/office_0.1.tar.xz: a data folder of release 0.1 (4d5b224) with every kind of file in it.

python -m scripts.released_office CHECKOUT

The release needs tomli_w, which Jupan no longer does.
The archive holds `home`, the clients' `books`, and in `printed.json` what the release printed about them.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from PIL import Image

from tests.support.library import write_statutes
from tests.support.namesakes import FINDING, MEMO, write_firm
from tests.support.office import LENT, add_month, fine, write_sound_books
from tests.support.trader import journal_with_an_unknown_account

ARCHIVE = Path(__file__).resolve().parents[1] / "tests" / "data" / "office_0.1.tar.xz"

# What the release did only in its window, or with an embedding model.
_WITHOUT_COMMANDS = """
import asyncio, sys
from app.workbench import Workbench
from core.books.saved_profile import save_answers
from core.library.shelf import opened

async def main():
    workbench = Workbench()
    client = (await (await workbench.history()).reopen(sys.argv[1])).analysis.record.results.client
    answers = {"employees": 7, "sme": True, "loan_rate": 0.052, "founded": "2019-03-04"}
    save_answers(workbench.folder, client, answers | {"prepaid_tax": 1200000, "losses": {2023: 5000000}})
    workbench.change_settings(embedding_model="minilm", max_rounds=3)
    with opened(workbench.folder.library / "library.db", to_change=True) as shelf:
        shelf.put_vectors("minilm", [("text", b"EMBEDDING")])

asyncio.run(main())
"""


def main(checkout: Path, work: Path) -> None:
    books, clients = work / "books", work / "books" / "clients"
    search_path = os.pathsep.join([str(checkout), os.environ.get("PYTHONPATH", "")])
    environment = os.environ | {
        "JUPAN_HOME": str(work / "home"),
        "PYTHONPATH": search_path,
        "LANGUAGE": "en",
    }

    def python(*arguments: object) -> str:
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, cwd=work, env=environment, encoding="utf-8")

    def jupan(*arguments: object) -> str:
        return python("-m", "app", *arguments)

    def analyze(file: Path, *options: str) -> str:
        return str(json.loads(jupan("analyze", file, "--no-model", "--json", *options))["run_id"])

    def batch() -> object:
        return json.loads(
            jupan("batch", clients, "--out", work / "out", "--no-model", "--format=md", "--json")
        )

    Image.new("RGB", (12, 4), "navy").save(work / "logo.png")
    jupan("firm", "--name", "예시세무회계", "--signer", "김세무", "--logo", work / "logo.png")
    (work / "memo.md").write_text(MEMO, "utf-8")
    jupan("library", "add", write_statutes(work / "law"), work / "memo.md")

    signed_books = write_firm(books / "signed.csv", "(주)새별")
    python("-c", _WITHOUT_COMMANDS, analyze(signed_books))
    runs = {"signed": analyze(signed_books), "unnamed": analyze(write_firm(books / "unnamed.csv", None))}
    for name, run in runs.items():
        jupan("review", "dismiss", run, FINDING, "--reason", f"{name.upper()}-REASON")
    jupan("review", "add", runs["signed"], "OWN-PARAGRAPH 770315-1846205")
    jupan("review", "sign", runs["signed"], "--signer", "김세무", "--acknowledge")
    corrected = journal_with_an_unknown_account(books / "corrected.csv")
    runs["corrected"] = analyze(corrected, "--map", "쿼카=sga", "--unit", "천원")

    for folder, name in (("a", "가온상사"), ("b", "가온상사"), ("nameless", None)):
        write_sound_books(clients / folder, name)
    (clients / "empty").mkdir()
    add_month(clients / "monthly", 1, LENT)
    with suppress(subprocess.CalledProcessError):  # the empty folder fails, and its row has no client
        batch()
    (clients / "empty").rmdir()
    add_month(clients / "monthly", 2, fine(900_000))

    printed = {name: json.loads(jupan("history", "show", run, "--json")) for name, run in runs.items()}
    printed |= {"batch": batch(), "clients_folder": str(clients)}
    (work / "printed.json").write_text(json.dumps(printed))
    with tarfile.open(ARCHIVE, "w:xz", format=tarfile.PAX_FORMAT) as archive:
        for name in ("home", "books", "printed.json"):
            archive.add(
                work / name, name, filter=lambda m: m.replace(uid=0, gid=0, uname="", gname="", deep=False)
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
