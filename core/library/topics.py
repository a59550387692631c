"""The subject index of resources/library/topics.toml, as one more field to search."""

from functools import cache, lru_cache

import numpy as np
import rtoml

from core.base.paths import RESOURCES
from core.library.bm25 import Field, Query, Scores
from core.library.index import Index
from core.library.terms import terms
from core.library.texts import Key

_FULL_MATCH = 0.6  # the share of a question's weight; below it, even the best match counts for less


@cache
def topics() -> dict[Key, str]:
    table = rtoml.load(RESOURCES / "library" / "topics.toml")
    return {(law, article): words for law, articles in table.items() for article, words in articles.items()}


def topic_match(index: Index, query: Query) -> tuple[Scores, Scores]:
    """For each provision: how well its subjects match, from 0 to 1, and 1 if it is listed at all."""
    field, is_listed = _field(index)
    # 세액공제 is rare in the statutes, and common among the subjects.
    rarity = field.rarity(int(is_listed.sum()))
    query = {term: weight * float(rarity[term]) for term, weight in query.items()}
    scores = field.weight_held(query, len(is_listed))
    strongest = sum(sorted(query.values())[-10:])
    return scores / max(float(scores.max()), _FULL_MATCH * strongest), is_listed


@lru_cache(maxsize=1)
def _field(index: Index) -> tuple[Field, Scores]:
    """Indexes the subjects. This is not stored, so that a change to them needs no new index."""
    units = [
        [index.numbers[term] for term in set(terms(topics().get(key, ""))) if term in index.numbers]
        for key in index.rows
    ]
    is_listed = np.array([bool(unit) for unit in units], dtype=np.float32)
    return Field.of(units, len(index.numbers), b=0), is_listed
