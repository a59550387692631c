"""What a tax rule is given, and what it gives back."""

from dataclasses import dataclass
from typing import Literal

from core.books.accounts import accounts
from core.books.client import Client
from core.facts import Fact
from core.findings import Article, Finding
from core.frozen import Frozen
from core.tax.parameters import in_force, parameters
from core.text import Text, tr


class TaxResult(Frozen):
    title: Text
    status: Literal["computed", "estimate", "not_checked"]
    figures: dict[str, Fact] = {}
    required: bool | None = None  # for a yes-or-no test
    needs: Text | None = None
    assumptions: tuple[Text, ...] = ()
    articles: tuple[Article, ...] = ()
    finding: Finding | None = None


def not_checked(rule: str, needs: Text) -> TaxResult:
    return TaxResult(title=tr(f"tax.{rule}_title"), status="not_checked", needs=needs)


@dataclass(frozen=True)
class TaxYear:
    """A corporation's full fiscal year, within the years of the parameter table."""

    client: Client
    facts: dict[str, Fact]
    year: int

    @property
    def sme(self) -> bool | None:
        assets = self.facts.get("total_assets")
        ceiling = in_force(parameters().company_size, self.year).sme_assets_below
        if self.client.profile.sme is None and assets and assets.value >= ceiling:
            return False
        return self.client.profile.sme

    @property
    def small_family(self) -> bool | None:
        profile = self.client.profile
        # Family and part-time staff do not count, so a headcount settles it only well above the threshold.
        clearly_above = 2 * in_force(parameters().company_size, self.year).small_family_staff_below
        if profile.small_family_company is None and (profile.employees or 0) >= clearly_above:
            return False
        return profile.small_family_company

    def lacks(self, *keys: str) -> Text | None:
        """What to ask for, if one of these accounts was not read."""
        missing = [key for key in keys if key not in self.facts]
        return tr("measures.needs", what=accounts()[missing[0]].label) if missing else None
