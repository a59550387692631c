"""Which account a line is, and what the consultant's corrections change."""

from datetime import date

import pytest

from core.books.corrections import IGNORE
from tests.support.clients import analyze, write
from tests.support.readings import Read

BALANCE = "과목,2025\n유동자산,90\n{}\n자산총계,90\n부채총계,40\n자본총계,50\n"


def test_a_borrowing_is_short_by_its_name_or_by_its_section():
    read = Read(
        "과목,2025\n유동부채,30\n차입금,10\n전환사채(유동),20\n"
        "비유동부채,45\n사채 및 장기차입금,50\n사채할인발행차금,(5)"
    )
    assert read.values("borrowings", "short_term_borrowings") == [75, 30]


def test_numbering_tells_a_breakdown_from_amounts_that_agree_by_chance():
    text = "과목,2025\n유동부채,300\n1.단기차입금,100\n2.유동성장기부채,100\n"
    text += "가.유동성사채,60\n나.유동성장기차입금,40\n3.당좌차월,100"
    assert Read(text).values("borrowings") == [300]


@pytest.mark.parametrize(("total", "value"), [(90, 90), (95, None)])
def test_a_bare_total_belongs_to_the_heading_whose_lines_it_adds_up(total, value):
    assert Read(f"과목,2025\n유동자산\n현금,50\n선급금,40\n소계,{total}\n자산총계,200").values(
        "current_assets"
    ) == [value]


def test_selling_and_administrative_expenses_printed_apart_are_added():
    assert Read("과목,2025\n매출액,90\n판매비,10\n관리비,20").values("sga") == [30]
    assert Read("과목,2025\n매출액,90\n관리비,20").values("sga") == [None]


def test_per_share_lines_are_no_amounts_of_the_statement():
    read = Read(
        "(단위: 백만원)\n과목,2025\n매출액,90\n당기순이익,9\n주당이익(단위: 원),1500\n중단영업이익,30"
    )
    assert (read.values(), read.unmapped) == ({"revenue": 90_000_000, "net_income": 9_000_000}, [])


def test_a_label_that_changes_between_years_is_one_account():
    read = Read("과목,2025,2024\n매출액,90,80\n기업업무추진비,7,\n접대비,,6\n영업이익,5,-\n영업손실,-,4")
    keys = ("entertainment", "operating_income")
    assert (read.values(*keys), read.values(*keys, index=1)) == ([7, 5], [6, -4])


def test_only_lines_that_no_total_explains_are_unmapped():
    assert Read(BALANCE.format("선급금,90")).unmapped == []
    assert Read(BALANCE.format("선급금,90") + "미결산,7").unmapped == [("미결산", 7)]
    assert Read("과목,2025\n총수입,90\n판관비,30\n소모품비,30\n영업이익,50").unmapped == [("총수입", 90)]


@pytest.mark.parametrize(
    ("accounts", "key", "value"),
    [
        ({"공사대금": "receivables"}, "receivables", 90),
        ({"공사대금": "related_party_loans"}, "related_party_loans", 30),
        ({"매출채권": IGNORE}, "receivables", None),
        ({"매출채권": "cash"}, "receivables", None),
        ({"매출채권": "quick_assets"}, "receivables", 60),
        ({"매출채권": "other_non_current_assets"}, "receivables", 60),
        ({"공사대금": "current_assets"}, "current_assets", 30),
    ],
)
def test_a_corrected_account(accounts, key, value):
    assert Read(BALANCE.format("매출채권,60\n1. 공사 대금,30"), accounts=accounts).values(key) == [value]


def test_a_corrected_total_takes_its_sign_from_its_label():
    read = Read(
        "과목,2025\n총수입,90\n판관비,95\n본업손실,5",
        accounts={"총수입": "revenue", "본업손실": "operating_income"},
    )
    assert (read.values("revenue", "operating_income"), read.unmapped) == ([90, -5], [])


END = date(2025, 4, 3)


@pytest.mark.parametrize(
    ("text", "code", "correction", "periods", "amounts"),
    [
        (
            "(단위: 냥)\n과목,2025\n매출액,5",
            "unknown_unit",
            {"unit": 1000},
            ["2025-01-01~2025-12-31"],
            [5000],
        ),
        ("(단위: 원)\n(단위: 천원)\n과목,당기\n매출액,5", "several_units", {"unit": 1}, ["~"], [5]),
        (
            "과목,03/04/2024,03/04/2025\n매출액,4,5",
            "unclear_date",
            {"period_end": END},
            ["~2025-04-03", "~2024-04-03"],
            [5, 4],
        ),
        ("03/04/2025 현재\n과목,당기\n매출액,5", "unclear_date", {"period_end": END}, ["~2025-04-03"], [5]),
        (
            "매출액,4,5\n영업이익,1,2",
            "two_amounts",
            {"columns": {"current": "c", "prior": "B"}},
            ["~", "~"],
            [5, 4],
        ),
        ("과목,갑,을\n매출액,4,5", "two_amounts", {"columns": {"current": "B"}}, ["~"], [4]),
        (
            "과목,2025 1Q,2025 2Q\n매출액,5,6",
            "slices_of_a_year",
            {"columns": {"current": "C"}},
            ["2025-01-01~2025-06-30"],
            [6],
        ),
    ],
)
def test_a_correction_answers_the_error(text, code, correction, periods, amounts):
    assert Read(text).problems == [code]
    read = Read(text, **correction)
    assert (read.periods, read.problems) == (periods, [])
    assert [statement.values["revenue"].value for statement in read.statements] == amounts


def test_a_corrected_column_brings_its_detail_column_along():
    read = Read("과목,당기,,전기,\n매출액,,4,,5\n접대비,1,,2,", columns={"current": "E", "prior": "C"})
    assert (read.values(), read.values(index=1)) == (
        {"revenue": 5, "entertainment": 2},
        {"revenue": 4, "entertainment": 1},
    )


@pytest.mark.parametrize(
    ("headings", "start", "periods"),
    [
        ("2025,2024", None, ["2024-07-01~2025-06-30", "2023-07-01~2024-06-30"]),
        ("당기,전기", date(2024, 7, 1), ["2024-07-01~2025-06-30", "~2024-06-30"]),
        ("당기,전기", date(2025, 1, 1), ["2025-01-01~2025-06-30", "~2024-12-31"]),
    ],
)
def test_a_corrected_period_moves_the_earlier_one_too(headings, start, periods):
    read = Read(f"과목,{headings}\n매출액,5,4", period_start=start, period_end=date(2025, 6, 30))
    assert read.periods == periods
    assert "books.dates_assumed" not in [notice.code for notice in read.notices]


def test_a_corrected_unit_keeps_the_currency():
    statement = Read("(단위: USD)\n과목,2025\n매출액,5", unit=1000).statements[0]
    assert (statement.currency, statement.values["revenue"].value) == ("USD", 5000)


@pytest.mark.parametrize(("freight", "codes"), [(70, []), (60, ["checks.does_not_add_up"])])
async def test_a_line_between_the_terms_of_a_total_is_counted(tmp_path, freight, codes):
    text = f"과목,2025\n매출총이익,500\n판관비,300\n급여,230\n운반비,70\n물류비,{freight}\n영업이익,130"
    errors = (await analyze([write(tmp_path, text)])).record.notices
    assert [error.code for error in errors if error.code.startswith("checks.")] == codes


def test_a_ledger_accounts_group_never_replaces_the_printed_total():
    text = "과목,2025\n도매,60\n소매,40\n판관비,50\n외주비,20\n영업이익,50"
    read = Read(text, accounts={"외주비": "sga", "도매": "revenue", "소매": "revenue"})
    assert read.values("revenue", "sga") == [100, 50]


@pytest.mark.parametrize(
    ("line", "amounts", "problems"),
    [
        ("당기순손실,(90),70", [-90, 70], []),
        ("당기순손실,90,(70)", [-90, 70], []),
        ("당기순손실,90,70", [-90, -70], []),
        ("당기순손실,(90),(70)", [-90, -70], []),
        ("당기순손실,-,(70)", [0, -70], ["loss_sign"]),
        ("당기순손실(이익),(90),70", [-90, -70], ["loss_sign"]),
    ],
)
def test_without_arithmetic_the_newest_period_shows_how_a_loss_is_signed(line, amounts, problems):
    read = Read(f"과목,2025,2024\n매출액,900,800\n{line}")
    assert (read.values("net_income") + read.values("net_income", index=1), read.problems) == (
        amounts,
        problems,
    )


def test_the_unit_of_per_share_lines_is_not_the_tables():
    assert Read("(단위: 천원)\n과목,2025\n매출액,9\n주당이익 (단위 : 원)").values() == {"revenue": 9000}


def test_the_notes_of_a_report_saved_whole_are_passed_over():
    text = "재무상태표\n과목,2025\n자산총계,90\n주석\n1. 종속기업\n과목,2025\n자산총계,7\n매출액,3"
    assert Read(text).values() == {"total_assets": 90}
