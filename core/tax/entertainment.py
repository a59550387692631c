"""The limit on 기업업무추진비 (접대비)."""

from decimal import Decimal

from core.facts import Fact, Source, computed
from core.findings import Article, Finding
from core.tax.parameters import in_force, parameters, progressive
from core.tax.results import TaxResult, TaxYear, not_checked
from core.text import Text, tr, verbatim


def entertainment_limit(year: int, revenue: int, *, related_sales: int, sme: bool, small_family: bool) -> int:
    """The general limit for a full year, before the culture and market add-ons."""
    law = in_force(parameters().entertainment, year)
    ordinary = progressive(revenue - related_sales, law.brackets)
    related = (progressive(revenue, law.brackets) - ordinary) * law.related_party_share
    limit = (law.basic_sme if sme else law.basic_other) + ordinary + related
    return int(limit * law.small_family_share if small_family else limit)


def review_entertainment(case: TaxYear) -> TaxResult:
    if needs := case.lacks("revenue"):
        return not_checked("entertainment", needs)
    related_sales = case.client.profile.related_party_sales
    if related_sales and related_sales > case.facts["revenue"].value:
        return not_checked("entertainment", tr("tax.needs_smaller_related_sales"))
    spent = case.facts.get("entertainment")
    articles = in_force(parameters().entertainment, case.year).cited
    figures = {"spent": spent} if spent else {}
    needs, finding = case.lacks("entertainment"), None

    if case.sme is None:
        highest = figures["limit_if_sme"] = _limit(case, "entertainment_limit_if_sme", sme=True)
        lowest = figures["limit_if_not_sme"] = _limit(case, "entertainment_limit_if_not_sme", sme=False)
        if spent and spent.value <= lowest.value:
            figures["excess"] = _excess(spent, lowest)  # none either way
        elif spent:
            needs = tr("tax.needs_key", key="sme")
            finding = _finding("entertainment_at_least", _excess(spent, highest), articles)
    else:
        figures["limit"] = _limit(case, "entertainment_limit", sme=case.sme)
        if spent:
            figures["excess"] = _excess(spent, figures["limit"])
            finding = _finding("entertainment", figures["excess"], articles)
    return TaxResult(
        title=tr("tax.entertainment_title"),
        status="not_checked" if needs else "estimate",
        figures=figures,
        needs=needs,
        assumptions=_assumptions(case),
        articles=articles,
        finding=finding,
    )


def _limit(case: TaxYear, key: str, *, sme: bool) -> Fact:
    profile, inputs = case.client.profile, [case.facts["revenue"]]
    related_sales = profile.related_party_sales or 0
    if related_sales:
        name = "related_party_sales"
        source = Source(file=profile.file, label=name)
        inputs.append(Fact(key=name, label=verbatim(name), value=Decimal(related_sales), source=source))
    limit = entertainment_limit(
        case.year,
        int(inputs[0].value),
        related_sales=related_sales,
        sme=sme,
        small_family=bool(case.small_family),
    )
    return computed(key, limit, *inputs)


def _excess(spent: Fact, limit: Fact) -> Fact:
    return computed("entertainment_excess", max(Decimal(0), spent.value - limit.value), spent, limit)


def _finding(wording: str, excess: Fact, articles: tuple[Article, ...]) -> Finding | None:
    if not excess.value:
        return None
    spent, limit = excess.inputs
    return Finding(
        rule="entertainment",
        area="tax",
        severity="warning",
        title=tr("tax.entertainment_excess_title"),
        message=tr(f"tax.{wording}", spent=spent.spoken, limit=limit.spoken, excess=excess.spoken),
        in_words=tr("tax.entertainment_words"),
        facts=(spent, limit, excess),
        amount=int(excess.value),
        articles=articles,
    )


def _assumptions(case: TaxYear) -> tuple[Text, ...]:
    related_sales = case.client.profile.related_party_sales
    applies = {
        "entertainment_scope": True,
        "not_small_family_assumed": case.small_family is None,
        "no_related_sales_assumed": related_sales is None,
        "related_sales_stacked": bool(related_sales),
    }
    return tuple(tr(f"tax.{key}") for key, applied in applies.items() if applied)
