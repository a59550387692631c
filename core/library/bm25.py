"""BM25 scores from the bm25s library, kept as a sparse matrix of terms by texts.

bm25s weighs every term of a question alike and cannot be stored inside a database, so the library's search
reads the matrix itself.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Numbers = NDArray[np.int32]
Query = Mapping[int, float]  # the weight of each term, by its number


@dataclass(frozen=True)
class Field:
    """One kind of text, such as the titles. The arrays are a matrix in compressed sparse column form."""

    starts: Numbers  # where each term's entries begin
    units: Numbers  # the text of each entry
    weights: Scores  # its BM25 score

    @classmethod
    def of(cls, units: Sequence[Sequence[int]], vocabulary: int, b: float) -> "Field":
        """Each unit is a text's terms, numbered below `vocabulary`. `b` is BM25's penalty for length."""
        if not any(units):
            return cls(np.zeros(vocabulary + 1, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))
        os.environ.setdefault("DISABLE_TQDM", "1")  # or bm25s starts a thread for its hidden progress bars
        from bm25s import BM25

        scorer = BM25(k1=1.2, b=b, method="atire", idf_method="lucene")
        matrix = scorer.build_index_from_ids(list(range(vocabulary)), units, show_progress=False)
        return cls(matrix["indptr"].astype(np.int32), matrix["indices"], matrix["data"])

    def scores(self, query: Query, size: int) -> Scores:
        """The BM25 score of each of the `size` texts."""
        total = np.zeros(size, dtype=np.float32)
        for term, weight in query.items():
            total[self.units[self._entries(term)]] += weight * self.weights[self._entries(term)]
        return total

    def weight_held(self, query: Query, size: int) -> Scores:
        """For each text, the summed weights of the terms that it holds at all."""
        total = np.zeros(size, dtype=np.float32)
        for term, weight in query.items():
            total[self.units[self._entries(term)]] += weight
        return total

    def weights_in(self, term: int, span: range) -> Scores:
        """The term's score in each of these texts; 0 where it does not occur."""
        ends = np.searchsorted(self.units[self._entries(term)], (span.start, span.stop))
        entries = slice(*(self.starts[term] + ends))
        weights = np.zeros(len(span), dtype=np.float32)
        weights[self.units[entries] - span.start] = self.weights[entries]
        return weights

    def rarity(self, size: int) -> Scores:
        """Each term's inverse document frequency among `size` texts."""
        return np.log((size + 1) / (np.diff(self.starts) + 0.5), dtype=np.float32)

    def _entries(self, term: int) -> slice:
        return slice(self.starts[term], self.starts[term + 1])
