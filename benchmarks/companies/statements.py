"""Prints a year's balance sheet and income statement, each beside the year before."""

from collections import Counter
from pathlib import Path

from benchmarks.companies import chart
from benchmarks.companies.posting import balances, total
from scripts.bookkeeping import Journal, write_csv

# A heading, the codes that it sums, the sign that makes it positive, and whether its accounts are listed.
_Row = tuple[str, range, int, bool]
_BALANCE_SHEET: tuple[_Row, ...] = (
    ("Ⅰ. 유동자산", range(101, 176), 1, False),
    ("(1) 당좌자산", range(101, 146), 1, True),
    ("(2) 재고자산", chart.STOCK, 1, True),
    ("Ⅱ. 비유동자산", range(176, 251), 1, True),
    ("자산총계", range(101, 251), 1, False),
    ("Ⅰ. 유동부채", range(251, 291), -1, True),
    ("Ⅱ. 비유동부채", range(291, 331), -1, True),
    ("부채총계", chart.LIABILITIES, -1, False),
    ("Ⅰ. 자본금", range(331, 341), -1, False),
    ("Ⅱ. 이익잉여금", range(351, 1000), -1, False),
    ("자본총계", range(331, 1000), -1, False),
    ("부채및자본총계", range(251, 1000), -1, False),
)
_INCOME_STATEMENT: tuple[_Row, ...] = (
    ("Ⅰ. 매출액", chart.SALES, -1, True),
    ("Ⅱ. 매출원가", range(451, 501), 1, True),
    ("Ⅲ. 매출총이익", range(401, 801), -1, False),
    ("Ⅳ. 판매비와관리비", chart.SGA, 1, True),
    ("Ⅴ. 영업이익", range(401, 900), -1, False),
    ("Ⅵ. 영업외수익", range(901, 951), -1, True),
    ("Ⅶ. 영업외비용", range(951, 998), 1, True),
    ("Ⅷ. 법인세차감전순이익", range(401, 998), -1, False),
    ("Ⅸ. 법인세비용", range(998, 1000), 1, False),
    ("Ⅹ. 당기순이익", chart.PROFIT_AND_LOSS, -1, False),
)


def write_statements(folder: Path, company: str, journals: dict[int, Journal], year: int) -> None:
    years = (year, year - 1)
    columns = [balances(journals[each]) for each in years]
    for title, layout, period in (
        ("재무상태표", _BALANCE_SHEET, "{0}.12.31"),
        ("손익계산서", _INCOME_STATEMENT, "{0}.01.01 ~ {0}.12.31"),
    ):
        dates = [f"제 {each - 2014} 기 {period.format(each)}" for each in years]
        heading: list[list[object]] = [[title], [f"회사명 : {company}"], ["(단위 : 원)"], ["과목", *dates]]
        write_csv(folder / f"{title}_{year}.csv", heading + _rows(layout, columns))


def _rows(layout: tuple[_Row, ...], columns: list[Counter[str]]) -> list[list[object]]:
    accounts = sorted({account for column in columns for account, amount in column.items() if amount})
    rows: list[list[object]] = []
    for heading, codes, sign, is_listed in layout:
        rows.append([heading, *(sign * total(column, codes) for column in columns)])
        rows += [
            [chart.name(account), *(sign * column[account] for column in columns)]
            for account in accounts
            if is_listed and chart.code(account) in codes
        ]
    return rows
