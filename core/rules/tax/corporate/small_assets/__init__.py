"""Supplies that cost enough to be assets."""

from core.rules.ledger.tracing import NET
from core.rules.tax.books import Books, named
from core.rules.tax.entries import words
from core.rules.tax.formulas import exact
from core.rules.tax.law import Parameters
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working

_ALWAYS_EXPENSED = (
    r"(?i)전화|휴대폰|핸드폰|스마트폰|컴퓨터|노트북|\bPC\b|모니터|프린터"
    r"|공구|가구|책상|의자|간판|냉장고|에어컨"
)


class Law(Parameters):
    expensed_up_to: int


def gather(books: Books) -> None:
    if books.entries:
        is_large = Law.of(books.entries.year).expensed_up_to < NET
        supplies = named(r"(?:사무용?)?소모품비|소모공구비")
        books.pick("large_supplies", supplies, is_large, ~words().str.contains(_ALWAYS_EXPENSED))


def review(work: Working) -> TaxResult | None:
    if (found := work.read("large_supplies")) is None:
        return None
    work.adjust(work.step("at_most", lambda: exact(found)), "유보", certain=False)
    work.confirm("small_assets")
    return work.done("estimate")
