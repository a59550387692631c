"""From a printed label to the account that it means. Only whole names match."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from core.frozen import Frozen
from core.paths import RESOURCES
from core.text import Text

Kind = Literal["balance", "income", "cash_flow"]


class Account(Frozen):
    key: str
    statement: Kind
    en: str
    ko: str
    anchor: bool = False
    expense: bool = False
    current_only: bool = False
    detail: bool = False
    hidden: bool = False
    names: tuple[str, ...] = ()
    losses: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()
    deductions: tuple[str, ...] = ()

    @property
    def label(self) -> Text:
        return Text(en=self.en, ko=self.ko)


@dataclass(frozen=True)
class Match:
    account: Account
    role: Literal["whole", "loss", "part"]
    is_total: bool = False  # "Total revenue" closes a section that "Revenue" may have opened


@cache
def accounts() -> dict[str, Account]:
    table = tomllib.loads((RESOURCES / "accounts.toml").read_text(encoding="utf-8"))
    return {key: Account(key=key, **entry) for key, entry in table.items()}


_NOTE_REFERENCE = re.compile(
    r"[(<\[]\s*(?:(?:주\s*석?|notes?)\s*[\d\s,.~&과와및and-]*|\*+\d*|개요|abstract)[)>\]]"
)
_NUMBERING = re.compile(
    r"^(?:[\[(]\d+[\])]|\d+[.)]|\d{3,7}\s|[ivxl]+\s*[.)]|[ivx]+\s+(?=[가-힣])|\(?[가나다라마바사아자차a-h][.)])\s*"
)
_OTHER_SIGN = re.compile(
    r"/?\(\s*(?:[가-힣]*손\s*실|결\s*손\s*금|수\s*익|환\s*급|순\s*액"
    r"|loss(?:es)?|deficit|benefit|income|net|used in)\s*\)"
)


@lru_cache(maxsize=8192)
def normalise(label: str) -> str:
    """`Ⅷ. 당 기 순 이 익(손실)<주석 3>` becomes `당기순이익`."""
    text = re.sub(r"^[Ⅰ-ⅻ①-⑳]+\.?", "", label.strip())
    text = unicodedata.normalize("NFKC", text).casefold()
    text = _NUMBERING.sub("", _NOTE_REFERENCE.sub("", text).strip())
    text = _OTHER_SIGN.sub("", text).replace("&", "and")
    text = re.sub(r"\([ivx\d\s+\-=]+\)$|^less:?\s", "", text)
    return re.sub(r"[\W_]+", "", text)


@cache
def _names() -> dict[str, Match]:
    found: dict[str, Match] = {}
    for account in accounts().values():
        found |= {normalise(name): Match(account, "part") for name in account.parts}
        found |= {normalise(name): Match(account, "loss") for name in account.losses}
        for name in (account.en, account.ko, *account.names):
            # A name that is also listed as a part stays one.
            found.setdefault(normalise(name), Match(account, "whole", bool(_TOTAL.search(normalise(name)))))
    return found


_TOTAL = re.compile(r"^total|(?:total|합계|총계|소계|계)$")


def find_account(label: str) -> Match | None:
    name = normalise(label)
    if match := _names().get(name):
        return match
    if (both := re.fullmatch(r"([^()/]+)[(/]([^()/]+)\)?", label)) and both[1].isascii() != both[2].isascii():
        first, second = find_account(both[1]), find_account(both[2])  # 매출액 (Revenue)
        if first and second and first.account == second.account:
            return first
    match = _names().get(_TOTAL.sub("", name))
    return Match(match.account, match.role, is_total=True) if match and match.role != "part" else None


@lru_cache(maxsize=8192)
def shared_with(label: str) -> tuple[Account, ...]:
    """The accounts that a line counts toward beside its own: 단기차입금 is a borrowing, and a short one."""
    return tuple(a for a in accounts().values() if normalise(label) in map(normalise, a.shares))


def is_anchor(label: str) -> bool:
    match = find_account(label)
    return match is not None and match.account.anchor
