"""기업업무추진비 (접대비): the evidence test, then the limit."""

from dataclasses import dataclass

from core.base.facts import Fact
from core.base.text import tr
from core.rules.tax.case import Case
from core.rules.tax.parameters import progressive
from core.rules.tax.provisions import Entertainment
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won


@dataclass(frozen=True)
class Limit:
    basic: int
    on_revenue: int
    general: int
    total: int  # with the culture and market add-ons


def entertainment_limit(
    law: Entertainment,
    revenue: int,
    *,
    sme: bool,
    small_family: bool = False,
    months: int = 12,
    related_sales: int = 0,
    culture: int = 0,
    market: int = 0,
) -> Limit:
    basic = (law.basic_sme if sme else law.basic_other) * months // 12
    ordinary = progressive(revenue - related_sales, law.brackets)
    on_revenue = int(ordinary + (progressive(revenue, law.brackets) - ordinary) * law.related_party_share)
    general = int((basic + on_revenue) * (law.small_family_share if small_family else 1))
    add_ons = min(culture, int(general * law.culture_share)) + min(market, int(general * law.market_share))
    return Limit(basic, on_revenue, general, general + add_ons)


def review_entertainment(case: Case) -> TaxResult:
    work = Working(case, "entertainment", case.law.entertainment)
    revenue = case.for_year("revenue")
    if revenue is None:
        return work.done("not_checked", needs=case.lacks("revenue"))
    if (case.profile.related_party_sales or 0) > max(0, won(revenue)):
        return work.done("not_checked", needs=tr("tax.needs_smaller_related_sales"))
    spent = case.given("entertainment_spent") or case.for_year("entertainment")
    if spent:
        work.show("spent", spent)
    failed = _without_evidence(work, spent)
    if spent and won(failed) + _special(case) > spent.value:
        return work.done("not_checked", needs=tr("tax.needs_smaller_entertainment"))
    limits = _limits(work, work.show("revenue", revenue))
    if spent is None:
        work.ask("entertainment_spent")
        return work.done("not_checked", needs=case.lacks("entertainment"))
    if failed:
        work.adjust(failed, "기타사외유출")
    counted = won(spent) - won(failed)
    if len(limits) > 1 and counted > limits[-1].value:
        at_least = work.step("least_excess", max(0, counted - won(limits[0])), spent, failed, limits[0])
        work.adjust(at_least, "기타사외유출")
        return work.lacking("sme")
    work.adjust(
        work.step("excess", max(0, counted - won(limits[-1])), spent, failed, limits[-1]), "기타사외유출"
    )
    settled = failed is not None and not work.has_assumptions and case.evidence.has_ledger
    return work.done("computed" if settled else "estimate")


def _special(case: Case) -> int:
    return (case.profile.culture_entertainment or 0) + (case.profile.market_entertainment or 0)


def _without_evidence(work: Working, spent: Fact | None) -> Fact | None:
    case = work.case
    if spent is None:
        return None
    if case.profile.entertainment_spent is None:
        if "entertainment_in_cost" in case.facts:
            work.rests_on("2nd", "entertainment_in_cost")
        elif not case.evidence.has_ledger:
            work.assume("entertainment_from_statements")
    failed = work.given("entertainment_without_evidence")
    if failed is None:
        work.assume("entertainment_evidence", above=f"{case.law.entertainment.evidence_above:,}")
        work.read("cash_entertainment")
    elif failed.value:
        work.rests_on("U", "no_evidence_is_bonus")
    return failed


def _limits(work: Working, revenue: Fact) -> list[Fact]:
    """The limit or, where SME status is not known, the higher and then the lower one."""
    case, law = work.case, work.case.law.entertainment
    related = work.given("related_party_sales")
    culture = work.given("culture_entertainment")
    market = work.given("market_entertainment") if law.market_share else None
    if related is None:
        work.assume("no_related_sales")
    elif related.value:
        work.rests_on("2nd", "related_sales_stacked")
    small_family = work.is_small_family()

    def limit(*, sme: bool) -> Limit:
        return entertainment_limit(
            law,
            max(0, won(revenue)),
            sme=sme,
            small_family=small_family,
            months=case.year.months,
            related_sales=won(related),
            culture=won(culture),
            market=won(market),
        )

    if case.standing.sme is None:
        work.ask("sme")
        return [
            work.step("limit_if_sme", limit(sme=True).total, revenue, related),
            work.step("limit_if_not_sme", limit(sme=False).total, revenue, related),
        ]
    found = limit(sme=case.standing.sme)
    yearly = law.basic_sme if case.standing.sme else law.basic_other
    rates = " / ".join(percent(rate) for _, rate in law.brackets)
    parts = (
        work.step("basic_limit", found.basic, revenue, yearly=f"{yearly:,}", months=case.year.months),
        work.step(
            "revenue_limit",
            found.on_revenue,
            revenue,
            related,
            rates=rates,
            share=percent(law.related_party_share),
        ),
    )
    share = f" × {percent(law.small_family_share)}" if small_family else ""
    if found.total == found.general:
        return [work.step("limit", found.total, *parts, share=share, add_ons="")]
    add_ons = work.step(
        "add_ons",
        found.total - found.general,
        culture,
        market,
        culture=percent(law.culture_share),
        market=percent(law.market_share),
    )
    return [work.step("limit", found.total, *parts, add_ons, share=share, add_ons=tr("tax.plus_add_ons"))]
