"""통합고용세액공제 (고용증대세액공제 in FY2022), at an SME's amounts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from core.base.text import tr
from core.books.profile_rows import Staff
from core.rules.tax.case import Case
from core.rules.tax.parameters import law_of, parameters
from core.rules.tax.period import FiscalYear
from core.rules.tax.provisions import EmploymentCredit
from core.rules.tax.reliefs.relief import Screen, screened, unknown
from core.rules.tax.working import Working, won


@dataclass(frozen=True)
class Increase:
    """The staff added in one year that still earn a credit."""

    year: int
    young: Decimal
    others: Decimal
    per_young: int
    per_other: int

    @property
    def amount(self) -> int:
        return int(self.young * self.per_young + self.others * self.per_other)


def increases(year: int, staff: Iterable[Staff], *, capital: bool) -> Iterator[Increase]:
    """Each year's increase is paid under the scheme of the year in which it was made."""
    by_year = {row.year: row for row in staff}
    for age in range(len(_scheme(year).young)):
        added = year - age
        if added < parameters().first_year or any(y not in by_year for y in range(added - 1, year + 1)):
            return
        law, before = _scheme(added), by_year[added - 1]
        since = [by_year[y] for y in range(added, year + 1)]
        young, others = (_kept_whole if law.clawback else _kept_in_part)(before, since)
        if young or others:
            yield Increase(added, young, others, law.young[age][not capital], law.others[age][not capital])


def _scheme(year: int) -> EmploymentCredit:
    return law_of(FiscalYear.calendar(year)).employment_credit


def _kept_in_part(before: Staff, since: list[Staff]) -> tuple[Decimal, Decimal]:
    total = min(row.total for row in since) - before.total
    young = min(row.young for row in since) - before.young
    others = min(row.total - row.young for row in since) - (before.total - before.young)
    return max(Decimal(0), min(young, total)), max(Decimal(0), min(others, total))


def _kept_whole(before: Staff, since: list[Staff]) -> tuple[Decimal, Decimal]:
    """Any fall in the total ends the credit; a fall among the young alone leaves the lower amount."""
    first = since[0]
    young, others = _kept_in_part(before, [first])
    if any(row.total < first.total for row in since):
        return Decimal(0), Decimal(0)
    return (Decimal(0), young + others) if any(row.young < first.young for row in since) else (young, others)


def screen_employment_credit(case: Case) -> Screen | None:
    profile, year = case.profile, case.year.number
    if case.standing.sme is False or profile.staff == ():
        return None
    work = Working(case, "employment_credit", case.law.employment_credit)
    staff = {row.year: row for row in profile.staff or ()}
    if year not in staff or year - 1 not in staff:
        return work.lacking("staff"), None
    parts = []
    for increase in increases(year, staff.values(), capital=profile.region not in (None, "other")):
        label = tr("tax_figures.staff", year=increase.year)
        parts.append(
            work.step(
                "part",
                increase.amount,
                case.from_profile("staff", staff[increase.year].total, label, "count"),
                year=increase.year,
                young=f"{increase.young:f}",
                others=f"{increase.others:f}",
                per_young=f"{increase.per_young:,}",
                per_other=f"{increase.per_other:,}",
            )
        )
    earlier = [y for y in (year - 1, year - 2) if y in staff and y - 1 in staff and _scheme(y).clawback]
    if any(staff[y].total > max(staff[y - 1].total, staff[year].total) for y in earlier):
        work.confirm("employment_clawback")
    if not parts:
        return work.done("computed", conclusion=tr("tax.no_employment_credit")), None
    work.confirm("employment_credit")
    fact = work.step("amount", sum(map(won, parts)), *parts)
    return screened(work, fact, *unknown(sme=case.standing.sme, region=profile.region))
