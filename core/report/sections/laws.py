"""The articles that the findings rest on, word for word."""

from collections.abc import Iterator

from core.library.boxes import blocks_of
from core.library.laws import citation
from core.report.document import Block, Card, Citation, Heading, Paragraph, Remark, Table
from core.report.subject import Subject
from core.report.writer import Writer, joined, linked
from core.review.passages import Quote, quotes_in


def laws(subject: Subject, say: Writer) -> Iterator[Block]:
    passages = subject.record.passages
    by_finding = [(finding, quotes_in(passages.get(finding.rule, []))) for finding in subject.review.findings]
    if not any(quotes for _, quotes in by_finding):
        return
    yield Heading(text=say("library.report_heading"))
    missing = dict.fromkeys(
        (quote.law, quote.article)
        for _, quotes in by_finding
        for quote in quotes
        if quote.availability == "law_missing"
    )
    if missing:
        cited = (
            linked(say.plain(citation(law, article)), Citation(law=law, article=article))
            for law, article in missing
        )
        yield Paragraph(text=joined(cited, ", "))
        yield Paragraph(text=say("laws_missing"), muted=True)
    quoted: set[tuple[str, str, int]] = set()
    for finding, quotes in by_finding:
        fresh = [
            q
            for q in quotes
            if q.availability != "law_missing" and (q.law, q.article, q.paragraph) not in quoted
        ]
        quoted |= {(quote.law, quote.article, quote.paragraph) for quote in fresh}
        if fresh:
            yield Heading(text=say.plain(finding.title), level=3)
            yield from (block for quote in fresh for block in _quotation(quote, say))


def _quotation(quote: Quote, say: Writer) -> Iterator[Block]:
    """The card of one quotation. A card cannot hold a table, so its tables follow it."""
    lines, tables = [], []
    for block in blocks_of(quote.text):
        if isinstance(block, str):
            lines.append(block)
        elif len(block[0]) == 1:
            lines += [cell for (cell,) in block]
        else:
            lines.append(say("library.table_below"))
            rows = tuple(say.row(*row) for row in block[1:])
            tables.append(Table(header=block[0], numeric=(False,) * len(block[0]), rows=rows))
    remarks = [("library.caution", say.plain(quote.caution)), ("library.addendum", quote.addendum)]
    target = Citation(law=quote.law, article=quote.article, paragraph=quote.paragraph)
    yield Card(
        tone="plain" if quote.origin == "search" else "info",
        badge=say.plain(quote.origin_label),
        title=joined(
            [
                linked(say.plain(citation(quote.law, quote.article, quote.paragraph)), target),
                quote.title and f"({quote.title})",
            ],
            " ",
        ),
        text="\n".join(lines),
        remarks=tuple(Remark(label=say(label), text=text) for label, text in remarks if text),
        footnotes=(say.plain(quote.dates),) if quote.dates else (),
        is_quotation=True,
    )
    yield from tables
