"""The articles behind a result, and a search of the library. Quotations are word for word."""

from core.agents.ask.answer import Line, Observation, UnanswerableError, citing, say
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import tax_rules
from core.agents.ask.tools.review import findings_on
from core.agents.ask.tools.taxes import is_taxed
from core.base.findings import Article
from core.base.text import Text, join, tr, verbatim
from core.library.laws import citation
from core.library.library import library_in
from core.library.retrieval import has_library
from core.library.search import Hit
from core.review.passages import Quote, quotes_in

_QUOTED = 3
_MATCH = 0.3  # of the question that a passage must hold: every question has some best hit


@TOOLS.add(
    Text(en="Read the cited articles", ko="근거 조문 조회"),
    Text(en="which article applies", ko="근거 조문"),
    when=is_taxed,
    order=13,
)
def articles(request: Request) -> Observation:
    """The articles that the rules cite for the subject. This needs no library."""
    dossier = request.dossier
    results = [dossier.review.tax[rule] for rule in tax_rules(request.subject) if rule in dossier.review.tax]
    found = findings_on(dossier, request.subject)
    cited = [*(a for result in results for a in result.articles), *(a for f in found for a in f.articles)]
    if not cited:
        raise UnanswerableError("no_articles", what=request.subject.label)
    lines = [say("articles", what=request.subject.label), *citing(tuple(cited))]
    quotes = [
        q
        for f in found
        for q in quotes_in(dossier.passages.get(f.rule, []))
        if q.origin != "search" and q.text
    ]
    lines += [line for quote in quotes[:_QUOTED] for line in _quoted(quote)]
    lines += [] if has_library(dossier.folder) else [say("no_library", "note")]
    return Observation(lines=tuple(lines), in_words=tr("ask.seen_law"))


@TOOLS.add(
    Text(en="Search the library", ko="자료실 검색"),
    Text(en="the law's text", ko="법령 본문"),
    when=lambda request: is_taxed(request) and has_library(request.dossier.folder),
    order=12,
)
def search_library(request: Request) -> Observation:
    folder = request.dossier.folder
    if not has_library(folder):
        raise UnanswerableError("no_library")
    with library_in(folder).searching_for(request.dossier.client.id) as searcher:
        results = searcher.search(request.reading.question, _QUOTED)
    named = [hit for hit in results.hits if hit.is_named]
    if results.notices and not named:  # it names an article that is not there
        raise UnanswerableError("as_is", text=join((problem.message for problem in results.notices), " "))
    hits = named or [hit for hit in results.hits if hit.question_match >= _MATCH]
    if not hits:
        raise UnanswerableError("no_passage")
    lines = [
        say("named_articles" if named else "passages"),
        *(line for hit in hits for line in _quoted(_quote(hit))),
    ]
    return Observation(lines=tuple(lines), in_words=tr("ask.seen_law"))


def _quote(hit: Hit) -> Quote:
    entry, provision = hit.entry, hit.provision
    return Quote(
        origin="search",
        law=provision.law,
        article=provision.article,
        availability="repealed" if provision.status == "repealed" else "quoted",
        kind=entry.kind,
        title=provision.title,
        paragraph=hit.paragraph.number,
        text=hit.excerpt,
        promulgated=entry.promulgated,
        effective=entry.effective,
    )


def _quoted(quote: Quote) -> list[Line]:
    heading = join(
        filter(
            None,
            (
                citation(quote.law, quote.article, quote.paragraph),
                verbatim(quote.title) if quote.title else None,
                quote.dates,
            ),
        ),
        " · ",
    )
    line = Line(
        text=heading, kind="quote", articles=(Article(law=quote.law, article=quote.article),), quote=quote
    )
    return [line, *([Line(text=quote.caution, kind="note")] if quote.caution else [])]
