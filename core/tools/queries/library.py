"""What the statutes and the firm's documents say of a finding."""

from core.base.evidence import Evidence, Slice
from core.base.text import tr
from core.library.laws import citation
from core.library.retrieval import has_library, quoter
from core.tools.view import TOOLS, View

_LONGEST = 300  # characters


def _applies(view: View) -> bool:
    folder, finding = view.books.folder, view.books.finding(view.subject.rule)
    return bool(folder and finding and view.within == Slice() and has_library(folder))


@TOOLS.add(tr("investigation.tool_library"), when=_applies)
def library(view: View) -> list[Evidence]:
    """Raises `JupanError` if the library cannot be read."""
    books, finding = view.books, view.books.finding(view.subject.rule)
    assert books.folder
    assert finding
    with quoter(books.folder, [finding], books.client) as quoting:
        cited = [quote for quote in quoting.quotes_for(finding) if quote.availability == "quoted"]
        more = quoting.search_again(finding, {(quote.law, quote.article) for quote in cited})
    found = []
    for quote in [*cited[:1], *more, *cited[1:]][: view.listed]:
        words = " ".join(quote.text.split())
        words = words if len(words) <= _LONGEST else f"{words[:_LONGEST]}…"
        source = citation(quote.law, quote.article, quote.paragraph)
        text = tr("investigation.says", source=source, text=words)
        found.append(Evidence(text=text, name=source))
    return found
