"""One small company's year, whose figures are worked out here by plain arithmetic."""

import io
from collections import Counter

from msoffcrypto.format.ooxml import OOXMLFile

from tests.support.ledgers import CODES, HEADINGS, opening, rows_of, workbook, write_rows

OPENING = opening(
    "2024-01-01", 보통예금=50_000_000, 상품=8_000_000, 외상매입금=-5_000_000, 자본금=-30_000_000
)
MONTHLY = [
    ("05", "상품", "외상매입금", 6_000_000, "예시도매", "상품 매입"),
    ("13", "외상매출금", "상품매출", 11_000_000, "예시소매", "상품 판매"),
    ("20", "보통예금", "외상매출금", 10_500_000, "예시소매", "외상대 입금"),
    ("21", "외상매입금", "보통예금", 5_900_000, "예시도매", "외상대 지급"),
    ("25", "급여", "보통예금", 2_000_000, "", "급여, 상여 없음"),
    ("26", "복리후생비", "보통예금", 123_450, "예시식당", '회식 "2차"'),
]
ENTRIES = [(f"2024-{month:02}-{day}", *rest) for month in range(1, 13) for day, *rest in MONTHLY]
ENTRIES += [("2024-12-31", "상품매출원가", "상품", 70_000_000, "", "매출원가 대체")]
VOUCHERS = [OPENING, *ENTRIES]
ROWS = rows_of(VOUCHERS)

REVENUE = 12 * 11_000_000
PROFIT = REVENUE - 70_000_000 - 12 * (2_000_000 + 123_450)
LIABILITIES = 5_000_000 + 12 * 100_000
EXPECTED = {
    "revenue": REVENUE,
    "net_income": PROFIT,
    "total_liabilities": LIABILITIES,
    "total_assets": 53_000_000 + PROFIT + LIABILITIES,
}
CLOSING = (
    "2024-12-31",
    {
        "상품매출": REVENUE,
        "상품매출원가": -70_000_000,
        "급여": -24_000_000,
        "복리후생비": -1_481_400,
        "손익": -PROFIT,
    },
    "",
    "손익계정에 대체",
)
APPROPRIATION = ("2024-12-31", "손익", "이월이익잉여금", PROFIT, "", "당기순이익 잉여금에 대체")


def turnover(rows=ROWS):
    """Name, debits and credits of each account, in the order of their codes."""
    debits, credits_ = Counter(), Counter()
    for _, _, _, name, debit, credit, *_ in rows:
        debits[name] += debit
        credits_[name] += credit
    return [(name, debits[name], credits_[name]) for name in sorted(debits, key=CODES.get)]


def figures(books, index=0):
    values = books.statements[index].values
    return {key: int(values[key].value) for key in EXPECTED if key in values}


def problems(books):
    return {problem.code: problem.message.en for problem in books.notices if problem.level != "info"}


def locked_journal(path, password):
    plain = io.BytesIO(workbook(path, {"S": [HEADINGS, *ROWS]}).read_bytes())
    with path.open("wb") as file:
        OOXMLFile(plain).encrypt(password, file)
    return path


def journal_with_an_unknown_account(path, company="예시상사", amount=700_000):
    """No rule can place 쿼카: it has no code, and its name says nothing."""
    rows = rows_of([*VOUCHERS, ("2024-06-28", "쿼카", "보통예금", amount)])
    return write_rows(path, [[f"회사명: {company}"], HEADINGS, *rows])
