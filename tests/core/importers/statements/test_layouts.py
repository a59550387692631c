"""Statements as people really save and type them."""

import csv
import io
from datetime import date

import openpyxl
import pytest
import xlwt

from core.importers.loading import load_books
from tests.support.clients import write

CLEAN = [
    ["과목", "2025-12-31", "2024-12-31"],
    ["유동자산", "1,200,000", "1,100,000"],
    ["자산총계", "5,200,000", "4,800,000"],
    ["부채총계", "3,000,000", "2,900,000"],
    ["자본총계", "2,200,000", "1,900,000"],
    ["매출액", "9,000,000", "8,000,000"],
    ["당기순이익(손실)", "300,000", "(50,000)"],
]
EXPECTED = [
    (date(2025, 12, 31), [1_200_000, 5_200_000, 3_000_000, 2_200_000, 9_000_000, 300_000]),
    (date(2024, 12, 31), [1_100_000, 4_800_000, 2_900_000, 1_900_000, 8_000_000, -50_000]),
]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def summary(books):
    return [(s.period_end, [fact.value for fact in s.values.values()]) for s in books.statements]


def read(tmp_path, text):
    return load_books([write(tmp_path, text)])


def values(books, index=0):
    return {key: fact.value for key, fact in books.statements[index].values.items()}


def codes(books, level):
    return [notice.code.removeprefix("books.") for notice in books.notices if notice.level == level]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_encodings_and_separators(tmp_path, encoding, separator):
    assert summary(load_books([write(tmp_path, as_csv(CLEAN, separator), encoding=encoding)])) == EXPECTED


@pytest.mark.parametrize(
    "headings",
    [
        ("2025.12.31", "2024.12.31"),
        ("2025년 12월 31일", "2024년 12월 31일"),
        ("31/12/2025", "31/12/2024"),
        ("12/31/2025", "12/31/2024"),
        ("Dec 31, 2025", "31 December 2024"),
        ("20251231", "20241231"),
        ("2025", "2024"),
        ("46022", "45657"),
        ("FY25", "FY24"),
        ("2025년", "2024년"),
        ("2025.12", "2024.12"),
        ("제 5(당)기[2025/01/01 ~ 2025/12/31]", "제 4(전)기[2024/01/01 ~ 2024/12/31]"),
    ],
)
def test_date_spellings(tmp_path, headings):
    assert summary(read(tmp_path, as_csv([["", *headings], *CLEAN[1:]]))) == EXPECTED


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [["재무제표"], ["출력일: 2026-03-05"], [], *rows],
        lambda rows: [["<재무상태표>"], *rows],
        lambda rows: [row for line in rows for row in (line, [], ["", "", ""])],
        lambda rows: [["", "", *row] for row in rows],
        lambda rows: [[row[0], row[2], row[1]] for row in rows],
        lambda rows: [[" ".join(row[0]), *row[1:]] for row in rows],
        lambda rows: [[row[0], "주석" if i == 0 else "4,12", *row[1:]] for i, row in enumerate(rows)],
        lambda rows: [[*row, "증감" if i == 0 else "7"] for i, row in enumerate(rows)],
        lambda rows: [[str(100 + i) if i else "코드", *row] for i, row in enumerate(rows)],
        lambda rows: [row[::-1] for row in rows],
        lambda rows: [*rows[:5], rows[0], *rows[5:]],
        lambda rows: [list(column) for column in zip(*rows, strict=True)],
        lambda rows: [rows[0], *([cell.replace(",", ".") for cell in row] for row in rows[1:])],
    ],
)
def test_rearranged_tables(tmp_path, change):
    assert summary(read(tmp_path, as_csv(change(CLEAN)))) == EXPECTED


def test_workbooks_with_real_dates_and_numbers_whatever_their_extension(tmp_path):
    rows = [["과목", date(2025, 12, 31), date(2024, 12, 31)]]
    rows += [
        [line[0], now, before] for line, now, before in zip(CLEAN[1:], *(v for _, v in EXPECTED), strict=True)
    ]
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("s")
    for r, row in enumerate(rows):
        new.active.append(row)
        for c, value in enumerate(row):
            sheet.write(r, c, value, xlwt.easyxf(num_format_str="yyyy-mm-dd" if r == 0 else "0"))
    new.save(tmp_path / "new.xls")
    old.save(str(tmp_path / "old.xlsx"))
    assert summary(load_books([tmp_path / "new.xls"])) == EXPECTED
    assert summary(load_books([tmp_path / "old.xlsx"])) == EXPECTED


def test_english_statements_with_totals_below_and_negative_expenses(tmp_path):
    books = read(
        tmp_path,
        """Example Trading Co. Ltd.
BALANCE SHEET
(In thousands of Korean won)
,Notes,2025,2024
Current assets
Accounts receivable,4,500,400
Less: allowance for doubtful accounts,,(20),(10)
TOTAL CURRENT ASSETS,,900,800
Trade receivables,,77,66
Total assets,,2000,1800
Total liabilities,,1500,1200
Total shareholders' equity,,500,600
Income statement
Sales,,2500,2400
Total revenue,,3000,2800
Cost of sales,,(2000),(1900)
Profit (loss) before income tax,,(90),100
Income tax expense,,(10),(20)
Net income (loss),,(100),80
Statement of cash flows
Net income,,(100),80
Accounts receivable,,(100),5
Net cash provided by (used in) operating activities,,(30),60
""",
    )
    assert books.statements[0].company == "Example Trading Co. Ltd."
    expected = {
        "receivables": 480,
        "revenue": 3000,
        "cost_of_sales": 2000,
        "income_tax": 10,
        "net_income": -100,
    }
    expected |= {"operating_cash_flow": -30, "total_equity": 500, "current_assets": 900}
    assert {key: values(books)[key] for key in expected} == {key: n * 1000 for key, n in expected.items()}


def test_detail_and_total_columns_with_losses_signed_by_their_label(tmp_path):
    books = read(
        tmp_path,
        """과목,제 3(당)기[2025/01/01 ~ 2025/12/31],,제 2(전)기[2024/01/01 ~ 2024/12/31],
,금액,,금액,
Ⅰ.유동자산,,990,,800
외상매출금,1000,,800,
대손충당금,10,990,,800
Ⅲ.매출총이익,,500,,700
Ⅳ.판매비와관리비,,600,,600
급여,300,,300,
임원급여,100,,100,
직원급여,200,,200,
Ⅴ.영업손실,,100,,△100
Ⅹ.당기순손실,,120,,
""",
    )
    now, before = values(books), values(books, 1)
    assert (now["receivables"], before["receivables"], now["labour"]) == (990, 800, 300)
    assert (now["operating_income"], before["operating_income"], now["net_income"]) == (-100, 100, -120)
    assert "net_income" not in before


def test_a_two_sided_balance_sheet_shares_its_unit(tmp_path):
    books = read(
        tmp_path,
        "재무상태표,,,,,(단위: 천원)\n2025년 12월 31일 현재\n과목,당기,전기,과목,당기,전기\n"
        "유동자산,6,5,유동부채,3,2\n비유동자산,4,4,부채총계,3,2\n자산총계,10,9,자본총계,7,7\n",
    )
    assert [s.period_end.year for s in books.statements] == [2025, 2024]
    assert (values(books)["total_assets"], values(books)["total_equity"]) == (10_000, 7000)


def test_the_cumulative_column_wins_over_the_quarter(tmp_path):
    books = read(
        tmp_path,
        "손익계산서\n제 9 기 반기 2025.01.01 부터 2025.06.30 까지\n"
        "제 8 기 반기 2024.01.01 부터 2024.06.30 까지\n"
        ",제 9 기 반기,,제 8 기 반기,\n,3개월,누적,3개월,누적\n매출액,40,90,30,70\n영업이익,4,9,3,7\n",
    )
    assert [(s.months, s.values["revenue"].value) for s in books.statements] == [(6, 90), (6, 70)]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("과목,2025,2024\n자산총계,5,200,000,4,800,000\n매출액,9,100,000,8,000,000", "two_amounts"),
        ("과목,2025,2024\n자산총계,5,200,100,4,800,300\n매출액,9,100,200,8,400,700", "two_amounts"),
        ("자산총계,500,400\n매출액,900,800", "two_amounts"),
        ("과목;2025\n자산총계;5.200\n매출액;9.100", "unclear_decimals"),
        ("과목,03/04/2025\n자산총계,500\n매출액,900", "unclear_date"),
        ("과목,2025-02-30\n자산총계,500\n매출액,900", "unclear_date"),
        ("(단위: 냥)\n과목,2025\n자산총계,500\n매출액,900", "unknown_unit"),
        ("과목,2025\n자산총계,500\n매출액,900\n자산총계,700", "repeated_total"),
        ("과목,갑,을\n자산총계,500,600\n매출액,900,800", "two_amounts"),
        ("과목,당기,,Remarks,\n자산총계,,500,ok,400\n매출액,,900,ok,800", "no_period_headings"),
        ("전기,과목,당기\n400,자산총계,500\n800,매출액,900", "labels_between"),
        ("과목,2025 1Q,2025 2Q\n매출액,500,600", "slices_of_a_year"),
        ("Account,Jan 2025,Feb 2025,Mar 2025\nRevenue,500,1100,1500", "slices_of_a_year"),
        ("과목,2024-2025\n매출액,500", "unclear_date"),
        ("과목,2025,2025\n자산총계,500,600\n매출액,900,800", "two_amounts"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(tmp_path, text, code):
    books = read(tmp_path, text)
    assert (books.statements, codes(books, "error")) == ([], [code])


def test_a_damaged_amount_is_unknown_and_so_is_the_sum_that_holds_it(tmp_path):
    books = read(tmp_path, "과목,2025\n유동자산,50\n외상매출금,10\n받을어음,#REF!\n자산총계,1.81569E+11\n")
    assert values(books) == {"current_assets": 50}
    assert codes(books, "warning") == ["not_an_amount", "shortened_amount"]
    assert "statements.csv › B5" in next(n.message.en for n in books.notices if "shortened" in n.code)


def test_files_merge_and_a_disagreement_names_both_cells(tmp_path):
    first = write(tmp_path, "회사명: (주)가상\n과목,2025,2024\n자산총계,10,8\n부채총계,4,3\n", "new.csv")
    second = write(tmp_path, "가상 주식회사\n과목,2024,2023\n자산총계,9,7\n매출액,20,18\n", "old.csv")
    books = load_books([second, first, first])
    assert [s.period_end.year for s in books.statements] == [2025, 2024, 2023]
    assert values(books, 1) == {"total_assets": 8, "total_liabilities": 3, "revenue": 20}
    (warning,) = [notice.message.en for notice in books.notices if notice.level == "warning"]
    assert "new.csv › C3" in warning
    assert "old.csv › B3" in warning
    assert "same_file" in codes(books, "info")


def test_a_column_of_totals_that_names_no_period_is_left_out_aloud(tmp_path):
    books = read(tmp_path, "과목,2025,수정후\n자산총계,500,510\n매출액,900,900")
    assert (values(books)["total_assets"], codes(books, "warning")) == (500, ["column_left_out"])


@pytest.mark.parametrize(
    ("cell", "value", "level", "expected"),
    [
        ("B3", "#REF!", "warning", ["error_cells", "not_an_amount"]),
        ("A900000", 1, "error", ["too_many_rows"]),
        ("XFD9", 1, "error", ["too_many_columns"]),
    ],
)
def test_error_cells_and_far_cells_in_a_workbook(tmp_path, cell, value, level, expected):
    book = openpyxl.Workbook()
    for row in (["과목", "2025"], ["유동자산", 50], ["받을어음", 5]):
        book.active.append(row)
    book.active[cell] = value
    book.save(tmp_path / "books.xlsx")
    assert codes(load_books([tmp_path / "books.xlsx"]), level) == expected


@pytest.mark.parametrize(
    "text",
    [
        "과목,단위,2025\n매출액,천원,7",
        "과목,2025\n매출액,7\n※ 금액은 천원 단위입니다",
        "손익계산서 (천 원)\n과목,2025\n매출액,7",
        "과목,2025,2026(E)\n매출액 (Revenue),7000,9000",
        "과목,연결,별도\n,2025,2025\n매출액,9000,7000",
    ],
)
def test_units_forecasts_and_scopes_in_unusual_places(tmp_path, text):
    assert values(read(tmp_path, text)) == {"revenue": 7000}


def test_a_half_year_in_the_title_applies_to_the_prior_column_too(tmp_path):
    books = read(tmp_path, '"For the six months ended June 30, 2025"\n,2025,2024\nRevenue,10,9')
    assert [statement.months for statement in books.statements] == [6, 6]
