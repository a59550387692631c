"""복리후생비 whose memo reads like an officer's private spending."""

from core.rules.ledger.private_spending import WELFARE, looks_private
from core.rules.tax.books import Books
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


def gather(books: Books) -> None:
    books.pick("private_spending", WELFARE, looks_private())


def review(work: Working) -> TaxResult | None:
    work.confirm("private_spending")
    return work.done("estimate") if work.suspect("amount", "private_spending", "상여") else None
