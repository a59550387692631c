"""The writing tasks of the fitness test, from resources/fitness, and how code marks a reply."""

import re
from functools import cache

import rtoml

from core.base.frozen import Frozen
from core.base.paths import RESOURCES
from core.base.text import Language
from core.model.screening.screen import screen

# A word is taken to exist if Jupan's own wording holds each run of this many of its letters.
_RUN: dict[Language, int] = {"ko": 2, "en": 3}
_WORD: dict[Language, str] = {"ko": "[가-힣]+", "en": "[a-z]+"}


class WritingTask(Frozen):
    notes: str  # the evidence
    request: str
    must_say: tuple[str, ...]  # patterns, all of which a right reply matches

    @property
    def prompt(self) -> str:
        return f"{self.notes}\n{self.request}"

    def fault_of(self, reply: str, language: Language) -> str | None:
        """An entry of the `screening` catalogue, or None for a right reply."""
        if fault := screen(reply, language, [self.notes]):
            return fault
        if unknown_words(reply, language):
            return "unknown_word"
        wanted = (*self.must_say, writing_test(language).sentence)
        is_right = all(re.search(pattern, reply, re.IGNORECASE) for pattern in wanted)
        return None if is_right and self.request not in reply else "off_the_point"


class WritingTest(Frozen):
    version: int  # raise it with any change that could alter a result
    system: str
    sentence: str  # the pattern of a whole sentence, which copied notes are not
    tasks: tuple[WritingTask, ...]
    endings: str = ""  # letters that begin a particle or an ending, and so may follow any other
    everyday_words: str


@cache
def writing_test(language: Language) -> WritingTest:
    return WritingTest.model_validate(rtoml.load(RESOURCES / "fitness" / f"{language}.toml"))


def unknown_words(text: str, language: Language) -> list[str]:
    """The words that are probably misspelt or made up. It suits the test's subjects, not any text."""
    known, endings = _known_runs(language), writing_test(language).endings
    return [
        word
        for word in re.findall(_WORD[language], text.casefold())
        if any(run not in known and run[-1] not in endings for run in _runs(word, language))
    ]


def _runs(word: str, language: Language) -> list[str]:
    return [word[start : start + _RUN[language]] for start in range(len(word) - _RUN[language] + 1)]


@cache
def _known_runs(language: Language) -> set[str]:
    folders = (RESOURCES / "translations", RESOURCES / "library", RESOURCES.parent / "core" / "rules")
    files = [
        RESOURCES / "fitness" / f"{language}.toml",
        *(f for each in folders for f in each.rglob("*.toml")),
    ]
    text = " ".join(file.read_text(encoding="utf-8") for file in files).casefold()
    return {run for word in set(re.findall(_WORD[language], text)) for run in _runs(word, language)}
