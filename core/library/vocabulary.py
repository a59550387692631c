"""From everyday, outdated and English wording to the words of the statutes."""

import re
from functools import cache

import rtoml

from core.base.paths import RESOURCES
from core.library.terms import normalised, stems


def statute_wording(question: str) -> dict[str, str]:
    """Each statute term that the question calls for, with the longest wording that does so."""
    words = re.findall(r"[가-힣0-9a-z]+", normalised(question))
    # A wording starts where a word does: 수용 is not in 운수용역.
    from_each_word = " ".join("".join(words[start : start + 5]) for start in range(len(words)))
    korean, english = f" {from_each_word}", _english(question)
    found = {
        term: [
            wording.strip() for wording in wordings if wording in (english if wording.isascii() else korean)
        ]
        for term, wordings in _vocabulary().items()
    }
    return {term: max(wordings, key=len) for term, wordings in found.items() if wordings}


def _english(text: str) -> str:
    return f" {' '.join(stem for stem in stems(text) if stem.isascii())} "


@cache
def _vocabulary() -> dict[str, list[str]]:
    table = rtoml.load(RESOURCES / "library" / "vocabulary.toml")
    return {
        term: [
            _english(wording) if wording.isascii() else f" {wording.replace(' ', '')}" for wording in wordings
        ]
        for term, wordings in table.items()
    }
