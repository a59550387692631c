"""Choosing one company from a file that holds many."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from core.base.notices import JupanError
from core.base.text import Text, tr, verbatim
from core.books.identity import Identity, company_key

_LISTED = 12


@dataclass(frozen=True)
class Filer:
    name: str
    stock_code: str
    corp_code: str  # DART's own, which unlisted companies have too

    @property
    def code(self) -> str:
        return self.stock_code or self.corp_code

    @property
    def key(self) -> str:
        """What tells companies apart: two may share a name, and one may change it."""
        return self.code or self.name

    def __str__(self) -> str:
        return f"{self.name} [{self.code}]" if self.name and self.code else self.key


def stock_code(written: str) -> str:
    """The same for `[005930]`, `A005930`, and the `5930` that Excel leaves of it."""
    code = re.fullmatch(r"\[?A?(\d[0-9A-Z]{0,7})\]?", written.strip().upper().removesuffix(".0"))
    return code[1].zfill(6) if code else ""


def names_to_choose(filers: Iterable[Filer]) -> list[str]:
    """A name for each company, with its code where the name alone would fit several."""
    distinct = _distinct(filers)
    namesakes = Counter(company_key(filer.name) for filer in distinct)
    return [f.name if f.name and namesakes[company_key(f.name)] == 1 else str(f) for f in distinct]


def _distinct(filers: Iterable[Filer]) -> list[Filer]:
    return list({filer.key: filer for filer in filers}.values())


def choose_company(filers: Sequence[Filer], wanted: str, file: str) -> Filer:
    """By whole name, by stock code, or by a part of the name that only one company has."""
    key, code = company_key(wanted), stock_code(re.sub(r".*(?=\[)", "", wanted)).lstrip("0")
    matches = _distinct(
        [f for f in filers if key and Identity(f.name).matches(Identity(wanted))]
        or [f for f in filers if code and code in (f.stock_code.lstrip("0"), f.corp_code.lstrip("0"))]
        or [f for f in filers if key and key in company_key(f.name) and key != company_key(f.name)]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise JupanError("filings.several_match", file=file, company=wanted, companies=some_of(matches))
    close = get_close_matches(key, {company_key(filer.name) for filer in filers}, _LISTED, cutoff=0.5)
    offered = [filer for near in close for filer in filers if company_key(filer.name) == near] or filers
    raise JupanError("filings.none_matches", file=file, company=wanted, companies=some_of(offered))


def some_of(filers: Iterable[Filer]) -> Text:
    return listed([str(filer) for filer in _distinct(filers)])


def listed(names: Sequence[str]) -> Text:
    shown = ", ".join(names[:_LISTED])
    rest = len(names) - _LISTED
    return tr("filings.and_more", shown=shown, count=rest) if rest > 0 else verbatim(shown)
