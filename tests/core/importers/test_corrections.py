"""Correcting a reading on the command line, and what is remembered of it."""

import json

import pytest

from core.base.paths import DataFolder
from core.store.documents import read_body, write_body
from core.store.remembered import FILE_CORRECTIONS
from tests.support.ledgers import HEADINGS, write_rows
from tests.support.trader import PROFIT, REVENUE, ROWS, journal_with_an_unknown_account, locked_journal


@pytest.fixture
def inspect(jupan):
    def run(*arguments):
        status, out, err = jupan("inspect", *arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    return run


def values(read):
    return read["statements"][0]["values"]


def unmapped(read):
    return {row["account"]: row["amount"] for row in read["accounts"] if row["mapped_to"] is None}


def test_a_mapping_holds_for_the_clients_next_export_and_for_no_other_client(inspect, jupan, tmp_path):
    june = journal_with_an_unknown_account(tmp_path / "june.csv")
    assert unmapped(inspect(june)) == {"쿼카": 700_000}
    assert values(inspect(june, "--map", "쿼카=판매비와관리비"))["net_income"] == PROFIT - 700_000

    july = journal_with_an_unknown_account(tmp_path / "july.csv", amount=900_000)
    analysed = json.loads(jupan("analyze", july, "--no-model", "--json")[1])
    assert analysed["values"]["net_income"] == PROFIT - 900_000
    assert unmapped(inspect(journal_with_an_unknown_account(tmp_path / "o.csv", "다른상사"))) == {
        "쿼카": 700_000
    }

    inspect(july, "--map", "쿼카=auto")
    assert unmapped(inspect(july)) == {"쿼카": 900_000}


def test_a_unit_follows_the_file_under_any_name_until_it_is_forgotten(inspect, tmp_path):
    path = write_rows(tmp_path / "j.csv", [HEADINGS, *ROWS])
    assert values(inspect(path, "--unit", "천원"))["revenue"] == REVENUE * 1000
    moved = path.rename(tmp_path / "copy.csv")
    assert values(inspect(moved))["revenue"] == REVENUE * 1000
    inspect(moved, "--forget")
    assert values(inspect(moved))["revenue"] == REVENUE


def test_a_unit_carried_to_a_new_file_of_the_same_name_is_told(inspect, tmp_path):
    inspect(journal_with_an_unknown_account(tmp_path / "j.csv"), "--unit", "1000")
    read = inspect(journal_with_an_unknown_account(tmp_path / "j.csv", amount=5))
    assert any(n["level"] == "warning" and "earlier" in n["message"] for n in read["notices"])


def test_columns_with_unknown_headings_can_be_named(inspect, jupan, tmp_path):
    path = write_rows(tmp_path / "j.csv", [[*HEADINGS[:4], "왼쪽", "오른쪽", *HEADINGS[6:]], *ROWS])
    assert jupan("inspect", path)[0] == 1
    assert values(inspect(path, "--column", "debit=E", "--column", "credit=F"))["net_income"] == PROFIT


def test_a_period_dates_a_statement_that_has_none(inspect, tmp_path):
    path = write_rows(
        tmp_path / "is.csv", [["과목", "당기"], ["매출액", 900], ["영업이익", 90], ["당기순이익", 70]]
    )
    statement = inspect(path, "--period", "2024-04-01~2025-03-31")["statements"][0]
    assert (statement["period_start"], statement["period_end"]) == ("2024-04-01", "2025-03-31")


def test_books_that_only_seem_incomplete_can_be_declared_complete(inspect, tmp_path):
    numbers = {row[1] for row in ROWS if row[3] == "상품매출" and row[0] >= "2024-09"}
    path = write_rows(tmp_path / "j.csv", [HEADINGS, *(row for row in ROWS if row[1] not in numbers)])
    assert "net_income" not in values(inspect(path))
    assert values(inspect(path, "--complete"))["net_income"] == PROFIT - 4 * 11_000_000


def test_a_password_opens_a_workbook_and_is_kept_nowhere(jupan, tmp_path, home, monkeypatch):
    path = locked_journal(tmp_path / "j.xlsx", "open-sesame")
    status, _, err = jupan("analyze", path, "--no-model")
    assert (status, "password" in err) == (1, True)
    monkeypatch.setenv("JUPAN_PASSWORD", "open-sesame")
    assert json.loads(jupan("analyze", path, "--no-model", "--json")[1])["values"]["net_income"] == PROFIT
    assert not [file for file in home.rglob("*") if file.is_file() and b"open-sesame" in file.read_bytes()]


def test_a_password_may_hold_spaces(inspect, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPAN_PASSWORD", "two words")
    assert values(inspect(locked_journal(tmp_path / "j.xlsx", "two words")))["net_income"] == PROFIT


@pytest.mark.parametrize(
    "option",
    [
        ("--map", "쿼카=nowhere"),
        ("--unit", "heaps"),
        ("--unit", "other.csv:1000"),
        ("--period", "2025-12-31~2025-01-01"),
        ("--column", "colour=B"),
        ("--out", "books.pdf"),
    ],
)
def test_a_correction_that_makes_no_sense_is_a_usage_error(jupan, tmp_path, home, option):
    status, _, err = jupan("inspect", write_rows(tmp_path / "j.csv", [HEADINGS, *ROWS]), *option)
    assert (status, option[1] in err, FILE_CORRECTIONS.all(DataFolder(home))) == (2, True, {})


def test_a_damaged_record_is_told_and_left_as_it_is(inspect, jupan, tmp_path, home):
    path = write_rows(tmp_path / "j.csv", [HEADINGS, *ROWS])
    inspect(path, "--unit", "1000")
    folder, kind = DataFolder(home), FILE_CORRECTIONS.name
    (key,) = FILE_CORRECTIONS.all(folder)
    write_body(folder, kind, key, "{", None)
    status, out, err = jupan("inspect", path, "--unit", "1")
    assert (status, key in "".join((out + err).split())) == (1, True)
    assert read_body(folder, kind, key) == "{"


def test_exported_books_read_back_the_same(inspect, tmp_path):
    first = inspect(write_rows(tmp_path / "j.csv", [HEADINGS, *ROWS]), "--out", tmp_path / "books.ttl")
    assert values(inspect(tmp_path / "books.ttl")) == values(first)
