"""Amounts and units as accountants write them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

DecimalMark = Literal[".", ","]

_DASHES = str.maketrans(dict.fromkeys("−–—―‐‑﹣", "-"))
_DECORATION = re.compile(r"""[\s₩\\$€¥£원'’"=]|KRW|USD|EUR|JPY|won""", re.IGNORECASE)
_NEGATIVE = re.compile(r"\(-\)(.+)|\(-?(.+)\)|[-△▲Δ∆](.+)|(.+)-")
_WRITTEN = {
    ".": re.compile(r"([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d+)?", re.ASCII),
    ",": re.compile(r"([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?", re.ASCII),
}
_MAX_DIGITS = 18


def _unsigned(text: str) -> tuple[int, str]:
    bare = _DECORATION.sub("", unicodedata.normalize("NFKC", text).translate(_DASHES))
    if re.fullmatch(r"-+", bare):
        return 1, "0"
    if negative := _NEGATIVE.fullmatch(bare):
        return -1, next(group for group in negative.groups() if group)
    return 1, bare.removeprefix("+")


@lru_cache(maxsize=8192)
def parse_amount(text: str, decimal_mark: DecimalMark = ".") -> Decimal | None:
    """None for anything that is not surely an amount, such as Excel's shortened 1.81569E+11."""
    sign, digits = _unsigned(text)
    if (exponent := re.fullmatch(r"\d\.(\d+)[eE]\+(\d\d?)", digits)) and len(exponent[1]) >= int(exponent[2]):
        digits, decimal_mark = f"{Decimal(digits):f}", "."  # every digit is still there
    if not _WRITTEN[decimal_mark].fullmatch(digits):
        return None
    amount = Decimal(digits.replace("," if decimal_mark == "." else ".", "").replace(",", "."))
    return sign * amount if amount.adjusted() < _MAX_DIGITS else None


def looks_like_amount(text: str) -> bool:
    return parse_amount(text, ".") is not None or parse_amount(text, ",") is not None


def decimal_mark_of(texts: Iterable[str]) -> DecimalMark | None:
    """Decide for a whole table. None where only amounts such as 1.234 stand, which can mean either."""
    votes = {".": 0, ",": 0}
    doubtful = False
    for text in texts:
        with_point, with_comma = parse_amount(text, "."), parse_amount(text, ",")
        if (with_point is None) != (with_comma is None):
            votes["." if with_comma is None else ","] += 1
        elif with_point != with_comma and "." in text:
            doubtful = True
    if votes[","] > votes["."]:
        return ","
    return None if doubtful and not votes["."] else "."


@dataclass(frozen=True)
class Denomination:
    scale: int = 1
    currency: str = "KRW"


_SCALES = {
    r"십억|10억|billion|bn\b": 10**9,
    r"천만": 10**7,
    r"백만|100만|million|mn\b|mil\b|(?:krw|₩|usd) ?mm?\b|1,?000,?000": 10**6,
    r"십만": 10**5,
    r"조원|trillion": 10**12,
    r"억": 10**8,
    r"(?<!미)만": 10**4,
    r"천|thousand|000|(?:krw|₩|usd) ?k\b": 10**3,
}
_CURRENCIES = {
    r"usd|us ?\$|\$|dollar|달러|미화|불\b": "USD",
    r"jpy|\byen\b|엔": "JPY",
    r"\beur|€|유로": "EUR",
    r"cny|rmb|위안": "CNY",
    r"vnd": "VND",
    r"gbp|£": "GBP",
    r"krw|\bwon\b|₩|원": "KRW",
}
_UNIT_LINE = re.compile(
    r"(?:단 ?위(?:정보(?:\(주석제외\))?)? ?[:：]|단 ?위\b(?! ?(?:미만|이하|절사|반올림|조정|차이))"
    r"|\b(?:units?|currency) ?:|통화(?:iso코드)? ?:?(?= [a-z]{3}$))(.+)"
    r"|\b(?:in|amounts?) ((?:thousand|million|billion|krw|usd|us |korean won|won\b).*)"
    r"|\((?:[^()]*, ?)?((?:[십백천만억조]*원|(?:krw|usd|eur|jpy|₩|us\$)[^()]*"
    r"|['’]?000s?|thousands?|millions?))\)"
    r"|^((?:krw|usd|₩) ?(?:['’]?000|thousands?|millions?|billions?|mn?|bn)|[십백천만억]+ ?원)$"
)


_KOREAN_UNIT_FIRST = re.compile(
    r"(?<![\d가-힣])([십백천만억]* ?원) ?단위|[(\[<]([십백천만억]+ ?원)[)\]>]|단위는 ?([십백천만억]* ?원)"
)
_HANJA = str.maketrans("單位千百萬億圓", "단위천백만억원")


class UnknownUnitError(ValueError):
    pass


def stated_unit(text: str) -> Denomination | None:
    """Read a line such as `(단위 : 백만원)` or `In thousands of Korean won`."""
    text = unicodedata.normalize("NFKC", text).translate(_HANJA)
    line = _KOREAN_UNIT_FIRST.search(text) or _UNIT_LINE.search(text.casefold())
    if line is None:
        return None
    words = next(group for group in line.groups() if group)
    # What follows names the unit of other things: "(단위: 천원, 주당이익: 원)".
    words = re.sub(r"^ ?(?:%|주|명) ?, ?", "", words)
    words = re.split(r", (?!000)|,(?!000)|except|주당", words)[0]
    words = re.sub(r"(?<=[가-힣]) (?=[가-힣])", "", words)
    scale = next((size for pattern, size in _SCALES.items() if re.search(pattern, words)), None)
    currency = next((code for pattern, code in _CURRENCIES.items() if re.search(pattern, words)), None)
    if scale is None and currency is None:
        raise UnknownUnitError(text)
    return Denomination(scale or 1, currency or "KRW")
