"""Whether a model's text may stand in a report. Each check returns the reason for rejection, or None."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from core.base.text import Language
from core.model.grounding.directions import contradicts, reverses
from core.model.grounding.lexicon import lexicon
from core.model.sentences import MAX_SENTENCE_CHARS
from core.review.rounds import Claim
from core.rules.review import Review

_MARKUP = re.compile(r"[<>{}\[\]|`*#=_@\\\n]|https?:|www\.")
_ENGLISH = re.compile(
    r"\b(?:the|and|or|to|of|an?|is|are|be|with|for|its|their|your|by|in|from|on|at|that|this|which"
    r"|whether|all|each|ha(?:s|ve|d)|was|were|may|than|through|because|as|it|but|before|after)\b"
)
_SHORTEST = 12


def check_claims(
    claims: Sequence[Claim], accepted: Sequence[Claim], review: Review, language: Language
) -> dict[str, str | None]:
    findings = {finding.rule: finding for finding in review.findings}
    standing = list(accepted)
    reasons = {}
    for claim in claims:
        reason = claim.fault or check_sentences(claim.meaning, claim.action, review, language)
        if reason is None and reverses(claim.meaning, claim.finding, language):
            reason = "direction"
        if reason is None and _alike(claim.meaning, findings[claim.finding].message[language]):
            reason = "restates"
        if reason is None and any(
            _alike(claim.meaning, o.meaning) or _alike(claim.action, o.action) for o in standing
        ):
            reason = "repeats"
        reasons[claim.finding] = reason
        standing += [] if reason else [claim]
    return reasons


def check_sentences(statement: str, advice: str, review: Review, language: Language) -> str | None:
    """Checks a sentence that describes the client together with one that advises it."""
    for text in (statement, advice):
        if reason := _check_wording(text.strip(), language):
            return reason
    if _alike(statement, advice):
        return "repeats"
    if contradicts(statement, review.measures, language) or contradicts(
        advice, review.measures, language, is_advice=True
    ):
        return "direction"
    return None


def _check_wording(written: str, language: Language) -> str | None:
    text = unicodedata.normalize("NFKC", written).casefold()
    # Either language's patterns apply, since a Korean sentence can hold an English figure.
    lexicons = [lexicon("en"), lexicon("ko")]
    faults = {
        "citation": any(words.citation.search(text) for words in lexicons),
        "number": any(c.isnumeric() or c in "%₩$€¥£" for c in written)
        or any(words.number.search(text) for words in lexicons),
        "markup": bool(_MARKUP.search(text)),
        "language": not _is_in(text, language),
        "repeats": _repeats_itself(text),
        # At the bound, the grammar forces a full stop wherever the sentence has got to.
        "cut_off": not _SHORTEST <= len(written) < MAX_SENTENCE_CHARS
        or not lexicon(language).complete.search(text),
    }
    return next((fault for fault, found in faults.items() if found), None)


def _is_in(text: str, language: Language) -> bool:
    letters = [character for character in text if character.isalpha()]
    hangul = sum("가" <= letter <= "힣" for letter in letters)
    latin = sum(letter.isascii() for letter in letters)
    if hangul + latin < len(letters) * 0.98:
        return False
    if language == "ko":
        return hangul >= len(letters) * 0.7
    return latin >= len(letters) * 0.9 and bool(_ENGLISH.search(text))


def _repeats_itself(text: str) -> bool:
    words = re.findall(r"[\w']+", text)
    runs = Counter(zip(words, words[1:], words[2:], words[3:], strict=False))
    pairs = Counter(pairwise(words))
    stutters = re.search(r"(\w{2,12}[ ,]*)\1{2}|(\w)\2{4}|\b(\w{3,}) \3\b", text)
    return bool(stutters) or max(runs.values(), default=0) > 1 or max(pairs.values(), default=0) > 3


def _alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one.casefold().split(), other.casefold().split()).ratio() >= 0.85
