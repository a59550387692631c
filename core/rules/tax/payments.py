"""중간예납 and 분납."""

from datetime import date

from core.base.period import DAY, month_end_after, months_between
from core.base.text import tr
from core.rules.tax.case import Case
from core.rules.tax.period import FiscalYear
from core.rules.tax.provisions import Filing, InterimPayment
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, won


def interim_payment(law: InterimPayment, paid_last_year: int, months: int, *, sme: bool) -> int:
    amount = max(0, paid_last_year) * law.period_months // months
    return 0 if sme and amount < law.sme_exempt_below else amount


def interim_due(law: InterimPayment, year: FiscalYear) -> date:
    return month_end_after(year.start, law.period_months - 1 + law.months)


def deferrable(law: Filing, due: int) -> int:
    if law.instalments_above is None:
        return 0
    return max(0, min(due - law.instalments_above, due // 2))


def review_interim_payment(case: Case) -> TaxResult | None:
    """This year's, from last year's return. Once it is past, it is shown only if that return is given."""
    law, founded = case.law.interim_payment, case.profile.founded
    is_first_year = founded is not None and founded >= case.year.start
    is_past = interim_due(law, case.year) <= case.booked_to
    if is_first_year or case.year.months <= law.period_months or (is_past and case.profile.prior_tax is None):
        return None
    work = Working(case, "interim_payment", law, case.law.filing)
    if tax := work.given("prior_tax"):
        if not tax.value:
            return work.done("not_checked", needs=tr("tax.needs_half_year_closing"))
        less = [work.given("prior_reliefs"), work.given("prior_withheld")]
        paid = work.step("paid", won(tax) - sum(map(won, less)), tax, *less)
    elif (expense := work.read("prior_income_tax")) and expense.value > 0:
        work.assume("prior_tax_from_books")
        paid = work.step("paid_by_books", expense.value / (1 + case.law.corporate_rates.local_share), expense)
    else:
        return work.lacking("prior_tax")
    months = min(12, months_between(founded, case.year.start - DAY)) if founded else 12
    amount = interim_payment(law, won(paid), months, sme=bool(case.standing.sme))
    due = work.step(
        "amount", amount, paid, half=law.period_months, months=months, below=f"{law.sme_exempt_below:,}"
    )
    if later := deferrable(case.law.filing, amount):
        work.step("deferrable", later, due)
    return work.done("estimate" if work.has_assumptions else "computed")
