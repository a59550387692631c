"""A wholesaler's 2024 and 2025, alike but for what a test plants in them, read by the real readers.

Amounts are in millions of won. Each customer pays a month's sales on the 20th of the next.
"""

from collections import Counter
from dataclasses import dataclass, field

from core.importers.choosing import choose_client
from core.importers.loading import load_books
from core.knowledge.books_graph import build_graph
from core.rules.finance.thresholds import bundled_shapes
from core.rules.review import review_client
from core.tools.casebook import Casebook
from tests.support.ledgers import opening, write_journal, write_rows

M = 1_000_000
MONTHS = range(1, 13)
CUSTOMERS = {"한결유통": 40, "다솜마트": 20, "새봄상회": 15, "누리식품": 15, "온유푸드": 10}
EXPENSES = [
    ("급여", "", "직원 급여", 12),
    ("임차료", "가온빌딩", "사무실 임차료", 3),
    ("지급수수료", "바른회계", "기장 수수료", 2),
    ("지급수수료", "든든보안", "경비 용역", 0.5),
    ("광고선전비", "하늘광고", "전단 광고", 1.5),
    ("복리후생비", "골목식당", "직원 식대", 1),
]
_EXPENSE_NAMES = ("급여", "임차료", "지급수수료", "광고선전비", "복리후생비", "기업업무추진비", "감가상각비")


def entry(day, debit, credit, millions, party="", memo=""):
    return (day, debit, credit, round(millions * M), party, memo)


def paid(month, account, millions, party="", memo="", year=2025):
    return entry(f"{year}-{month:02}-15", account, "보통예금", millions, party, memo)


@dataclass
class Year:
    number: int
    sales: object = lambda customer, month: CUSTOMERS[customer]
    pays: object = lambda customer, month: True
    spelt: object = lambda customer, month, is_receipt: (customer, "")  # the counterparty and the memo
    expenses: float = 1
    cost_ratio: float = 0.7
    extra: list = field(default_factory=list)

    def vouchers(self, owed):
        found = []
        for month in MONTHS:
            day, total = f"{self.number}-{month:02}", 0
            for customer in CUSTOMERS:
                if owed[customer] and self.pays(customer, month):
                    named = self.spelt(customer, month, True)
                    found.append(entry(f"{day}-20", "보통예금", "외상매출금", owed.pop(customer), *named))
                if sold := self.sales(customer, month):
                    named = self.spelt(customer, month, False)
                    found.append(entry(f"{day}-25", "외상매출금", "상품매출", sold, *named))
                    owed[customer] += sold
                    total += sold
            found.append(
                entry(f"{day}-26", "상품매출원가", "보통예금", total * self.cost_ratio, "푸른산지", "상품")
            )
            found += [
                paid(month, account, amount * self.expenses, party, f"{month}월 {memo}", self.number)
                for account, party, memo, amount in EXPENSES
            ]
        return sorted([*found, *self.extra], key=lambda voucher: voucher[0])


def casebook(folder, now=None, before=None, *, given="journal"):
    """`now` and `before` are each `Year`'s keywords. Last year is `given` as a journal or a statement."""
    owed = Counter(CUSTOMERS)
    start = opening("2024-01-01", 보통예금=900 * M, 외상매출금=100 * M, 자본금=-500 * M)
    earlier = Year(2024, **(before or {})).vouchers(owed)
    files = [folder / "2025.csv", folder / "2024.csv"]
    if given == "journal":
        write_journal(files[0], Year(2025, **(now or {})).vouchers(owed))
        write_journal(files[1], [start, *earlier])
    else:
        nets = Counter(start[1])
        for _, debit, credit, amount, *_ in earlier:
            nets.update({debit: amount, credit: -amount})
        results = ("상품매출", "상품매출원가", "이월이익잉여금", *_EXPENSE_NAMES)
        balances = {name: net for name, net in nets.items() if name not in results}
        write_journal(
            files[0], [opening("2025-01-01", **balances), *Year(2025, **(now or {})).vouchers(owed)]
        )
        write_rows(files[1], _income_statement(nets))
    return casebook_of(files)


def casebook_of(files):
    books = load_books(files)
    client = choose_client(books, None, None)[0]
    ledger = books.ledger_of(client.current)
    return Casebook(client, review_client(client, build_graph(client), bundled_shapes(), ledger), ledger)


def _income_statement(nets):
    expenses = [[name, nets[name]] for name in _EXPENSE_NAMES if nets[name]]
    sales, costs, sga = -nets["상품매출"], nets["상품매출원가"], sum(amount for _, amount in expenses)
    return [
        ["손익계산서"],
        ["과목", "2024-01-01 ~ 2024-12-31"],
        ["매출액", sales],
        ["매출원가", costs],
        ["매출총이익", sales - costs],
        ["판매비와관리비", sga],
        *expenses,
        ["영업이익", sales - costs - sga],
        ["당기순이익", sales - costs - sga],
    ]
