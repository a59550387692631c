"""A small manufacturer: this year as a journal with factory costs, and last year as printed statements."""

from tests.support.clients import M, write
from tests.support.ledgers import rows_of, write_rows

HEADINGS = ["일자", "전표번호", "계정과목", "차변", "대변", "거래처명", "적요"]
LAST_YEAR = {
    "재무상태표": {
        "유동자산": 500, "보통예금": 400, "가지급금": 100, "비유동자산": 300, "기계장치": 300,
        "자산총계": 800, "유동부채": 200, "단기차입금": 200, "부채총계": 200, "자본금": 600, "자본총계": 600,
    },
    "손익계산서": {
        "매출액": 1100, "매출원가": 500, "매출총이익": 600, "판매비와관리비": 132, "급여": 110,
        "복리후생비": 10, "접대비(기업업무추진비)": 7, "감가상각비": 5, "영업이익": 468, "이자비용": 12,
        "법인세차감전순이익": 456, "당기순이익": 456,
    },
}  # fmt: skip
# In millions a month. The office's pay is a third of the factory's.
_MONTHLY = {
    "임금(제)": 30, "복리후생비(제)": 2, "급여(판)": 10, "복리후생비(판)": 1,
    "기업업무추진비(판)": 1, "이자비용": 1,
}  # fmt: skip


def vouchers(months=12, *, closed=True):
    made = []
    for month in range(1, months + 1):
        day = f"2025-{month:02}-{28 if month == 2 else 30}"
        made.append(
            (day, {"보통예금": 110 * M, "제품매출": -100 * M, "부가세예수금": -10 * M}, "예시전자", "납품")
        )
        made += [(day, account, "보통예금", amount * M, "", "") for account, amount in _MONTHLY.items()]
    if closed:
        costs = {"임금(제)": 30 * months * M, "복리후생비(제)": 2 * months * M, "감가상각비(제)": 40 * M}
        made += [
            (day, {"감가상각비(제)": 40 * M, "감가상각비(판)": 6 * M, "감가상각누계액": -46 * M}, "", "상각"),
            (day, {"제품매출원가": sum(costs.values())} | {a: -n for a, n in costs.items()}, "", "원가 대체"),
        ]
    return made


def write_maker(folder, *others, months=12, closed=True, profile="", last_year=LAST_YEAR, title=()):
    folder.mkdir(parents=True, exist_ok=True)
    rows = rows_of(sorted([*others, *vouchers(months, closed=closed)], key=lambda voucher: voucher[0]))
    rows = [*([line] for line in title), HEADINGS, *([*row[:2], *row[3:]] for row in rows)]
    files = [write_rows(folder / "journal.csv", rows)]
    for name, amounts in last_year.items():
        lines = [name, *title, "(단위 : 원)", "과목,2024.01.01 ~ 2024.12.31"]
        lines += [f"{label},{amount * M}" for label, amount in amounts.items()]
        files.append(write(folder, "\n".join(lines), f"{name}.csv"))
    return [*files, write(folder, f"format = 1\n{profile}", "company.toml")]
