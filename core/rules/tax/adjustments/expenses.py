"""Expenses that are never deducted: fines and the like, and officers' pay above its limits."""

from core.base.text import tr
from core.books.profile_rows import Severance
from core.rules.tax.case import Case
from core.rules.tax.provisions import OfficerPay
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won


def review_fines(case: Case) -> TaxResult:
    work = Working(case, "fines", case.law.fines)
    found = {key: fact for key, fact in case.facts.items() if key.startswith("fines_")}
    read = case.facts.get("dues_read")
    if not found and read is None:
        return work.done("not_checked", needs=tr("tax.needs_memos"))
    for key, fact in found.items():
        work.show(key, fact)
    work.adjust(
        work.step("add_back", sum(map(won, found.values())), *found.values() or [read]), "기타사외유출"
    )
    if unclear := work.read("unclear_dues"):
        work.confirm("unclear_dues", amount=unclear.spoken)
    if read is None:
        work.assume("fines_from_statements")
    else:
        work.confirm("fines_by_words")
        work.rests_on("U", "ordinary_dues")
    if any("disability" in key for key in found):
        work.rests_on("U", "disability_levy")
    return work.done("estimate")


def severance_limit(law: OfficerPay, officer: Severance) -> int:
    if officer.articles_limit is not None:
        return officer.articles_limit
    return int(officer.last_pay * law.severance_share * officer.months_served / 12)


def review_officer_pay(case: Case) -> TaxResult | None:
    law, profile = case.law.officer_pay, case.profile
    work = Working(case, "officer_pay", law)
    booked = work.read("officer_pay")
    if profile.officer_excess_bonus is None and profile.officer_severance is None:
        return work.lacking("officer_excess_bonus", "officer_severance") if won(booked) > 0 else None
    amounts = [bonus] if (bonus := work.given("officer_excess_bonus")) else []
    for officer in profile.officer_severance or ():
        who = officer.name
        paid = case.from_profile("officer_severance", officer.paid, tr("tax_figures.severance", who=who))
        limit = work.step(
            "limit" if officer.articles_limit is None else "articles_limit",
            severance_limit(law, officer),
            paid,
            who=who,
            pay=f"{officer.last_pay:,}",
            share=percent(law.severance_share),
            months=officer.months_served,
        )
        amounts.append(work.step("excess", max(0, won(paid) - won(limit)), paid, limit, who=who))
    if not any(map(won, amounts)) and not profile.officer_severance:
        return None
    for amount in amounts:
        work.adjust(amount, "상여")
    work.step("add_back", sum(map(won, amounts)), *amounts)
    return work.done("computed")
