"""Ranking provisions for a question.

The words decide most: the whole article, its best passage, and how much of its title the question holds.
Then an article gains from the subject index, from the decree that implements it and the reverse, and from
belonging to the tax that is asked about. The weights were set on the tuning questions of the benchmark.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.library.bm25 import Query, Scores
from core.library.index import KINDS, Index
from core.library.laws import acts
from core.library.terms import stems, terms
from core.library.topics import topic_match
from core.library.vocabulary import statute_wording

_BODY, _PASSAGE, _TITLE = 7.0, 3.0, 3.8
_TOPIC, _LISTED = 3.8, 0.4
_FROM_BELOW, _FROM_ABOVE = 1.0, 1.3  # of the best implementing, and implemented, article's match
_LIFT_FROM_BELOW, _LIFT_FROM_ABOVE = 4.0, 1.5  # of the amount by which that match is better than its own
_CUE, _SPECIALISED = 2.2, -1.4
_TIERS = np.array([0, -1.0, -1.7, 0], dtype=np.float32)  # in the order of KINDS
_ADDED_WORDING = 0.8  # against 1 for the question's own words
_FACTS = 0.8  # in "<facts> 경우 <issue>", against 1 for the issue


@dataclass(frozen=True)
class Ranking:
    scores: Scores  # for each provision; 0 where it shares no term with the question
    title_match: Scores  # the share of each title that the question holds
    query: Query


def query_terms(question: str) -> dict[str, float]:
    issues = set(terms(" ".join(map(_issue, question.split(" / ")))))
    weights = {
        term: (1 + math.log(times) / 2) * (1 if term in issues else _FACTS)
        for term, times in Counter(terms(question)).items()
    }
    own = set(weights)
    for statute_words, asked in statute_wording(question).items():
        # Many words for one must not outweigh the rest of the question.
        added = set(terms(statute_words)) - own
        share = 1 if asked.isascii() else math.sqrt(min(1, len(asked) / max(len(added), 1)))
        for term in added:
            weights[term] = max(weights.get(term, 0), _ADDED_WORDING * share)
    return weights


def _issue(question: str) -> str:
    last = re.split("경우|때", question)[-1]
    return last if len(last) > 6 else question


def rank(index: Index, question: str) -> Ranking:
    query, size = index.weigh(query_terms(question)), len(index.laws)
    if not query:
        return Ranking(np.zeros(size, np.float32), np.zeros(size, np.float32), query)
    body = _scaled(index.bodies.scores(query, size))
    passages = index.passages.scores(query, len(index.passage_paragraphs))
    passage = _scaled(np.maximum.reduceat(passages, index.first_passages))
    capped = index.by_rarity({term: min(weight, 1) for term, weight in query.items()})
    title = index.titles.weight_held(capped, size) / (index.title_mass + 1)
    words = _BODY * body + _PASSAGE * passage + _TITLE * title
    topic, is_listed = topic_match(index, index.by_rarity(query))
    scores = (
        words
        + _TOPIC * topic
        + _LISTED * is_listed
        + _through_references(index, _scaled(words))
        + _law_scores(index, question)[index.families]
        + _TIERS[index.kinds]
    )
    scores = scores - scores.min() + 1
    # A document has no references or tier to gain from, so it stands as high as its words alone would put it.
    is_document = index.kinds == KINDS.index("document")
    scores[is_document] = (1.01 * scores.max() * _scaled(body + passage + title / 2))[is_document]
    return Ranking(np.where(body > 0, scores, 0).astype(np.float32), title, query)


def _scaled(scores: Scores) -> Scores:
    return scores / (float(scores.max()) or 1.0)


def _through_references(index: Index, match: Scores) -> Scores:
    lower, upper = index.implements.T
    below, above = np.zeros_like(match), np.zeros_like(match)
    np.maximum.at(below, upper, match[lower])
    np.maximum.at(above, lower, match[upper])
    gain: Scores = _FROM_BELOW * below + _FROM_ABOVE * above
    gain += _LIFT_FROM_BELOW * np.maximum(below - match, 0) + _LIFT_FROM_ABOVE * np.maximum(above - match, 0)
    return gain


def _law_scores(index: Index, question: str) -> Scores:
    """A score for each act, higher where a cue in the question, or in the words that it implies, names it."""
    asked = " ".join(stems(question)).replace("지방소득세", "지방세")
    if not any(cue in asked for act in acts().values() for cue in act.cues):
        asked = " ".join(statute_wording(question))
    known = (acts().get(name) for name in index.family_names.tolist())
    scores = [
        _CUE * any(cue in asked for cue in act.cues) + _SPECIALISED * act.specialised if act else 0
        for act in known
    ]
    return np.array(scores, dtype=np.float32)
