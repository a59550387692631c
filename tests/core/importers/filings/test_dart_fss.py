"""Workbooks as dart-fss saves them: a frame with two heading rows and an index, beside labels and info."""

from core.importers.loading import load_books
from tests.support.readings import Read, workbook

INFO = "|info\ncorp_code|126380\nseparate|False\nreport_tp|annual"
GROUP, ALONE = "('연결재무제표',)", "('Separate',)"


def data(title, periods, scopes, lines):
    """Without concepts where a line has none, as when dart-fss read the report's web page."""
    rows = [line.split("|") for line in lines.split()]
    if "_" in rows[0][0]:
        fields = "concept_id|label_ko|label_en|class0|class1"
        rows = [
            [concept, label, "Item", "재무상태표 [abstract]", "자산", *rest] for concept, label, *rest in rows
        ]
    else:
        fields = "label_ko|comment"
        rows = [[label, "4", *rest] for label, *rest in rows]
    body = "\n".join("|".join([str(index), *row]) for index, row in enumerate(rows))
    return f"|{title}{'|' * fields.count('|')}|{periods}\n|{fields}|{'|'.join(scopes)}\n\n{body}"


YEARS = "20240101-20241231|20230101-20231231"
ANNUAL = {
    "info": INFO,
    "Data_bs": data(
        "[D210000] Statement of financial position, current/non-current (Unit: KRW)",
        "20241231|20231231",
        [GROUP] * 2,
        "ifrs-full_CurrentAssets|유동자산|6|5 ifrs-full_Assets|자산의총액|1000|900 own_udf|단기차입금|30|",
    ),
    "Labels_bs": f"|default|20241231|20231231\n|concept_id|{GROUP}|{GROUP}\n\n0|Assets|자산총계|자산총계",
    "Data_is": data(
        "[D310000] Income statement (Unit: KRW)",
        YEARS,
        [GROUP] * 2,
        "ifrs-full_Revenue|수익|2000|1800 ifrs-full_CostOfSales|매출원가|-1500|-1400 "
        "ifrs-full_ProfitLoss|당기순이익(손실)|120|-8 ifrs-full_BasicEarningsLossPerShare|기본주당이익|5|1",
    ),
    "Data_cis": data(
        "[D410000] (Unit: KRW)", YEARS, [GROUP] * 2, "ifrs-full_ProfitLoss|당기순이익(손실)|120|-8"
    ),
    "Data_cf": data(
        "[D520000] Statement of cash flows (Unit: KRW)",
        f"{YEARS}|19000101-20221231",
        [GROUP] * 3,
        "ifrs-full_CashFlowsFromUsedInOperatingActivities|영업활동현금흐름|140|130| "
        "dart_CashAndCashEquivalentsAtEndOfPeriodCf|기말현금|90|61|44",
    ),
}


def test_an_annual_workbook(tmp_path):
    (path := tmp_path / "00126380_annual.xlsx").write_bytes(workbook(ANNUAL))
    books = load_books([path])
    keys = ("total_assets", "revenue", "cost_of_sales", "net_income", "operating_cash_flow")
    assert [(s.scope, str(s.period_start), [s.values[k].value for k in keys]) for s in books.statements] == [
        ("consolidated", "2024-01-01", [1000, 2000, 1500, 120, 140]),
        ("consolidated", "2023-01-01", [900, 1800, 1400, -8, 130]),
    ]
    assert (books.notices, "borrowings" in books.statements[1].values) == ([], False)
    assert str(books.statements[0].values["borrowings"].source) == "00126380_annual.xlsx › Data_bs › G6"


def test_quarters_give_way_to_the_year_to_date_and_one_period_may_have_both_scopes():
    sheet = data(
        "Statement of comprehensive income (Unit: USD)",
        "20240701-20240930|20240101-20240930|||20240101-20240331",
        [ALONE, ALONE, GROUP, "('연결재무제표', '반도체')", ALONE],
        "ifrs-full_Revenue|매출액|30|100|170|55|20",
    )
    read = Read(workbook({"Data_cis": sheet}))
    assert [(s.scope, s.months, s.currency, s.values["revenue"].value) for s in read.statements] == [
        ("separate", 9, "USD", 100),
        ("consolidated", 9, "USD", 170),
        ("separate", 3, "USD", 20),
    ]


def test_a_frame_copied_from_a_printed_report_and_saved_as_text():
    sheet = data(
        "Income statement(Unit: KRW)", YEARS, [ALONE] * 2, "Ⅰ.매출액|50.0|40.0 Ⅹ.당기순손실|7.0|-3.0"
    )
    read = Read(sheet.replace("|", "\t"))
    assert [read.values("revenue", "net_income", index=index) for index in (0, 1)] == [[50, -7], [40, 3]]


def test_a_sheet_that_the_user_added_is_read_as_any_other():
    read = Read(
        workbook({"Data_is": ANNUAL["Data_is"], "추가": "연결 재무상태표\n과목|2024-12-31\n자산총계|77"})
    )
    assert read.values("revenue", "total_assets") == [2000, 77]
