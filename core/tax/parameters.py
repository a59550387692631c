"""The dated table in resources/tax_parameters.toml."""

import tomllib
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import TypeVar

from core.findings import Article
from core.frozen import Frozen
from core.paths import RESOURCES

Brackets = tuple[tuple[int, Decimal], ...]


class Dated(Frozen):
    from_year: int
    articles: tuple[tuple[str, str], ...]

    @property
    def cited(self) -> tuple[Article, ...]:
        return tuple(Article(law=law, article=article) for law, article in self.articles)


class CorporateRates(Dated):
    brackets: Brackets
    small_family_loses_lowest: bool
    local_share: Decimal


class CompanySize(Dated):
    sme_assets_below: int
    small_family_staff_below: int


class Entertainment(Dated):
    basic_sme: int
    basic_other: int
    brackets: Brackets
    related_party_share: Decimal
    small_family_share: Decimal


class DeemedInterest(Dated):
    overdraft_rate: Decimal


class ExternalAudit(Dated):
    assets_or_revenue: int
    assets: int
    liabilities: int
    revenue: int
    employees: int


class Parameters(Frozen):
    law_as_of: date
    first_year: int
    last_year: int
    provisional_from: int
    corporate_rates: tuple[CorporateRates, ...]
    company_size: tuple[CompanySize, ...]
    entertainment: tuple[Entertainment, ...]
    deemed_interest: tuple[DeemedInterest, ...]
    external_audit: tuple[ExternalAudit, ...]


@cache
def parameters() -> Parameters:
    text = (RESOURCES / "tax_parameters.toml").read_text(encoding="utf-8")
    return Parameters.model_validate(tomllib.loads(text, parse_float=Decimal))


D = TypeVar("D", bound=Dated)


def in_force(entries: Sequence[D], year: int) -> D:
    return max((entry for entry in entries if entry.from_year <= year), key=lambda entry: entry.from_year)


def progressive(amount: Decimal | int, brackets: Brackets) -> Decimal:
    """Each slice of the amount at its own rate."""
    ends: list[Decimal | int] = [*(start for start, _ in brackets[1:]), amount]
    slices = (
        max(0, min(amount, end) - start) * rate for (start, rate), end in zip(brackets, ends, strict=True)
    )
    return sum(slices, Decimal(0))
