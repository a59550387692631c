"""The references from one provision to another."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.library.texts import Key, Kind, Provision

Relation = Literal["implements", "refers", "applies"]


class Mention(NamedTuple):
    start: int
    end: int
    target: Key
    paragraph: int  # 0 for the whole article


class Link(NamedTuple):
    """`implements`: it fills in what the target delegates. `applies`: an addendum says from when."""

    law: str
    article: str
    paragraph: int
    relation: Relation
    target_law: str
    target_article: str
    target_paragraph: int

    @property
    def source(self) -> Key:
        return self.law, self.article

    @property
    def target(self) -> Key:
        return self.target_law, self.target_article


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
_DELEGATED = re.compile(r"(?:대통령령|부령|총리령)(?:으로|이) 정(?:하|한)")
_TIERS: tuple[Kind, ...] = ("act", "decree", "rule")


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


def links_from(provision: Provision, kind: Kind) -> list[Link]:
    links: dict[Link, None] = {}
    has_parent = False
    for index, paragraph in enumerate(provision.paragraphs):
        if provision.status == "addendum":
            links |= dict.fromkeys(_applications(provision, index))
            continue
        for mention in mentions(paragraph.text, provision.law):
            # A document's own 제3조 is a clause of a contract or of the articles of incorporation.
            if mention.target == provision.key or (
                kind == "document" and mention.target[0].startswith(provision.law)
            ):
                continue
            # An article of a decree opens by naming the article that it serves.
            implements = _is_above(mention.target[0], provision.law, kind) and (
                not has_parent or bool(_DELEGATED.search(paragraph.text, mention.end, mention.end + 60))
            )
            has_parent |= implements
            relation: Relation = "implements" if implements else "refers"
            links[Link(*provision.key, paragraph.number, relation, *mention.target, mention.paragraph)] = None
    return list(links)


def _applications(addendum: Provision, index: int) -> Iterator[Link]:
    """An addendum that came with another law's amendment speaks of that law's articles."""
    text = addendum.paragraphs[index].text
    if addendum.title or "다음과 같이 개정한다" in text:
        return
    for mention in mentions(text, addendum.law):
        if mention.start and mention.target[0] == addendum.law and "개정규정" in text[mention.end :]:
            yield Link(*addendum.key, index, "applies", *mention.target, mention.paragraph)


def _is_above(target: str, law: str, kind: Kind) -> bool:
    tier = 2 if target.endswith("시행규칙") else 1 if target.endswith("시행령") else 0
    return kind in _TIERS and act_of(target) == act_of(law) and tier < _TIERS.index(kind)
