"""An answer as a document, so that the report's view shows it and traces its figures."""

from collections.abc import Iterator
from itertools import groupby

from core.agents.ask.answer import Answer, Line
from core.agents.wording import reason_words
from core.base.text import Language
from core.report.document import Block, Card, Citation, Document, Items, Paragraph, Remark
from core.report.writer import Writer, linked


def answer_document(answer: Answer, language: Language) -> Document:
    write, lines = Writer(language, answer.lines), list(answer.lines)
    blocks: list[Block] = []
    if answer.status != "answered":
        blocks.append(
            Card(tone="warn", title=write(f"ask.title_{answer.status}"), text=write.plain(lines.pop(0).text))
        )
    for is_item, alike in groupby(lines, key=lambda line: line.kind == "item"):
        if is_item:
            blocks.append(Items(items=tuple(write.words(line.text) for line in alike)))
        else:
            blocks += (_block(write, line) for line in alike)
    blocks += _of_the_model(write, answer)
    return Document(language=language, title="", subtitle="", blocks=tuple(blocks), figures=write.figures)


def _block(write: Writer, line: Line) -> Block:
    if quote := line.quote:
        title = linked(
            write.plain(line.text), Citation(law=quote.law, article=quote.article, paragraph=quote.paragraph)
        )
        return Card(tone="plain", title=title, text=quote.text, is_quotation=True)
    if line.articles:
        return Paragraph(text=write.citations(line.articles), muted=True)
    return Paragraph(text=write.words(line.text), muted=line.kind == "note")


def _of_the_model(write: Writer, answer: Answer) -> Iterator[Block]:
    if answer.remark:
        remark = Remark(label=write("ask.not_verified"), text=answer.remark, by_model=True)
        yield Card(tone="plain", title=write("ask.title_remark"), remarks=(remark,))
    if answer.rejection:
        yield Paragraph(text=write("ask.rejected", reason=reason_words(answer.rejection)), muted=True)
    for problem in answer.notices:
        yield Card(tone="warn", title=write("ask.title_notice"), text=write.plain(problem.message))
