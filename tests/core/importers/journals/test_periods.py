"""Which days a set of books covers, and what is ordinary for a young company."""

import json
from dataclasses import replace
from datetime import date

import pytest

from core.importers.loading import load_books
from tests.support import layouts
from tests.support.exported import EARLIER, YEAR, cut, figures, only_sheet, read, told, troubles
from tests.support.invented import Voucher, Year, invent
from tests.support.layouts import Cut, douzone_journal, douzone_ledger, plain_journal, save

MARCH = invent(3, first_month=4)


def period(books):
    return str(books.statements[0].period_start), str(books.statements[0].period_end)


def untitled(sheets):
    return {name: rows[3:] for name, rows in sheets.items()}


@pytest.mark.parametrize(
    ("last", "end"),
    [(date(2023, 9, 4), None), (date(2023, 9, 14), None), (date(2023, 9, 28), "2023-09-30")],
)
@pytest.mark.parametrize("layout", [plain_journal, douzone_ledger])
def test_a_last_month_that_is_plainly_partial_is_not_taken_as_whole(tmp_path, layout, last, end):
    year = replace(
        YEAR, vouchers=[*(v for v in YEAR.vouchers if v.day < last), Voucher(last, [(831, 5), (103, -5)])]
    )
    books = read(tmp_path, layout(cut(year=year)))  # the ledger's title runs to December
    assert period(books) == ("2023-01-01", end or str(last))
    assert max(books.statements[0].monthly) == (date(2023, 9, 30) if end else date(2023, 8, 31))


def test_a_title_that_ends_in_mid_month_is_believed(tmp_path):
    assert period(read(tmp_path, douzone_ledger(replace(cut(), last=date(2023, 9, 27)))))[1] == "2023-09-27"


def test_a_year_may_come_from_another_file_a_name_one_sheet_or_a_footer(tmp_path):
    sheets = untitled(douzone_ledger(cut()))
    assert troubles(read(tmp_path, sheets)) == {"ledger.no_year"}
    journals = [douzone_journal(cut(year=year, has_openings=year is EARLIER)) for year in (EARLIER, YEAR)]
    books = read(tmp_path, sheets, *journals)
    assert (figures(books), figures(books, EARLIER), troubles(books)) == (
        YEAR.figures,
        EARLIER.figures,
        set(),
    )
    assert figures(load_books([save(tmp_path, "원장_23년", sheets)])) == YEAR.figures
    assert troubles(load_books([save(tmp_path, "원장_20240115", sheets)])) == {"ledger.no_year"}
    last, titled = list(douzone_ledger(cut()).items())[-1]
    assert figures(read(tmp_path, sheets | {last: titled})) == YEAR.figures
    rows = only_sheet(layouts.titled_journal(cut()))
    assert figures(read(tmp_path, {"S": [*rows[3:], [], rows[1]]})) == YEAR.figures


def test_a_ledger_without_a_year_follows_its_journal_through_new_year(tmp_path):
    whole = Cut.of(MARCH, MARCH.years[0])
    sheets = untitled(douzone_ledger(whole))
    books = read(tmp_path, sheets, douzone_journal(replace(whole, has_openings=False)))
    assert figures(books, MARCH.years[0]) == MARCH.years[0].figures
    assert troubles(load_books([save(tmp_path, "원장_2022", sheets)])) == {"ledger.no_year"}


@pytest.mark.parametrize("layout", [douzone_journal, layouts.paged_ledger, layouts.ecount_ledger])
def test_two_years_in_one_file_each_keep_their_openings(tmp_path, layout):
    first, second = (only_sheet(layout(cut(year=year))) for year in (EARLIER, YEAR))
    books = read(tmp_path, {"S": [*first, *second]})
    assert (figures(books), figures(books, EARLIER), troubles(books)) == (
        YEAR.figures,
        EARLIER.figures,
        set(),
    )


@pytest.mark.parametrize("title", ["2023년 3월 31일 현재", "2023년"])
def test_a_trial_balance_follows_the_clients_closing_month(tmp_path, title):
    rows = only_sheet(layouts.trial_balance(Cut.of(MARCH, MARCH.years[0])))
    books = read(tmp_path, {"S": [[title], *rows[2:]]}, profile="year_end_month = 3")
    assert period(books) == ("2022-04-01", "2023-03-31")


@pytest.mark.parametrize(
    ("heading", "profile", "expected"),
    [
        ("2023", "year_end_month = 3", ("2022-04-01", "2023-03-31")),
        ("2023-09-30", "year_end_month = 3", ("2023-04-01", "2023-09-30")),
        ("2023", 'founded = "2023-05-17"', ("2023-05-17", "2023-12-31")),
        ("2023-01-01 ~ 2023-12-31", "year_end_month = 3", ("2023-01-01", "2023-12-31")),
    ],
)
def test_a_printed_statement_follows_the_profile_where_it_is_silent(tmp_path, heading, profile, expected):
    rows = [["손익계산서"], ["과목", heading], ["매출액", 900], ["영업이익", 100], ["당기순이익", 80]]
    assert period(read(tmp_path, {"S": rows}, profile=profile)) == expected


def young(sales=(), quiet=(), first=5, openings=None):
    vouchers = (
        []
        if openings
        else [Voucher(date(2023, first, 17), [(103, 90_000_000), (331, -90_000_000)], "", "설립")]
    )
    for month in (month for month in range(first, 13) if month not in quiet):
        vouchers += [
            Voucher(date(2023, month, day), [(811, 31_000 + day), (103, -31_000 - day)], "식당")
            for day in range(18, 29)
        ]
        vouchers += [Voucher(date(2023, month, 28), [(103, 4_000_000), (411, -4_000_000)], "손님")] * (
            month in sales
        )
    return Year(date(2023, 1, 1), date(2023, 12, 31), openings or {}, vouchers)


SECOND_YEAR = {103: 60_000_000, 331: -90_000_000, 375: 30_000_000}
YOUNG = {
    "no sales": young(),
    "sales that start late": young(sales=[11, 12]),
    "sales that stop": young(sales=[5, 6, 7, 8]),
    "a break in sales": young(sales=[5, 6, 7, 11, 12]),
    "months with no entry": young(sales=[12], quiet=[7, 8]),
    "a second year": young(sales=[1, 2, 3, 4], quiet=[6], first=1, openings=SECOND_YEAR),
    "a quiet start": young(first=3, openings=SECOND_YEAR),
}


@pytest.mark.parametrize("layout", [douzone_journal, douzone_ledger])
@pytest.mark.parametrize("name", YOUNG)
def test_what_is_ordinary_for_a_young_company(tmp_path, name, layout):
    books = read(tmp_path, layout(cut(year=YOUNG[name])))
    assert (figures(books), troubles(books)) == (YOUNG[name].figures, set())
    assert period(books)[0] == ("2023-01-01" if YOUNG[name].openings else "2023-05-17")


def test_a_young_company_with_staff_has_no_month_without_entries(tmp_path):
    year = young(sales=[12], quiet=[7, 8])
    pay = [(802, 2_000_000), (103, -2_000_000)]
    year.vouchers.extend(Voucher(date(2023, month, 28), pay, "", "급여") for month in (5, 6, 9, 10, 11, 12))
    year.vouchers.sort(key=lambda voucher: voucher.day)
    books = read(tmp_path, douzone_journal(cut(year=year)))
    assert "2023-07, 2023-08" in told(books, "ledger.gap_no_entries")
    assert figures(books, year) == {}


def test_the_first_year_starts_on_the_founding_day(tmp_path):
    for layout in (douzone_journal, layouts.trial_balance):
        assert (
            period(read(tmp_path, layout(cut(year=young())), profile='founded = "2023-04-28"'))[0]
            == "2023-04-28"
        )


def test_a_young_companys_missing_sales_show_in_what_its_customers_paid(tmp_path):
    year = young(sales=[5])
    year.vouchers.append(Voucher(date(2023, 12, 28), [(103, 7_000_000), (108, -7_000_000)], "손님"))
    books = read(tmp_path, douzone_journal(cut(year=year)), profile='founded = "2023-05-17"')
    assert "2023-06" in told(books, "ledger.gap_sales_months")


@pytest.mark.parametrize(
    "other", [layouts.last_balance_sheet, layouts.opening_balances, layouts.trial_balance]
)
def test_a_year_may_come_from_the_balances_that_the_ledger_opens_or_closes_with(tmp_path, other):
    books = read(tmp_path, untitled(douzone_ledger(cut())), other(cut()))
    assert (figures(books), troubles(books), len(books.ledgers)) == (YEAR.figures, set(), 1)


def test_a_year_given_for_undated_statements_ends_in_the_closing_month(tmp_path, jupan):
    path = save(
        tmp_path, "a", {"S": [["과목", "당기"], ["매출액", 900], ["영업이익", 100], ["당기순이익", 80]]}
    )
    (tmp_path / "company.toml").write_text("year_end_month = 6")
    found = json.loads(
        jupan("analyze", path, tmp_path / "company.toml", "--year", 2024, "--no-model", "--json")[1]
    )
    assert (found["period_start"], found["period_end"]) == ("2023-07-01", "2024-06-30")
