"""비상장주식 보충적 평가. From statements this is an estimate: a real one needs returns and asset values."""

from collections.abc import Sequence
from decimal import Decimal

from core.base.facts import Fact
from core.base.period import months_between
from core.base.text import tr
from core.rules.tax.case import Case
from core.rules.tax.provisions import ShareValue
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won

_BOOK_EARNINGS = ("net_income", "prior_net_income", "second_prior_net_income")


def average_earnings(law: ShareValue, latest_first: Sequence[int]) -> Decimal:
    weighted = sum(weight * amount for weight, amount in zip(law.year_weights, latest_first, strict=True))
    return max(Decimal(0), Decimal(weighted) / sum(law.year_weights))


def value_per_share(
    law: ShareValue,
    by_earnings: Decimal,
    net_assets: int,
    shares: int,
    *,
    treasury: int = 0,
    property_heavy: bool = False,
) -> int:
    """Treasury shares are an asset at the very value sought, so each formula is solved for that value."""
    of_earnings, of_assets = reversed(law.weights) if property_heavy else law.weights
    weighted = (of_earnings * by_earnings * shares + of_assets * net_assets) / (
        sum(law.weights) * shares - of_assets * treasury
    )
    return int(max(weighted, law.floor * net_assets / (shares - law.floor * treasury)))


def review_share_value(case: Case) -> TaxResult | None:
    law, profile = case.law.share_value, case.profile
    work = Working(case, "share_value", law)
    equity = work.read("total_equity")
    if profile.listed or equity is None or case.is_part_year:
        return None
    is_young = bool(profile.founded and months_between(profile.founded, case.year.end) < 12 * law.young_years)
    earnings = None if is_young else _earnings(work)
    if earnings is None and not is_young:
        return work.done("not_checked", needs=tr("tax.needs_three_years")) if profile.shares else None
    shares, treasury = work.given("shares", "count"), profile.treasury_shares or 0
    if shares is None or not shares.value:
        return work.lacking("shares")
    if treasury >= shares.value:
        return work.done("not_checked", needs=tr("tax.needs_fewer_treasury_shares"))
    if treasury:
        work.given("treasury_shares", "count")
        work.confirm("treasury_shares")
    value = _value(work, equity, earnings, shares, treasury)
    work.step("all_shares", value.value * (shares.value - treasury), value, shares)
    if not case.standing.sme:
        work.step("with_premium", value.value * (1 + law.premium), value, rate=percent(law.premium))
        work.confirm("premium")
    work.assume("book_net_assets")
    return work.done("estimate")


def _earnings(work: Working) -> Fact | None:
    case = work.case
    if given := case.profile.share_earnings:
        inputs, amounts = [case.from_profile("share_earnings", given[0])], list(given)
    elif all(key in case.facts for key in _BOOK_EARNINGS):
        inputs = [case.facts[key] for key in _BOOK_EARNINGS]
        amounts = [won(fact) for fact in inputs]
        work.assume("book_earnings")
    else:
        return None
    years = " / ".join(f"{amount:,}" for amount in amounts)
    return work.step("earnings", average_earnings(case.law.share_value, amounts), *inputs, years=years)


def _value(work: Working, equity: Fact, earnings: Fact | None, shares: Fact, treasury: int) -> Fact:
    case, law = work.case, work.case.law.share_value
    land, assets = work.read("property"), won(case.facts.get("total_assets"))
    property_share = Decimal(won(land)) / assets if assets > 0 else Decimal(0)
    goodwill = None
    if earnings and property_share < law.property_only:
        excess = earnings.value * law.goodwill_profit_share - max(0, won(equity)) * law.goodwill_return
        if excess > 0:
            goodwill = work.step(
                "goodwill", excess * law.goodwill_factor, earnings, factor=str(law.goodwill_factor)
            )
            work.rests_on("U", "goodwill_factor")
    net_assets = max(0, won(equity)) + won(goodwill)
    by_assets = work.step("by_assets", net_assets // (won(shares) - treasury), equity, goodwill, shares)
    if earnings is None:
        return work.step("assets_only", by_assets.value, by_assets)
    per_share = earnings.value / shares.value / law.capitalisation_rate
    by_earnings = work.step("by_earnings", per_share, earnings, shares, rate=percent(law.capitalisation_rate))
    is_heavy = property_share >= law.property_heavy
    value = value_per_share(
        law, by_earnings.value, net_assets, won(shares), treasury=treasury, property_heavy=is_heavy
    )
    if property_share >= law.property_only and (
        case.year.end < law.property_only_if_lower_from or value < by_assets.value
    ):
        return work.step("assets_only", by_assets.value, by_assets)
    first, second = reversed(law.weights) if is_heavy else law.weights
    return work.step(
        "per_share", value, by_earnings, by_assets, first=first, second=second, floor=percent(law.floor)
    )
