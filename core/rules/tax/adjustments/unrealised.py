"""Gains and losses that the books take before the tax law does. Each has exceptions, so none is certain."""

from core.rules.tax.case import Case
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, won


def review_valuation(case: Case) -> TaxResult | None:
    work = Working(case, "valuation", case.law.valuation)
    for kind in ("valuation", "translation"):
        for side, sign in (("losses", 1), ("gains", -1)):
            found = case.facts.get(f"{kind}_{side}")
            if found and found.value > 0:
                signed = found.model_copy(update={"value": sign * found.value})
                work.adjust(work.show(f"{kind}_{side}", signed), "유보", certain=False)
                work.confirm(kind)
    return work.done("estimate") if work.figures else None


def review_accrued_interest(case: Case) -> TaxResult | None:
    """Interest from which tax is withheld is income only when it is received."""
    closing, opening = case.facts.get("accrued_income"), case.facts.get("opening_accrued_income")
    if "opening_total_assets" not in case.facts or won(closing) == won(opening) or case.evidence.is_financial:
        return None
    work = Working(case, "accrued_interest", case.law.accrued_interest)
    work.read("accrued_income")
    work.read("opening_accrued_income")
    work.adjust(work.step("change", won(opening) - won(closing), opening, closing), "유보", certain=False)
    work.confirm("accrued_interest")
    return work.done("estimate")
