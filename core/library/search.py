"""Answering a question: the articles that it names, then those that rank best."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from core.base.notices import JupanError, Notice, notice
from core.library.bm25 import Scores
from core.library.boxes import prose_of
from core.library.index import Index, passages_in
from core.library.laws import citation, law_name
from core.library.lookup import ADDENDA, Named, named_articles
from core.library.notes import search_notes
from core.library.ranking import Ranking, rank
from core.library.shelf import Shelf
from core.library.texts import Entry, Paragraph, Provision
from core.review.passages import Note

MAX_QUESTION = 2000  # characters
_FORMALITY = re.compile(
    r"^. ?삭제|^[^\n]*필요한 사항은 \S+으로 정한다[^\n]*$"
)  # a paragraph that says nothing
_WHOLE_UP_TO = 700  # characters of prose; a longer paragraph is cut down to its opening and its best 호


@dataclass(frozen=True)
class Hit:
    entry: Entry
    provision: Provision
    place: int = 0  # of the paragraph that matches best
    item: int = 0  # within that paragraph's passages
    is_named: bool = False  # the question gave its number
    is_paragraph_named: bool = False
    title_match: float = 0  # the share of its title that the question holds
    question_match: float = 0  # the share of the question that the passage holds

    @property
    def paragraph(self) -> Paragraph:
        return self.provision.paragraphs[self.place]

    @property
    def excerpt(self) -> str:
        """The paragraph, word for word. Each … stands for 호 that are left out."""
        parts = passages_in(self.paragraph)
        if self.is_paragraph_named or len(parts) == 1 or _fits(parts):
            return self.paragraph.text
        first = last = max(self.item, 1)
        while last + 1 < len(parts) and _fits([parts[0], *parts[first : last + 2]]):
            last += 1
        before, after = ["…"] * (first > 1), ["…"] * (last + 1 < len(parts))
        return "\n".join([parts[0], *before, *parts[first : last + 1], *after])


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    notices: list[Notice]
    notes: list[Note]  # our guidance, which answers while the library holds nothing else
    missing: list[Named]  # named in the question, from statutes that the library lacks


class Searcher:
    def __init__(self, shelf: Shelf, index: Index, documents: Collection[str] | None = None) -> None:
        """Where `documents` is given, it finds only those of the firm's documents."""
        self.shelf, self.index = shelf, index
        self.entries = {
            name: entry
            for name, entry in shelf.entries().items()
            if entry.kind != "document" or documents is None or name in documents
        }
        self._is_offered = np.isin(index.laws, list(self.entries))

    def search(self, question: str, top: int) -> Results:
        if len(question) > MAX_QUESTION:
            raise JupanError("library.long_question", limit=MAX_QUESTION)
        statutes = [name for name, entry in self.entries.items() if entry.kind != "document"]
        named, rest = named_articles(question, statutes)
        ranking = self.rank(rest)
        results = Results([], [], [], [])
        if not self.entries and not named:
            results.notices.append(notice("info", "library.empty"))
            results.notes.extend(search_notes(question, min(top, 3)))
        for name in named:
            self._look_up(name, ranking, results)
        listed = {hit.provision.key for hit in results.hits}
        best = self.best(ranking, ranking.scores, top)
        results.hits.extend(hit for hit in best if hit.provision.key not in listed)
        del results.hits[top:]
        return results

    def rank(self, question: str) -> Ranking:
        return rank(self.index, question)

    def best(self, ranking: Ranking, scores: Scores, top: int) -> list[Hit]:
        scores = np.where(self._is_offered, scores, 0)
        rows = [row for row in np.argsort(-scores, kind="stable")[:top] if scores[row] > 0]
        provisions = (self.shelf.provision(self.index.key_of(row)) for row in rows)
        return [self.hit(provision, ranking) for provision in provisions if provision]

    def hit(self, provision: Provision, ranking: Ranking, paragraphs: Collection[int] = ()) -> Hit:
        """The provision at its best passage, chosen among `paragraphs` (by number) if it has any of them."""
        entry, row = self.entries[provision.law], self.index.rows.get(provision.key)
        if row is None:
            return Hit(entry, provision)
        span = self.index.passages_of(row)
        places = self.index.passage_paragraphs[span].tolist()
        wanted = np.array([provision.paragraphs[place].number in paragraphs for place in places])
        scores, held = np.zeros(len(span)), np.zeros(len(span))
        asked = self.index.by_rarity(ranking.query)
        for term, weight in ranking.query.items():
            found = self.index.passages.weights_in(term, span)
            # What every passage holds, as it holds the title, cannot choose between them.
            scores += weight * found * np.log((len(span) + 1) / (np.count_nonzero(found) + 0.5))
            held += asked[term] * (found > 0)
        is_formal = [bool(_FORMALITY.search(provision.paragraphs[place].text)) for place in places]
        scores = np.where(is_formal, scores / 4, scores + 1e-6)
        best = int(np.argmax(np.where(wanted, scores, -1) if wanted.any() else scores))
        return Hit(
            entry,
            provision,
            place=places[best],
            item=best - places.index(places[best]),
            title_match=float(ranking.title_match[row]),
            question_match=float(held[best]) / (sum(asked.values()) or 1),
        )

    def _look_up(self, named: Named, ranking: Ranking, results: Results) -> None:
        if named.law not in self.entries:
            results.missing.append(named)
            results.notices.append(notice("warning", "library.law_missing", law=law_name(named.law)))
        elif named.article == ADDENDA:
            addenda = [p for p in self.shelf.provisions_of(named.law) if p.status == "addendum"]
            results.hits.extend(Hit(self.entries[named.law], p, is_named=True) for p in reversed(addenda))
        elif provision := self.shelf.provision((named.law, named.article)):
            hit = self.hit(provision, ranking, [named.paragraph])
            results.hits.append(
                replace(hit, is_named=True, is_paragraph_named=0 < named.paragraph == hit.paragraph.number)
            )
            if named.paragraph and hit.paragraph.number != named.paragraph:
                results.notices.append(
                    notice("warning", "library.no_such_article", citation=citation(*named))
                )
        else:
            results.notices.append(notice("warning", "library.no_such_article", citation=citation(*named)))


def _fits(parts: list[str]) -> bool:
    return sum(len(prose_of(part)) for part in parts) <= _WHOLE_UP_TO
