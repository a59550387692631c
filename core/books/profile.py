"""company.toml: the facts about a client that its books do not hold."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import rtoml
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from core.base.files import decode, write_atomically
from core.base.frozen import Frozen
from core.base.notices import JupanError, Notice, notice, reason_of
from core.books.identity import Identity, business_number
from core.books.profile_rows import (
    Borrower,
    Car,
    Count,
    Day,
    Month,
    OwnAdjustment,
    PastError,
    Rate,
    Reserve,
    Severance,
    Share,
    SignedWon,
    SpecificInterest,
    Staff,
    Won,
    Year,
    YearAmount,
    words,
)

PROFILE_FORMAT = 1
_NOT_KEYS = {"file", "saved"}


def _as_rows(value: object) -> object:
    """`{ 2021 = 5_000_000 }` is the short way to write amounts by year."""
    if isinstance(value, dict):
        return [{"year": year, "amount": amount} for year, amount in value.items()]
    return value


def _as_business_number(value: object) -> str:
    if (number := business_number(str(value))) is None:
        raise ValueError("not ten digits")
    return number


def _each_year_once(rows: tuple[YearAmount | Staff, ...]) -> tuple[YearAmount | Staff, ...]:
    if len({row.year for row in rows}) < len(rows):
        raise ValueError("a year is given twice")
    return rows


ByYear = Annotated[tuple[YearAmount, ...], BeforeValidator(_as_rows), AfterValidator(_each_year_once)]
Region = Annotated[
    Literal["overcrowded", "capital", "depopulated", "other"],
    words(과밀억제권역="overcrowded", 수도권="capital", 인구감소지역="depopulated", 비수도권="other"),
]
Technology = Annotated[
    Literal["general", "new_growth", "strategic", "semiconductor"],
    words(일반="general", 신성장="new_growth", 국가전략="strategic", 반도체="semiconductor"),
]
Startup = Annotated[
    Literal["none", "ordinary", "youth", "venture"],
    words(해당없음="none", 일반="ordinary", 청년="youth", 벤처="venture"),
]


class YearFacts(Frozen):
    """What holds for one fiscal year only."""

    expected_profit: SignedWon | None = None
    related_party_sales: Won | None = None
    entertainment_spent: Won | None = None
    entertainment_without_evidence: Won | None = None
    culture_entertainment: Won | None = None
    market_entertainment: Won | None = None
    borrowers: tuple[Borrower, ...] | None = None
    interest_charged: Won | None = None
    non_business_assets: Won | None = None
    specific_interest: tuple[SpecificInterest, ...] | None = None
    cars: tuple[Car, ...] | None = None
    special_donations: Won | None = None
    general_donations: Won | None = None
    carried_special_donations: ByYear | None = None
    carried_general_donations: ByYear | None = None
    bad_debts_written_off: Won | None = None
    officer_excess_bonus: Won | None = None
    officer_severance: tuple[Severance, ...] | None = None
    retirement_obligation: Won | None = None
    losses: ByYear | None = None
    qualifying_income: Won | None = None
    investment_technology: Technology | None = None
    new_growth_research: Won | None = None
    strategic_research: Won | None = None
    carried_credits: Won | None = None
    confirmation_fee: Won | None = None
    purchases_without_evidence: Won | None = None
    prepaid_tax: Won | None = None
    prior_tax_base: Won | None = None
    prior_tax: Won | None = None
    prior_reliefs: Won | None = None
    prior_withheld: Won | None = None
    vat_base: Won | None = None
    vat_exempt_revenue: Won | None = None
    vat_other_supplies: Won | None = None
    vat_timing: SignedWon | None = None
    rental_deposits: Won | None = None
    dividend: Won | None = None
    past_errors: tuple[PastError, ...] | None = None
    adjustments: tuple[OwnAdjustment, ...] = ()
    opening_reserves: tuple[Reserve, ...] | None = None
    counted: dict[str, bool] = {}  # by rule: put it in the bridge, or leave it out


class Profile(YearFacts):
    """None means not known, and is never read as a default."""

    format: Annotated[int, Field(ge=1, le=PROFILE_FORMAT)] = PROFILE_FORMAT
    name: str | None = None
    business_number: Annotated[str, BeforeValidator(_as_business_number)] | None = None
    industry: str | int | None = None
    legal_form: Literal["주식회사", "유한회사", "개인"] | None = None
    employees: Count | None = None
    sme: bool | None = None
    small_family_company: bool | None = None
    loan_rate: Annotated[Literal["overdraft"], words(당좌대출이자율="overdraft")] | Rate | None = None
    related_party_accounts: tuple[str, ...] = ()
    # A related person's name, and the counterparty names and memo words that mean them.
    people: dict[str, tuple[str, ...]] = {}
    year_end_month: Month | None = None
    small_enterprise: bool | None = None
    outgrew_sme: Year | None = None
    family_share: Share | None = None
    region: Region | None = None
    industrial_zone: bool | None = None
    listed: bool | None = None
    members: Count | None = None
    social_enterprise: bool | None = None
    founded: Day | None = None
    startup: Startup | None = None
    first_profit_year: Year | None = None
    converted: Day | None = None  # from a sole proprietorship that needed 성실신고확인
    staff: Annotated[tuple[Staff, ...], AfterValidator(_each_year_once)] | None = None
    research_lab: bool | None = None
    research: ByYear | None = None
    investments: ByYear | None = None
    shares: Count | None = None
    treasury_shares: Count | None = None
    share_earnings: tuple[SignedWon, SignedWon, SignedWon] | None = None  # 순손익액, the latest year first
    # Not keys of the file: where it was read from, and which keys came from a saved profile instead.
    file: str = "company.toml"
    saved: dict[str, str] = {}

    @property
    def identity(self) -> Identity:
        return Identity(self.name or None, self.business_number)

    def file_of(self, key: str) -> str:
        return self.saved.get(key, self.file)

    def given(self) -> dict[str, Any]:
        """The keys that have a value, as plain data."""
        return self.model_dump(exclude_defaults=True, exclude={"format", *_NOT_KEYS})

    def changed(self, changes: Mapping[str, object]) -> "Profile":
        """With these values, checked as if read from the file. None takes a value away."""
        merged = {key: value for key, value in {**dict(self), **changes}.items() if value is not None}
        return _validated(merged, self.file)


PROFILE_KEYS = tuple(key for key in Profile.model_fields if key not in _NOT_KEYS)


def read_profile(data: bytes, file: str) -> tuple[Profile, list[Notice]]:
    try:
        written = rtoml.loads(unicodedata.normalize("NFKC", decode(data, file)))
    except rtoml.TomlParsingError as error:
        raise JupanError("books.profile_syntax", file=file, reason=reason_of(error)) from error
    keys = {key.casefold(): _tidied(value) for key, value in written.items()}
    unknown = [key for key in keys if key not in PROFILE_KEYS]
    known = {key: value for key, value in keys.items() if key in PROFILE_KEYS}
    notices = [notice("warning", "books.profile_key", file=file, key=key) for key in unknown]
    return _validated(known | {"file": file}, file), notices


def profile_text(profile: Profile) -> str:
    return rtoml.dumps({"format": PROFILE_FORMAT} | profile.given())


def save_profile(profile: Profile, path: Path) -> None:
    """For a client's own saved profile, use `core.store.saved_profile.save_answers`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, profile_text(profile).encode())
    except OSError as error:
        raise JupanError("tax_profile.not_saved", file=path.name, reason=reason_of(error)) from error


def _tidied(value: object) -> object:
    if isinstance(value, list):  # the keys of a row, like those of the file, in any letter case
        return [
            {key.casefold(): _tidied(cell) for key, cell in row.items()} if isinstance(row, dict) else row
            for row in value
        ]
    return value.strip() if isinstance(value, str) else value


def _validated(values: dict[str, Any], file: str) -> Profile:
    try:
        return Profile(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        key, *within = problem["loc"]
        if within and isinstance(within[0], int):
            key = ".".join([f"{key}[{within[0] + 1}]", *map(str, within[1:2])])
        if problem["type"] == "missing":
            raise JupanError("tax_profile.missing", file=file, key=key) from error
        raise JupanError(
            "books.profile_value", file=file, key=key, value=str(problem["input"])[:80]
        ) from error
