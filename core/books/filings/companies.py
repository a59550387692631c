"""Choosing one company from a file that holds many."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from core.books.identity import company_key
from core.notices import JupanError
from core.text import Text, tr, verbatim

_LISTED = 12


def stock_code(written: str) -> str:
    """The same for `[005930]`, `A005930`, and the `5930` that Excel leaves of it."""
    code = re.fullmatch(r"\[?A?(\d[0-9A-Z]{0,7})\]?", written.strip().upper())
    return code[1].zfill(6) if code else ""


def choose_company(codes: Mapping[str, str], wanted: str, file: str) -> str:
    """By whole name, by stock code, or by a part of the name that only one company has."""
    key, code = company_key(wanted), stock_code(wanted)
    keys = {name: company_key(name) for name in codes}
    matches = (
        [name for name in codes if name == wanted]
        or [name for name in codes if keys[name] == key]
        or [name for name in codes if code and codes[name] == code]
        or [name for name in codes if key and key in keys[name]]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise JupanError("filings.several_match", file=file, company=wanted, companies=listed(matches, codes))
    close = get_close_matches(key, keys.values(), _LISTED, cutoff=0.5)
    offered = [name for near in close for name in codes if keys[name] == near] or list(codes)
    raise JupanError("filings.none_matches", file=file, company=wanted, companies=listed(offered, codes))


def listed(names: Sequence[str], codes: Mapping[str, str]) -> Text:
    shown = ", ".join(f"{name} [{codes[name]}]" if codes[name] else name for name in names[:_LISTED])
    rest = len(names) - _LISTED
    return tr("filings.and_more", shown=shown, count=rest) if rest > 0 else verbatim(shown)
