"""Runs with a scripted model, and what they leave in the data folder."""

import sqlite3
from contextlib import closing

import zstandard

from app.workbench import Workbench
from tests.support.clients import write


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
