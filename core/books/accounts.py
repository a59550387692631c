"""From a printed label to the account that it means. Only whole names match."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import rtoml

from core.base.frozen import Frozen
from core.base.paths import RESOURCES
from core.base.text import Text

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
    name_pattern: str = ""
    loss_pattern: str = ""
    part_pattern: str = ""
    ids: tuple[str, ...] = ()
    part_ids: tuple[str, ...] = ()
    share_ids: tuple[str, ...] = ()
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
    table = rtoml.load(RESOURCES / "accounts.toml")
    return {key: Account(key=key, **entry) for key, entry in table.items()}


_NOTE_REFERENCE = re.compile(
    r"[(<\[]\s*(?:(?:주\s*석?|notes?)\s*[\d\s,.~&과와및and-]*(?:참\s*조)?|\*+\d*|개요|abstract)[)>\]]"
)
_NUMBERING = re.compile(
    r"^(?:[\[(]\d+[\])]|\d+[.)]|\d{3,7}\s|[ivxl]+\s*[.)]|[ivx]+\s+(?=[가-힣])|\(?[가나다라마바사아자차카타파하a-h][.)])\s*"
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
    text = re.sub(r"\([ivx\d\s+\-−=~∼]+\)$|\([^()]*(?:포함|직접기재)\)|^less:?\s", "", text)
    return re.sub(r"[\W_]+", "", text)


_DECORATION = re.compile(
    r"^\W?\d{3,7}\W?\s*(?=[가-힣])|[(\[]\s*(?:\d{3,7}|[판제도분]|판관비?|제조|[십백천만억]*원)\s*[)\]]$"
    r"|(?<=이익)\s*(?:/\s*\w*손실|\([△▲-]\w*손실\))$"
)
BARE_TOTAL = re.compile(r"[합소총]?계|(?:sub)?total")


@lru_cache(maxsize=8192)
def bare_name(label: str) -> str:
    """As `normalise`, and without a code, a cost centre or a unit: `급여(판)`, `108-외상매출금`."""
    return normalise(_DECORATION.sub("", label))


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


@cache
def _patterns() -> list[tuple[re.Pattern[str], Match]]:
    return [
        (re.compile(pattern), match)
        for account in accounts().values()
        for pattern, match in (
            (account.name_pattern, Match(account, "whole")),
            (account.loss_pattern, Match(account, "loss")),
            (account.part_pattern, Match(account, "part")),
        )
        if pattern
    ]


@lru_cache(maxsize=8192)
def find_account(label: str) -> Match | None:
    name = normalise(label)
    if match := _names().get(name) or next(
        (m for pattern, m in _patterns() if pattern.fullmatch(name)), None
    ):
        return match
    if (both := re.fullmatch(r"([^()/]+)[(/]([^()/]+)\)?", label)) and both[1].isascii() != both[2].isascii():
        first, second = find_account(both[1]), find_account(both[2])  # 매출액 (Revenue)
        if first and second and first.account == second.account:
            return first
    if bare_name(label) != name:
        return find_account(bare_name(label))
    match = _names().get(_TOTAL.sub("", name))
    return Match(match.account, match.role, is_total=True) if match and match.role != "part" else None


@cache
def _ids() -> dict[str, Match]:
    wholes = {name: Match(account, "whole") for account in accounts().values() for name in account.ids}
    return wholes | {
        name: Match(account, "part") for account in accounts().values() for name in account.part_ids
    }


def _concept(standard_id: str) -> str:
    """`ifrs-full_Revenue` gives `Revenue`. What a company defined itself means nothing to others."""
    found = re.fullmatch(r"(?:ifrs(?:-full)?|dart)[_:](\w+)", standard_id)
    return found[1] if found else ""


def find_by_id(standard_id: str) -> Match | None:
    return _ids().get(_concept(standard_id))


@lru_cache(maxsize=8192)
def shared_with(label: str, standard_id: str = "") -> tuple[Account, ...]:
    """The accounts that a line counts toward beside its own: 단기차입금 is a borrowing, and a short one."""
    return tuple(
        account
        for account in accounts().values()
        if bare_name(label) in map(normalise, account.shares) or _concept(standard_id) in account.share_ids
    )


@lru_cache(maxsize=8192)
def is_contra(label: str) -> bool:
    return any(bare_name(label) in map(normalise, account.deductions) for account in accounts().values())


def is_anchor(label: str) -> bool:
    match = find_account(label)
    return match is not None and match.account.anchor
