"""From lines to statements: years, openings, closings, placing accounts, and what is withheld."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.notices import JupanError
from core.books.classify import Chart, Named, classify
from core.books.ledger_archive import pack, unpack
from core.importers.journals import columns
from core.importers.loading import load_books
from tests.support.ledgers import HEADINGS, opening, rows_of, write_journal, write_rows
from tests.support.trader import (
    APPROPRIATION,
    CLOSING,
    ENTRIES,
    EXPECTED,
    OPENING,
    PROFIT,
    REVENUE,
    ROWS,
    VOUCHERS,
    figures,
    problems,
)


@pytest.fixture
def read(tmp_path):
    def read(*journals, others=()):
        files = [write_journal(tmp_path / f"j{n}.csv", vouchers) for n, vouchers in enumerate(journals)]
        return load_books(files + [write_rows(tmp_path / f"o{n}.csv", rows) for n, rows in enumerate(others)])

    return read


def moved(vouchers, months):
    def later(day):
        year, month = divmod(int(day[:4]) * 12 + int(day[5:7]) - 1 + months, 12)
        return f"{year}-{month + 1:02}-{day[8:]}"

    return [(later(day), *rest) for day, *rest in vouchers]


def test_closing_straight_to_retained_earnings_counts_once(read):
    nets = {"이월이익잉여금" if name == "손익" else name: net for name, net in CLOSING[1].items()}
    assert figures(read([*VOUCHERS, ("2024-12-31", nets)])) == EXPECTED


def test_a_correction_of_last_year_is_not_a_closing(read):
    books = read([*VOUCHERS, ("2024-06-28", "이월이익잉여금", "복리후생비", 50_000)])
    assert figures(books)["net_income"] == PROFIT + 50_000


def test_an_entry_after_the_closing_is_counted_and_told(read):
    books = read([*VOUCHERS, CLOSING, APPROPRIATION, ("2024-12-31", "급여", "보통예금", 700)])
    assert figures(books)["net_income"] == PROFIT - 700
    assert list(problems(books)) == ["ledger.closing_differs"]


def test_a_second_year_opens_with_the_first_years_balances(read):
    books = read([*VOUCHERS, CLOSING, APPROPRIATION], moved(ENTRIES, 12))
    assert [str(s.period_end) for s in books.statements] == ["2025-12-31", "2024-12-31", "2023-12-31"]
    assert figures(books, 1) == EXPECTED
    assert figures(books)["total_assets"] == EXPECTED["total_assets"] + PROFIT + 1_200_000
    assert problems(books) == {}


@pytest.mark.parametrize("vouchers", [VOUCHERS, ENTRIES], ids=["with openings", "without"])
def test_a_year_from_april(read, vouchers):
    books = read(moved(vouchers, 3))
    statement = books.statements[0]
    assert (str(statement.period_start), str(statement.period_end)) == ("2024-04-01", "2025-03-31")
    assert figures(books)["net_income"] == PROFIT


def test_overlapping_exports_make_one_year(tmp_path):
    halves = [ROWS[:91], [row for row in ROWS if row[0] >= "2024-06"]]
    books = load_books(
        [write_rows(tmp_path / f"{n}.csv", [HEADINGS, *rows]) for n, rows in enumerate(halves)]
    )
    assert figures(books) == EXPECTED


def test_two_series_of_vouchers_with_the_same_numbers_both_count(tmp_path):
    series = [[row for row in ROWS if (row[7] == "상품 판매") == sales] for sales in (True, False)]
    for row in (rows := [[list(row) for row in rows] for rows in series])[0]:
        row[:2] = [row[0][:8] + "05", row[1] - 1]  # the day and number of that month's purchase
    books = load_books(
        [write_rows(tmp_path / f"{n}.csv", [HEADINGS, *lines]) for n, lines in enumerate(rows)]
    )
    assert (figures(books), list(problems(books))) == (EXPECTED, [])


def test_a_first_year_needs_no_openings(read):
    founded = [
        ("2024-05-02", "보통예금", "자본금", 50_000_000),
        *(v for v in ENTRIES[:-1] if v[0] > "2024-05"),
    ]
    books = read([*founded, ("2024-12-31", "상품매출원가", "상품", 40_000_000)])
    assert (str(books.statements[0].period_start), problems(books)) == ("2024-05-02", {})
    assert "total_assets" in figures(books)


LAST_YEARS_SHEET = [
    ["재무상태표"],
    ["과목", "2023-12-31"],
    ["Ⅰ.유동자산", 58_000_000],
    ["보통예금", 50_000_000],
    ["상품", 8_000_000],
    ["자산총계", 58_000_000],
    ["Ⅰ.유동부채", 5_000_000],
    ["외상매입금", 5_000_000],
    ["부채총계", 5_000_000],
    ["Ⅰ.자본금", 30_000_000],
    ["자본금", 30_000_000],
    ["Ⅱ.이익잉여금", 23_000_000],
    ["미처분이익잉여금", 23_000_000],
    ["자본총계", 53_000_000],
]


def test_last_years_balance_sheet_opens_the_journal(read):
    books = read(ENTRIES, others=[LAST_YEARS_SHEET])
    assert (figures(books), problems(books)) == (EXPECTED, {})


def test_printed_statements_win_and_a_difference_names_both_sources(read):
    printed = [
        ["손익계산서"],
        ["과목", "2024.01.01~2024.12.31"],
        ["매출액", REVENUE + 1000],
        ["영업이익", PROFIT],
    ]
    books = read(VOUCHERS, others=[printed])
    assert figures(books)["revenue"] == REVENUE + 1000
    assert figures(books)["total_assets"] == EXPECTED["total_assets"]
    assert "o0.csv › B3" in problems(books)["books.disagreement"]
    assert "j0.csv › 401 상품매출" in problems(books)["books.disagreement"]


def test_cash_flow_by_the_indirect_method(read):
    year = [
        *VOUCHERS,
        ("2024-03-04", "기계장치", "보통예금", 9_000_000),
        ("2024-03-04", "보통예금", "단기차입금", 7_000_000),
        ("2024-12-31", "감가상각비", "감가상각누계액", 1_500_000),
    ]
    values = read(year).statements[0].values
    paid_in_and_out = 12 * (10_500_000 - 5_900_000 - 2_000_000 - 123_450)
    flows = [values[f"{kind}_cash_flow"] for kind in ("operating", "investing", "financing")]
    assert [flow.value for flow in flows] == [paid_in_and_out, -9_000_000, 7_000_000]
    assert "derived" in flows[0].label.en


def without(word):
    return [voucher for voucher in VOUCHERS if word not in str(voucher)]


@pytest.mark.parametrize(
    ("vouchers", "gap"),
    [
        (without("상품매출원가"), "cost_of_sales"),
        (without("급여"), "payroll"),
        ([v for v in VOUCHERS if not (v[0] > "2024-10" and v[2] == "상품매출")], "sales_months"),
        ([*VOUCHERS, ("2024-08-01", "알수없음", "보통예금", 9_000_000)], "unmapped"),
    ],
)
def test_incomplete_books_give_no_profit(read, vouchers, gap):
    books = read(vouchers)
    assert f"ledger.gap_{gap}" in problems(books)
    assert figures(books).keys() == {"revenue", "total_liabilities"}
    assert books.statements[0].is_incomplete


def test_a_service_company_has_no_cost_of_sales_and_is_complete(read):
    months = [(f"2024-{m:02}-10", "보통예금", "용역매출", 900_000) for m in range(1, 13)]
    books = read([opening("2024-01-01", 보통예금=1000, 자본금=-1000), *months])
    assert (figures(books)["net_income"], problems(books)) == (10_800_000, {})


def test_cash_slips_without_their_cash_side(tmp_path):
    rows = [[*HEADINGS, "구분"], *ROWS, ["2024-05-07", 900, 811, "복리후생비", 7000, 0, "", "", "출금"]]
    books = load_books([write_rows(tmp_path / "j.csv", rows)])
    assert (figures(books)["net_income"], problems(books)) == (PROFIT - 7000, {})


@pytest.mark.parametrize(
    ("cell", "value", "code", "place"),
    [
        (4, "1.81569E+11", "ledger.shortened_amount", "E7"),
        (4, "육백만", "ledger.not_an_amount", "E7"),
        (4, "9" * 19, "ledger.not_an_amount", "E7"),
        (0, "2024-02-30", "ledger.bad_date", "A7"),
        (0, "2042-01-05", "ledger.outside_period", "E7"),
    ],
)
def test_a_damaged_cell_is_named(tmp_path, cell, value, code, place):
    rows = [list(row) for row in ROWS]
    rows[5][cell] = value
    books = load_books([write_rows(tmp_path / "j.csv", [HEADINGS, *rows])])
    assert f"j.csv › {place}" in problems(books)[code]
    assert bool(figures(books)) == (code == "ledger.bad_date")


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ([HEADINGS], "ledger.no_lines"),
        ([HEADINGS, *rows_of([("03/04/2024", "현금", "자본금", 5)])], "books.unclear_date"),
        ([HEADINGS, *rows_of([("03-04", "현금", "자본금", 5)])], "ledger.no_year"),
        ([[*HEADINGS, "차변"], *ROWS], "ledger.twin_columns"),
        (
            [["일자", "계정과목", "금액"], ["2024-01-02", "현금", 5], ["2024-01-02", "자본금", 5]],
            "ledger.no_sides",
        ),
        ([HEADINGS, ["2024-01-02", 1, 101, "현금", "1", "000", 0, "", ""]], "ledger.too_many_cells"),
    ],
)
def test_what_cannot_be_read_surely_is_refused(tmp_path, rows, code):
    books = load_books([write_rows(tmp_path / "j.csv", rows)])
    assert (books.statements, list(problems(books))) == ([], [code])


def test_vouchers_are_checked_wherever_their_lines_stand(tmp_path):
    rows = [list(row) for row in ROWS]
    rows[5][4] += 10
    rows[7][4] -= 10
    books = load_books([write_rows(tmp_path / "j.csv", [HEADINGS, *sorted(rows, key=lambda row: row[2])])])
    assert books.files[0].totals.unbalanced_vouchers == 2


def test_deleted_rows_show_against_the_printed_total(tmp_path):
    total = sum(row[4] for row in ROWS)
    rows = [HEADINGS, *ROWS[:7], *ROWS[9:], ["합계", "", "", "", total, total]]
    assert "ledger.total_differs" in problems(load_books([write_rows(tmp_path / "j.csv", rows)]))


def test_too_many_lines_are_refused_before_they_are_read(tmp_path):
    (tmp_path / "j.csv").write_bytes(",".join(HEADINGS).encode() + b"\n1,2" * 6_000_001)
    assert list(problems(load_books([tmp_path / "j.csv"]))) == ["files.too_many_lines"]


def groups_of(*accounts, chart=()):
    known = Chart()
    for entry in chart:
        known.add(entry)
    return [account.group for account in classify([Named(*account) for account in accounts], known, {})]


def test_code_ranges_count_only_in_books_that_follow_them():
    usual = [("101", "현금"), ("251", "외상매입금"), ("401", "상품매출"), ("801", "급여")]
    own = [("801", "현금"), ("401", "외상매입금"), ("251", "상품매출"), ("101", "급여")]
    assert groups_of(*usual, ("520", "ABC"), ("511", "복리후생비"))[-2:] == ["production_costs"] * 2
    assert groups_of(*own, ("520", "ABC"), ("511", "복리후생비"))[-2:] == ["unmapped", "sga"]
    assert groups_of(*own)[:3] == ["quick_assets", "current_liabilities", "revenue"]


def test_a_chart_of_accounts_places_what_nothing_else_does():
    chart = [Named("A77", "파트너정산", section="current_liabilities")]
    assert groups_of(("A77", "파트너정산")) == ["unmapped"]
    assert groups_of(("A77", "파트너정산"), chart=chart) == ["current_liabilities"]
    assert groups_of(("A77", "다른것"), chart=chart) == ["unmapped"]


def test_names_that_only_resemble_each_other_stay_apart():
    names = [
        "법인세비용",
        "미지급법인세",
        "선급법인세",
        "매출",
        "매출원가",
        "매출채권",
        "이자수익",
        "미수수익",
        "선수수익",
    ]
    assert groups_of(*(("", name) for name in names)) == [
        *("income_tax", "current_liabilities", "quick_assets", "revenue", "cost_of_sales", "quick_assets"),
        *("non_operating_income", "quick_assets", "current_liabilities"),
    ]


def test_a_stored_ledger_comes_back_whole(read):
    (ledger,) = read([OPENING, *ENTRIES]).ledgers
    back = unpack(pack(ledger))
    assert back.lines.equals(ledger.lines)
    assert (back.accounts, back.start, back.end) == (ledger.accounts, ledger.start, ledger.end)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-(10**14), 10**14), min_size=1, max_size=8),
    st.sampled_from(["{}", "{:,}", " {:,} ", "₩{:,}", "{:,}.00", "{:,}원"]),
    st.sampled_from(["-{}", "({})", "△{}", "{}-"]),
)
def test_any_spelling_of_a_column_of_amounts(amounts, digits, minus):
    texts = [minus.format(digits.format(-n)) if n < 0 else digits.format(n) for n in amounts]
    assert columns.amounts(pl.Series(texts), "").to_list() == amounts


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.dates().map(lambda day: day.replace(year=2024)), min_size=1, max_size=8),
    st.sampled_from(
        ["%Y-%m-%d", "%Y%m%d", "%Y.%m.%d.", "%d/%m/%Y", "%m/%d/%Y", "%y-%m-%d", "%d %b %Y", "%y%m%d"]
    ),
)
def test_a_column_of_dates_is_read_right_or_refused(days, spelling):
    try:
        read = columns.dates(pl.Series([day.strftime(spelling) for day in days]), "").to_list()
    except JupanError as error:
        read = days if error.code == "books.unclear_date" and not spelling.startswith("%Y") else None
    assert read == days
