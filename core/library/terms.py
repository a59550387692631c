"""From text to search terms.

Korean compounds are spaced at will (과세전적부심사, 과세전 적부심사), so the terms are pairs of characters,
also across a space. Particles and verb endings go first: a question's are rare in statutes, and would weigh
most.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

_WORD = re.compile(r"[가-힣0-9]+|[a-z]+|[.,:;()\n]")
_NUMBERING = re.compile(r"제\d+(?:조|항|호)")
_VERB = re.compile(
    r"(?<=..)(?:하[는여고지거며면기되였더도려나게므던]|한[다지]|한$|할|함[에으이을]|함$|해[야서도]|했|합니"
    r"|되[는어고지거며면기었더나므던]|된|될|됨|됩니|받[는은을아고지거으았기]|시[키킨켜]|하$"
    r"|인지|인가|입니|이어야|이라|이란|이므로|이거나|이고$|이며$|(?<=[액권세금물산득업래간])인$).*"
)
_PARTICLE = re.compile(
    r"(?<=..)(?:(?:으로|에게|에서|로서|로써|부터|까지|로부터|으로부터|으로서|으로써|보다|마다|에)[는도만의]?"
    r"|[을를은는와]|만[을의이])$"
)
# These also end nouns, so they count as particles only after the right sound, and never in the nouns listed.
_AFTER_CONSONANT, _AFTER_VOWEL = "이과", "가로"
_NOUN_ENDINGS = re.compile(r"(?:[시대부추허휴저고자주지]가|[결경통]과|[근도]로|[명합협결동]의|차이|어린이)$")
_FUNCTION_WORDS = frozenset(
    """
    경우 여부 해당 따른 따라 대한 대하여 대해 대해서는 관한 관하여 위한 위하여 위해 의한 의하여 인한
    인하여 또는 있는 없는 있는지 없는지 있다 없다 있을 하는 한다 하여야 하여 하는지 되는 되는지
    되나요 하나요 있나요 아니한다 아니하는 아니한 않은 않는 않고 것은 것을 것이 것으로 것인지 것인
    보는 본다 보아 보아야 볼 같다 같은 다음 어느 하나 이하 이를 이는 이때 때에 때에는 그에 그러한
    이러한 어떻게 어떤 무엇 얼마 언제 정하는 바에 대통령령 재정경제부령 기획재정부령 호의 목의 말한다
    다만 받은 받는 받을 등의 등을 등에 등이 등은 등으로 가능 판단 마찬가지 질의 회신 당해 아닌
    있어서 및 등 수 그 이 각 것 때
    the and for are was what when how which with from that this does can of to in on is it be or an as
    at by do if
    """.split()  # noqa: SIM905 - a list of words reads best as words
)


def terms(text: str) -> list[str]:
    found: list[str] = []
    last = ""
    for word in _WORD.findall(normalised(text)):
        pairs, first, end = _terms_of(word)
        if last and first:
            found.append(last + first)
        found += pairs
        last = end
    return found


def normalised(text: str) -> str:
    # NFKC would turn the statutes' middle dot into a letter.
    return unicodedata.normalize("NFKC", text.replace("ㆍ", " ")).casefold()


def stems(text: str) -> list[str]:
    return [stem for word in _WORD.findall(normalised(text)) if (stem := _stem(word))]


@lru_cache(maxsize=2**17)
def _terms_of(word: str) -> tuple[tuple[str, ...], str, str]:
    """A word's terms, and the characters that pair with the words before and after it."""
    stem = _stem(word)
    if stem.isascii():
        return ((stem,) if len(stem) > 1 else ()), "", ""
    joins_next = stem == word or word == f"{stem}의"
    return tuple(a + b for a, b in pairwise(stem)), stem[0], stem[-1] if joins_next else ""


def _stem(word: str) -> str:
    if word in _FUNCTION_WORDS or _NUMBERING.match(word) or not word.isalnum():
        return ""
    if word.isascii():
        return re.sub(r"(?<=...)(?<!s)s$", "", re.sub(r"(?<=...)ies$", "y", word))
    stem = _VERB.sub("", word)
    if stem == word:
        stem = _PARTICLE.sub("", word)
    if stem == word and len(word) > 2 and not _NOUN_ENDINGS.search(word):
        final = (ord(word[-2]) - ord("가")) % 28
        if word[-1] in "의" + (_AFTER_CONSONANT if final else _AFTER_VOWEL) + ("로" if final == 8 else ""):
            stem = word[:-1]
    return "" if stem in _FUNCTION_WORDS else stem
