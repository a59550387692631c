"""Whether a model's words may be proposed to the consultant. The firm's own wording never comes here."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from core.base.facts import Fact
from core.base.text import LANGUAGES, Language, Text
from core.model.screening.directions import has_wrong_direction
from core.model.screening.figures import figures, in_digits
from core.model.screening.patterns import pattern

# `tr(f"screening.{fault}")` words each.
Fault = Literal[
    "accusation", "unlawful", "citation", "number", "markup", "language", "repeats", "cut_off", "direction"
]
_MARKUP = re.compile(r"[<>{}\[\]|`*#=_@\\]|https?:|www\.")
_STUTTER = re.compile(r"([^\W\d]{2,12}[ ,]*)\1{2}|([^\W\d])\2{4}|\b([^\W\d]{3,}) \3\b")
_SHORTEST = 6


def screen(
    words: str, language: Language, evidence: Iterable[Text | str], measures: Mapping[str, Fact] | None = None
) -> Fault | None:
    """The gravest fault of a model's words, or None if they pass.

    `evidence` is the sentences that the model was shown about the client. The words may hold a figure or
    name a law only if these do. `measures`, a review's, lets them also say how the statements' figures moved.
    """
    shown = [each if isinstance(each, Text) else Text(en=each, ko=each) for each in evidence]
    text, source = _plain(words), _plain("\n".join(each[tongue] for each in shown for tongue in LANGUAGES))

    def found(name: str) -> list[str]:
        """By either language's pattern, since a Korean sentence can hold English words."""
        return [match[0] for tongue in LANGUAGES for match in pattern(name, tongue).finditer(text)]

    def invents(name: str) -> bool:
        spaced = (" ?".join(map(re.escape, phrase.replace(" ", ""))) for phrase in found(name))
        return not all(re.search(rf"{phrase}(?!(?<=\d)\d)", source) for phrase in spaced)

    faults: dict[Fault, object] = {
        "accusation": found("accusation"),
        "unlawful": found("unlawful"),
        "citation": invents("citation"),
        "number": figures(text) - figures(source) or invents("number_in_words"),
        "markup": [mark for mark in _MARKUP.findall(text) if mark not in source or mark.strip("_#[]*")],
        "language": not _is_in(_plain(words, digits=False), language, source),
        "repeats": _repeats_itself(text),
        "cut_off": len(text) < _SHORTEST or pattern("unfinished", language).search(text),
        "direction": has_wrong_direction(
            text, _plain("\n".join(each[language] for each in shown)), measures or {}, language
        ),
    }
    return next((fault for fault, is_there in faults.items() if is_there), None)


def _plain(written: str, *, digits: bool = True) -> str:
    """In lower case, without the invisible or variant characters that would hide a word."""
    text = unicodedata.normalize("NFKC", written).casefold().replace("’", "'").strip()
    text = re.sub(r"[^\S\n]+", " ", "".join(c for c in text if unicodedata.category(c) != "Cf"))
    return in_digits(text) if digits else text


def _is_in(text: str, language: Language, source: str) -> bool:
    """Names from the client's books may stand in any script."""
    hangul, latin = re.findall("[가-힣]+", text), re.findall("[a-zà-ÿ]+", text)
    others = re.findall(r"[^\W\d_가-힣a-zà-ÿ]+", text)
    if language == "en":
        return all(word in source for word in (*hangul, *others))
    # Korean takes in short terms such as ERP, but no run of English words.
    foreign = [word for word in latin if len(word) > 4 and word not in source]
    return len(hangul) > len(latin) / 2 and not foreign and all(word in source for word in others)


def _repeats_itself(text: str) -> bool:
    words = re.findall(r"[\w']+", text)
    runs = Counter(zip(*(words[start:] for start in range(5)), strict=False))
    return bool(_STUTTER.search(text)) or max(runs.values(), default=0) > 1
