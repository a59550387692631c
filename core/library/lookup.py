"""The articles that a question names: 법인세법 25조, 조특법 시행령 제2조 제1항, VAT Act Article 39."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from core.library.laws import acts
from core.library.references import act_of
from core.library.terms import normalised

ADDENDA = "부칙"

_TIER = r"(?:\W*(?P<tier>시행령|시행규칙|enforcement decree|enforcement rules?|decree|rules?))?"
_KOREAN = (
    r"제? ?(?P<a>\d+)(?:(?:-|의) ?(?P<b>\d+) ?조| ?조(?! ?원)(?: ?의 ?(?P<c>\d+)(?![\d.]* ?[항호년분%]))?)"
)
_ENGLISH = r"(?:articles?|art\.?|§) ?(?P<d>\d+)(?:-(?P<e>\d+))?"
_BARE = r"제? ?(?P<f>\d{1,3})(?:(?:-|의)(?P<g>\d+))?$"
_PARAGRAPH = r"(?:의? ?제? ?(?P<paragraph>\d+) ?항| ?\((?P<bracketed>\d+)\))?"
_ARTICLE = re.compile(rf"(?:\W|및|또는|[와과상의]|and)*(?:{_KOREAN}|{_ENGLISH}|{_BARE}){_PARAGRAPH}")


class Named(NamedTuple):
    law: str
    article: str  # or `ADDENDA`
    paragraph: int


def named_articles(question: str, held: Iterable[str]) -> tuple[list[Named], str]:
    """The articles that the question names, and the rest of it. `held` names the library's statutes."""
    spellings = _spellings(tuple(held))
    names = _pattern(frozenset(spellings))
    text = re.sub(r"[①-⑳]", lambda mark: f" 제{ord(mark[0]) - ord('①') + 1}항", question)
    text = " ".join(normalised(text).split())
    text = re.sub(rf"((?:article|art\.) ?[\d()-]+) of the ((?:{names})(?: enforcement \w+)?)", r"\2 \1", text)
    found: list[Named] = []
    rest, done, act = "", 0, ""
    for name in re.finditer(rf"(?<!\w)(?:(?P<name>{names})|같은 ?법|동법|(?=시행[령규])){_TIER}", text):
        spelled = spellings.get(_squeezed(name["name"] or ""), act)
        act = act_of(spelled)
        tier = name["tier"] and ("시행령" if name["tier"].endswith(("령", "decree")) else "시행규칙")
        articles, end = _articles_at(text, name.end(), f"{act} {tier}" if tier else spelled)
        if act and articles:
            found += articles
            rest, done = rest + text[done : name.start()], end
    return list(dict.fromkeys(found)), rest + text[done:]


def _articles_at(text: str, position: int, law: str) -> tuple[list[Named], int]:
    if addenda := re.compile(rf"\W*{ADDENDA}").match(text, position):
        return [Named(law, ADDENDA, 0)], addenda.end()
    found = []
    while match := _ARTICLE.match(text, position):
        number = match["a"] or match["d"] or match["f"]
        branch = match["b"] or match["c"] or match["e"] or match["g"]
        article = f"제{number}조의{branch}" if branch else f"제{number}조"
        found.append(Named(law, article, int(match["paragraph"] or match["bracketed"] or 0)))
        position = match.end()
    return found, position


@lru_cache(maxsize=4)
def _spellings(held: tuple[str, ...]) -> dict[str, str]:
    spellings = {_squeezed(act_of(law)): act_of(law) for law in held}
    for law, act in acts().items():
        spellings |= {_squeezed(name): law for name in (law, act.en, *act.aliases)}
        for short in (alias[:-1] for alias in act.aliases if alias.endswith("법") and len(alias) == 3):
            spellings |= {f"{short}령": f"{law} 시행령", f"{short}칙": f"{law} 시행규칙"}  # 조특령
    return spellings


@lru_cache(maxsize=4)
def _pattern(names: frozenset[str]) -> str:
    return "|".join(r"\W?".join(map(re.escape, name)) for name in sorted(names, key=len, reverse=True))


def _squeezed(name: str) -> str:
    return re.sub(r"\W", "", normalised(name))
