"""Everything a user reads exists in Korean and English, from the catalogues in resources/translations."""

import re
import string
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Literal

from core.frozen import Frozen
from core.paths import RESOURCES

Language = Literal["ko", "en"]
LANGUAGES: tuple[Language, ...] = ("ko", "en")


class Text(Frozen):
    en: str
    ko: str

    def __getitem__(self, language: Language) -> str:
        return self.ko if language == "ko" else self.en


def verbatim(text: str) -> Text:
    return Text(en=text, ko=text)


def join(parts: Iterable[Text], separator: str = ", ") -> Text:
    texts = list(parts)
    return Text(en=separator.join(t.en for t in texts), ko=separator.join(t.ko for t in texts))


def tr(key: str, /, **values: Text | str | int) -> Text:
    """Fill the entry `file.name`. Values are inserted once and never read as templates."""
    entry = _entry(key)
    if entry is None:
        raise KeyError(key)
    filled = {
        language: _FORMATTER.format(
            entry[language],
            **{name: value[language] if isinstance(value, Text) else value for name, value in values.items()},
        )
        for language in LANGUAGES
    }
    return Text(en=filled["en"], ko=filled["ko"])


def has_entry(key: str) -> bool:
    return _entry(key) is not None


def _entry(key: str) -> dict[str, str] | None:
    file, name = key.split(".", 1)
    return catalogue(file).get(name)


@cache
def catalogue(file: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((RESOURCES / "translations" / f"{file}.toml").read_text(encoding="utf-8"))


_RIEUL = 8
_DIGIT_READINGS = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True)) | {"%": "트"}


def particle(word: str, pair: str) -> str:
    """Choose from a pair such as 이/가 by the word's last sound; give both where it cannot be told."""
    after_consonant, after_vowel = pair.split("/")
    spoken = re.sub(r"\([^()]*\)$|[’”'\"]+$", "", word)[-1:]
    last = _DIGIT_READINGS.get(spoken, spoken)
    if not "가" <= last <= "힣":
        return f"{after_consonant}({after_vowel})"
    final = (ord(last) - ord("가")) % 28
    return after_vowel if final == 0 or (final == _RIEUL and after_vowel == "로") else after_consonant


class _ParticleFormatter(string.Formatter):
    """Reads `{name:이/가}` as the value followed by the right particle."""

    def format_field(self, value: object, format_spec: str) -> str:
        if "/" in format_spec:
            return f"{value}{particle(str(value), format_spec)}"
        return format(value, format_spec)


_FORMATTER = _ParticleFormatter()
