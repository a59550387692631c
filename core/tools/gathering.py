"""Gather's read-only tools. They answer in words, because a model that is shown figures garbles them."""

from dataclasses import dataclass
from itertools import pairwise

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
from core.library.retrieval import has_library, quoter
from core.review.passages import Quote
from core.rules.finance.coverage import why_unlike
from core.tools.toolset import Toolset


@dataclass(frozen=True)
class ToolContext:
    finding: Finding
    books: Graph
    language: Language
    client: Client
    folder: DataFolder
    quotes: tuple[Quote, ...]  # what rag found
    ledger: Ledger | None


TOOLS: Toolset[ToolContext, list[str]] = Toolset("core.tools")


@TOOLS.add(
    Text(en="guidance", ko="참고 자료 검색"),
    Text(en="read the guidance on this kind of finding", ko="이런 검토 결과에 대한 안내문을 읽습니다"),
    order=1,
)
def search_notes(context: ToolContext) -> list[str]:
    best = [passage.note for passage in passages_for(context.finding, context.language) if passage.note][:1]
    return [f"{note.why[context.language]} {note.action[context.language]}" for note in best]


@TOOLS.add(
    Text(en="the library", ko="법령·자료 검색"),
    Text(en="read what the law and the firm's documents say", ko="법령과 사무소 자료의 내용을 읽습니다"),
    when=lambda context: has_library(context.folder),
    order=3,
)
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


@TOOLS.add(
    Text(en="earlier periods", ko="기간 비교"),
    Text(
        en="see how the accounts moved over earlier years",
        ko="관련 계정이 지난 몇 해 동안 어떻게 변했는지 봅니다",
    ),
    order=2,
)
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
            wording = f"tools.trend_{moves[0]}{'_steadily' if steady else ''}"
            lines.append(tr(wording, account=accounts()[key].label)[context.language])
    return [" ".join(lines)] if lines else []
