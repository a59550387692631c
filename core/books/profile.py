"""company.toml: the facts about a client that its books do not hold."""

import tomllib
import unicodedata
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, ValidationError, field_validator

from core.files import decode
from core.frozen import Frozen
from core.notices import JupanError, Notice, notice, reason_of

PROFILE_FORMAT = 1


class Profile(Frozen):
    """None means not known, and is never read as a default."""

    format: Annotated[int, Field(ge=1, le=PROFILE_FORMAT)] = PROFILE_FORMAT
    name: str | None = None
    industry: str | int | None = None
    legal_form: Literal["주식회사", "유한회사", "개인"] | None = None
    employees: Annotated[int, Field(ge=0)] | None = None
    sme: bool | None = None
    small_family_company: bool | None = None
    related_party_sales: Annotated[int, Field(ge=0)] | None = None
    loan_rate: Literal["overdraft"] | Annotated[Decimal, Field(gt=0, lt=1)] | None = None
    related_party_accounts: tuple[str, ...] = ()
    file: str = "company.toml"  # where it was read from; not a key of the file

    @field_validator("loan_rate", mode="before")
    @classmethod
    def _any_letter_case(cls, value: object) -> object:
        return value.casefold() if isinstance(value, str) else value


def read_profile(data: bytes, file: str) -> tuple[Profile, list[Notice]]:
    try:
        written = tomllib.loads(unicodedata.normalize("NFKC", decode(data, file)))
    except tomllib.TOMLDecodeError as error:
        raise JupanError("books.profile_syntax", file=file, reason=reason_of(error)) from error
    keys = {
        key.casefold(): value.strip() if isinstance(value, str) else value for key, value in written.items()
    }
    known = Profile.model_fields.keys() - {"file"}
    notices = [notice("warning", "books.profile_key", file=file, key=key) for key in keys if key not in known]
    try:
        return Profile(**{key: value for key, value in keys.items() if key in known}, file=file), notices
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        raise JupanError("books.profile_value", file=file, key=key, value=str(keys[key])[:80]) from error
