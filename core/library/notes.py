"""The bundled guidance notes, one per rule, and their search."""

from collections import defaultdict
from functools import cache
from itertools import count

from core.base.findings import Finding
from core.base.text import Language
from core.library.bm25 import Field
from core.library.terms import terms
from core.review.passages import Note, Passage
from core.rules.discovery import rules_by_finding


@cache
def notes() -> dict[str, Note]:
    return {
        name: Note(rule=name, why=rule.finding.why, action=rule.finding.action)
        for name, rule in rules_by_finding().items()
        if rule.finding
    }


@cache
def _index() -> tuple[dict[str, int], Field]:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    texts = (
        f"{n.rule.replace('_', ' ')} {n.why.en} {n.action.en} {n.why.ko} {n.action.ko}"
        for n in notes().values()
    )
    units = [[numbers[term] for term in terms(text)] for text in texts]
    return dict(numbers), Field.of(units, len(numbers), b=0.75)


def search_notes(query: str, top: int = 3) -> list[Note]:
    numbers, field = _index()
    weights = {numbers[term]: 1.0 for term in terms(query) if term in numbers}
    scored = sorted(
        zip(field.scores(weights, len(notes())), notes().values(), strict=True), key=lambda p: -p[0]
    )
    return [note for score, note in scored[:top] if score > 0]


def passages_for(finding: Finding, language: Language) -> list[Passage]:
    """The rule's own note first, where it has one, then the nearest others."""
    own = [Passage(note=notes()[finding.rule], origin="rule")] if finding.rule in notes() else []
    found = search_notes(f"{finding.title[language]} {finding.message[language]}")
    return own + [Passage(note=note, origin="search") for note in found if note.rule != finding.rule][:2]
