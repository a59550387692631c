"""Sales in the VAT returns against sales in the books."""

from core.rules.tax.case import Case
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won


def review_vat(case: Case) -> TaxResult:
    law = case.law.vat
    work = Working(case, "vat", law)
    declared = work.given("vat_base")
    if declared is None:
        return work.lacking("vat_base")
    if needs := case.lacks("revenue"):
        return work.done("not_checked", needs=needs)
    exempt, other, timing = (
        work.given(f"vat_{name}") for name in ("exempt_revenue", "other_supplies", "timing")
    )
    deemed_rent = None
    if (deposits := work.given("rental_deposits")) and deposits.value:
        days, year_days = (case.booked_to - case.year.start).days + 1, case.year.interest_days
        rent = deposits.value * law.deposit_rate * days / year_days
        deemed_rent = work.step(
            "deemed_rent", rent, deposits, rate=percent(law.deposit_rate), days=days, of=year_days
        )
    total = won(declared) + won(exempt) - won(other) - won(deemed_rent) + won(timing)
    expected = work.step("expected_sales", total, declared, exempt, other, deemed_rent, timing)
    booked = work.show("revenue", case.facts["revenue"])
    gap = work.step("unexplained", expected.value - booked.value, expected, booked)
    if gap.value > 0:
        work.step("if_false", gap.value * law.false_invoice, gap, rate=percent(law.false_invoice))
        work.confirm("vat_above_books")
    elif gap.value < 0:
        work.step("if_late", -gap.value * law.late_invoice, gap, rate=percent(law.late_invoice))
        work.step("if_not_issued", -gap.value * law.no_invoice, gap, rate=percent(law.no_invoice))
        work.confirm("vat_below_books")
    work.rests_on("U", "vat_layout")
    return work.done("computed")
