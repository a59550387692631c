"""대손충당금: the closing allowance against its limit."""

from decimal import Decimal

from core.base.text import tr
from core.rules.tax.case import Case
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won


def review_bad_debts(case: Case) -> TaxResult | None:
    law = case.law.bad_debts
    work = Working(case, "bad_debts", law)
    allowance = work.read("allowance")
    if allowance is None or allowance.value <= 0 or case.evidence.is_financial:
        return None
    eligible = work.read("eligible_receivables")
    if eligible is None:
        return work.done("not_checked", needs=case.lacks("receivables") or tr("tax.needs_gross_receivables"))
    written_off = case.given("bad_debts_written_off") or case.facts.get("write_offs")
    earlier = case.facts.get("opening_eligible_receivables")
    work.ask("bad_debts_written_off")
    rate, experience = law.lowest_rate, None
    is_known = written_off is not None and (not written_off.value or won(earlier) > 0)
    if written_off and written_off.value and earlier and earlier.value > 0:
        work.show("written_off", written_off)
        work.show("opening_receivables", earlier)
        share = written_off.value / earlier.value
        experience = work.step("experience_rate", share * 100, written_off, earlier, unit="percent")
        rate = max(rate, share)
        if case.profile.bad_debts_written_off is None:
            work.confirm("write_offs_deductible")
    elif not is_known:
        work.assume("no_experience_rate", rate=percent(law.lowest_rate))
    # Rounded first, or a rate that does not end would lose a won from an exact limit.
    limit = (eligible.value * rate).quantize(Decimal("0.0001"))
    limit_fact = work.step("limit", max(0, int(limit)), eligible, experience, rate=percent(law.lowest_rate))
    excess = work.step("excess", max(0, won(allowance) - won(limit_fact)), allowance, limit_fact)
    work.adjust(excess, "유보", certain=is_known)
    work.rests_on("U", "closing_allowance")
    if excess.value and case.profile.opening_reserves is None:
        work.confirm("earlier_allowance_excess")
    work.confirm("write_off_chances")
    return work.done("estimate")
