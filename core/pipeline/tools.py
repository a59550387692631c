"""Gather's read-only tools. They answer in words, because a model that is shown figures garbles them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from rdflib import Graph

from core.books.accounts import accounts
from core.facts import Fact
from core.findings import Finding
from core.knowledge.books_graph import account_history
from core.library.notes import passages_for
from core.text import Language, tr


@dataclass(frozen=True)
class ToolContext:
    finding: Finding
    books: Graph
    language: Language


def search_notes(context: ToolContext) -> list[str]:
    best = passages_for(context.finding, context.language)[:1]
    return [
        f"{passage.note.why[context.language]} {passage.note.action[context.language]}" for passage in best
    ]


def compare_periods(context: ToolContext) -> list[str]:
    """How the accounts behind the finding moved over the periods that were read."""
    lines = []
    for key in dict.fromkeys(key for fact in context.finding.facts for key in _accounts_behind(fact)):
        amounts = account_history(context.books, key)
        moves = ["rose" if new > old else "fell" if new < old else "flat" for new, old in pairwise(amounts)]
        if moves:
            steady = len(moves) > 1 and len(set(moves)) == 1 and moves[0] != "flat"
            wording = f"prompts.trend_{moves[0]}{'_steadily' if steady else ''}"
            lines.append(tr(wording, account=accounts()[key].label)[context.language])
    return [" ".join(lines)] if lines else []


def _accounts_behind(fact: Fact) -> Iterator[str]:
    if fact.key in accounts():
        yield fact.key
    else:
        for term in fact.inputs:
            yield from _accounts_behind(term)


TOOLS: dict[str, Callable[[ToolContext], list[str]]] = {
    "search_notes": search_notes,
    "compare_periods": compare_periods,
}
