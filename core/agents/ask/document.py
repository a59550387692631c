"""An answer as a document, so that the report's view shows it and traces its figures."""

from itertools import groupby

from core.agents.ask.answer import Answer, Line
from core.base.text import Language
from core.report.document import Block, Card, Citation, Document, Items, Paragraph
from core.report.writer import Writer, linked


def answer_document(answer: Answer, language: Language) -> Document:
    write, lines = Writer(language, answer.lines), list(answer.lines)
    blocks: list[Block] = [Paragraph(text=write.plain(answer.understood), muted=True)] * bool(answer.steps)
    if answer.status != "answered":
        title = write(f"ask.title_{answer.status}")
        blocks.append(Card(tone="warn", title=title, text=write.plain(lines.pop(0).text)))
    for is_item, alike in groupby(lines, key=lambda line: line.kind == "item"):
        if is_item:
            blocks.append(Items(items=tuple(write.words(line.text) for line in alike)))
        else:
            blocks += (_block(write, line) for line in alike)
    blocks += (
        Card(tone="warn", title=write("ask.title_notice"), text=write.plain(n.message))
        for n in answer.notices
    )
    return Document(language=language, title="", subtitle="", blocks=tuple(blocks), figures=write.figures)


def _block(write: Writer, line: Line) -> Block:
    if quote := line.quote:
        cited = Citation(law=quote.law, article=quote.article, paragraph=quote.paragraph)
        title = linked(write.plain(line.text), cited)
        return Card(tone="plain", title=title, text=quote.text, is_quotation=True)
    if line.articles:
        return Paragraph(text=write.citations(line.articles), muted=True)
    return Paragraph(text=write.words(line.text), muted=line.kind == "note")
