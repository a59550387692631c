"""Statements in PDFs: tax office certificates, audit reports and printouts."""

import io
from itertools import zip_longest

import pypdf
import pytest

from core.books.identity import Identity
from core.importers.filings import pdf_words
from core.importers.sheets.workbooks import PasswordNeededError
from tests.support.pdfs import PAGE_BREAK, apart, centred, pdf, table
from tests.support.readings import Read, refusal


def rows(text):
    return [line.split("|") for line in text.strip().splitlines()]


STANDARD_BALANCE = rows("""
Ⅰ.유동자산|001|640,000,000
(1)당좌자산|002|540,000,000
1.현금 및 현금성자산|003|200,000,000
4.매출채권(공사․분양수입 외)|009|297,000,000
가.외상매출금|010|300,000,000
(대손충당금)|011|3,000,000
5.단기대여금|016|43,000,000
가.관계회사|017|0
나.주주·임원·직원|019|43,000,000
(2)재고자산|044|100,000,000
1.상품|045|100,000,000
Ⅱ.비유동자산|080|360,000,000
(2)유형자산|111|360,000,000
자산총계(Ⅰ+Ⅱ)|228|1,000,000,000
Ⅰ.유동부채|229|450,000,000
1.매입채무|230|250,000,000
2.단기차입금|233|200,000,000
Ⅱ.비유동부채|284|300,000,000
2.장기차입금|289|300,000,000
부채총계(Ⅰ+Ⅱ)|333|750,000,000
Ⅲ.자본금|334|300,000,000
Ⅶ.이익잉여금|372|-50,000,000
자본총계(Ⅲ+～Ⅶ)|382|250,000,000
부채와 자본총계|383|1,000,000,000
""")
STANDARD_INCOME = rows("""
Ⅰ.매출액|001|900,000,000
Ⅱ.매출원가|035|700,000,000
Ⅲ.매출총손익|066|200,000,000
Ⅳ.판매비와관리비|067|230,000,000
1.급여|068|200,000,000
가.임원급여|069|80,000,000
다.직원급여|071|120,000,000
2.퇴직급여(충당부채 전입·환입액 포함)|074|20,000,000
8.기업업무추진비|085|10,000,000
Ⅴ.영업손익|129|-30,000,000
Ⅷ.법인세비용차감전손익|217|-30,000,000
Ⅸ.법인세비용|218|0
Ⅹ.당기순손익|219|-30,000,000
""")
STANDARD = {
    "total_assets": 1000,
    "receivables": 297,
    "related_party_loans": 43,
    "borrowings": 500,
    "short_term_borrowings": 200,
    "retained_earnings": -50,
    "total_equity": 250,
    "revenue": 900,
    "labour": 220,
    "entertainment": 10,
    "net_income": -30,
}


def certificate(blocks, year=2024):
    def form(title, lines):
        half = -(-len(lines) // blocks)
        parts = [lines[start : start + half] for start in range(0, len(lines), half)]
        beside = [[cell for line in row for cell in line] for row in zip_longest(*parts, fillvalue=[""] * 3)]
        grid = table(
            ["계    정    과    목", "코드", "금   액"] * blocks, beside, [5, 1, 3] * blocks, "lcr" * blocks
        )
        return [
            PAGE_BREAK,
            centred(title, "(일반법인용)"),
            apart("사업자등록번호 123-45-67890", "(단위: 원)"),
            grid,
        ]

    return [
        centred("표준재무제표증명"),
        apart("상", "호(법인명)", "주식회사 가람정밀", "사업자등록번호", "123-45-67890"),
        apart("사 업 연 도", f"{year}/01/01", f"{year}/12/31", "첨부서류", "표준손익계산서"),
        centred("표준재무상태표", "표준손익계산서", "2026년 5월 3일"),
        *form("표준재무상태표", STANDARD_BALANCE),
        *form("표준손익계산서", STANDARD_INCOME),
    ]


@pytest.mark.parametrize("blocks", [1, 2])
def test_a_certificate_with_codes_and_its_dates_on_the_cover(blocks):
    read = Read(pdf(*certificate(blocks), page='numbering: "1 / 1"'), "표준.pdf")
    assert read.values(*STANDARD) == [amount * 10**6 for amount in STANDARD.values()]
    assert (read.periods, read.problems, read.unmapped) == (["2024-01-01~2024-12-31"], [], [])
    assert read.statements[0].identity == Identity("주식회사 가람정밀", "123-45-67890")
    assert str(read.statements[0].values["net_income"].source) == "표준.pdf › p. 3 › Ⅹ.당기순손익"


def test_certificates_of_two_years_in_one_file():
    read = Read(pdf(*certificate(2, 2023), PAGE_BREAK, *certificate(2, 2024)))
    assert read.periods == ["2024-01-01~2024-12-31", "2023-01-01~2023-12-31"]
    assert read.values() == read.values(index=1)


def plain(title, lines):
    return [centred(title, "2025년 12월 31일 현재"), table(["과목", "금액"], rows(lines), [1, 1], "lr")]


def test_the_number_on_a_cover_is_the_companys_and_not_its_tax_agents():
    cover = [apart("상호", "가람상사"), apart("사업자등록번호", "111-81-11111"), centred("세무대리인")]
    cover += [apart("상호", "한결", "사업자등록번호", "222-81-22222"), PAGE_BREAK]
    read = Read(pdf(*cover, *plain("재무상태표", "유동자산|1,000\n자산총계|5,000")))
    assert read.statements[0].identity == Identity("가람상사", "111-81-11111")


def test_two_companies_bound_together_are_both_read():
    def pages(name, amount):
        balance, income = plain("재무상태표", f"자산총계|{amount}"), plain("손익계산서", "매출액|9,000")
        return [apart("상호", name), PAGE_BREAK, *balance, PAGE_BREAK, *income, PAGE_BREAK]

    read = Read(pdf(*pages("가람", "5,000"), *pages("누리", "7,000")))
    assert [(s.company, s.values["total_assets"].value) for s in read.statements] == [
        ("가람", 5000),
        ("누리", 7000),
    ]


def test_a_statement_without_known_totals_is_named():
    unknown = plain("손익계산서", "번 돈|9,000\n쓴 돈|8,000")
    read = Read(pdf(*plain("재무상태표", "자산총계|5,000"), PAGE_BREAK, *unknown))
    assert (read.values(), read.problems) == ({"total_assets": 5000}, ["statement_not_read"])


AUDITED_BALANCE = [
    *rows("""
자          산
Ⅰ. 유  동  자  산|||9,900||8,000
1. 현금및현금성자산|4, 12|900||8,000
2. 매출채권|5,120|9,100||-
대손충당금||(100)||-
Ⅱ. 비유동자산|||100||70
"""),
    *([f"{n}. 기타의 보증금", "7", "1", "", "1"] for n in range(1, 61)),
    *rows("""
61. 매출채권|5|40||10
자   산   총   계|||10,000||8,070
부   채   총   계|||4,000||3,070
자   본   총   계|||6,000||5,000
"""),
]
AUDITED_INCOME = rows("""
Ⅰ. 매출액|21||12,000||11,000
Ⅱ. 영업이익(손실)|||△ 300||500
Ⅲ. 법인세비용차감전 계속영업 순이익(손실)|22||(280)||520
Ⅳ. 당기순이익(손실)|||(290)||410
Ⅴ. 주당손익|24
기본주당이익(손실)||(2,900)원||4,100원
""")


def audit_report(**style):
    def statement(title, dates, lines, width):
        headings = ["과          목", "주  석", ("제 8(당) 기", 2, 1), ("제 7(전) 기", 2, 1)]
        return [
            PAGE_BREAK,
            centred(title, *dates),
            apart("주식회사 누리상사", "(단위 : 천원)"),
            table(headings, lines, [width, 2, 3, 3, 3, 3], "lcrrrr", **style),
        ]

    return [
        centred("목   차"),
        apart("재무상태표", "3"),
        centred("주석"),
        PAGE_BREAK,
        "우리는 2025년 6월 30일 현재의 재무상태표와 손익계산서를 감사하였습니다. 매출액 999,999",
        *statement(
            "재  무  상  태  표",
            ["제 8 기 2025년 6월 30일 현재", "제 7 기 2024년 6월 30일 현재"],
            AUDITED_BALANCE,
            7,
        ),
        *statement(
            "손  익  계  산  서",
            [
                "제 8 기 2024년 7월 1일부터 2025년 6월 30일까지",
                "제 7 기 2023년 7월 1일부터 2024년 6월 30일까지",
            ],
            AUDITED_INCOME,
            3.5,
        ),
        PAGE_BREAK,
        centred("주석", "(1) 재무상태표"),
        table(["과목", "2025", "2024"], [["자산총계", "77,000", "66,000"]], [1, 1, 1], "lrr"),
    ]


@pytest.mark.parametrize("style", [{}, {"repeat": False}, {"rules": False}, {"heading_align": "left"}])
def test_an_audit_report_with_notes_wrapped_names_and_a_table_over_two_pages(style):
    page = "footer: context [전자공시시스템 #h(1fr) Page #here().page()], "
    page += "background: rotate(-40deg, text(60pt, luma(230))[열람용 2020])"
    read = Read(pdf(*audit_report(**style), page=page), "감사.pdf")
    keys = ("total_assets", "cash", "receivables", "operating_income", "pretax_income", "net_income")
    assert read.values(*keys) == [10_000_000, 900_000, 9_000_000, -300_000, -280_000, -290_000]
    assert read.values(*keys, index=1) == [8_070_000, 8_000_000, 0, 500_000, 520_000, 410_000]
    assert (read.periods, read.problems) == (["2024-07-01~2025-06-30", "2023-07-01~2024-06-30"], [])
    values = read.statements[0].values
    assert (values["cash"].source.sheet, values["total_assets"].source.sheet) == ("p. 3", "p. 4")
    assert not [line for line in read.statements[0].income_lines if "주당" in line.key]


def test_a_half_year_takes_the_cumulative_columns():
    headings = [("", 1, 2), ("제 9 기 반기", 2, 1), ("제 8 기 반기", 2, 1), *["3개월", "누적"] * 2]
    read = Read(
        pdf(
            centred("2-2. 연결 포괄손익계산서"),
            centred(
                "제 9 기 반기 2025.01.01 부터 2025.06.30 까지", "제 8 기 반기 2024.01.01 부터 2024.06.30 까지"
            ),
            apart("", "(단위 : 백만원)"),
            table(headings, rows("매출액|40|90|30|70\n반기순이익|4|9|3|7"), [2, 1, 1, 1, 1], "lrrrr"),
        )
    )
    assert [(s.scope, s.months, s.values["revenue"].value) for s in read.statements] == [
        ("consolidated", 6, 90_000_000),
        ("consolidated", 6, 70_000_000),
    ]


def test_a_printout_with_two_statements_to_a_page_and_a_cost_statement():
    def printed(title, lines):
        headings = [
            ("과  목", 1, 2),
            ("제 3(당)기", 2, 1),
            ("제 2(전)기", 2, 1),
            ("금  액", 2, 1),
            ("금  액", 2, 1),
        ]
        dates = centred(
            title,
            "제3기 2025년 01월 01일부터 2025년 12월 31일까지",
            "제2기 2024년 01월 01일부터 2024년 12월 31일까지",
        )
        return [
            dates,
            apart("회사명 : 다온", "(단위 : 원)"),
            table(headings, rows(lines), [2, 1, 1, 1, 1], "lrrrr"),
        ]

    read = Read(
        pdf(
            *printed(
                "손 익 계 산 서", "Ⅰ.매  출  액||9,000||8,000\n접  대  비|100||\nⅤ.영 업 손 실||1,200||300"
            ),
            *printed("제조원가명세서", "Ⅲ.경  비||50||20\n접  대  비|50||20\nⅣ.당기총제조비용||50||20"),
        )
    )
    assert read.values("revenue", "entertainment", "operating_income") == [9000, 150, -1200]
    assert (read.statements[0].company, read.values("entertainment", index=1)) == ("다온", [20])


def test_an_english_report_without_rules_or_a_heading_for_the_names():
    lines = rows("Revenue|4|₩ 1,200|1,100\nCost of sales||(800)|(700)\nProfit for the year||90|80")
    read = Read(
        pdf(
            centred("Example Trading Co., Ltd.", "Statements of Comprehensive Income"),
            centred("Years ended December 31, 2025 and 2024", "(In millions of Korean won)"),
            table(
                ["", "Notes", "2025", "2024"], lines, [4, 1, 2, 2], "lcrr", rules=False, heading_align="right"
            ),
        )
    )
    assert read.values("revenue", "cost_of_sales", "net_income") == [1200 * 10**6, 800 * 10**6, 90 * 10**6]
    assert (read.statements[0].company, len(read.statements)) == ("Example Trading Co., Ltd.", 2)


def test_a_table_printed_without_a_title():
    read = Read(
        pdf(table(["과목", "2025", "2024"], rows("자산총계|1,500|1,400\n매출액||800"), [1, 1, 1], "lrr"))
    )
    assert (read.values(), read.values(index=1)) == (
        {"total_assets": 1500},
        {"total_assets": 1400, "revenue": 800},
    )


def test_two_amounts_under_no_heading_are_refused():
    read = Read(
        pdf(centred("재무상태표"), table(["", "", ""], rows("자산총계|1,500|1,400"), [1, 1, 1], "lrr"))
    )
    assert (read.statements, read.problems) == ([], ["two_amounts"])


PICTURE = '#image(bytes((0, 255, 255, 0)), format: (encoding: "luma8", width: 2, height: 2), width: 90%)'


@pytest.mark.parametrize(
    ("blocks", "code"),
    [
        ([PICTURE, PAGE_BREAK, PICTURE], "scanned"),
        ([centred("감사보고서 재무제표"), PAGE_BREAK, PICTURE], "partly_scanned"),
        (["임대차 계약서입니다. 보증금 10,000,000"], "pdf_without_statements"),
    ],
)
def test_a_pdf_without_statements_says_what_it_is(blocks, code):
    assert refusal(pdf(*blocks)).code == f"filings.{code}"


def test_a_damaged_or_endless_pdf_is_refused(monkeypatch):
    whole = pdf(*certificate(1))
    assert refusal(whole[:900]).code == "filings.bad_pdf"
    monkeypatch.setattr(pdf_words, "MAX_PAGES", 2)
    assert refusal(whole).code == "filings.too_many_pages"


@pytest.mark.parametrize(("algorithm", "password"), [("RC4-128", "1234567890"), ("AES-256", "가람1234")])
def test_a_locked_pdf_asks_for_its_password(algorithm, password):
    writer, locked = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(*certificate(1)))), io.BytesIO()
    writer.encrypt(password, algorithm=algorithm)
    writer.write(locked)
    asked = refusal(locked.getvalue())
    assert (type(asked), asked.code) == (PasswordNeededError, "files.password")
    assert refusal(locked.getvalue(), passwords=["wrong"]).code == "files.wrong_password"
    assert Read(locked.getvalue(), passwords=["wrong", password]).values("revenue") == [900_000_000]
