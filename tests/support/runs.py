"""Runs with a scripted model, and what they leave in the data folder."""

import sqlite3
from collections import Counter
from contextlib import closing

import zstandard

from app.workbench import Workbench
from tests.support.clients import write
from tests.support.small_client import TAX

INVENTED = {"meaning": "This may be because the firm owes 912 won.", "action": "Ask the owner about it."}


async def history():
    return await Workbench().history()


def records_in(home):
    """The JSON of each stored record, which a search of the files' bytes would not find."""
    if not (home / "store.db").exists():
        return []
    with closing(sqlite3.connect(home / "store.db")) as db:
        has_table = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'records'").fetchone()
        rows = db.execute("SELECT data FROM records").fetchall() if has_table else []
    return [zstandard.decompress(data) for (data,) in rows]


def everything_in(home):
    return b"".join([*(path.read_bytes() for path in home.rglob("*") if path.is_file()), *records_in(home)])


def skill(folder, name, body, node="analyst_tax", **header):
    folder.mkdir(parents=True, exist_ok=True)
    lines = "".join(f"{key}: {value}\n" for key, value in header.items())
    return write(folder, f"---\nname: {name}\nnode: {node}\n{lines}---\n{body}\n", f"{name}.md")


def tax_fails_at_first(call):
    return INVENTED if call.finding in TAX and "Use no numbers" not in call.user else None


def one_more_each_round():
    """Every tax finding fails, until its turn comes."""
    asked = Counter()

    def script(call):
        asked[call.finding] += 1
        needs = {"related_party_loans": 2, "entertainment": 3, "corporate_tax": 99}.get(call.finding, 1)
        vary = {
            "meaning": ["It owes 912 won to the bank.", "Sales have fallen in the year."][
                asked[call.finding] > 1
            ]
        }
        return INVENTED | vary if asked[call.finding] < needs else None

    return script
