"""The periods that a question names: Q3, 상반기, March to May, 2024년, last year."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from core.base.period import month_end, month_end_after, months_between, start_of, years_before
from core.base.text import Text, tr, verbatim
from core.books.client import Client


@dataclass(frozen=True)
class Timeframe:
    """The time that a question is about: some days, or a whole statement, which may have no dates."""

    first: date | None  # None in statements that give no dates
    last: date | None
    age: int | None = None  # its place in `Client.statements`, where it is the whole of one

    @property
    def months(self) -> int | None:
        """Its length in months, or None unless it is made of whole months."""
        if self.first and self.last and self.first.day == 1 == (self.last + timedelta(days=1)).day:
            return months_between(self.first, self.last)
        return None

    @property
    def label(self) -> Text:
        first, last = self.first, self.last
        if last is None:
            return tr("books.earlier_period", count=self.age) if self.age else tr("books.current_period")
        if first is None or first == last:
            return verbatim(last.isoformat())
        if self.months == 1:
            month = Text(en=_MONTHS[last.month - 1].title(), ko=str(last.month))
            return tr("ask.period_month", year=last.year, month=month)
        if self.months in (3, 6, 12) and last.month % self.months == 0:
            half = Text(en="H1", ko="상반기") if last.month == 6 else Text(en="H2", ko="하반기")
            number = last.month // self.months
            return tr(f"ask.period_{self.months}", year=last.year, number=number, half=half)
        return verbatim(f"{first} ~ {last}")

    @property
    def day(self) -> Text:
        """Its label as a balance's date."""
        return verbatim(self.last.isoformat()) if self.last else self.label


def whole(client: Client, age: int = 0) -> Timeframe:
    statement = client.statements[age]
    return Timeframe(statement.period_start, statement.period_end, age)


def period_before(client: Client, period: Timeframe) -> Timeframe | None:
    """The period to compare with: a year earlier for a statement, otherwise the one just before."""
    if period.age is not None:
        prior = client.model_copy(update={"statements": client.statements[period.age :]}).prior
        return whole(client, client.statements.index(prior)) if prior else None
    if period.first is None or period.last is None:
        return None
    eve = period.first - timedelta(days=1)
    return Timeframe(
        start_of(eve, period.months) if period.months else eve - (period.last - period.first), eve
    )


def divided(period: Timeframe, months: int) -> list[Timeframe]:
    """Splits a period into months or quarters, of which the last may be short."""
    parts, first = [], period.first
    while first and period.last and first <= period.last:
        last = month_end_after(first, months - 1)
        parts.append(Timeframe(first, min(last, period.last)))
        first = last + timedelta(days=1)
    return parts


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    period: Timeframe | None  # None for a date that no calendar has
    is_base: bool = False  # what the other period is compared with


_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
NUMBERS = dict(zip("two three four five six seven eight nine ten".split(), range(2, 11), strict=True))  # noqa: SIM905
_NTH = "|".join(_ORDINALS)
_NAMES = "|".join(sorted({*_MONTHS, *(m[:3] for m in _MONTHS), "sept"} - {"may"}, key=len, reverse=True))
_MONTH = rf"\b(?P<name>{_NAMES}|may(?! (?:i|we|the|be|it|a|have|not)\b))\b"
_COUNTED = r"(?![\d,.]*\d|\s*(?:[만억천원%]|won|million|billion))"
_YEAR = re.compile(
    rf"(?:\bfy ?)?(?<![\d,.₩])(?P<year>(?:19|20)\d\d){_COUNTED}(?: ?(?:사업|회계)?[년연]도?)?"
    r"|(?<!\d)(?P<short>[1-3]\d)년도?(?![간치째]| ?동안)|\bfy ?(?P<fiscal>\d\d)\b"
    r"|(?P<two>재작년|전전기|전전년도?|\btwo years ago|\bthe year before last)"
    r"|(?P<one>작년도?|전년도?(?: ?동기)?|지난 ?해|직전 ?(?:사업)?연도"
    r"|(?<![가-힣])전기(?![요료세차이오공])"
    r"|\b(?:last|previous|prior) (?:fiscal |financial )?year\b"
    r"|\ba year (?:ago|earlier|before)|\bthe year before)"
    r"|(?P<zero>올해|올 ?한 ?해|금년도?|당해 ?연도|이번 ?(?:사업)?연도|당기(?! ?순)"
    r"|\b(?:this|current) (?:fiscal |financial )?year\b)"
)
_PARTS = tuple(
    map(
        re.compile,
        (
            rf"\b(?:last|past|latest|final) (?P<span>\d\d?|{'|'.join(NUMBERS)}) months"
            r"|(?:최근|지난|마지막) ?(?P<korean_span>\d\d?) ?(?:개월|달)간?",
            rf"\bfirst (?P<lead>\d\d?|{'|'.join(NUMBERS)}) months(?: of the year)?"
            r"|(?:첫|처음) ?(?P<korean_lead>\d\d?) ?(?:개월|달)간?",
            r"(?<!\d)(?P<y>(?:19|20)\d\d)[-./] ?(?P<month>\d\d?)(?:[-./] ?(?P<day>\d\d?))?(?![\d분])",
            r"(?<![\d.])(?P<quarter>\d)(?:/4)? ?(?:사)?분기|\bq(?P<q>\d)(?!\d)|(?<![\w])(?P<qq>\d)q(?![a-z])"
            rf"|\b(?P<nth>{_NTH})(?:[ -]quarters?"
            rf"|(?= (?:and|to|vs|or) (?:the )?(?:{_NTH}) quarter))|\bquarter (?P<qqq>\d)\b",
            r"(?P<korean_half>[상하])반기|\bh(?P<half>[12])\b"
            r"|\b(?P<nth_half>first|second)[ -]half(?: of the year)?",
            r"(?<!\d)(?P<month>\d\d?) ?[~-] ?(?P<until>\d\d?) ?월",
            r"(?<!\d)(?P<month>\d\d?) ?월(?: ?(?P<day>\d\d?) ?일)?",
            rf"\b(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?{_MONTH}",
            rf"{_MONTH}(?: (?P<day>\d\d?)(?:st|nd|rd|th)?\b)?",
            r"\b(?:last|latest|final|this) (?P<latest>month|quarter)\b"
            r"|(?:지난|이번|마지막|최근) ?(?P<recent>달|분기)",
        ),
    )
)
_BASE_BEFORE = re.compile(
    r"\b(?:than|since|against|versus|vs\.?|compared? (?:to|with)|over|up on|down on)(?: in| the)* $"
)
_BASE_AFTER = re.compile(r" ?말? ?(?:대비|보다|에 ?비[해하]|[과와] ?비교)")
_THROUGH = re.compile(r" ?(?:~|-|–|to|through|until|부터|에서)(?: the)? ?")
# What leaves a period open at one end: the words that stand before it, and those that follow it.
_OPENINGS = {
    name: (
        re.compile(rf"\b(?:{before})(?: the)?(?: (?:end|start|beginning) of)?(?: the)? $"),
        re.compile(after),
    )
    for name, before, after in (
        ("before", "before|prior to", " ?(?:이전|전까지|전에)"),
        (
            "until",
            "up to|until|till|through|(?:year to date|ytd|cumulative)(?: at| in| to)?",
            " ?말? ?(?:까지|누계|누적)",
        ),
        ("after", "after", " ?말 ?(?:이후|부터)"),
        ("since", "since|starting(?: in| from)?", " ?(?:이후|부터|이래)| onwards?"),
    )
}


def periods_in(text: str, client: Client, *, compares: bool) -> list[Mention]:
    """The periods that a lower-case text names. If it `compares`, "from March to May" is two periods."""
    parts = list(_matches(text))
    years = [
        Mention(*match.span(), _year(match, client))
        for match in _YEAR.finditer(text)
        if not any(part.start() <= match.start() < part.end() for part in parts)
    ]
    mentions, used = [], set()
    for part in parts:
        year = min(years, key=lambda y: max(y.start - part.end(), part.start() - y.end), default=None)
        within = year.period if year and not _is_base(text, year) else None
        start, end = part.span()
        if year and within:
            used.add(year)
        mentions.append(Mention(start, end, _part(part, within or whole(client), client)))
    mentions += [year for year in years if year not in used]
    mentions = [replace(m, is_base=_is_base(text, m)) for m in sorted(mentions, key=lambda m: m.start)]
    if parts and len(mentions) == 1 and not (compares and mentions[0].is_base):
        mentions = [_opened(text, mentions[0], client)]
    elif parts and not compares:
        mentions = _joined(text, mentions)
    # A year that only dates a month is read too, and names no period of its own.
    named = next((mention.period for mention in mentions if not mention.is_base), None)
    return [*mentions, *(replace(year, period=named) for year in used)]


def names_a_year(text: str) -> bool:
    return bool(_YEAR.search(text.lower()))


def _is_base(text: str, mention: Mention) -> bool:
    return bool(_BASE_BEFORE.search(text[: mention.start]) or _BASE_AFTER.match(text, mention.end))


def _matches(text: str) -> Iterator[re.Match[str]]:
    for pattern in _PARTS:
        for match in pattern.finditer(text):
            yield match
            text = text[: match.start()] + "\0" * len(match[0]) + text[match.end() :]


def _joined(text: str, mentions: list[Mention]) -> list[Mention]:
    if len(mentions) == 2 and (one := mentions[0].period) and (other := mentions[1].period):
        between = text[mentions[0].end : mentions[1].start]
        is_range = _THROUGH.fullmatch(between) or (between == " and " and "between" in text)
        if is_range and one.first and other.last and one.first <= other.last:
            return [Mention(mentions[0].start, mentions[1].end, Timeframe(one.first, other.last))]
    return mentions


def _opened(text: str, mention: Mention, client: Client) -> Mention:
    """ "Up to June" runs from the start of that fiscal year, and "since July" to its end."""
    first, last = (mention.period.first, mention.period.last) if mention.period else (None, None)
    if first is None or last is None or client.current.period_end is None:
        return mention
    years = (whole(client, age) for age in range(len(client.statements)))
    year = next((y for y in years if y.first and y.last and y.first <= first <= y.last), None)
    opening = year.first if year and year.first else date(first.year, 1, 1)
    closing, day = max(client.current.period_end, last), timedelta(days=1)
    for name, (leading, trailing) in _OPENINGS.items():
        before, after = leading.search(text[: mention.start]), trailing.match(text, mention.end)
        if before or after:
            start = {"since": first, "after": min(last, date.max - day) + day}.get(name, opening)
            end = {"until": last, "before": max(first, date.min + day) - day}.get(name, closing)
            period = year if year and (start, end) == (year.first, year.last) else Timeframe(start, end)
            span = before.start() if before else mention.start, after.end() if after else mention.end
            return Mention(*span, period if start <= end else None)
    return mention


def _year(match: re.Match[str], client: Client) -> Timeframe:
    end = client.current.period_end
    back = next((n for n, name in enumerate(("zero", "one", "two")) if match[name]), None)
    if back is not None and end is None:
        return Timeframe(None, None, back)
    if back is not None and end:
        number = end.year - back
    else:
        number = int(match["year"] or f"20{match['short'] or match['fiscal']}")
    same_day = years_before(end, end.year - number) if end else None
    ages = [age for age, s in enumerate(client.statements) if s.period_end and s.period_end.year == number]
    # "Last year" is the like period where the books have it; a year by number is the whole of it.
    alike = [age for age in ages if back is not None and client.statements[age].period_end == same_day]
    return whole(client, (alike or ages)[0]) if ages else Timeframe(date(number, 1, 1), date(number, 12, 31))


def _part(match: re.Match[str], year: Timeframe, client: Client) -> Timeframe | None:
    """The quarter or half that a match names, counted from the start of the fiscal year."""
    if year.last is None:
        return year if year.age is None else Timeframe(date.min, date.min)
    found = {name: value for name, value in match.groupdict().items() if value}
    opening = year.first or start_of(year.last, 12)
    if count := found.get("span") or found.get("korean_span"):
        months = NUMBERS.get(count) or int(count)
        return Timeframe(start_of(year.last, months), year.last) if months else None
    if count := found.get("lead") or found.get("korean_lead"):
        months = NUMBERS.get(count) or int(count)
        return Timeframe(opening, month_end_after(opening, months - 1)) if 1 <= months <= 12 else None
    if unit := found.get("latest") or found.get("recent"):
        return divided(Timeframe(opening, year.last), 1 if unit in ("month", "달") else 3)[-1]
    if "month" in found or "name" in found:
        with suppress(ValueError):
            return _dated(found, opening)
        return None
    ((name, value),) = found.items()
    months = 6 if name.endswith("half") else 3
    number = {"상": 1, "하": 2, **_ORDINALS}.get(value) or int(value)
    if not 1 <= number <= 12 // months:
        return None
    last = month_end_after(opening, number * months - 1)
    part = Timeframe(start_of(last, months), last)
    current = whole(client)
    return current if (part.first, part.last) == (current.first, current.last) else part


def _dated(found: dict[str, str], opening: date) -> Timeframe:
    month = int(found["month"]) if "month" in found else [m[:3] for m in _MONTHS].index(found["name"][:3]) + 1
    year = int(found["y"]) if "y" in found else opening.year + (month < opening.month)
    first = date(year, month, int(found.get("day", 1)))
    if "day" in found:
        return Timeframe(first, first)
    until = date(year, int(found.get("until", month)), 1).month
    return Timeframe(first, month_end(year + (until < month), until))
