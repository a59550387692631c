"""Entries whose words say that they are not the expense or income that their account makes them."""

from core.books.profile_rows import Disposition
from core.rules.tax.case import Case
from core.rules.tax.provisions import Dated
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


def review_private_spending(case: Case) -> TaxResult | None:
    return _pending(case, "private_spending", case.law.private_spending, "상여")


def review_acquisition_dues(case: Case) -> TaxResult | None:
    return _pending(case, "acquisition_dues", case.law.acquisition_dues, "유보")


def review_tax_refunds(case: Case) -> TaxResult | None:
    return _pending(case, "tax_refunds", case.law.tax_refunds, "기타", sign=-1)


def _pending(case: Case, rule: str, law: Dated, disposition: Disposition, sign: int = 1) -> TaxResult | None:
    """The rule, its fact and its remark share one name."""
    found = case.facts.get(rule)
    if found is None or found.value <= 0:
        return None
    work = Working(case, rule, law)
    signed = found.model_copy(update={"value": sign * found.value})
    work.adjust(work.show("amount", signed), disposition, certain=False)
    work.confirm(rule)
    return work.done("estimate")
