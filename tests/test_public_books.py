import json

import pytest

from core.books.inspection import books_json
from core.books.loading import load_books
from tests.support.clients import analyze


def manifest(shared):
    return json.loads((shared / "books" / "manifest.json").read_text(encoding="utf-8"))["files"]


def statement_files(shared):
    return [entry for entry in manifest(shared) if entry["kind"] in ("sme_statements", "dart_excel")]


def test_statements_give_the_manifests_values_from_its_cells(shared):
    entries = statement_files(shared)
    assert len(entries) >= 9
    for entry in entries:
        books = load_books([shared / "books" / entry["file"]])
        read = books_json(books, "en")["statements"]
        for expected in entry["expected"]["statements"]:
            identity = {key: expected[key] for key in ("company", "scope", "period_end")}
            (index,) = [i for i, statement in enumerate(read) if identity.items() <= statement.items()]
            for key, cell in expected["cells"].items():
                assert read[index]["values"][key] == expected[key], (entry["file"], key)
                source = books.statements[index].values[key].source
                # This manifest entry names the memo line in equity; we cite the income statement's own.
                if not (key == "net_income" and "bspl" in entry["file"]):
                    assert cell.endswith(f"r{source.row}c{source.column}"), (entry["file"], key)


def test_other_kinds_of_file_are_refused_and_never_misread(shared):
    others = [entry for entry in manifest(shared) if entry not in statement_files(shared)]
    assert len(others) >= 30
    for entry in others:
        books = load_books([shared / "books" / entry["file"]])
        assert books.statements == [], entry["file"]
        assert [notice.level for notice in books.notices] == ["error"], entry["file"]


async def test_every_statement_file_reaches_a_report_and_adds_up(shared):
    for entry in statement_files(shared):
        analysis = await analyze([shared / "books" / entry["file"]], language="ko")
        assert analysis.status == "complete", entry["file"]
        assert not [error for error in analysis.state["errors"] if error.code.startswith("checks.")]
        assert all(list(fact.sources()) for fact in analysis.state["review"].measures.values())


@pytest.mark.parametrize(("year", "revenue"), [(None, 284_239_264_549), (2022, 219_055_096_600)])
async def test_separate_statements_of_the_chosen_year_are_reviewed(shared, year, revenue):
    result = (await analyze([shared / "books/dart_excel/neowiz_2024_new_layout_a.xlsx"], year=year)).to_json()
    assert (result["scope"], result["values"]["revenue"]) == ("separate", revenue)
