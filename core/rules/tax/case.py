"""One client's fiscal year, as the rules see it: evidence, profile and law."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from core.base.facts import Fact, Source, Unit
from core.base.text import Text, tr
from core.books.accounts import accounts
from core.books.elapsed import months_elapsed
from core.books.ksic import ksic_code
from core.books.profile import Profile
from core.rules.tax.evidence import Evidence
from core.rules.tax.parameters import Law, law_of
from core.rules.tax.period import FiscalYear
from core.rules.tax.status import Standing, standing_of


@dataclass(frozen=True)
class Case:
    evidence: Evidence
    profile: Profile
    year: FiscalYear
    booked_to: date

    @property
    def law(self) -> Law:
        return law_of(self.year)

    @property
    def facts(self) -> dict[str, Fact]:
        return self.evidence.facts

    @property
    def months_booked(self) -> Decimal:
        return months_elapsed(self.year.start, self.booked_to)

    @property
    def is_part_year(self) -> bool:
        return self.months_booked < self.year.months and self.booked_to < self.year.end

    @property
    def legal_form(self) -> str:
        return self.profile.legal_form or self.evidence.named_form

    @cached_property
    def industry(self) -> str:
        return ksic_code(self.profile.industry) or ""

    @cached_property
    def standing(self) -> Standing:
        return standing_of(self.profile, self.facts, self.year, self.industry)

    def for_year(self, key: str) -> Fact | None:
        """A flow, taken to the year's end in a straight line."""
        fact = self.facts.get(key)
        if fact is None or not self.is_part_year:
            return fact
        return Fact(
            key=key,
            label=tr("tax_figures.projected", what=fact.label),
            formula=tr(
                "tax_figures.projected_formula", booked=str(self.months_booked), months=self.year.months
            ),
            value=Decimal(int(fact.value * self.year.months / self.months_booked)),
            inputs=(fact,),
        )

    def given(self, key: str, unit: Unit = "money") -> Fact | None:
        """A number in the profile, with the profile as its source."""
        value = getattr(self.profile, key)
        return None if value is None else self.from_profile(key, value, unit=unit)

    def from_profile(
        self, key: str, value: int | Decimal, label: Text | None = None, unit: Unit = "money"
    ) -> Fact:
        source = Source(file=self.profile.file_of(key), label=key)
        label = label or tr(f"tax_profile.{key}")
        return Fact(key=key, label=label, value=Decimal(value), unit=unit, source=source)

    def lacks(self, *keys: str) -> Text | None:
        """What to ask for, if one of these accounts was not read."""
        missing = [key for key in keys if key not in self.facts]
        return tr("measures.needs", what=accounts()[missing[0]].label) if missing else None
