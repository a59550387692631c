"""When each VAT return or bill is due, and for how much. VAT follows the calendar, not the fiscal year."""

from collections.abc import Iterator
from datetime import date, timedelta

import polars as pl

from core.base.facts import Fact
from core.base.period import DAY, month_end_after
from core.rules.rule import Taxpayer
from core.rules.tax.books import Books, lines_named, named
from core.rules.tax.case import Case
from core.rules.tax.formulas import computed, exact, total_of, won
from core.rules.tax.law import Parameters
from core.rules.tax.outlook import Deadline
from core.rules.tax.working import Working

OUTPUT_VAT = named(r"부가(?:가치)?세예수금|예수부가(?:가치)?세")
INPUT_VAT = named(r"부가(?:가치)?세대급금|선급부가(?:가치)?세")


class Law(Parameters):
    days: int
    always_billed: tuple[Taxpayer, ...]
    billed_below: int
    no_bill_below: int


def gather(books: Books) -> None:
    def owed(output: Fact | None, deducted: Fact | None) -> Fact:
        return computed(books.say, "vat_owed", lambda: exact(output) - exact(deducted))

    end, balances = books.statement.period_end, books.statement.balance_lines
    output = books.sum("output_vat", lines_named(OUTPUT_VAT, balances))
    if output and end and end == month_end_after(end, -end.month % 3):
        books.vat_by_quarter[end] = owed(output, books.sum("input_vat", lines_named(INPUT_VAT, balances)))
    if (entries := books.entries) and (charged := entries.accounts(OUTPUT_VAT)):
        # Each quarter that is wholly booked. Its settlement runs the other way, and so is left out.
        ledger, paid = entries.ledger, entries.accounts(INPUT_VAT)
        last = month_end_after(ledger.end, -(ledger.end.month % 3))
        while (first := month_end_after(last, -3) + DAY) >= ledger.start and last <= ledger.end:
            books.vat_by_quarter[last] = owed(
                entries.total("output_vat", charged, pl.col("credit"), first=first, last=last),
                entries.total("input_vat", paid, pl.col("debit"), first=first, last=last),
            )
            last = first - DAY


def deadlines(work: Working) -> Iterator[Deadline]:
    case, law, revenue = work.case, Law.of(work.case.year), work.case.facts.get("annual_revenue")
    is_billed = case.taxpayer in law.always_billed or (
        revenue is not None and revenue.value < 2 * law.billed_below
    )
    end = month_end_after(case.booked_to, -case.booked_to.month % 3)
    while end < month_end_after(case.year.end, 3):
        due, is_final = end + timedelta(days=law.days), end.month % 6 == 0
        period = {"year": end.year, "half": (end.month + 5) // 6}
        if is_final or not is_billed:
            amount = _less_bill(work, end) if is_billed else case.evidence.vat_by_quarter.get(end)
            notes = [
                work.say("refund" if is_final else "credit") if won(amount) < 0 else None,
                work.say("after_bill") if is_billed and amount else None,
            ]
            yield work.deadline("vat_final" if is_final else "vat_preliminary", due, amount, notes, **period)
        else:
            note = work.say("billed")
            yield work.deadline("vat_bill", due, _bill(work, end), [note], **period)
        end = month_end_after(end, 3)


def _half_year(case: Case, end: date) -> list[Fact]:
    quarters = [case.evidence.vat_by_quarter.get(day) for day in (month_end_after(end, -3), end)]
    return [quarter for quarter in quarters if quarter] if all(quarters) else []


def _bill(work: Working, end: date) -> Fact | None:
    earlier = _half_year(work.case, month_end_after(end, -3))

    def half() -> int:
        amount = total_of(earlier) // 2000 * 1000
        return amount if amount >= Law.of(work.case.year).no_bill_below else 0

    return work.figure("vat_bill", half) if earlier else None


def _less_bill(work: Working, end: date) -> Fact | None:
    quarters, bill = _half_year(work.case, end), _bill(work, month_end_after(end, -3))
    return work.figure("vat_less_bill", lambda: total_of(quarters) - won(bill)) if quarters and bill else None
