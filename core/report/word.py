"""The report as an editable Word document."""

import io
from typing import assert_never

import docx
from docx.document import Document as WordDocument
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from core.report.document import Block, Card, Document, Heading, Items, Paragraph, Table, Tiles
from core.report.palette import LIGHT

_FONT = "Malgun Gothic"


def to_docx(document: Document) -> bytes:
    word = docx.Document()
    page = word.sections[0]
    page.page_width, page.page_height, page.left_margin, page.right_margin = Mm(210), Mm(297), Mm(20), Mm(20)
    word.core_properties.author = word.core_properties.comments = ""
    normal = word.styles["Normal"]
    normal.font.name, normal.font.size, normal.paragraph_format.space_after = _FONT, Pt(10), Pt(4)
    normal.element.rPr.rFonts.set(qn("w:eastAsia"), _FONT)
    word.add_heading(document.title, 0)
    _add(word.add_paragraph(), document.subtitle, colour=LIGHT.muted)
    for block in document.blocks:
        _block(word, block)
    output = io.BytesIO()
    word.save(output)
    return output.getvalue()


def _add(
    paragraph: WordParagraph, text: str, *, bold: bool = False, colour: str = LIGHT.text, size: int = 10
) -> None:
    run = paragraph.add_run(text)
    run.bold, run.font.size, run.font.color.rgb = bold, Pt(size), RGBColor.from_string(colour[1:])


def _block(word: WordDocument, block: Block) -> None:
    match block:
        case Heading():
            heading = word.add_heading(block.text, block.level - 1)
            _add(heading, f"  {block.badge}", bold=True, colour=LIGHT.tones[block.tone][0], size=9)
        case Paragraph():
            line = word.add_paragraph()
            _add(line, block.lead and f"{block.lead}\n", bold=True)
            _add(line, block.text, colour=LIGHT.muted if block.muted else LIGHT.text)
        case Items():
            for item in block.items:
                _add(word.add_paragraph(style="List Bullet"), item, size=9 if block.muted else 10)
        case Card():
            _card(word, block)
        case Tiles():
            for tile in block.tiles:
                line = word.add_paragraph(f"{tile.label}: ", style="List Bullet")
                _add(line, tile.value, bold=True)
                _add(line, f"  {tile.note}", colour=LIGHT.muted, size=9)
        case Table():
            _table(word, block)
        case _:
            assert_never(block)


def _card(word: WordDocument, card: Card) -> None:
    title = word.add_paragraph()
    title.paragraph_format.keep_with_next, title.paragraph_format.space_before = True, Pt(10)
    _add(title, card.title, bold=True)
    _add(title, f"  {card.badge}", bold=True, colour=LIGHT.tones[card.tone][0], size=9)
    word.add_paragraph(card.text)
    for remark in card.remarks:
        line = word.add_paragraph()
        _add(
            line,
            f"{remark.label}  ",
            bold=True,
            colour=LIGHT.model if remark.by_model else LIGHT.muted,
            size=9,
        )
        _add(line, remark.text)
    for footnote in card.footnotes:
        _add(word.add_paragraph(), footnote, colour=LIGHT.muted, size=8)


def _table(word: WordDocument, table: Table) -> None:
    drawn = word.add_table(rows=0, cols=len(table.header), style="Table Grid")
    rows = [(table.header, True), *(([cell.text for cell in row.cells], row.strong) for row in table.rows)]
    for texts, strong in rows:
        for cell, text, numeric in zip(drawn.add_row().cells, texts, table.numeric, strict=True):
            cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT if numeric else WD_ALIGN_PARAGRAPH.LEFT
            _add(cell.paragraphs[0], text, bold=strong, size=9)
