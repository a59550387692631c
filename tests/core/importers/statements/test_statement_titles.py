"""What stands around a printed table: its unit, its dates, its company, and other people's cells."""

import pytest

from core.books.identity import Identity
from tests.support.readings import Read, sheets_read

YEARS, RANKS = "과목|2025|2024\n", "과목|당기|전기\n"
BALANCE = "유동자산|600|500\n비유동자산|400|400\n자산총계|1000|900\n부채총계|300|270\n자본총계|700|630"
INCOME = "매출액|2000|1800\n매출원가|1500|1400\n매출총이익|500|400"
TERMS = "재무상태표\n제 9 기 2025.12.31 현재\n제 8 기 2024.12.31 현재\n"
TWO_YEARS = [("2025-12-31", 1000), ("2024-12-31", 900)]


def assets(content):
    read = sheets_read(content)
    assert read.problems == []
    return [(str(s.period_end), s.values["total_assets"].value) for s in read.statements]


def beside(label, cells):
    return "\n".join(f"{row}|{cells}" if row.startswith(label) else row for row in BALANCE.split("\n"))


@pytest.mark.parametrize(
    "above",
    [
        TERMS + "제 8 기초 2024.01.01 현재\n과목|제 9 기말|제 8 기말|제 8 기초",
        TERMS + "과목|제 9(당) 기말|제 8(전) 기말|제 8(전) 기초",
        TERMS + "과목|당기말|전기말|전기초",
        TERMS + "과목|제 9 기|제 8 기|제 8 기 기초",
        TERMS + "전환일 2024.01.01 현재\n과목|제 9 기|제 8 기|전환일",
        "과목|2025-12-31|2024-12-31|2024-01-01",
        "과목|2025년말|2024년말|2024년초",
        "|December 31, 2025|December 31, 2024|January 1, 2024",
    ],
)
def test_opening_balances_are_the_closing_ones_of_the_year_before(above):
    assert assets(f"{above}\n유동자산|6|5|3\n자산총계|1000|900|500") == [*TWO_YEARS, ("2023-12-31", 500)]


@pytest.mark.parametrize(
    ("above", "ends"),
    [
        ("2025년 12월 31일 현재\n과목|기말|기초", ("2025-12-31", "2024-12-31")),
        ("2025년 12월 31일 현재\n과목|당기말|당기초", ("2025-12-31", "2024-12-31")),
        ("과목|2025-03-31|2024-04-01", ("2025-03-31", "2024-03-31")),
        ("과목|2025-09-01|2024-12-31", ("2025-09-01", "2024-12-31")),
        ("2025년 6월 30일 현재\n과목|당월|전월", ("2025-06-30", "2025-05-31")),
    ],
)
def test_the_days_of_two_balances(above, ends):
    assert assets(f"{above}\n{BALANCE}") == list(zip(ends, (1000, 900), strict=True))


@pytest.mark.parametrize(
    "content",
    [
        YEARS + beside("유동자산", "|(단위: 천원)"),
        YEARS + beside("자본총계", "단위: 천원"),
        YEARS + BALANCE + "\n\n(천원)",
        YEARS + BALANCE + "\n* 상기 금액의 단위는 천원임",
        "재무상태표|단위:|천원\n" + YEARS + BALANCE,
        "재무상태표 [천원]\n" + YEARS + BALANCE,
        "(單位: 千원)\n" + YEARS + BALANCE,
        "(단위: %, 천원)\n" + YEARS + BALANCE,
        YEARS + "유동자산(천원)|6|5\n자산총계(천원)|1000|900",
        {"재무상태표(천원)": YEARS + BALANCE},
        f"(단위: 천원)\n{YEARS}{BALANCE}\n※ 단위 미만 반올림\n※ 1주의 금액은 원 단위로 표시함",
        f"재무상태표\n{YEARS}{BALANCE}\n(단위: 천원)\n\n손익계산서\n{YEARS}{INCOME}\n(단위: 원)",
    ],
)
def test_a_unit_wherever_it_stands(content):
    assert assets(content) == [("2025-12-31", 1_000_000), ("2024-12-31", 900_000)]


@pytest.mark.parametrize(
    "content",
    [
        # A year that appears late.
        RANKS + BALANCE + "\n\n|2025년 12월 31일 현재",
        RANKS + BALANCE + "\n기준일: 2025-12-31\n2026년 3월 20일\n대표이사 김가람",
        RANKS + beside("비유동자산", "|기준일: 2025-12-31"),
        "과목|당기|전기||2025년 12월 31일 현재\n" + BALANCE,
        {"BS": RANKS + BALANCE, "표지": "결산보고서\n사업연도: 2025.01.01 ~ 2025.12.31"},
        {"2024년": "과목|금액\n자산총계|900", "2025년": "과목|금액\n자산총계|1000"},
        # Title lines above the columns.
        "|재 무 상 태 표\n|제 5기 2025년 12월 31일 현재\n|제 4기 2024년 12월 31일 현재\n"
        "과목|제 5(당)기||제 4(전)기\n|금액||금액\n" + BALANCE.replace("|", "||"),
        "|2025년 재무상태표\n" + RANKS + BALANCE,
        "제 5 기|2025년 12월 31일|현재\n제 4 기|2024년 12월 31일|현재\n과목|제 5 기|제 4 기\n" + BALANCE,
        "기준일|2025-12-31\n" + RANKS + BALANCE,
        "사업연도|2025-01-01|2025-12-31\n" + RANKS + BALANCE,
        "자 2025년 1월 1일\n지 2025년 12월 31일\n" + RANKS + BALANCE,
        "회계연도|2025|2024\n" + RANKS + BALANCE,
        "대한전기 2025년 12월 31일 현재\n" + RANKS + BALANCE,
        # Days that are not the period's.
        "재무상태표||출력일: 2026-03-05\n" + YEARS + BALANCE,
        "재무상태표||2026-03-05\n" + YEARS + BALANCE,
        "재무상태표||2026-03-31\n2025년 12월 31일 현재\n" + RANKS + BALANCE,
        "과목|2025|2024|비고\n유동자산|6|5\n단기대여금|||2025년 회수\n자산총계|1000|900",
        # Cells that are not the statement's.
        YEARS + beside("자산총계", "|123"),
        YEARS + "유동자산|600|500|100\n자산총계|1000|900|100",
        YEARS + "유동자산|600|500|20\n자산총계|1000|900|11.1",
        "과목|2025||2024\n유동자산|600|0.6|500|0.5556\n자산총계|1000|1|900|1",
        "과목|2025||2024\n|금액|비중|금액|비중\n유동자산|600|60|500|56\n자산총계|1000|100|900|100",
        "과목|2025|2024||37\n" + BALANCE,
        YEARS + BALANCE + "\n\n증가율\n자산총계|11.1%|3%",
        YEARS + BALANCE + "\n※ 단위 미만은 절사하였음",
        "|실적||예산\n과목|2024|2025|2026\n자산총계|900|1000|1200",
        {"추정": "추정 재무상태표\n과목|2026\n자산총계|7", "실적": YEARS + BALANCE},
        {"비율": "(단위: %)\n" + YEARS + "총자산|11.1|5.5", "표": YEARS + BALANCE},
        "과||목||2025|2024\n유동자산||||6|5\n자|산|총|계|1000|900",
    ],
)
def test_two_years_are_read_whatever_stands_around_them(content):
    assert assets(content) == TWO_YEARS


def test_a_stray_cell_fills_no_blank_and_is_named():
    read = sheets_read(YEARS + "유동자산|600|500\n현금|50|||77\n외상매출금|550|500\n자산총계|600|500")
    assert (read.values("cash"), read.values("cash", index=1)) == ([50], [None])
    assert "(E3)" in read.message("stray_cells")


@pytest.mark.parametrize(
    "text",
    ["과목,2025,2024\n유동자산,6,5,4\n자산총계,9,8,7", "과목,2025\n유동자산,6\n현금,6\n자산총계,5,200"],
)
def test_a_period_without_a_heading_or_a_split_amount_is_no_stray_cell(text):
    assert Read(text).problems == ["two_amounts"]


def test_the_day_of_signing_is_not_the_period():
    assert sheets_read(RANKS + BALANCE + "\n위와 같이 공고함.\n2026년 3월 31일").periods == ["~", "~"]


@pytest.mark.parametrize(
    ("above", "periods"),
    [
        ("2025.1.1~2025.6.30\n과목|당기|전년동기", ["2025-01-01~2025-06-30", "2024-01-01~2024-06-30"]),
        (
            "조회기간: 2025.1.1~2025.6.30\n과목|당반기|전반기",
            ["2025-01-01~2025-06-30", "2024-01-01~2024-06-30"],
        ),
        ("2024.4.1~2025.3.31\n과목|FY2024|FY2023", ["2024-04-01~2025-03-31", "2023-04-01~2024-03-31"]),
        ("과목|2025년 하반기|2024년 하반기", ["2025-07-01~2025-12-31", "2024-07-01~2024-12-31"]),
    ],
)
def test_periods_that_are_no_calendar_year(above, periods):
    assert sheets_read(f"{above}\n{INCOME}").periods == periods


OWN, AGENTS = "111-81-11111", "222-81-22222"


@pytest.mark.parametrize(
    ("above", "below", "identity"),
    [
        (f"회사명: 가람상사 사업자등록번호: {OWN}", "", Identity("가람상사", OWN)),
        (f"상호|가람상사|사업자등록번호|{OWN.replace('-', '')}", "", Identity("가람상사", OWN)),
        (f"(주)가람 ({OWN})\n종목코드: 000100", "", Identity("(주)가람", OWN, "000100")),
        ("(주)가람 2025년 재무상태표", "", Identity("(주)가람")),
        ("재무상태표", "주식회사 가람 대표이사 김가람", Identity("주식회사 가람")),
        ("재무상태표", f"주1) (주)나라({AGENTS})에 대한 채권 포함", Identity()),
        (f"회사명: 가람\n세무대리인|상호|(유)한결\n사업자등록번호|{AGENTS}", "", Identity("가람")),
        (f"한결세무회계 {AGENTS}\n재무상태표\n(주)가람", "", Identity("(주)가람")),
        (f"재무상태표\n세무법인 (유)한결 {AGENTS}", "", Identity()),
        ("회사명: (주)가람 작성자: 한결세무회계", "", Identity("(주)가람")),
        (f"회사명: 세무법인 한결\n사업자등록번호: {AGENTS}", "", Identity("세무법인 한결", AGENTS)),
    ],
)
def test_whose_statement_it_is(above, below, identity):
    assert sheets_read(f"{above}\n{YEARS}{BALANCE}\n{below}").statements[0].identity == identity


@pytest.mark.parametrize(
    ("other", "identity"),
    [
        (f"주식회사 가람\n감사보고서\n한결회계법인(유)\n{AGENTS}", Identity("주식회사 가람")),
        (f"결산서\n상호|가람\n사업자등록번호|{OWN}", Identity("가람", OWN)),
        (f"코드|상호|주소\n1|(주)나라|{AGENTS}", Identity()),
    ],
)
def test_a_cover_names_the_company_and_a_list_of_customers_does_not(other, identity):
    assert sheets_read({"a": YEARS + BALANCE, "b": other}).statements[0].identity == identity


def test_a_summary_in_millions_gives_way_to_the_statement_in_won():
    sheets = {"a": "(단위: 백만원)\n과목|2025\n자산총계|1", "b": "(단위: 원)\n과목|2025\n자산총계|1234567"}
    assert assets(sheets) == [("2025-12-31", 1234567)]


def test_notes_between_two_statements_hide_neither():
    notes = "주석\n과목|2025\n자산총계|7"
    read = sheets_read(f"재무상태표\n{YEARS}{BALANCE}\n{notes}\n손익계산서\n{YEARS}{INCOME}")
    assert (read.values("total_assets", "revenue"), read.problems) == ([1000, 2000], [])


@pytest.mark.parametrize("lines", ["현금|1000|900\n미수금|5000|4000", "돈|1000|900\n받을 돈|5000|4000"])
def test_a_statement_without_known_totals_is_named(lines):
    read = sheets_read({"a": YEARS + INCOME, "b": f"재무상태표\n{YEARS}{lines}"})
    assert (read.problems, read.message("statement_not_read")[:11]) == (["statement_not_read"], "a.xlsx › b:")
