"""Gather's read-only tools. They answer in words, because a model that is shown figures garbles them."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import polars as pl
from rdflib import Graph

from core.base.findings import Finding
from core.base.paths import DataFolder
from core.base.text import Language, Text, tr
from core.books.accounts import accounts
from core.books.client import Client
from core.books.ledger import Ledger
from core.knowledge.books_graph import account_history
from core.library.evidence import without_figures
from core.library.graph import accounts_behind
from core.library.notes import passages_for
from core.library.quotes import Quote
from core.library.retrieval import has_library, quoter
from core.rules.finance.coverage import why_unlike
from core.tools import entry_lines as ledger_tools


@dataclass(frozen=True)
class ToolContext:
    finding: Finding
    books: Graph
    language: Language
    client: Client
    folder: DataFolder
    quotes: tuple[Quote, ...]  # what rag found
    ledger: Ledger | None


@dataclass(frozen=True)
class Tool:
    description: str  # a catalogue entry, which the model chooses by
    run: Callable[[ToolContext], list[str]]
    is_offered: Callable[[ToolContext], bool] = lambda _: True


def search_notes(context: ToolContext) -> list[str]:
    best = [passage.note for passage in passages_for(context.finding, context.language) if passage.note][:1]
    return [f"{note.why[context.language]} {note.action[context.language]}" for note in best]


def search_library(context: ToolContext) -> list[str]:
    """The paragraph that the rule cites, and one that a second, wider search adds. Neither is named."""
    known = {(quote.law, quote.article) for quote in context.quotes if quote.origin != "search"}
    with quoter(context.folder, [context.finding], context.client) as quoting:
        found = quoting.search_again(context.finding, known)
    cited = [quote for quote in context.quotes if quote.origin == "rule" and quote.availability == "quoted"]
    return [
        tr(
            "tools.document_says" if quote.kind == "document" else "tools.statute_says",
            text=without_figures(quote.text),
        )[context.language]
        for quote in (*cited[:1], *found[:1])
    ]


def compare_periods(context: ToolContext) -> list[str]:
    """How the accounts behind the finding moved over the periods that were read."""
    lines = []
    for key in accounts_behind(context.finding.facts):
        if why_unlike(key, context.client.statements):
            continue
        amounts = account_history(context.books, key)
        moves = ["rose" if new > old else "fell" if new < old else "flat" for new, old in pairwise(amounts)]
        if moves:
            steady = len(moves) > 1 and len(set(moves)) == 1 and moves[0] != "flat"
            wording = f"prompts.trend_{moves[0]}{'_steadily' if steady else ''}"
            lines.append(tr(wording, account=accounts()[key].label)[context.language])
    return [" ".join(lines)] if lines else []


def _of_entries(describe: Callable[[pl.DataFrame, Ledger], Text], description: str) -> Tool:
    def run(context: ToolContext) -> list[str]:
        if context.ledger is None:
            return []
        entries = ledger_tools.entries_behind(context.finding, context.ledger)
        return [describe(entries, context.ledger)[context.language]] if len(entries) else []

    return Tool(description, run, lambda context: context.ledger is not None)


TOOLS = {
    "search_notes": Tool("prompts.tool_search_notes", search_notes),
    "compare_periods": Tool("prompts.tool_compare_periods", compare_periods),
    "search_library": Tool(
        "tools.search_library", search_library, lambda context: has_library(context.folder)
    ),
    "monthly_breakdown": _of_entries(ledger_tools.monthly_breakdown, "tools.monthly_breakdown"),
    "largest_entries": _of_entries(ledger_tools.largest_entries, "tools.largest_entries"),
    "counterparties": _of_entries(ledger_tools.counterparties, "tools.counterparties"),
}
