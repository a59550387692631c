"""A passage as a model may see it: without figures or article numbers, which it would repeat."""

import re

from core.library.boxes import prose_of
from core.library.texts import without_amendment_marks

_LONGEST = 300  # characters

_REFERENCE = re.compile(
    r"(?:(?:「[^」]*」|같은 법(?: 시행령)?|(?<![가-힣])[법영]) ?)?"
    r"제\d+[조항호](?:의\d+|제\d+[항호]|[가-하]목|ㆍ)*"
    r"(?: 각 호| 외의 부분| 본문| 단서| 전단| 후단)*|「[^」]*」"
)
_FIGURE = re.compile(r"(?:\d+분의 ?)?\d[\d,.천백만억조]*(?<![,.])(?:원|퍼센트|%|개월|년|일|배|명)?")
_NUMBERING = re.compile(r"^(?:[①-⑳㉑-㉟]|(?:\d+(?:의\d+)?|[가-하])\.) ?", re.MULTILINE)
_ASIDE = re.compile(r"\([^()]*\)")


def without_figures(passage: str) -> str:
    prose = prose_of(without_amendment_marks(passage))
    text = _ASIDE.sub("", _ASIDE.sub("", _NUMBERING.sub("", prose)))
    text = " ".join(_FIGURE.sub("…", _REFERENCE.sub("관련 규정", text)).split())
    if len(text) <= _LONGEST:
        return text
    sentences = text[:_LONGEST].rpartition(". ")[0]
    return f"{sentences}." if sentences else f"{text[:_LONGEST]}…"
