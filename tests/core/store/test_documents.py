"""Documents, and the copy that keeps them when the store is damaged."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.base.frozen import Frozen
from core.base.notices import JupanError
from core.base.paths import DataFolder
from core.store.connection import scrub
from core.store.database import Store
from core.store.documents import Kind, delete_documents
from core.store.schema import changing


class Memo(Frozen):
    text: str


MEMOS, SIGNED = Kind("memo", Memo), Memo(text="signed")


@pytest.fixture
def folder(home):
    folder = DataFolder(home)
    MEMOS.put(folder, "first", SIGNED, client="a")
    return folder


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_a_failed_change_leaves_both_files_as_they_were(folder):
    def change():
        with changing(folder):
            MEMOS.put(folder, "second", SIGNED, client="a")
            MEMOS.delete(folder, "first")
            assert list(MEMOS.all(folder)) == ["second"]
            raise KeyError

    with pytest.raises(KeyError):
        change()
    for path in (folder.store, folder.store_copy):
        assert run_sql(path, "SELECT key FROM documents") == [("first",)]


def test_either_file_can_be_lost_and_then_the_other(folder):
    for path in (folder.store, folder.store_copy, folder.store):
        path.write_bytes(b"not a database" * 99)
        with pytest.raises(JupanError, match=f"{path.name} is damaged"):
            Store(folder)
        Store(folder)
        assert MEMOS.all(folder) == {"first": SIGNED}


def test_a_store_restored_from_a_backup_gets_the_work_done_since(folder):
    backup = folder.store.read_bytes()
    MEMOS.put(folder, "first", Memo(text="edited"), client="a")
    folder.store.write_bytes(backup)
    Store(folder)
    assert MEMOS.get(folder, "first").text == "edited"


def test_what_was_deleted_does_not_come_back_from_the_copy(folder):
    MEMOS.put(folder, "second", SIGNED, client="b")
    delete_documents(folder, ["a"])
    folder.store.unlink()
    assert list(MEMOS.all(folder)) == ["second"]


def test_a_garbled_document_is_read_from_the_copy_or_else_named(folder):
    run_sql(folder.store, "UPDATE documents SET body = '{'")
    assert MEMOS.get(folder, "first") == SIGNED
    run_sql(folder.store_copy, "UPDATE documents SET body = '{'")
    with pytest.raises(JupanError, match="memo first"):
        MEMOS.get(folder, "first")


def test_a_newer_store_is_left_as_it_is(folder):
    run_sql(folder.store, "PRAGMA user_version = 99")
    with pytest.raises(JupanError, match="newer Jupan"):
        MEMOS.put(folder, "second", SIGNED, client="a")
    assert run_sql(folder.store, "PRAGMA user_version") == [(99,)]


def test_two_may_scrub_the_store_at_once(folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(scrub, [folder.store] * 120))
    assert MEMOS.get(folder, "first") == SIGNED
