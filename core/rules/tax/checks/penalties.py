"""가산세: for purchases without evidence, for a missing 성실신고확인서, and for correcting a past return."""

from decimal import Decimal

from core.base.facts import Fact
from core.base.period import DAY, months_between
from core.base.text import tr
from core.books.profile_rows import PastError
from core.rules.tax.case import Case
from core.rules.tax.provisions import PastErrors
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won


def review_evidence_penalty(case: Case) -> TaxResult | None:
    law = case.law.evidence_penalty
    work = Working(case, "evidence_penalty", law)
    cap = law.sme_cap if case.standing.sme else law.other_cap
    given = work.given("purchases_without_evidence")
    purchases = given or work.read("cash_purchases")
    if purchases is None or not purchases.value:
        return None
    amount = min(int(purchases.value * law.rate), cap)
    work.step("penalty" if given else "at_most", amount, purchases, rate=percent(law.rate), cap=f"{cap:,}")
    work.confirm("evidence_exemptions", above=f"{law.above:,}")
    return work.done("computed") if given else work.lacking("purchases_without_evidence")


def needs_confirmation(case: Case) -> bool | None:
    converted, years = case.profile.converted, case.law.confirmation.converted_years
    if converted and converted <= case.year.end and months_between(converted, case.year.end) <= 12 * years:
        return True
    return case.standing.small_family


def review_confirmation(case: Case, tax: Fact | None) -> TaxResult | None:
    law = case.law.confirmation
    work = Working(case, "confirmation", law)
    if not needs_confirmation(case):
        return None  # where it is not known, the 소규모법인 test already says so
    revenue = case.for_year("revenue")
    if tax and revenue:
        work.step(
            "if_omitted",
            max(tax.value * law.tax_share, revenue.value * law.revenue_share),
            work.show("tax", tax),
            work.show("revenue", revenue),
            of_tax=percent(law.tax_share),
            of_revenue=percent(law.revenue_share),
        )
    work.confirm("audited_may_omit")
    if case.standing.small_family and case.law.corporate_rates.small_family_loses_lowest:
        work.rests_on("U", "audit_keeps_rates")
    return work.done("computed", required=True, conclusion=tr("tax.confirmation_required"))


def _cut(law: PastErrors, error: PastError) -> Decimal:
    months = months_between(error.due + DAY, error.corrected)
    cuts = law.late_return_cuts if error.kind == "not_filed" else law.amended_cuts
    return next((cut for within, cut in cuts if months <= within), Decimal(0))


def review_past_errors(case: Case) -> TaxResult | None:
    law = case.law.past_errors
    work = Working(case, "past_errors", law)
    penalties = []
    for number, error in enumerate(case.profile.past_errors or (), 1):
        due = error.due.isoformat()
        shortfall = case.from_profile("past_errors", error.shortfall, tr("tax_figures.shortfall", due=due))
        work.show(f"shortfall_{number}", shortfall)
        rate, of_revenue = law.rates[error.kind]
        cut = _cut(law, error)
        days = (error.corrected - error.due).days - (error.corrected >= law.last_day_free_from)
        floor = tr("tax.at_least_of_revenue", rate=percent(of_revenue)) if of_revenue else ""
        reporting = max(error.shortfall * rate, error.revenue * of_revenue) * (1 - cut)
        late = error.shortfall * law.daily_rate * days
        penalties += [
            work.step("reporting", reporting, shortfall, rate=percent(rate), floor=floor, cut=percent(cut)),
            work.step("late_payment", late, shortfall, rate=percent(law.daily_rate), days=days),
        ]
        if months_between(error.due + DAY, error.corrected) > 12 * law.assessable_years[error.kind]:
            work.confirm("time_barred", due=due, years=law.assessable_years[error.kind])
    if not penalties:
        return None
    work.step("total", sum(map(won, penalties)), *penalties)
    work.assume("voluntary_correction")
    return work.done("computed")
