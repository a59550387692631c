"""가지급금: the interest deemed on it, and the company's own interest that it disallows."""

from decimal import Decimal

from core.base.facts import Fact
from core.base.text import Text, tr
from core.books.profile_rows import Borrower, Disposition
from core.rules.tax.case import Case
from core.rules.tax.evidence import DailyBalance
from core.rules.tax.provisions import DeemedInterest
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, figure, percent, whose, won

_BY_RELATION: dict[str, Disposition] = {
    "officer": "상여",
    "shareholder": "배당",
    "corporation": "기타사외유출",
}
_BY_KIND: dict[str, Disposition] = {
    "unknown_creditor": "상여",
    "unknown_payee": "상여",
    "construction": "유보",
}


def interest_gap(law: DeemedInterest, deemed: int, charged: int) -> int:
    """All of the gap, or none where it is too small for 부당행위계산."""
    gap = deemed - charged
    return gap if gap > 0 and (gap >= law.gap_amount or gap >= law.gap_share * deemed) else 0


def review_deemed_interest(case: Case) -> TaxResult:
    work = Working(case, "deemed_interest", case.law.deemed_interest)
    if closing := case.facts.get("loans"):
        work.show("balance", closing)
    loans = _loans(work)
    if loans is None:
        return work.done("not_checked", needs=_needs_loans(case))
    if not loans:
        work.step("add_back", 0, closing)
        return work.done("computed" if case.evidence.loans is not None else "estimate")
    rate = _rate(work)
    work.rests_on("2nd", "day_count")
    if case.year.interest_days > 365:
        work.rests_on("U", "leap_year")
    listed = {borrower.name: borrower for borrower in case.profile.borrowers or ()}
    # Interest that the profile gives as one sum is shared among the others in proportion to their 적수.
    others = sum(won(days) for name, days in loans if name not in listed)
    pooled = work.given("interest_charged") if others else None
    if others and pooled is None:
        work.assume("no_interest_charged")
    gaps = []
    for name, days in loans:
        borrower = listed.get(name or "")
        charged: Fact | None
        if borrower:
            charged = case.from_profile(
                "borrowers", borrower.interest_charged, tr("tax_profile.interest_charged")
            )
        else:
            charged = (
                pooled.model_copy(update={"value": pooled.value * days.value // others}) if pooled else None
            )
        gaps.append(_gap(work, whose(name, among=len(loans)), days, rate, charged, borrower))
    if rate is None and not work.choice:
        return work.lacking("loan_rate")
    if rate is None:
        work.ask("loan_rate")
        work.assume("overdraft_counted")
    work.step("add_back", sum(map(won, gaps)), *gaps)
    work.confirm("loans_excluded")
    return work.done("estimate" if work.has_assumptions else "computed")


def _gap(
    work: Working,
    who: Text,
    days: Fact,
    rate: Decimal | None,
    charged: Fact | None,
    borrower: Borrower | None,
) -> Fact:
    law, year_days = work.case.law.deemed_interest, work.case.year.interest_days
    used = rate or law.overdraft_rate
    deemed = work.step(
        "deemed", days.value * used / year_days, days, who=who, rate=percent(used), days=year_days
    )
    gap = work.step(
        "gap" if rate else "gap_at_overdraft",
        interest_gap(law, won(deemed), won(charged)),
        deemed,
        charged,
        who=who,
        share=percent(law.gap_share),
    )
    if borrower is None:
        work.confirm("borrower_is_officer")
    work.adjust(gap, _BY_RELATION[borrower.relation] if borrower else "상여", certain=rate is not None)
    return gap


def _rate(work: Working) -> Decimal | None:
    case = work.case
    if case.profile.loan_rate == "overdraft":
        return case.law.deemed_interest.overdraft_rate
    if case.profile.loan_rate is None and _has_no_borrowings(case):
        work.assume("no_weighted_rate")
        return case.law.deemed_interest.overdraft_rate
    return case.profile.loan_rate


def _has_no_borrowings(case: Case) -> bool:
    """Only the ledger shows that nothing was borrowed at any time."""
    owed = case.evidence.borrowings
    return owed is not None and not owed.balance_days.value and not won(case.facts.get("interest_expense"))


def review_disallowed_interest(case: Case) -> TaxResult | None:
    work = Working(case, "disallowed_interest", case.law.disallowed_interest)
    paid = case.for_year("interest_expense")
    loans = [days for _, days in _loans(work) or ()]
    if not (loans or case.profile.non_business_assets or case.profile.specific_interest):
        return None
    if paid is None:
        borrowed = won(case.facts.get("borrowings"))
        return work.done("not_checked", needs=case.lacks("interest_expense")) if borrowed else None
    if paid.value <= 0:
        return None
    work.show("interest", paid)
    owed = _borrowing_days(work)
    if owed is None or owed.value <= 0:
        return work.done("not_checked", needs=tr("tax.needs_borrowings"))
    if sum(row.interest for row in case.profile.specific_interest or ()) > paid.value:
        return work.done("not_checked", needs=tr("tax.needs_smaller_specific_interest"))
    paid, owed = _after_specific_interest(work, paid, owed)
    if assets := work.given("non_business_assets"):
        if assets.value:
            loans.append(work.step("asset_days", assets.value * case.year.days, assets, days=case.year.days))
    else:
        work.assume("no_non_business_assets")
    tied_up = min(sum(map(won, loans)), won(owed))
    amount = won(paid) * tied_up // won(owed) if owed.value else 0
    work.adjust(work.step("add_back", amount, paid, *loans, owed), "기타사외유출")
    return work.done("estimate" if work.has_assumptions else "computed")


def _after_specific_interest(work: Working, paid: Fact, owed: Fact) -> tuple[Fact, Fact]:
    case = work.case
    rows = case.profile.specific_interest
    if not rows:
        return paid, owed
    facts = []
    for number, row in enumerate(rows, 1):
        fact = case.from_profile("specific_interest", row.interest, tr(f"tax_profile.choice_{row.kind}"))
        facts.append(work.show(f"specific_interest_{number}", fact))
        if row.kind in _BY_KIND:
            work.adjust(fact, _BY_KIND[row.kind])
    work.rests_on("2nd", "borrowings_dealt_with")
    dealt_with = sum(row.average_balance for row in rows) * case.year.days
    return (
        work.step("remaining", paid.value - sum(map(won, facts)), paid, *facts),
        work.step("remaining_days", max(0, won(owed) - dealt_with), owed, *facts),
    )


def _needs_loans(case: Case) -> Text:
    return tr("tax.needs_openings" if case.evidence.has_ledger else "tax.needs_accounts")


def _loans(work: Working) -> list[tuple[str | None, Fact]] | None:
    """Each borrower's 적수 for the whole year, by the best evidence there is."""
    case = work.case
    if case.evidence.loans is not None:
        exempt = {row.name for row in case.profile.borrowers or () if row.relation == "exempt"}
        found = [(loan.name, _daily(work, loan)) for loan in case.evidence.loans if loan.name not in exempt]
        if work.read("loans_netted"):
            work.rests_on("U", "received_netted")
        if "loans_pooled" in case.facts:
            work.assume("loans_pooled")
    elif estimate := _estimated(work, "loans"):
        work.assume("loans_from_statements")
        found = [(None, estimate)]
    else:
        return None
    found = [(name, days) for name, days in found if days.value > 0]
    for number, (_, days) in enumerate(found, 1):
        work.show("balance_days" if number == 1 else f"balance_days_{number}", days)
    return found


def _borrowing_days(work: Working) -> Fact | None:
    if daily := work.case.evidence.borrowings:
        return work.show("borrowing_days", _daily(work, daily))
    estimate = _estimated(work, "borrowings")
    work.assume("borrowings_from_statements")
    return estimate and work.show("borrowing_days", estimate)


def _daily(work: Working, balance: DailyBalance) -> Fact:
    days_left, booked = (work.case.year.end - work.case.booked_to).days, balance.balance_days
    if not days_left:
        return booked
    work.assume("balance_held")
    return figure(
        "days_to_year_end",
        booked.value + balance.closing * days_left,
        booked,
        what=booked.label,
        days=days_left,
    )


def _estimated(work: Working, key: str) -> Fact | None:
    case = work.case
    closing, opening = case.facts.get(key), case.facts.get(f"opening_{key}")
    if closing is None and opening is None:
        return None
    what = tr(f"tax_figures.{key}")
    if "opening_total_assets" not in case.facts and opening is None:
        work.assume("closing_balance_only")
        return figure(
            "days_of_closing", won(closing) * case.year.days, closing, what=what, days=case.year.days
        )
    days_left = (case.year.end - case.booked_to).days
    booked = case.year.days - days_left
    total = (won(opening) + won(closing)) * booked // 2 + won(closing) * days_left
    rest = tr("tax.plus_days_left", days=days_left) if days_left else ""
    return figure("days_of_average", total, opening, closing, what=what, days=booked, rest=rest)
