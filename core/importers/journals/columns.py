"""Turning whole columns of text into amounts, dates and names. Each distinct odd spelling is parsed once."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal

import polars as pl

from core.base.masking import mask_column
from core.base.notices import JupanError
from core.importers.sheets.amounts import decimal_mark_of, parse_amount
from core.importers.sheets.dates import read_period
from core.importers.sheets.grid import tidy

MAX_AMOUNT = 10**15  # of one line, which keeps sums of millions of lines within 64 bits in practice

NO_YEAR = 1904  # a leap year that no books are of
_GROUPED = r"^-?[1-9][0-9]{0,2}(?:,[0-9]{3})+$"
_MONTH_AND_DAY = r"(\d\d?)(?: ?[-./월] ?|(?<=^[01]\d)(?=\d\d$))(\d\d?)[일.]?(?: ?\([월화수목금토일]\))?"
_CLOCK = r"(?i)[ T]*(?:오전|오후|am|pm)?\s*\d\d?:\d\d.*$"
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_ORDERS = ("ymd", "dmy", "mdy")


def amounts(texts: pl.Series, place: str, scale: int = 1) -> pl.Series:
    """An empty cell gives 0, and one that is no amount gives null."""
    values = texts.cast(pl.Int64, strict=False)
    if values.null_count() > texts.null_count():
        ungrouped = pl.when(texts.str.contains(_GROUPED)).then(texts.str.replace_all(",", "", literal=True))
        values = values.fill_null(pl.select(ungrouped).to_series().cast(pl.Int64, strict=False))
    if scale != 1 or not values.is_between(-MAX_AMOUNT, MAX_AMOUNT).all():
        fits = values.is_between(-MAX_AMOUNT // scale, MAX_AMOUNT // scale)
        values = pl.select(pl.when(fits).then(values * scale)).to_series()
    if values.null_count() == texts.null_count():
        return values.fill_null(0)
    odd = texts.filter(values.is_null()).drop_nulls().unique().to_list()
    mark = decimal_mark_of(odd)
    if mark is None:
        raise JupanError("books.unclear_decimals", place=place)

    def parse(text: str) -> int | None:
        amount = parse_amount(text, mark) if tidy(text) else Decimal(0)
        if amount is None or abs(amount) * scale >= MAX_AMOUNT:
            return None
        return int((amount * scale).to_integral_value(ROUND_HALF_UP))

    values = values.fill_null(
        texts.replace_strict(odd, list(map(parse, odd)), default=None, return_dtype=pl.Int64)
    )
    return pl.select(pl.when(texts.is_null()).then(0).otherwise(values).cast(pl.Int64)).to_series()


def names(texts: pl.Series, clean: Callable[[str], str] = tidy) -> pl.Series:
    """For a column with few distinct values. An empty cell gives null."""
    changed = {text: clean(text) or None for text in texts.drop_nulls().unique().to_list()}
    changed = {text: cleaned for text, cleaned in changed.items() if cleaned != text}
    return texts.replace(changed) if changed else texts


def business_number(text: str) -> str:
    """The digits of a 사업자등록번호. A 주민등록번호 in the same column is dropped."""
    digits = re.sub(r"\D", "", text)
    return digits if len(digits) <= 10 and "*" not in text else ""


def private_names(texts: pl.Series) -> pl.Series:
    return mask_column(names(texts))


def dates(texts: pl.Series, place: str, *, may_lack_year: bool = False) -> pl.Series:
    """Null where a cell is no date. With `may_lack_year`, one such as 03-15 is of `NO_YEAR`."""
    spellings = texts.drop_nulls().unique()
    if spellings.str.contains(":", literal=True).any():
        texts = texts.str.replace(_CLOCK, "")
        spellings = texts.drop_nulls().unique()
    written = {text: tidy(unicodedata.normalize("NFKC", text)) for text in spellings.to_list()}
    triples = {text: parts for text, tidied in written.items() if (parts := _triple(tidied))}
    order = _order(list(triples.values()), place)
    days = [
        _in_order(triples[text], order) if text in triples else _other(tidied, may_lack_year, place)
        for text, tidied in written.items()
    ]
    if not days:
        return pl.repeat(None, len(texts), dtype=pl.Date, eager=True)
    return pl.Series(days, dtype=pl.Date).gather(texts.cast(pl.Enum(list(written))).to_physical())


def _triple(text: str) -> tuple[str, ...] | None:
    found = re.fullmatch(
        r"(\d{1,4}) ?[-./년] ?(\d\d?) ?[-./월] ?(\d{1,4})[일.]? ?(?:\(?[월화수목금토일]\)?)?"
        r"|(\d\d|\d{4})(\d\d)(\d\d)(?:\.0+)?",
        text,
    )
    return tuple(filter(None, found.groups())) if found else None


def _in_order(parts: tuple[str, ...], order: str) -> date | None:
    named = dict(zip("ymd" if len(parts[0]) == 4 else order, parts, strict=True))
    year = int(named["y"]) + (2000 if len(named["y"]) <= 2 else 0)
    with suppress(ValueError):
        return date(year, int(named["m"]), int(named["d"])) if 1900 <= year <= 2200 else None
    return None


def _order(triples: list[tuple[str, ...]], place: str) -> str:
    """The order of day, month and year that gives the most valid dates, in the fewest years."""
    unclear = [parts for parts in triples if len(parts[0]) < 4]
    readings = {order: [_in_order(parts, order) for parts in unclear] for order in _ORDERS}

    def merit(order: str) -> tuple[int, int]:
        return -readings[order].count(None), -len({day.year for day in readings[order] if day})

    best = max(_ORDERS, key=merit)
    for other in _ORDERS:
        if merit(other) == merit(best) and readings[other] != readings[best]:
            example = next(p for p in unclear if _in_order(p, other) != _in_order(p, best))
            raise JupanError("books.unclear_date", place=place, value="/".join(example))
    return best


def _other(text: str, may_lack_year: bool, place: str) -> date | None:
    if serial := re.fullmatch(r"([3-6]\d{4})(?:\.\d+)?", text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(serial[1]))
    with suppress(ValueError):
        if short := re.fullmatch(_MONTH_AND_DAY, text):
            if not may_lack_year:
                raise JupanError("ledger.no_year", place=place, value=text)
            return date(NO_YEAR, int(short[1]), int(short[2]))
        if len(re.findall(r"\d+", text)) >= 2 and re.search("[a-z]{3}", text.casefold()):
            return read_period(text).end  # 5 Jan 2024
    return None
