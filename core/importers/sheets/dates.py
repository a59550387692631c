"""What a column heading or a title line says about time."""

import re
import unicodedata
from dataclasses import dataclass, replace
from datetime import date, timedelta

from core.base.period import month_end

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR} ?[-./년] ?(?P<month>\d\d?) ?[-./월] ?(?P<day>\d\d?)(?!\d)",
        rf"(?<!\d){_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)",
        rf"(?<!\d)(?P<either>\d\d?)[-./](?P<other>\d\d?)[-./]{_YEAR}",
        rf"\b{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?,? {_YEAR}",
        rf"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?[ -]{_MONTH},?[ -](?P<year>(?:19|20)?\d\d)(?!\d)",
        r"(?<![\d.])(?P<short>\d\d?[-./]\d\d?[-./]\d\d)(?!\d)",
        rf"{_YEAR} ?[-./년] ?(?P<month>\d\d?)(?!\d| ?(?:분기|기|q))",
        rf"\b{_MONTH},?[ -]{_YEAR}",
    )
]
_RANKS = (
    (r"전전기|전전년", 2),
    (r"\(전\)|전(?:분|반)?기|전년|\b(?:prior|previous|last|py)\b", 1),
    (r"\(당\)|당(?:분|반)?기(?!순)|당년|당해|금년|\b(?:current|this|cy)\b", 0),
)


class UnclearDateError(ValueError):
    """A date that does not exist, or such as 03/04/2025 that can be read two ways."""


@dataclass(frozen=True)
class TimeClues:
    """What a heading says of its period, which is often too little to date it."""

    start: date | None = None
    end: date | None = None
    year: int | None = None  # named without a day: FY2025
    term: int | None = None  # 제 26 기
    rank: int | None = None  # 당기 is 0, 전기 is 1
    months: int | None = None  # named in words: 반기, 3분기, six months
    last_month: int | None = None  # where months are named without a year

    @property
    def is_named(self) -> bool:
        return any(value is not None for value in (self.end, self.year, self.term, self.rank))

    def completed_by(self, other: "TimeClues") -> "TimeClues":
        return replace(
            self, **{name: value for name, value in vars(other).items() if vars(self)[name] is None}
        )


def read_period(written: str) -> TimeClues:
    text = unicodedata.normalize("NFKC", written).casefold()
    if re.fullmatch(r"(?:fy ?)?\d{4} ?[-~/] ?\d{4}", text):
        raise UnclearDateError(written)  # a year that ends in some month other than December
    days = _dates(text)
    year = re.search(rf"(?<![\d,]){_YEAR}(?![\d,]\d|\d)", text) or re.search(
        r"(?:fy ?'?|^'|^(?=\d\d년))(?P<year>\d\d)(?!\d)", text
    )
    term = re.search(r"(?:제 ?|^)(\d{1,3}) ?(?:\([당전]+\))? ?[당전]?(?:기|분기|반기)", text)
    without_names = re.sub(r"[가-힣]{2}전기(?![말초])", "", text)  # 한빛전기
    compact = re.sub(r"(?<=[가-힣)]) (?=[가-힣(])", "", without_names)
    rank = next((rank for pattern, rank in _RANKS if re.search(pattern, compact)), None)
    is_start = len(days) == 1 and bool(re.search(r"부터|기초|~\s*$|^\(?자[ ):]|개시일|시작일", text))
    if year and not days and "하반기" in compact:
        days = [(date(_full_year(year["year"]), 7, 1), date(_full_year(year["year"]), 12, 31))] * 2
    return TimeClues(
        start=days[0][0] if len(days) == 2 or is_start else None,
        end=days[-1][1] if days and len(days) <= 2 and not is_start else None,
        year=_full_year(year["year"]) if year and not days else None,
        term=int(term[1]) if term and not re.match(r"\d ?분기", text) else None,
        rank=rank,
        months=_months_in_words(compact),
    )


def closing_before(opening: TimeClues) -> TimeClues:
    """The balances that open a period are those that closed the one before. `기초` alone is that of 당기."""
    if day := opening.start or opening.end:
        opening = replace(opening, start=None, end=day - timedelta(day.day == 1))
    return TimeClues(
        end=opening.end,
        year=opening.year and opening.year - 1,
        term=opening.term and opening.term - 1,
        rank=opening.rank + 1 if opening.rank is not None else None if opening.is_named else 1,
    )


def named_month(written: str) -> tuple[int | None, int] | None:
    """The year, if any, and the month of a heading such as `3월`, `2025-03` or `Mar 2025`."""
    text = unicodedata.normalize("NFKC", written).casefold().removesuffix("금액").strip()
    if bare := re.fullmatch(
        rf"(?:(?P<year>\d\d|\d{{4}}) ?년 ?)?(?:(?P<month>0?[1-9]|1[0-2]) ?월|{_MONTH})", text
    ):
        month = int(bare["month"]) if bare["month"] else _MONTHS.index(bare["name"]) + 1
        return _full_year(bare["year"]) if bare["year"] else None, month
    months = {(day.year, day.month) for span in _dates(text) for day in span}
    return months.pop() if len(months) == 1 and not re.search("누[적계]|cumul|ytd|ended", text) else None


def _months_in_words(text: str) -> int | None:
    if quarter := re.search(r"([1-4])(?:/4)? ?분기|\bq([1-4])\b|(?<!\d)([1-4])q", text):
        return 3 * int(next(group for group in quarter.groups() if group))
    if "하반기" in text:
        return 12
    if re.search(r"반기|\bh1\b|\b1h\b|half|six months", text):
        return 6
    return 9 if "nine months" in text else 3 if "three months" in text else None


def _dates(text: str) -> list[tuple[date, date]]:
    """Each date in the text as the first and last day that it can mean."""
    found = {}
    for pattern in _DATES:
        for match in pattern.finditer(text):
            try:
                found[match.start()] = _span(match.groupdict())
            except ValueError as error:
                raise UnclearDateError(match[0]) from error
            text = text[: match.start()] + "#" * len(match[0]) + text[match.end() :]
    spans = [found[position] for position in sorted(found)]
    # "2025.01.01 ~ 12.31" and "2025년 1월~6월" leave out the second year.
    if len(spans) == 1 and (
        rest := re.search(r"#[일월. ]*(?:~|부터|-) ?(\d\d?) ?[./월-] ?(\d\d?)?(?!\d)", text)
    ):
        try:
            spans.append(_span({"year": str(spans[0][0].year), "month": rest[1], "day": rest[2]}))
        except ValueError as error:
            raise UnclearDateError(rest[0]) from error
    return spans


def _span(parts: dict[str, str]) -> tuple[date, date]:
    if parts.get("short") or parts.get("either"):
        day = _only_reading(parts)
        return day, day
    year = _full_year(parts["year"])
    month = _MONTHS.index(parts["name"]) + 1 if parts.get("name") else int(parts["month"])
    if parts.get("day"):
        return date(year, month, int(parts["day"])), date(year, month, int(parts["day"]))
    return date(year, month, 1), month_end(year, month)


def _only_reading(parts: dict[str, str]) -> date:
    """Settles an ambiguous date: statements run from a month's first day to a month's last."""
    if short := parts.get("short"):
        a, b, c = map(int, re.split(r"[-./]", short))
        orders = [(2000 + a, b, c), (2000 + c, a, b), (2000 + c, b, a)]
    else:
        year, a, b = int(parts["year"]), int(parts["either"]), int(parts["other"])
        orders = [(year, a, b), (year, b, a)]
    readings = {date(y, m, d) for y, m, d in orders if 1 <= m <= 12 and 1 <= d <= month_end(y, m).day}
    if len(readings) > 1:
        readings = {day for day in readings if day.day == 1 or day == month_end(day.year, day.month)}
    if len(readings) != 1:
        raise ValueError(parts)
    return readings.pop()


def _full_year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else 2000 + int(digits)


def iso_day(written: str) -> date:
    """Raises `ValueError` for anything but a day such as 2025-12-31, of this century or the last."""
    if not re.fullmatch(rf"{_YEAR}-\d\d-\d\d", written):
        raise UnclearDateError(written)
    return date.fromisoformat(written)
