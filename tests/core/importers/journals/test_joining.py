"""The same entries count once, other entries add up, and exports that disagree get a question."""

import json
from dataclasses import replace
from datetime import date

import pytest
from openpyxl import load_workbook

from core.importers.loading import load_books
from tests.support import layouts
from tests.support.exported import (
    COMPANY,
    EARLIER,
    YEAR,
    cut,
    figures,
    only_sheet,
    read,
    sheet_of,
    told,
    troubles,
)
from tests.support.invented import Voucher, invent
from tests.support.layouts import Cut, douzone_journal, douzone_ledger, erp_journal, plain_journal, save

OPEN = replace(YEAR, vouchers=[voucher for voucher in YEAR.vouchers if voucher.kind == "entry"])
STRANGER = invent(9, years=2, first_month=1)


def changed(change):
    return replace(OPEN, vouchers=sorted(change(list(OPEN.vouchers)), key=lambda voucher: voucher.day))


def sale(day, amount=9_000_000):
    return Voucher(day, [(108, amount), (411, -amount)], "새손님", "중복 입력")


VERSIONS = {
    "a voucher more": changed(lambda vouchers: [*vouchers, sale(date(2023, 6, 9))]),
    "one more on the last day": changed(lambda vouchers: [*vouchers, sale(YEAR.end)]),
    "one more on the first day": changed(lambda vouchers: [sale(YEAR.start), *vouchers]),
    "a voucher twice": changed(lambda vouchers: [*vouchers, vouchers[40]]),
    "another amount": changed(
        lambda vouchers: [
            replace(v, nets=[(c, n * 2) for c, n in v.nets]) if v.memo == "3월 급여" else v for v in vouchers
        ]
    ),
    "another account": changed(
        lambda vouchers: [
            replace(v, nets=[(813 if c == 811 else c, n) for c, n in v.nets]) if v.day.month == 4 else v
            for v in vouchers
        ]
    ),
}


@pytest.mark.parametrize("layout", [plain_journal, douzone_ledger])
@pytest.mark.parametrize("version", VERSIONS)
def test_two_versions_get_a_question_that_lists_the_vouchers(tmp_path, version, layout):
    books = read(tmp_path, douzone_journal(cut(year=OPEN)), layout(cut(year=VERSIONS[version])))
    assert figures(books) == {}
    assert "Which is newer" in told(books, "ledger.gap_versions")
    assert "Only b.xlsx › " in told(books, "ledger.disagreement")
    assert [file.rivals for file in books.files] == [("b.xlsx",), ("a.xlsx",)]


def values(jupan, *arguments):
    status, out, _ = jupan("inspect", *arguments, "--json")
    assert status == 0
    found = json.loads(out)["statements"][0]["values"]
    return {key: found[key] for key in YEAR.figures if key in found}


def test_the_answer_is_used_remembered_and_changed_but_holds_for_no_later_export(tmp_path, jupan):
    longer = VERSIONS["one more on the last day"]
    old, new = (
        save(tmp_path, "old", douzone_journal(cut(year=longer))),
        save(tmp_path, "new", erp_journal(cut(year=OPEN))),
    )
    assert values(jupan, old, new, "--newer", new) == OPEN.figures
    assert values(jupan, new, old) == OPEN.figures
    assert values(jupan, old, new, "--newer", "old.xlsx") == longer.figures
    later = save(tmp_path, "later", plain_journal(cut(year=VERSIONS["another amount"])))
    assert values(jupan, old, new, later) == {}
    assert values(jupan, old, new, "--forget") == {}
    assert jupan("inspect", old, new, "--newer", later)[0] == 2


def test_the_older_export_still_gives_the_months_that_the_newer_lacks(tmp_path, jupan):
    old = save(tmp_path, "old", douzone_journal(cut((0, 8), year=VERSIONS["a voucher more"])))
    new = save(tmp_path, "new", plain_journal(cut((5, 12), year=OPEN, has_openings=False)))
    assert values(jupan, old, new, "--newer", new) == OPEN.figures


@pytest.mark.parametrize("newer", [0, 1])
def test_the_answer_decides_between_a_journal_and_a_trial_balance(tmp_path, jupan, newer):
    years = [OPEN, VERSIONS["a voucher more"]]
    files = [
        save(tmp_path, "j", douzone_journal(cut(year=years[0]))),
        save(tmp_path, "t", layouts.trial_balance(cut(year=years[1]))),
    ]
    assert values(jupan, *files, "--newer", files[newer]) == years[newer].figures


@pytest.mark.parametrize("newer", [0, 1])
def test_the_answer_decides_between_openings_and_last_years_closing(tmp_path, jupan, newer):
    more = {103: YEAR.openings[103] + 9_000_000, 375: YEAR.openings[375] - 9_000_000}
    years = [replace(OPEN, openings=YEAR.openings | more), OPEN]
    files = [
        save(tmp_path, "a", douzone_ledger(cut(year=years[0]))),
        save(tmp_path, "b", douzone_ledger(cut(year=EARLIER))),
    ]
    assert values(jupan, *files, "--newer", files[newer]) == years[newer].figures


def test_an_export_that_was_cut_in_mid_day_or_mid_month_is_no_other_version(tmp_path):
    heading, *rows = only_sheet(plain_journal(cut()))
    for last in (
        next(n for n, row in enumerate(rows) if row[4] == memo) for memo in ("8월 급여", "당기 상각액")
    ):
        assert (
            figures(read(tmp_path, {"S": [heading, *rows[:last]]}, {"S": [heading, *rows[last:]]}))
            == YEAR.figures
        )
    first = [heading, *(row for row in rows if row[0] < "20230818")]
    assert figures(read(tmp_path, {"S": first}, douzone_journal(cut()))) == YEAR.figures


def series():
    """일반전표 and 매입매출전표, each numbered from 1."""
    has_vat = [any(code in (135, 255) for code, _ in voucher.nets) for voucher in YEAR.vouchers]
    years = [
        replace(YEAR, vouchers=[v for v, vat in zip(YEAR.vouchers, has_vat, strict=True) if vat == wanted])
        for wanted in (False, True)
    ]
    return [douzone_journal(cut(year=year, has_openings=not index)) for index, year in enumerate(years)]


@pytest.mark.parametrize(
    "others", [[], [douzone_ledger(cut())], [erp_journal(cut())]], ids=["alone", "ledger", "journal"]
)
def test_two_series_of_vouchers_add_up(tmp_path, others):
    books = read(tmp_path, *series(), *others)
    assert (figures(books), troubles(books)) == (YEAR.figures, set())


def test_a_ledger_in_a_file_for_each_kind_of_account(tmp_path):
    sheets = list(douzone_ledger(cut()).items())
    books = read(tmp_path, dict(sheets[:5]), dict(sheets[5:14]), dict(sheets[14:]))
    assert (figures(books), troubles(books)) == (YEAR.figures, set())


def test_accounts_under_other_names_and_codes_are_still_the_same_entries(tmp_path):
    names = {"접대비(판)": "기업업무추진비", "보통예금": "예금", "직원급여(판)": "급여"}
    rows = [
        [row[0], names.get(row[1], row[1]), *row[2:]]
        for row in only_sheet(plain_journal(cut(has_openings=False, is_closed=False)))
    ]
    books = read(tmp_path, douzone_journal(cut()), {"S": rows})
    assert (figures(books), troubles(books)) == (YEAR.figures, set())


@pytest.mark.parametrize("has_openings", [True, False])
def test_another_companys_unnamed_journal_is_left_out_with_a_question(tmp_path, has_openings):
    theirs = douzone_journal(Cut.of(STRANGER, STRANGER.years[1], has_openings=has_openings))
    for own in (layouts.titled_journal, douzone_ledger):
        books = read(tmp_path, theirs, own(cut()))
        assert figures(books) == YEAR.figures
        assert "Whose books are a.xlsx" in told(books, "ledger.stranger")


@pytest.mark.parametrize("months", [(0, 12), (6, 12)])
def test_two_unnamed_companies_are_never_added_up(tmp_path, months):
    theirs = Cut.of(STRANGER, STRANGER.years[1], months, has_openings=False)
    books = read(tmp_path, douzone_journal(cut((0, months[0] or 12))), douzone_journal(theirs))
    assert books.statements[0].values == {}
    assert "the same client's?" in told(books, "ledger.gap_rivals")


def test_a_branchs_books_are_added_on_the_consultants_word(tmp_path, jupan):
    branch = STRANGER.years[1]
    files = [
        save(tmp_path, "a", layouts.titled_journal(cut())),
        save(tmp_path, "b", douzone_journal(Cut.of(STRANGER, branch))),
    ]
    both = {key: amount + branch.figures[key] for key, amount in YEAR.figures.items()}
    assert values(jupan, *files, "--add", files[1]) == both


def test_two_named_companies_stay_apart(tmp_path):
    namesake = replace(Cut.of(STRANGER, STRANGER.years[1]), company=COMPANY.name.replace("(주)", "유한회사 "))
    books = read(tmp_path, douzone_ledger(cut()), douzone_ledger(namesake))
    revenues = {s.company: s.values["revenue"].value for s in books.statements if s.period_end == YEAR.end}
    assert revenues == {
        COMPANY.name: YEAR.figures["revenue"],
        namesake.company: namesake.year.figures["revenue"],
    }


def test_a_copy_of_a_sheet_counts_once(tmp_path):
    sheets = douzone_ledger(cut())
    books = read(
        tmp_path, sheets | {"사본": sheets[sheet_of(sheets, 819)], "사본2": sheets[sheet_of(sheets, 103)]}
    )
    assert (figures(books), troubles(books)) == (YEAR.figures, set())
    months = layouts.monthly_sheets(cut())
    assert figures(read(tmp_path, months | douzone_journal(cut()))) == YEAR.figures


def hiding(folder, sheets, *names):
    book = load_workbook(path := save(folder, "a", sheets))
    for name in names:
        book[name].sheet_state = "hidden"
    book.save(path)
    return load_books([path])


def test_a_hidden_sheet_counts_only_where_the_others_need_it(tmp_path):
    draft = only_sheet(douzone_journal(cut(year=VERSIONS["another amount"])))
    books = hiding(tmp_path, douzone_journal(cut()) | {"수정전": draft}, "수정전")
    assert (figures(books), troubles(books)) == (YEAR.figures, set())
    assert "수정전 is a hidden sheet" in told(books, "files.hidden_sheet")
    assert figures(hiding(tmp_path, layouts.monthly_sheets(cut()), "2023-01", "2023-02")) == YEAR.figures
    sheets = douzone_ledger(cut())
    assert figures(hiding(tmp_path, sheets, sheet_of(sheets, 819), sheet_of(sheets, 232))) == YEAR.figures
    old = only_sheet(layouts.trial_balance(cut(year=VERSIONS["another amount"])))
    assert figures(hiding(tmp_path, layouts.trial_balance(cut()) | {"old": old}, "old")) == YEAR.figures


def test_balances_by_counterparty_split_the_opening_that_they_add_up_to(tmp_path):
    owed = YEAR.openings[108]
    rows = [
        ["거래처원장"],
        ["2023.01.01 ~ 2023.12.31"],
        ["계정과목 : [108] 외상매출금"],
        ["코드", "거래처명", "전기(월)이월", "차변", "대변", "잔액"],
    ]
    rows += [
        ["00101", "가게", owed - 500, 0, 0, owed - 500],
        ["00102", "나루", 500, 0, 0, 500],
        ["", "합 계", owed, 0, 0, owed],
    ]
    books = read(tmp_path, douzone_journal(cut()), {"S": rows})
    assert (figures(books), troubles(books)) == (YEAR.figures, set())
    opened = books.ledgers[0].lines.filter(
        role="opening", account=books.ledgers[0].numbers(keys=["receivables"])[0]
    )
    assert opened.select("party", "debit").rows() == [("가게", owed - 500), ("나루", 500)]
    assert troubles(read(tmp_path, {"S": rows})) == {"ledger.parties_alone"}


def test_a_ledger_by_counterparty_keeps_its_counterparties_and_alone_says_what_it_is(tmp_path):
    books = read(tmp_path, layouts.party_ledger(cut()))
    expected = {voucher.party for voucher in YEAR.vouchers if 108 in dict(voucher.nets)}
    assert set(books.ledgers[0].lines["party"]) == expected
    assert troubles(books) == {"ledger.gap_one_sided"}


def test_a_figure_names_only_the_files_that_it_draws_on(tmp_path):
    values = (
        read(tmp_path, douzone_journal(cut(has_openings=False)), layouts.opening_balances(cut()))
        .statements[0]
        .values
    )
    assert {source.file for source in values["revenue"].sources()} == {"a.xlsx"}
    assert {source.file for source in values["cash"].sources()} == {"a.xlsx, b.xlsx"}
