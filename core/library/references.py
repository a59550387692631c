"""The articles that the text of a statute names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.library.texts import Key


class Mention(NamedTuple):
    start: int
    end: int
    target: Key
    paragraph: int  # 0 for the whole article


_TOKEN = re.compile(
    r"「(?P<named>[^「」\n]{1,80})」(?: ?\(이하[^()]*\))?"
    r"|제(?P<number>\d+조(?:의\d+)?)(?:제(?P<paragraph>\d+)항)?"
)
_PREFIX = re.compile(r"(?<![가-힣])(같은 ?[법영]|동법|이 법|이 영|이 규칙|법|영)?(?: ?(시행령|시행규칙))? ?$")
_ELSEWHERE = re.compile(r"(부칙|협정|조약|협약|종전의|[가-힣]법|법률|규칙|규정) ?$")
_IN_A_LIST = re.compile(
    r"(?:제\d+[항호](?:의\d+)?|[가-하]목|같은 [조항호]|각 호|외의 부분|본문|단서|전단|후단"
    r"|및|또는|부터|까지|내지|이나|[와과나ㆍ·, ]|\([^()]*\))*"
)


def act_of(law: str) -> str:
    return re.sub(r" ?시행(령|규칙)$", "", law)


def mentions(text: str, law: str) -> Iterator[Mention]:
    """Each article that a paragraph of `law` names: 제25조, 법 제25조, 「소득세법」 제20조 및 제22조."""
    named, current, last_end = law, None, 0
    for token in _TOKEN.finditer(text):
        gap = text[last_end : token.start()]
        follows, last_end = bool(last_end) and _IN_A_LIST.fullmatch(gap), token.end()
        if token["named"]:
            named = current = " ".join(token["named"].split())
            continue
        if not follows:
            current = _law_before(gap, law, named)
        if current:
            target = current, f"제{token['number']}"
            yield Mention(token.start(), token.end(), target, int(token["paragraph"] or 0))


def _law_before(words: str, law: str, last_named: str) -> str | None:
    prefix = _PREFIX.search(words[-14:])
    which, tier = prefix.groups() if prefix else (None, None)
    if which in ("같은 법", "같은법", "동법"):
        return f"{act_of(last_named)} {tier}" if tier else act_of(last_named)
    if which in ("같은 영", "같은영"):
        return f"{act_of(last_named)} 시행령"
    if which == "법":
        return f"{act_of(law)} {tier}" if tier else act_of(law)
    if which == "영":
        return f"{act_of(law)} 시행령"
    return None if not which and (tier or _ELSEWHERE.search(words[-4:])) else law
