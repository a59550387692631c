"""기부금. Its limits rest on income after every other adjustment, so it comes last."""

from collections.abc import Sequence

from core.base.facts import Fact
from core.base.text import tr
from core.books.profile_rows import YearAmount
from core.rules.tax.case import Case
from core.rules.tax.losses import usable_losses
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working, percent, won

_CLASSES = ("special", "general")


def review_donations(case: Case, income: Fact | None) -> TaxResult | None:
    """`income` is after all other adjustments, and before any of this rule's."""
    law, profile = case.law.donations, case.profile
    work = Working(case, "donations", law)
    booked = work.read("donations")
    carried = {name: getattr(profile, f"carried_{name}_donations") or () for name in _CLASSES}
    if not (
        won(booked) > 0 or profile.special_donations or profile.general_donations or any(carried.values())
    ):
        return None
    if income is None:
        return work.done("not_checked", needs=case.lacks("pretax_income"))
    given, unclassed = _classes(work, booked)
    if booked and sum(map(won, given.values())) > booked.value:
        return work.done("not_checked", needs=tr("tax.needs_smaller_donations"))
    if unclassed:
        work.adjust(unclassed, "기타사외유출")
    base = work.step(
        "base", income.value + won(unclassed) + sum(map(won, given.values())), income, *given.values()
    )
    losses = sum(row.amount for row in usable_losses(case.law.losses, profile.losses or (), case.year.number))
    if not case.standing.sme:
        losses = min(losses, int(max(0, won(base)) * case.law.losses.non_sme_share))
    if losses:
        work.step("losses", losses, case.from_profile("losses", losses))
    work.ask("social_enterprise", "carried_special_donations", "carried_general_donations")
    shares = (
        law.special_share,
        law.social_enterprise_share if profile.social_enterprise else law.general_share,
    )
    room, excesses = max(0, won(base) - losses), []
    for name, share in zip(_CLASSES, shares, strict=True):
        limit = work.step(f"{name}_limit", room * share, base, share=percent(share))
        used = _use_carried(work, name, carried[name], won(limit))
        allowed = min(won(given.get(name)), won(limit) - used)
        excesses.append(won(given.get(name)) - allowed)
        room -= used + allowed
    excess = work.step("excess", sum(excesses), *given.values(), years=law.carry_years)
    work.adjust(excess, "기타사외유출")
    return work.done("estimate")


def _classes(work: Working, booked: Fact | None) -> tuple[dict[str, Fact], Fact | None]:
    """This year's 특례 and 일반 donations, and those that are neither."""
    profile = work.case.profile
    if profile.special_donations is None and profile.general_donations is None:
        work.ask("special_donations", "general_donations")
        if booked is None:
            return {}, None
        special = work.read("special_donations")
        work.assume("donations_by_memo" if special else "donations_general")
        general = work.step("general", booked.value - won(special), booked, special)
        return {"general": general} | ({"special": special} if special else {}), None
    given = {name: fact for name in _CLASSES if (fact := work.given(f"{name}_donations"))}
    rest = won(booked) - sum(map(won, given.values()))
    if rest > 0 and "general" not in given:
        work.assume("donations_rest_general")
        return given | {"general": work.step("general", rest, booked, *given.values())}, None
    return given, work.step("unclassed", rest, booked, *given.values()) if rest > 0 else None


def _use_carried(work: Working, name: str, rows: Sequence[YearAmount], limit: int) -> int:
    """Amounts carried forward are deducted before the year's own."""
    year, years = work.case.year.number, work.case.law.donations.carry_years
    available = sum(row.amount for row in rows if 0 < year - row.year <= years)
    if used := min(available, limit):
        carried = work.case.from_profile(f"carried_{name}_donations", available)
        work.adjust(work.step(f"{name}_carried", -used, carried), "기타")
    return used
