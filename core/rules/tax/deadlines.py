"""What falls due after the last day booked, and for how much. Nothing here reads the clock."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache

import holidays

from core.base.facts import Fact
from core.base.period import DAY, month_end_after
from core.base.text import Text, join, tr
from core.rules.tax.case import Case
from core.rules.tax.checks.penalties import needs_confirmation
from core.rules.tax.outlook import Bridge, Deadline
from core.rules.tax.parameters import law_of
from core.rules.tax.payments import deferrable, interim_due, interim_payment
from core.rules.tax.provisions import Dated, Filing
from core.rules.tax.results import Results
from core.rules.tax.working import figure, won


@cache
def _days_off(year: int) -> frozenset[date]:
    return frozenset({*holidays.country_holidays("KR", years=year), date(year, 5, 1)})  # and 노동절


def working_day(day: date) -> date:
    while day.weekday() >= 5 or day in _days_off(day.year):
        day += DAY
    return day


def deadlines_of(case: Case, results: Results, bridge: Bridge | None) -> tuple[Deadline, ...]:
    if case.profile.legal_form == "개인":
        found = [*_vat(case), _personal_return(case)]
    else:
        found = [
            *_vat(case),
            *_returns(case, bridge),
            *_interim(case, results, bridge),
            *_auditor(case, results),
        ]
    return tuple(sorted((d for d in found if d.day > case.booked_to), key=lambda deadline: deadline.day))


def _deadline(
    key: str, day: date, law: Dated, amount: Fact | None = None, note: Text | None = None, **values: str | int
) -> Deadline:
    if amount:  # a payment drops what is under ten won
        amount = amount.model_copy(update={"value": amount.value - amount.value % 10})
    title = tr(f"tax.due_{key}", **values)
    return Deadline(key=key, day=working_day(day), title=title, amount=amount, note=note, articles=law.cited)


def _with_instalment(
    case: Case, key: str, day: date, law: Dated, amount: Fact | None, note: Text | None = None
) -> Deadline:
    filing = law if isinstance(law, Filing) else case.law.filing  # 중간예납 follows the return's terms
    if later := deferrable(filing, won(amount) // 10 * 10) // 10 * 10:
        months = filing.sme_instalment_months if case.standing.sme else filing.instalment_months
        until = working_day(month_end_after(day, months)).isoformat()
        note = join([*([note] if note else []), tr("tax.instalment", amount=f"{later:,}", day=until)], " ")
    return _deadline(key, day, law, amount, note)


def _returns(case: Case, bridge: Bridge | None) -> Iterator[Deadline]:
    confirmed, end = needs_confirmation(case), case.year.end
    amounts = {line.key: line.fact for line in bridge.lines} if bridge else {}
    law, local = case.law.filing, case.law.local_filing
    due = month_end_after(end, law.confirmed_months if confirmed else law.months)
    note = tr("tax.with_confirmation") if confirmed else None
    yield _with_instalment(case, "corporate_tax", due, law, amounts.get("payable"), note)
    if won(rural := amounts.get("rural_tax")):
        yield _deadline("rural_tax", due, case.law.rural_tax, rural)
    local_due = month_end_after(end, local.confirmed_months if confirmed else local.months)
    yield _with_instalment(case, "local_tax", local_due, local, amounts.get("local_tax"))


def _interim(case: Case, results: Results, bridge: Bridge | None) -> Iterator[Deadline]:
    if this_year := results.get("interim_payment"):
        law = case.law.interim_payment
        yield _with_instalment(
            case, "interim_payment", interim_due(law, case.year), law, this_year.figures.get("amount")
        )
    law, amount, note = law_of(case.year.next).interim_payment, None, None
    if bridge and not bridge.line("tax").amount:
        note = tr("tax.half_year_closing")
    elif bridge:
        settled = bridge.line("tax_after_reliefs").fact
        paid = won(settled) + sum(line.amount for line in bridge.lines if line.key.startswith("penalty"))
        due = interim_payment(law, paid, case.year.months, sme=bool(case.standing.sme))
        below = f"{law.sme_exempt_below:,}"
        amount = figure(
            "next_interim", due, settled, half=law.period_months, months=case.year.months, below=below
        )
    yield _with_instalment(case, "next_interim_payment", interim_due(law, case.year.next), law, amount, note)


def _auditor(case: Case, results: Results) -> Iterator[Deadline]:
    law = case.law.external_audit
    if results["external_audit"].required:
        first_time = working_day(month_end_after(case.year.end, law.first_appointment_months)).isoformat()
        due = case.year.end + timedelta(days=law.appointment_days)
        yield _deadline("auditor", due, law, note=tr("tax.first_audit", day=first_time))


def _personal_return(case: Case) -> Deadline:
    law, end = case.law.personal_filing, date(case.booked_to.year, 12, 31)
    later = working_day(month_end_after(end, law.confirmed_months)).isoformat()
    return _deadline(
        "income_tax", month_end_after(end, law.months), law, note=tr("tax.personal_later", day=later)
    )


def _vat(case: Case) -> Iterator[Deadline]:
    """VAT follows the calendar, whatever the fiscal year."""
    law, revenue = case.law.vat_filing, case.facts.get("annual_revenue")
    is_billed = case.profile.legal_form == "개인" or (
        revenue is not None and revenue.value < 2 * law.billed_below
    )
    end = month_end_after(case.booked_to, -case.booked_to.month % 3)
    while end < month_end_after(case.year.end, 3):
        due, is_final = end + timedelta(days=law.days), end.month % 6 == 0
        period = {"year": end.year, "half": (end.month + 5) // 6}
        if is_final or not is_billed:
            amount = _vat_less_bill(case, end) if is_billed else case.evidence.vat_by_quarter.get(end)
            note = tr("tax.vat_refund" if is_final else "tax.vat_credit") if won(amount) < 0 else None
            if is_billed and amount:
                note = join(filter(None, [note, tr("tax.vat_after_bill")]), " ")
            yield _deadline("vat_final" if is_final else "vat_preliminary", due, law, amount, note, **period)
        else:
            note = tr("tax.vat_billed", below=f"{law.no_bill_below:,}")
            yield _deadline("vat_bill", due, law, _vat_bill(case, end), note, **period)
        end = month_end_after(end, 3)


def _half_year(case: Case, end: date) -> list[Fact]:
    quarters = [case.evidence.vat_by_quarter.get(day) for day in (month_end_after(end, -3), end)]
    return [quarter for quarter in quarters if quarter] if all(quarters) else []


def _vat_bill(case: Case, end: date) -> Fact | None:
    earlier = _half_year(case, month_end_after(end, -3))
    half = sum(map(won, earlier)) // 2000 * 1000
    return (
        figure("vat_bill", half if half >= case.law.vat_filing.no_bill_below else 0, *earlier)
        if earlier
        else None
    )


def _vat_less_bill(case: Case, end: date) -> Fact | None:
    quarters, bill = _half_year(case, end), _vat_bill(case, month_end_after(end, -3))
    if not quarters or bill is None:
        return None
    return figure("vat_less_bill", sum(map(won, quarters)) - won(bill), *quarters, bill)
