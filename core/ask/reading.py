"""Reading a question by its words: subjects, periods, counterparties, and what is asked of them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache

from core.ask.dossier import Dossier
from core.ask.periods import Period, periods_in
from core.ask.subjects import Subject, wordings, words
from core.books.titles import company_key
from core.text import Language

MAX_LISTED = 30
_READ = "\0"  # stands for each character that has been understood
_WORD = re.compile(r"[^\W_]+(?:['&][^\W_]+)?")
_LEGAL_FORM = re.compile(r"\((?:주|유|사|재)\)|주식회사|유한회사|\b(?:co|corp|inc|ltd|llc)\b\.?")
_NUMBERS = dict(zip("two three four five six seven eight nine ten".split(), range(2, 11), strict=True))  # noqa: SIM905
_COUNT = rf"\d\d?|{'|'.join(_NUMBERS)}"
_TOP = re.compile(
    rf"(?:(?<=top )|(?<=상위 )|(?<=상위)|(?<=largest )|(?<=biggest ))(?:{_COUNT})(?![\d,])"
    rf"|\b(?:{_COUNT})(?= (?:largest|biggest|top|main|smallest))"
    r"|(?<![\d,])\d\d?(?= ?(?:곳|군데|개(?![월년])|건|대 ))"
)
_SCALES = {"천": 10**3, "만": 10**4, "십만": 10**5, "백만": 10**6, "천만": 10**7, "억": 10**8}
_SCALES |= {"thousand": 10**3, "million": 10**6, "m": 10**6, "billion": 10**9}
_AMOUNT = rf"₩?(\d[\d,]{{0,18}}(?:\.\d+)?) ?({'|'.join(sorted(_SCALES, key=len, reverse=True))})?"
_AT_LEAST = re.compile(
    rf"\b(?:over|above|more than|at least|exceeding) {_AMOUNT}(?: won)?\b(?! ?(?:days|years|months|%))"
    rf"|{_AMOUNT} ?원?[이을]? ?(?:이상|초과|넘)"
)


@dataclass(frozen=True)
class Reading:
    question: str
    subjects: tuple[Subject, ...]  # in the question's order
    cues: frozenset[str]  # the keys of [cue] in words.toml
    periods: tuple[Period, ...]  # earliest first
    base: Period | None  # named as what to compare with
    parties: tuple[str, ...]  # keys of `Dossier.parties`
    unread: tuple[str, ...]  # words that mean nothing here
    strangers: tuple[str, ...]  # those of them that look like somebody's name
    bad_dates: tuple[str, ...]
    top: int | None
    at_least: int | None

    def asks(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def of_kind(self, *kinds: str) -> list[Subject]:
        return [subject for subject in self.subjects if subject.kind in kinds]


def language_of(question: str) -> Language:
    """Names and accounts are Korean in either language, so English is told by its small words."""
    english = set(re.findall(r"[a-z]+", question.lower())) & _fillers()
    return "ko" if re.search("[가-힣]", question) and not english else "en"


def read_question(question: str, dossier: Dossier) -> Reading:
    typed = " ".join(unicodedata.normalize("NFKC", question).replace("’", "'").replace(_READ, " ").split())
    text = rest = "".join(letter.lower()[0] for letter in typed)

    def take(start: int, end: int) -> None:
        nonlocal rest
        rest = rest[:start] + _READ * (end - start) + rest[end:]

    named: list[tuple[int, Subject | str]] = []
    for start, end, meaning in sorted(_names(text, dossier), key=lambda name: name[0] - name[1]):
        if _READ not in rest[start:end]:
            take(start, end)
            named.append((start, meaning))
    meanings = list(dict.fromkeys(meaning for _, meaning in sorted(named, key=lambda name: name[0])))
    at_least, top = _AT_LEAST.search(rest), _TOP.search(rest)
    for match in filter(None, (at_least, top)):
        take(*match.span())
    # Cues may overlap one another and the periods, as "than last year" does.
    cues = [(cue, match) for cue, pattern in _cues().items() for match in pattern.finditer(rest)]
    asked = frozenset(cue for cue, _ in cues)
    mentions = periods_in(rest, dossier.client, compares=bool(asked & {"change", "rise", "fall", "why"}))
    for start, end in (*((m.start, m.end) for m in mentions), *(match.span() for _, match in cues)):
        take(start, end)
    periods = {mention.period for mention in mentions if mention.period and not mention.is_base}
    unread = list(_unread(typed, rest))
    return Reading(
        question=typed,
        subjects=tuple(meaning for meaning in meanings if isinstance(meaning, Subject)),
        cues=asked,
        periods=tuple(sorted(periods, key=lambda period: (str(period.last), -(period.age or 0)))),
        base=next((mention.period for mention in mentions if mention.is_base), None),
        parties=tuple(meaning for meaning in meanings if isinstance(meaning, str) and meaning),
        unread=tuple(dict.fromkeys(word for word, _ in unread)),
        strangers=tuple(dict.fromkeys(word for word, is_name in unread if is_name)),
        bad_dates=tuple(typed[m.start : m.end] for m in mentions if m.period is None),
        top=min(_NUMBERS.get(top[0]) or int(top[0]), MAX_LISTED) or None if top else None,
        at_least=_amount(at_least) if at_least else None,
    )


def _amount(match: re.Match[str]) -> int:
    digits, scale = match[1] or match[3], match[2] or match[4]
    return int(Decimal(digits.replace(",", "")) * _SCALES.get(scale, 1))


def _names(text: str, dossier: Dossier) -> Iterator[tuple[int, int, Subject | str]]:
    """Every subject and counterparty that the text may name. The client's own name means nothing: ""."""
    squeezed = _squeezed(text)
    known: list[tuple[str, Subject | str]] = [*wordings(dossier.line_names)]
    known += [(company_key(dossier.client.name), "")] if dossier.client.name else []
    known += [(key, key) for key in dossier.parties if len(key) > 1 and key not in _fillers()]
    for wording, meaning in known:
        if _squeezed(wording).rstrip("y") in squeezed:
            yield from ((*match.span(), meaning) for match in _pattern(wording).finditer(text))
    yield from ((*match.span(), "") for match in _LEGAL_FORM.finditer(text))
    # People shorten a name: 샘플자동차 for 샘플자동차부품(주).
    for match in _WORD.finditer(text):
        word = _pattern_of("particle").sub("", match[0])
        if len(word) >= (5 if word.isascii() else 3) and word not in _fillers():
            alike = [key for key in dossier.parties if key.startswith(word)]
            if len(alike) == 1:
                yield match.start(), match.start() + len(word), alike[0]


@lru_cache(maxsize=8192)
def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


@lru_cache(maxsize=1024)
def _pattern(wording: str) -> re.Pattern[str]:
    """Whatever the spacing; in English, whole words and their plurals."""
    letters = _squeezed(wording)
    body = r"[^\w?]{0,3}".join(map(re.escape, letters))
    if letters.isascii():
        return re.compile(rf"(?<![a-z0-9])(?:{body}(?:e?s)?|{body.removesuffix('y')}ies)(?![a-z0-9])")
    # Two syllables with a space between them are the ends of two other words.
    return re.compile(re.escape(letters) if len(letters) <= 2 else body)


def _unread(typed: str, rest: str) -> Iterator[tuple[str, bool]]:
    """Each word that is left, and whether it looks like a name."""
    is_english = language_of(typed) == "en"
    is_titled = all(word[0].isupper() for word in re.findall(r"[A-Za-z]{4,}", typed))
    for match in _WORD.finditer(rest):
        word, (start, end) = match[0].removesuffix("'s"), match.span()
        before, after = typed[:start], typed[end:]
        if not word.isascii():
            is_tail = rest[start - 1 : start] == _READ and not before.endswith(")")
            word = _pattern_of("particle").sub("", word) if len(word) > 2 else word
            if len(word) < 2 or _pattern_of("ending" if is_tail else "korean").fullmatch(word):
                continue
        if word in _fillers() or match[0] in _fillers() or (word.isascii() and len(word) < 2):
            continue
        shown = typed[start : start + len(word)]
        if (
            not word.isascii()
            and not _pattern_of("company").search(word)
            and _pattern_of("verb").search(match[0])
        ):
            continue
        yield (
            shown,
            not word.isdecimal()
            and bool(
                _pattern_of("company").search(word)
                or _pattern_of("before_name").search(before.lower())
                or _pattern_of("after_name").match(typed[start + len(word) :].lower())
                or (is_english and not word.isascii())
                or (is_english and shown.istitle() and not is_titled and re.search(r"[\w,] $", before))
                or (not is_english and word.isascii() and shown.istitle() and after[:1] != " ")
            ),
        )


@cache
def _cues() -> dict[str, re.Pattern[str]]:
    return {
        cue: re.compile(rf"(?<![a-z])(?:{entry['en']})(?![a-z])|{entry['ko']}")
        for cue, entry in words()["cue"].items()
    }


@cache
def _fillers() -> frozenset[str]:
    return frozenset(words()["grammar"]["fillers"].split())


@cache
def _pattern_of(name: str) -> re.Pattern[str]:
    return re.compile(words()["grammar"][name].replace("\n", ""))
