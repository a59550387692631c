"""A made-up trading company's journal of any length: balanced, with openings, payroll and cost of sales."""

import csv
import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count
from pathlib import Path

HEADINGS = ("전표일자", "전표번호", "계정코드", "계정과목", "차변금액", "대변금액", "거래처명", "적요")
_CODES = {
    "보통예금": 103,
    "외상매출금": 108,
    "상품": 146,
    "외상매입금": 251,
    "자본금": 331,
    "이월이익잉여금": 375,
    "상품매출": 401,
    "상품매출원가": 451,
    "급여": 801,
    "복리후생비": 811,
    "여비교통비": 812,
    "기업업무추진비": 813,
    "세금과공과": 817,
    "임차료": 819,
    "소모품비": 830,
    "지급수수료": 831,
}
# Debit, credit, memo, and the usual amount.
_DEALS = (
    ("상품", "외상매입금", "상품 매입", 700_000),
    ("외상매출금", "상품매출", "상품 판매", 1_200_000),
    ("상품매출원가", "상품", "판매분 원가", 690_000),
    ("보통예금", "외상매출금", "외상대 입금", 1_100_000),
    ("외상매입금", "보통예금", "외상대 지급", 640_000),
    ("급여", "보통예금", "급여 지급", 200_000),
    ("복리후생비", "보통예금", "직원 식대", 40_000),
    ("여비교통비", "보통예금", "출장 교통비", 30_000),
    ("기업업무추진비", "보통예금", "거래처 식사", 15_000),
    ("세금과공과", "보통예금", "자동차세", 5_000),
    ("임차료", "보통예금", "창고 임차료", 50_000),
    ("소모품비", "보통예금", "포장 자재", 20_000),
    ("지급수수료", "보통예금", "송금 수수료", 10_000),
)


def write_journal(
    path: Path, lines: int, *, encoding: str = "utf-8", seed: int = 0, year: int = 2024
) -> Path:
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file)
        writer.writerow(HEADINGS)
        writer.writerows(_rows(lines, random.Random(seed), date(year, 1, 1)))
    return path


def _rows(lines: int, chance: random.Random, start: date) -> Iterator[tuple[object, ...]]:
    capital = lines * 5_000
    openings = {"보통예금": 2 * capital, "상품": capital, "자본금": -capital, "이월이익잉여금": -2 * capital}
    for name, net in openings.items():
        yield start, 1, _CODES[name], name, max(net, 0), max(-net, 0), "", "전기이월"
    days = [day for offset in range(1, 365) if (day := start + timedelta(days=offset)).weekday() < 5]
    vouchers, numbers, today = (lines - len(openings)) // 2, count(1), start
    for index in range(vouchers):
        day = days[index * len(days) // vouchers]
        numbers, today = numbers if day == today else count(1), day
        debit, credit, memo, usual = _DEALS[index % len(_DEALS)]
        if index % len(_DEALS) == 0:  # one round of deals is with one party, at one scale
            party, scale = f"예시상사{chance.randrange(20 + lines // 500)}", chance.uniform(0.2, 1.8)
        number, amount = next(numbers), int(usual * scale)
        yield day, number, _CODES[debit], debit, amount, 0, party, f"{memo} {index}"
        yield day, number, _CODES[credit], credit, 0, amount, party, f"{memo} {index}"
