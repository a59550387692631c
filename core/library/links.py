"""The references from one provision to another."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.library.lookup import named_articles
from core.library.references import act_of, mentions
from core.library.texts import Key, Provision
from core.review.passages import Kind

Relation = Literal["implements", "refers", "applies"]

_DELEGATED = re.compile(r"(?:대통령령|부령|총리령)(?:으로|이) 정(?:하|한)")
_TIERS: tuple[Kind, ...] = ("act", "decree", "rule")


class Link(NamedTuple):
    """A reference from one provision to another.

    `implements`: it fills in what the target delegates. `applies`: an addendum says from when it holds.
    """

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


def links_from(provision: Provision, kind: Kind) -> list[Link]:
    links: dict[Link, None] = {}
    has_parent = False
    for index, paragraph in enumerate(provision.paragraphs):
        if provision.status == "addendum":
            links |= dict.fromkeys(_applications(provision, index))
            continue
        if kind == "document":
            # Its own 제3조 is a clause of some contract, and it names statutes as people type them.
            named = named_articles(paragraph.text, [])[0]
            links |= dict.fromkeys(
                Link(*provision.key, 0, "refers", law, article, n) for law, article, n in named
            )
            continue
        for mention in mentions(paragraph.text, provision.law):
            if mention.target == provision.key:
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
    """Links an addendum to the articles that it dates, unless it came with another law's amendment."""
    text = addendum.paragraphs[index].text
    if addendum.title or "다음과 같이 개정한다" in text:
        return
    for mention in mentions(text, addendum.law):
        if mention.start and mention.target[0] == addendum.law and "개정규정" in text[mention.end :]:
            yield Link(*addendum.key, index, "applies", *mention.target, mention.paragraph)


def _is_above(target: str, law: str, kind: Kind) -> bool:
    tier = 2 if target.endswith("시행규칙") else 1 if target.endswith("시행령") else 0
    return act_of(target) == act_of(law) and tier < _TIERS.index(kind)
