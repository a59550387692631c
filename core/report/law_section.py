"""The report's quotations from the library."""

from collections.abc import Iterator

from core.library.notes import quotes_in
from core.library.quotes import Quote
from core.pipeline.state import State
from core.report.document import Block, Card, Cell, Heading, Paragraph, Remark, Row, Table
from core.text import Language, Text, join, tr


def law_section(state: State, language: Language) -> Iterator[Block]:
    by_finding = [
        (finding, quotes_in(state.get("passages", {}).get(finding.rule, [])))
        for finding in state["review"].findings
    ]
    if not any(quotes for _, quotes in by_finding):
        return
    yield Heading(text=tr("library.report_heading")[language])
    missing = [q.citation for _, quotes in by_finding for q in quotes if q.availability == "law_missing"]
    if missing:
        yield Paragraph(
            text=tr("library.report_missing", citations=join(dict.fromkeys(missing)))[language], muted=True
        )
    shown: set[tuple[Text, str]] = set()
    for finding, quotes in by_finding:
        if held := [quote for quote in quotes if quote.availability != "law_missing"]:
            yield Heading(text=finding.title[language], level=3)
            for quote in held:
                if (quote.citation, quote.text) in shown:
                    again = tr("library.quoted_above", citation=quote.citation, origin=quote.origin_label)
                    yield Paragraph(text=again[language], muted=True)
                else:
                    yield from _quotation(quote, language)
                shown.add((quote.citation, quote.text))


def _quotation(quote: Quote, language: Language) -> Iterator[Block]:
    """A table cannot stand inside a card, so each follows it, and the text marks its place."""
    lines, tables = [], []
    for block in quote.blocks:
        if isinstance(block, str):
            lines.append(block)
        elif len(block[0]) == 1:
            lines += [cell for (cell,) in block]
        else:
            lines.append(tr("library.table_below")[language])
            rows = tuple(Row(cells=tuple(Cell(text=cell) for cell in row)) for row in block[1:])
            tables.append(Table(header=block[0], numeric=(False,) * len(block[0]), rows=rows))
    remarks = [(tr("library.caution"), quote.caution[language] if quote.caution else "")]
    remarks += [(tr("library.addendum"), quote.addendum)]
    yield Card(
        tone="plain" if quote.origin == "search" else "info",
        badge=quote.origin_label[language],
        title=quote.citation[language] + (f" ({quote.title})" if quote.title else ""),
        text="\n".join(lines),
        remarks=tuple(Remark(label=label[language], text=text) for label, text in remarks if text),
        footnotes=(quote.dates[language],) if quote.dates else (),
    )
    yield from tables
