"""Ranking by meaning, from an embedding model's vectors, and its fusion with the ranking by words."""

import hashlib
from dataclasses import dataclass

import numpy as np

from core.library.index import Scores
from core.library.texts import Provision, without_amendment_marks

_OPENING = 300  # characters of a provision that are embedded
_WEIGHT = 0.5  # against 1 for the words
_DAMPING = 10


@dataclass(frozen=True)
class Vectors:
    """Of unit length. `provisions` is in the order of the index."""

    question: Scores
    provisions: Scores


def embedded_text(provision: Provision) -> str:
    return f"{provision.law} {provision.title}\n{without_amendment_marks(provision.text[:_OPENING])}"


def digest_of(provision: Provision) -> str:
    """Vectors are kept by text, so an update embeds only what changed."""
    return hashlib.sha256(embedded_text(provision).encode()).hexdigest()[:24]


def fused(by_words: Scores, vectors: Vectors) -> Scores:
    """Reciprocal rank fusion, which needs no common scale."""
    by_meaning = vectors.provisions @ vectors.question
    scores: Scores = np.where(by_words > 0, _reciprocal_ranks(by_words), 0) + _WEIGHT * _reciprocal_ranks(
        by_meaning
    )
    return scores


def _reciprocal_ranks(scores: Scores) -> Scores:
    ranks = np.argsort(np.argsort(-scores, kind="stable"))
    return (1 / (_DAMPING + 1 + ranks)).astype(np.float32)
