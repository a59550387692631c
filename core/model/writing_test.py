"""The writing tasks of the fitness test, from resources/fitness, and how code marks a reply."""

import re
from functools import cache
from itertools import pairwise

import rtoml

from core.base.frozen import Frozen
from core.base.paths import RESOURCES
from core.base.text import Language
from core.model.screening.screen import screen

_UNFAMILIAR_ALLOWED = 1  # no list of words is complete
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
        if _garbles_a_term(reply, language) or len(unfamiliar_words(reply, language)) > _UNFAMILIAR_ALLOWED:
            return "unknown_word"
        wanted = (*self.must_say, writing_test(language).sentence)
        is_right = all(re.search(pattern, reply, re.IGNORECASE) for pattern in wanted)
        return None if is_right and self.request not in reply else "off_the_point"


class WritingTest(Frozen):
    version: int  # raise it with any change that could alter a result
    system: str
    sentence: str  # the pattern of a whole sentence, which copied notes are not
    tasks: tuple[WritingTask, ...]
    terms: tuple[str, ...] = ()  # of the notes. A small model garbles these: 인정이와 for 인정이자
    endings: str = ""  # letters that begin a particle or an ending, and so may follow any other
    everyday_words: str


@cache
def writing_test(language: Language) -> WritingTest:
    return WritingTest.model_validate(rtoml.load(RESOURCES / "fitness" / f"{language}.toml"))


def _garbles_a_term(text: str, language: Language) -> bool:
    return any(
        re.search(rf"\b{term[:at]}(?!{letter})\w{term[at + 1 :]}", text)
        for term in writing_test(language).terms
        for at, letter in enumerate(term)
    )


def unfamiliar_words(text: str, language: Language) -> list[str]:
    """The words with two letters in a row that no word of Jupan's own wording has, nor an everyday one.

    In Korean, whose letters are syllables, this is a close check that suits only the test's subjects.
    """
    known, endings = _known_pairs(language), writing_test(language).endings
    return [
        word
        for word in re.findall(_WORD[language], text.casefold())
        if any(pair not in known and pair[1] not in endings for pair in pairwise(word))
    ]


@cache
def _known_pairs(language: Language) -> set[tuple[str, str]]:
    folders = (RESOURCES / "translations", RESOURCES / "library", RESOURCES.parent / "core" / "rules")
    files = [RESOURCES / "fitness" / f"{language}.toml", *(f for at in folders for f in at.rglob("*.toml"))]
    text = " ".join(file.read_text(encoding="utf-8") for file in files).casefold()
    return {pair for word in set(re.findall(_WORD[language], text)) for pair in pairwise(word)}
