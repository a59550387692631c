"""The status tests that the other rules turn on: 중소기업, 소기업 and 소규모법인."""

from dataclasses import dataclass
from decimal import Decimal

from core.base.facts import Fact
from core.books.profile import Profile
from core.rules.tax.parameters import law_of
from core.rules.tax.period import FiscalYear


@dataclass(frozen=True)
class Standing:
    """None where neither the profile nor the books settle it. Each `_because` names a remark."""

    sme: bool | None
    sme_because: str | None
    years_since_sme: int | None  # 0 in the first year after the grace period
    small_enterprise: bool | None
    small_family: bool | None
    small_family_because: str | None
    passive_share: Decimal | None


def standing_of(profile: Profile, facts: dict[str, Fact], year: FiscalYear, industry: str) -> Standing:
    law = law_of(year)
    rental = law.small_family.rental.has(industry)
    passive = _passive_share(facts)
    small_family, family_because = _small_family(profile, year, rental, passive)
    sme, because, since = profile.sme, None if profile.sme is None else "given", None
    assets = facts.get("total_assets")
    if law.sme.excludes_rental and (rental or small_family):
        sme, because = False, "sme_excluded"
    elif profile.outgrew_sme is not None and profile.outgrew_sme <= year.number:
        then = law_of(FiscalYear.calendar(profile.outgrew_sme)).sme
        last = profile.outgrew_sme + (then.listed_grace_years if profile.listed else then.grace_years)
        sme = year.number <= last
        because, since = ("sme_grace", None) if sme else ("sme_grace_over", year.number - last - 1)
    elif sme is None and assets and assets.value >= law.sme.assets_below:
        sme, because = False, "sme_too_large"
    elif sme is None and profile.small_enterprise:
        sme, because = True, "given"
    small = profile.small_enterprise
    if small is None and (revenue := facts.get("annual_revenue")):
        lowest, highest = law.sme.small_revenue
        small = True if revenue.value <= lowest else False if revenue.value > highest else None
    return Standing(sme, because, since, small, small_family, family_because, passive)


def _passive_share(facts: dict[str, Fact]) -> Decimal | None:
    """Rent, interest and dividends, in sales to which those booked outside them are added."""
    if "revenue" not in facts or "passive_income" not in facts:
        return None
    outside = facts["passive_income"].value
    within = facts["rent_revenue"].value if "rent_revenue" in facts else 0
    sales = facts["revenue"].value + outside
    return (outside + within) / sales if sales > 0 else None


def _small_family(
    profile: Profile, year: FiscalYear, rental: bool | None, passive: Decimal | None
) -> tuple[bool | None, str | None]:
    if profile.small_family_company is not None:
        return profile.small_family_company, "given"
    law = law_of(year).small_family
    is_passive = None if passive is None else passive >= law.passive_share
    staff = next((row.total for row in profile.staff or () if row.year == year.number), None)
    few_staff = None if staff is None else staff < law.staff_below
    # Family and part-time staff do not count, so a plain headcount settles it only far from the threshold.
    if few_staff is None and profile.employees is not None:
        few_staff = True if profile.employees < law.staff_below else None
        few_staff = False if profile.employees >= 2 * law.staff_below else few_staff
    tests = {
        "family_owned": None
        if profile.family_share is None
        else profile.family_share > law.family_share_above,
        "passive": True
        if rental or is_passive
        else False
        if rental is False and is_passive is False
        else None,
        "few_staff": few_staff,
    }
    if failed := [name for name, passed in tests.items() if passed is False]:
        return False, f"not_{failed[0]}"
    return (True, "small_family_met") if all(tests.values()) else (None, None)
