"""The search index: BM25 over titles, whole provisions and passages, and the references as arrays."""

import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain, count
from pathlib import PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.library.bm25 import Field, Numbers, Query, Scores
from core.library.links import Link
from core.library.references import act_of
from core.library.terms import terms
from core.library.texts import Key, Paragraph, Provision, without_amendment_marks
from core.review.passages import Kind

KINDS: tuple[Kind, ...] = ("act", "decree", "rule", "document")
_LONG_PARAGRAPH = 400  # characters; in a longer one, each 호 is a passage
_LONGEST_TERM = 20
_TITLE_REPEATS = 2


@dataclass(frozen=True, eq=False)
class Index:
    """Covers the provisions in force. Arrays with one value a provision are in the order of `articles`."""

    vocabulary: NDArray[np.str_]
    rarity: Scores
    salience: Scores  # a subject recurs within an article; a turn of phrase does not
    titles: Field
    bodies: Field
    passages: Field
    laws: NDArray[np.str_]
    articles: NDArray[np.str_]
    kinds: Numbers
    families: Numbers  # an act shares its number with its decree and rule
    family_names: NDArray[np.str_]
    title_mass: Scores  # the score of a question that holds the whole title
    first_passages: Numbers
    passage_paragraphs: Numbers
    implements: Numbers  # rows of (provision, the provision that it implements)

    def weigh(self, weights: Mapping[str, float]) -> Query:
        """The terms that the library holds, by number, each weighted by its `salience`."""
        known = {self.numbers[term]: weight for term, weight in weights.items() if term in self.numbers}
        return {number: weight * float(self.salience[number]) for number, weight in known.items()}

    def by_rarity(self, query: Query) -> Query:
        """Weights rare terms up. BM25 scores do so already; the other signals need this."""
        return {term: weight * float(self.rarity[term]) for term, weight in query.items()}

    @cached_property
    def rows(self) -> dict[Key, int]:
        return {
            key: row for row, key in enumerate(zip(self.laws.tolist(), self.articles.tolist(), strict=True))
        }

    def key_of(self, row: int) -> Key:
        return str(self.laws[row]), str(self.articles[row])

    def passages_of(self, row: int) -> range:
        ends = self.first_passages[row + 1 : row + 2]
        return range(self.first_passages[row], ends[0] if len(ends) else len(self.passage_paragraphs))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self.vocabulary.tolist())}

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {}
        for name, value in ((field.name, getattr(self, field.name)) for field in fields(self)):
            parts = vars(value) if isinstance(value, Field) else {"": value}
            arrays |= {name + part: array for part, array in parts.items()}
        buffer = io.BytesIO()
        np.savez(buffer, **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Index":
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            values = {
                field.name: Field(*(arrays[field.name + part.name] for part in fields(Field)))
                if field.type is Field
                else arrays[field.name]
                for field in fields(cls)
            }
        return cls(**values)  # type: ignore[arg-type]


def build_index(provisions: Sequence[Provision], kinds: Mapping[str, Kind], links: Sequence[Link]) -> Index:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)

    def numbered(text: str) -> list[int]:
        return [numbers[term] for term in terms(text) if len(term) <= _LONGEST_TERM]

    titles, bodies, passage_paragraphs = [], [], []
    passages: list[list[int]] = []
    first_passages: list[int] = []
    for provision in provisions:
        is_document = kinds[provision.law] == "document"
        title = numbered(
            f"{PurePath(provision.law).stem}\n{provision.title}" if is_document else provision.title
        )
        chapter = numbered(re.sub(r"제\d+[편장절관](의\d+)?", "\n", provision.chapter))
        body = title * _TITLE_REPEATS + chapter
        first_passages.append(len(passages))
        for place, paragraph in enumerate(provision.paragraphs):
            for passage in map(numbered, map(without_amendment_marks, passages_in(paragraph))):
                passages.append(title + passage)
                passage_paragraphs.append(place)
                body += passage
        titles.append(list(set(title)))
        bodies.append(body)

    body_field, title_field = Field.of(bodies, len(numbers), b=0.6), Field.of(titles, len(numbers), b=0)
    frequency, rarity = np.diff(body_field.starts), body_field.rarity(len(provisions))
    occurrences = np.bincount(
        np.fromiter(chain.from_iterable(bodies), dtype=np.int32), minlength=len(numbers)
    )
    rows = {provision.key: row for row, provision in enumerate(provisions)}
    known = [link for link in links if link.source in rows and link.target in rows]
    implements = {(rows[link.source], rows[link.target]) for link in known if link.relation == "implements"}
    family_names, families = np.unique(
        np.array([act_of(p.law) for p in provisions], dtype=np.str_), return_inverse=True
    )
    return Index(
        vocabulary=np.array(list(numbers), dtype=np.str_),
        rarity=rarity,
        salience=((occurrences / frequency) ** 0.3).astype(np.float32),
        titles=title_field,
        bodies=body_field,
        passages=Field.of(passages, len(numbers), b=0.5),
        laws=np.array([provision.law for provision in provisions], dtype=np.str_),
        articles=np.array([provision.article for provision in provisions], dtype=np.str_),
        kinds=np.array([KINDS.index(kinds[provision.law]) for provision in provisions], dtype=np.int32),
        families=families.astype(np.int32),
        family_names=family_names,
        title_mass=np.array([rarity[title].sum() for title in titles], dtype=np.float32),
        first_passages=np.array(first_passages, dtype=np.int32),
        passage_paragraphs=np.array(passage_paragraphs, dtype=np.int32),
        implements=np.array(sorted(implements), dtype=np.int32).reshape(-1, 2),
    )


def passages_in(paragraph: Paragraph) -> list[str]:
    return paragraph.items if len(paragraph.text) > _LONG_PARAGRAPH else [paragraph.text]
