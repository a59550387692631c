"""The working of the status tests."""

from core.base.text import tr
from core.rules.tax.case import Case
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


def review_sme(case: Case) -> TaxResult:
    work, standing = Working(case, "sme", case.law.sme), case.standing
    if standing.sme is None:
        return work.lacking("sme")
    if standing.sme_because != "given":
        work.assume(str(standing.sme_because))
    return work.done(
        "computed", required=standing.sme, conclusion=tr("tax.is_sme" if standing.sme else "tax.not_sme")
    )


def review_small_family(case: Case) -> TaxResult:
    work, standing = Working(case, "small_family", case.law.small_family), case.standing
    if standing.small_family_because != "given" and standing.passive_share is not None:
        inputs = [work.read(key) for key in ("revenue", "rent_revenue", "passive_income")]
        work.step("passive_share", standing.passive_share * 100, *inputs, unit="percent")
    if standing.small_family is None:
        return work.lacking("small_family_company")
    if standing.small_family_because != "given":
        work.assume(str(standing.small_family_because))
    conclusion = tr("tax.is_small_family" if standing.small_family else "tax.not_small_family")
    return work.done("computed", required=standing.small_family, conclusion=conclusion)
