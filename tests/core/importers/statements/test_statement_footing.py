"""Printed lines and columns that can be read in several ways, of which the statement's totals confirm one."""

import random

import pytest

from core.importers.choosing import choose_client
from core.importers.loading import load_books
from core.knowledge.books_graph import build_graph
from core.knowledge.integrity import check_integrity
from tests.support.clients import analyze
from tests.support.readings import sheets_read, workbook

COSTS = "매출원가|1500\n매출총이익|500"


def values(lines, *keys, headings="과목|2025"):
    read = sheets_read(f"{headings}\n{lines}")
    assert read.problems == []
    return read.values(*keys)


@pytest.mark.parametrize(
    "sales",
    [
        "총매출액|2100\n매출환입및에누리|100\n순매출액|2000",
        "매출액|2100\n매출할인|100\n순매출|2000",
        "매출액 합계|2100\n(-)매출할인|-100\n순매출액|2000",
        "매출액|2100\n매출에누리와환입|60\n매출할인|40",
        "매출액|2000\n매출할인|100",
        "총매출|2100\n에누리|60\n환입|40",
        "총매출액|2000",
        "Ⅰ.매출액|2000\n총매출액|2100\n매출할인|100",
        "Ⅰ.매출액\n상품매출|1300\n매출할인|100\n제품매출|800",
        "Sales|2100\nSales returns and allowances|(100)\nNet sales|2000",
        "임대료수입|2000",
    ],
)
def test_revenue_is_the_net_that_gives_the_gross_profit(sales):
    assert values(f"{sales}\n{COSTS}", "revenue") == [2000]


@pytest.mark.parametrize(
    ("lines", "revenue"),
    [
        ("매출액|2100\n매출할인|100\n순매출|2000", 2000),
        ("총매출|2100\n매출할인|100", 2000),
        ("매출액|2100\n매출원가|1500\n매출총이익|500", 2100),
        (f"임대료수입|2100\n{COSTS}", None),
        ("판매비와관리비|300\n영업이익|300", None),
        ("매출원가|500\n매출총이익|500", None),
        ("매출액|미정\n판매비와관리비|300\n영업손실|300", None),
    ],
)
def test_where_no_reading_foots_nothing_is_made_up(lines, revenue):
    assert sheets_read(f"과목|2025\n{lines}").values("revenue") == [revenue]


def test_a_figure_that_was_worked_out_traces_to_its_cells():
    revenue = sheets_read(f"과목|2025\n총매출|2100\n매출할인|100\n{COSTS}").statements[0].values["revenue"]
    assert [source.cell for source in revenue.sources()] == ["B2", "B3"]


@pytest.mark.parametrize("top", ["", "Ⅰ.매출액\nⅡ.매출원가\nⅢ.매출총이익\n", "매출액|-\n", "매출액|0\n"])
@pytest.mark.parametrize("loss", ["영업손실|300", "영업이익(손실)|(300)", "영업손익|300"])
def test_a_year_without_sales(top, loss):
    assert values(f"{top}판매비와관리비|300\n{loss}", "revenue", "operating_income") == [0, -300]


async def test_a_young_company_is_analysed(tmp_path):
    text = "과목|2025\n매출액\n판매비와관리비|3000000\n영업손실|3000000\n법인세차감전손실|3000000"
    (path := tmp_path / "a.xlsx").write_bytes(workbook({"s": text + "\n당기순손실|3000000"}))
    analysis = await analyze([path])
    assert (analysis.status, analysis.record.client.current.values["revenue"].value) == ("complete", 0)
    assert "operating_loss" in {finding.rule for finding in analysis.record.review.findings}


def test_a_dormant_year_counts_and_a_templates_empty_year_is_named():
    lines = "매출액|0|50\n영업이익|0|30"
    assert sheets_read(f"2025년 손익계산서\n과목|당기|전기\n{lines}").values("revenue") == [0]
    template = sheets_read(f"과목|2026|2025\n{lines}")
    assert (template.values("revenue"), template.problems) == ([50], ["only_zeros"])


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        ("매출액|100\n매출원가|-20\n매출총이익|120", "cost_of_sales", -20),
        ("매출액|100\n매출원가|-20\n매출총이익|80", "cost_of_sales", 20),
        ("매출액|100\n당기순이익(△손실)|△200", "net_income", -200),
        ("세전이익|900\n법인세비용|-200\n중단영업당기순이익|-50\n당기순이익|650", "income_tax", 200),
        ("유동자산|580\n현금(101)|100\n108-외상매출금|500\n대손충당금[109]|20", "receivables", 480),
        ("판매비와관리비|150\n직원급여(판)|100\n상여금(판)|50", "labour", 150),
        ("유동자산|900\n현금|100\n보통예금(국민)|300\n보통예금-신한|200", "cash", 600),
        ("유동자산|900\n보통예금|500\n보통예금(국민)|300\n보통예금(신한)|200", "cash", 500),
        ("매출액|9000\n통신비|2025\n급여|100", "labour", 100),
        ("자산\n유동자산\n현금|100\n소계|100\n비유동자산\n보증금|40\n소계|40\n합계|140", "total_assets", 140),
        ("유동부채|100\n단기차입금|100\n- 1 -\n과목|2025\n비유동부채|20\n장기차입금|20", "borrowings", 120),
        ("매출액|900\n영업이익|600\n(계속)\n과목|2025\n이자비용|20\n당기순이익|580", "net_income", 580),
    ],
)
def test_lines_as_people_write_them(lines, key, value):
    assert values(lines, key) == [value]


def test_an_account_number_in_a_label_is_masked():
    statement = sheets_read("과목|2025\n유동자산|6\n보통예금(국민 123456-04-654321)|6").statements[0]
    assert (statement.values["cash"].value, "123456" in statement.model_dump_json()) == (6, False)


@pytest.mark.parametrize(
    "text",
    ["과목|2025\n유동자산|6\n현금|{}", "과목|2025|{}\n유동자산|6|7", "단위: {}\n과목|2025\n유동자산|6"],
)
def test_a_quoted_cell_is_masked(text):
    read = sheets_read(text.format("김 750315-1234567"))
    assert "750315-*******" in read.message(read.problems[0])


@pytest.mark.parametrize(
    "lines",
    [
        "매출액|상품|1200\n|용역|800\n|계|2000\n판매비와관리비|급여|100\n|통신비|50\n|계|150\n영업이익||1850",
        "매출액|판매|1200\n|용역|800\n판매비와관리비|임차료|100\n|통신비|50\n영업이익||1850",
        "매출액|판매|1200\n매출액|용역|800\n판매비와관리비|급여|150\n영업이익||1850",
    ],
)
def test_sections_in_a_column_of_their_own(lines):
    assert values(lines, "revenue", "sga", headings="구분|계정|2025") == [2000, 150]


def test_a_column_of_remarks_makes_no_sections():
    assert values("매출액|제품 판매|2000\n|그중 수출|500", "revenue", headings="과목|내용|2025") == [2000]


def test_headings_above_the_total_columns_also_cover_the_detail_columns():
    read = sheets_read("과목||당기||전기\n유동자산||600||500\n현금|100||90\n자산총계||600||500")
    assert (read.values("cash"), read.values("cash", index=1)) == ([100], [90])


@pytest.mark.parametrize(
    ("headings", "amounts", "period"),
    [
        ("과목|2025\n|본점|지점|합계", "1500|500|2000", "2025-01-01~2025-12-31"),
        ("과목|2025 수정전|수정|2025 수정후", "1900|100|2000", "2025-01-01~2025-12-31"),
        ("2025년 손익계산서\n과목|상반기|하반기|합계", "1200|800|2000", "2025-01-01~2025-12-31"),
        ("과목|2025 1Q|2025 2Q|2025 3Q|2025 4Q|합계", "1500|500|0|0|2000", "2025-01-01~2025-06-30"),
        ("2025.1.1~2025.6.30\n과목|전월누계|당월|누계", "1700|300|2000", "2025-01-01~2025-06-30"),
        ("2025년\n과목|2월|3월|계|4월|5월|계|총계", "100|200|300|800|900|1700|2000", "2025-02-01~2025-05-31"),
        ("과목|2025\n|계획|실적", "2500|2000", "2025-01-01~2025-12-31"),
    ],
)
def test_the_column_that_holds_the_whole_period(headings, amounts, period):
    read = sheets_read(f"{headings}\n매출액|{amounts}")
    assert (read.values("revenue"), read.periods, read.problems) == ([2000], [period], [])


def test_two_years_are_not_parts_of_their_sum():
    assert sheets_read("과목|당기|전기|합계\n매출액|2000|1800|3800").values("revenue") == [2000]


def invented_year(chance, has_sales):
    gross, returns, cost = (has_sales * chance.randrange(low, low * 3) for low in (9000, 100, 3000))
    pay, rent = chance.randrange(2500, 9000), chance.randrange(100, 900)
    figures = {"gross": gross, "returns": returns, "revenue": gross - returns, "cost_of_sales": cost}
    figures |= {"gross_profit": gross - returns - cost, "labour": pay, "rent": rent, "sga": pay + rent}
    return figures | {"operating_income": figures["gross_profit"] - pay - rent}


def printed(chance, years):
    """The statement in one of the many ways that its title, unit, date, columns and sales are set."""
    lines = chance.choice(
        [
            [("Ⅰ.매출액", "revenue"), ("상품매출", "gross"), ("매출할인", "returns")],
            [("총매출액", "gross"), ("매출환입", "returns"), ("순매출액", "revenue")],
            [("매 출 액", "gross"), ("매출에누리", "returns")],
            [("Ⅰ.매출액", ""), ("제품매출", "gross"), ("매출할인", "returns")],
        ]
    )
    lines += [("Ⅱ.매출원가", "cost_of_sales"), ("Ⅲ.매출총이익", "gross_profit"), ("Ⅳ.판매비와관리비", "sga")]
    sign, name = (-1, "영업손실") if years[0]["operating_income"] < 0 else (1, "영업이익")
    lines += [("급여(판)", "labour"), ("임차료", "rent"), (f"Ⅴ.{name}", "operating_income")]
    is_wide, zero = chance.random() < 0.5, chance.choice(["", "0", "-"])

    def cells(label, key, year):
        amount = year.get(key, 0) * (sign if key == "operating_income" else 1)
        text = (chance.choice([f"{amount}", f"{amount:,}"]) if amount else zero) if key else ""
        return text if not is_wide else f"|{text}" if label[1] == "." else f"{text}|"

    rows = ["|".join([label, *(cells(label, key, year) for year in years)]) for label, key in lines]
    periods = chance.choice([("당기", "전기"), ("제 5(당)기", "제 4(전)기"), ("2025년", "2024년")])
    headings = (
        [f"과목|{periods[0]}||{periods[1]}", "|금액||금액"] if is_wide else ["과목|" + "|".join(periods)]
    )
    above, below = ["|" * chance.randrange(3) + "손 익 계 산 서"], []
    for text in ("(단위: 천원)", "2025년 1월 1일부터 2025년 12월 31일까지"):
        place = chance.choice([above, below, rows])
        if place is rows:
            rows[chance.randrange(len(rows))] += f"||{text}"
        else:
            place.append("|" * chance.randrange(3) + text)
    if chance.random() < 0.3:
        above[0] += "|출력일: 2026-03-05"
    if chance.random() < 0.3:
        rows[-1] += "||77"
    return "\n".join(above + headings + rows + below)


@pytest.mark.parametrize("seed", range(60))
def test_an_invented_statement_gives_its_figures_however_it_is_set(tmp_path, seed):
    chance = random.Random(seed)
    years = [invented_year(chance, has_sales=chance.random() < 0.8) for _ in range(2)]
    (path := tmp_path / "a.xlsx").write_bytes(workbook({"Sheet1": (text := printed(chance, years))}))
    books = load_books([path])
    keys = ("revenue", "sga", "labour", "operating_income")
    assert [(str(s.period_end), [s.values[key].value for key in keys]) for s in books.statements] == [
        (f"{2025 - age}-12-31", [year[key] * 1000 for key in keys]) for age, year in enumerate(years)
    ], text
    client = choose_client(books, None, None)[0]
    notices = books.notices + check_integrity(client, build_graph(client))
    assert [notice for notice in notices if notice.level != "info"] == [], text


@pytest.mark.parametrize(
    "section",
    [
        "유동자산|{total}\n현금|100\n매출채권|500\n대손충당금|20",
        "유동자산|{total}\n매출채권|500\n(대손충당금)|(20)\n현금|100",
        "현금|100\n매출채권|500\n대손충당금|20\n유동자산 합계|{total}",
        "Ⅰ.유동자산|{more}\n(1)당좌자산|{total}\n매출채권|500\n대손충당금|20\n현금|100\n(2)재고자산|70\n상품|70",
    ],
)
@pytest.mark.parametrize(("total", "receivables"), [(580, 480), (600, 500), (990, 480)])
def test_an_allowance_is_deducted_unless_its_section_adds_up_without_it(section, total, receivables):
    read = sheets_read("과목|2025\n" + section.format(total=total, more=total + 70))
    assert read.values("receivables") == [receivables]
