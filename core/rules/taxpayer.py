"""Which kind of taxpayer a client is. Rules and regimes name the kinds that they apply to."""

from collections.abc import Sequence

from core.base.text import Text
from core.books.client import Client
from core.books.profile import Profile
from core.rules.rule import Taxpayer

SOLE_PROPRIETOR = "개인"  # as a legal form


def taxpayer_of(profile: Profile, personal_signs: Sequence[Text] = ()) -> Taxpayer:
    """By the profile's legal form or, until it has one, by the signs in the books."""
    is_personal = profile.legal_form == SOLE_PROPRIETOR if profile.legal_form else bool(personal_signs)
    return "sole_proprietor" if is_personal else "company"


def as_taxpayer(client: Client, taxpayer: Taxpayer) -> Client:
    """The client with a profile that says what it was taken to be, for code that sees only the profile."""
    if taxpayer == taxpayer_of(client.profile):
        return client
    return client.model_copy(update={"profile": client.profile.changed({"legal_form": SOLE_PROPRIETOR})})
