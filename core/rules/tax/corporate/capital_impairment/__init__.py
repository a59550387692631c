"""자본잠식. It is no tax rule, so it holds for any year and currency, and cites no article."""

from decimal import Decimal

from core.base.unknown import Unknown
from core.rules.tax.books import Books
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


def gather(books: Books) -> None:
    books.keep("capital_impairment_rate", books.measures.get("capital_impairment_rate"))


def review(work: Working) -> TaxResult:
    rate = work.case.facts.get("capital_impairment_rate")
    if rate is None:
        unknown = Unknown(reason=work.say("needs_capital"), figures=("capital_stock", "total_equity"))
        return work.unchecked(work.case.unseen(unknown))
    work.show("rate", rate.model_copy(update={"value": max(Decimal(0), rate.value)}))
    work.rests_on("2nd", "formula")
    degree = "none" if rate.value <= 0 else "partial" if rate.value < 100 else "complete"
    # A balance on its day is no estimate, even in the middle of a year.
    return work.done(conclusion=degree).model_copy(update={"status": "computed"})
