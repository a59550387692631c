"""The statements of 더존, WEHAGO and 세무사랑, written from descriptions of their layouts."""

from datetime import date

import pytest

from core.importers.loading import load_books
from tests.support.clients import write
from tests.support.readings import Read

YEARS = "제 6(당)기[2025/01/01 ~ 2025/12/31]||제 5(전)기[2024/01/01 ~ 2024/12/31]|"
DOUZONE = f"과 목|{YEARS}\n|금 액||금 액|\n"
BALANCE = """자 산
Ⅰ. 유 동 자 산||1,890||1,300
(1) 당 좌 자 산||1,890||1,300
보 통 예 금||500||100
외 상 매 출 금|1,000||800|
대 손 충 당 금|10|990||800
단 기 대 여 금|400||400|
대 손 충 당 금||400||400
Ⅱ. 비 유 동 자 산||600||900
기 계 장 치|1,000||1,000|
감가상각누계액|400|600|100|900
비 품|70||70|
감가상각누계액|70|0|70|0
자 산 총 계||2,490||2,200
부 채
Ⅰ. 유 동 부 채||2,290||1,600
단 기 차 입 금||1,145||800
유동성장기부채||1,145||800
부 채 총 계||2,290||1,600
자 본
Ⅰ. 자 본 금||500||500
Ⅴ. 결 손 금||300||△100
(당기순손실)
당기 : 400 원
전기 : -50 원
자 본 총 계||200||600
부채및자본총계||2,490||2,200
"""
INCOME = """Ⅰ. 매 출 액||5000||4000
제 품 매 출|5000||4000|
Ⅱ. 매 출 원 가||4200||3000
제품매출원가||4200||3000
기초제품재고액|300||200|
당기제품제조원가|4000||3100|
기말제품재고액|100||300|
Ⅲ. 매출총이익||800||1000
Ⅳ. 판매비와관리비||1200||950
직 원 급 여|1000||900|
접 대 비|150||50|
감가상각비|50|||
Ⅴ. 영 업 손 실||400||△50
Ⅷ. 법인세차감전손실||400||△50
Ⅹ. 당기순손실||400||△50
"""
COSTS = """Ⅰ. 원 재 료 비||2000||1500
기초원재료재고액|100||0|
당기원재료매입액|1900||1500|
Ⅱ. 노 무 비||1500||1400
임 금|1300||1400|
퇴 직 급 여|200|||
Ⅲ. 경 비||500||200
접 대 비|30||20|
감가상각비|250||100|
외주가공비|220||80|
Ⅳ. 당기총제조비용||4000||3100
Ⅷ. 당기제품제조원가||4000||3100
"""


def test_a_balance_sheet_with_repeated_contra_lines_and_a_memo():
    read = Read(DOUZONE + BALANCE)
    keys = ("receivables", "tangible_assets", "borrowings", "short_term_borrowings", "retained_earnings")
    assert read.values(*keys) == [990, 600, 2290, 2290, -300]
    assert read.values(*keys, index=1) == [800, 900, 1600, 1600, 100]
    assert (read.problems, read.unmapped, read.values("net_income")) == ([], [], [None])
    assert [line.value for line in read.statements[0].balance_lines if line.key == "대손충당금"] == [10, 0]


def test_an_income_statement_keeps_every_line_and_sums_no_inventory_workings():
    read = Read(DOUZONE + INCOME)
    keys = ("cost_of_sales", "operating_income", "pretax_income", "net_income", "inventories")
    assert (read.values(*keys), read.values(*keys, index=1)) == (
        [4200, -400, -400, -400, None],
        [3000, 50, 50, 50, None],
    )
    assert (len(read.statements[0].income_lines), read.problems, read.unmapped) == (15, [], [])


def test_semusarang_fills_unused_cells_with_zero():
    read = Read(
        """과목|제 6(당)기 2025년01월01일~2025년06월30일||제 5(전)기 2024년01월01일~2024년12월31일|
|당기금액|당기집계금액|전기금액|전기집계금액
자산|0|0|0|0
Ⅰ.유동자산|0|990|0|800
[0108]외상매출금|1000|0|800|0
[0109]대손충당금|10|990|0|800
자산총계|0|990|0|800
부채|0|0|0|0
부채총계|0|0|0|100
자본|0|0|0|0
자본총계|0|990|0|700
"""
    )
    assert read.periods == ["2025-01-01~2025-06-30", "2024-01-01~2024-12-31"]
    keys = ("receivables", "total_assets", "total_liabilities")
    assert (read.values(*keys), read.values(*keys, index=1)) == ([990, 990, 0], [800, 800, 100])
    assert read.statements[0].values["total_liabilities"].source.label == "부채총계"


def test_the_cost_statements_labour_and_entertainment_count_toward_the_companys(tmp_path):
    building = "공사원가명세서\n" + DOUZONE + "Ⅱ. 노무비||70||\n접대비|5||\n당기총공사비용||75||\n"
    texts = (DOUZONE + INCOME, DOUZONE + COSTS, building)
    books = load_books([write(tmp_path, text, f"{n}.csv") for n, text in enumerate(texts)])
    now, before = books.statements
    assert [now.values[key].value for key in ("labour", "entertainment", "depreciation")] == [2570, 185, 300]
    assert [str(source) for source in before.values["entertainment"].sources()] == [
        "0.csv › D13",
        "1.csv › D10",
    ]
    assert (len(now.cost_lines), now.values["cost_of_sales"].value) == (15, 4200)
    assert not [notice for notice in books.notices if notice.level != "info"]


def test_a_cost_statement_alone_gives_its_lines_and_no_company_totals():
    read = Read(DOUZONE + COSTS)
    assert (read.reading.kind, read.values(), len(read.statements[0].cost_lines)) == (
        "filings.kind_cost_statement",
        {},
        12,
    )


def test_the_cash_flow_statement_gives_all_depreciation_and_capital_expenditure():
    flows = "영업활동현금흐름||9||\n감가상각비|310||\n"
    flows += "투자활동현금흐름||-90||\n기계장치의 취득|-80||\n개발비의 증가|-10||\n"
    assert Read(DOUZONE + INCOME + flows).values("depreciation", "capital_expenditure") == [310, 90]


MONTHLY = "과목|계|1월|2월|3월\nⅠ.매출액|600|100|300|200\n접대비|9|9||\nⅤ.영업이익|10|-40|30|20\n"


@pytest.mark.parametrize(
    "text",
    [
        "2025년 기간별손익계산서\n" + MONTHLY,
        "2025.01.01 ~ 2025.12.31\n" + MONTHLY,
        MONTHLY.replace("1월|2월|3월", "2025-01|2025-02|2025-03"),
        MONTHLY.replace("1월|2월|3월", "2025년 1월|2025년 2월|2025년 3월|2025년 4월"),
        "과목|Mar 2025|Feb 2025|Jan 2025\n매출액|200|300|100\n접대비|||9\n영업이익|20|30|-40\n",
    ],
)
def test_a_monthly_income_statement_gives_the_year_to_date_and_its_months(text):
    read = Read(text)
    assert (read.periods, read.reading.kind) == (["2025-01-01~2025-03-31"], "filings.kind_monthly")
    assert (read.values("revenue", "entertainment", "operating_income"), read.problems) == ([600, 9, 10], [])
    months = read.statements[0].monthly
    assert {end: month["revenue"].value for end, month in months.items()} == {
        date(2025, 1, 31): 100,
        date(2025, 2, 28): 300,
        date(2025, 3, 31): 200,
    }


@pytest.mark.parametrize(("closing", "is_dated"), [("2025-03-31", True), ("2025-12-31", False)])
def test_months_without_a_year_take_it_from_a_statement_that_ends_with_them(tmp_path, closing, is_dated):
    files = [write(tmp_path, MONTHLY, "m.csv"), write(tmp_path, f"과목,{closing}\n자산총계,5", "b.csv")]
    dated = load_books(files).statements[0]
    assert ("revenue" in dated.values, len(dated.monthly)) == (is_dated, 3 * is_dated)


def test_months_without_a_year_ask_for_it_and_take_a_correction():
    assert Read(MONTHLY).problems == ["months_without_year"]
    read = Read(MONTHLY, period_end=date(2024, 3, 31))
    assert (read.periods, min(read.statements[0].monthly), read.problems) == (
        ["2024-01-01~2024-03-31"],
        date(2024, 1, 31),
        [],
    )


def test_months_run_across_the_new_year():
    read = Read("2024.11.01 ~ 2025.01.31\n" + MONTHLY.replace("1월|2월|3월", "11월|12월|1월"))
    assert list(read.statements[0].monthly) == [date(2024, 11, 30), date(2024, 12, 31), date(2025, 1, 31)]


def test_a_total_that_is_not_the_sum_of_its_months_is_reported():
    assert "600" in Read("2025년\n" + MONTHLY.replace("|300|", "|350|")).message("months_differ")


def test_a_damaged_month_leaves_the_sum_unknown():
    read = Read("과목|2025-01|2025-02\n매출액|1.2E+11|5\n영업이익|3|1\n")
    assert (read.values(), read.problems) == ({"operating_income": 4}, ["shortened_amount"])
