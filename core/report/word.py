"""The report as an editable Word document: real headings, lists, tables and page numbers, set by styles."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import assert_never

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Cell as WordCell
from docx.text.paragraph import Paragraph as WordParagraph
from docx.text.run import Run

from core.report import word_styles as styles
from core.report.columns import column_widths
from core.report.document import (
    Block,
    Card,
    Chart,
    Cover,
    Document,
    Heading,
    Items,
    Paragraph,
    Steps,
    Table,
    Tiles,
    Words,
)
from core.report.palette import LIGHT
from core.report.pictures import to_png
from core.report.word_styles import TEXT_WIDTH

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LONGEST_UNBROKEN = 1800  # characters; a longer card may run over a page


def to_docx(document: Document) -> bytes:
    writer = _Word(document)
    for block in document.blocks:
        writer.block(block)
    output = io.BytesIO()
    writer.word.save(output)
    return output.getvalue()


def _clean(words: Words) -> str:
    return _NOT_IN_XML.sub(" ", str(words))


def _add(
    paragraph: WordParagraph, words: Words, *, bold: bool = False, colour: str = "", size: float = 0
) -> Run:
    run = paragraph.add_run(_clean(words))
    if bold:
        run.bold = True
    if colour:
        run.font.color.rgb = RGBColor.from_string(colour[1:])
    if size:
        run.font.size = Pt(size)
    return run


def _styled(paragraph: WordParagraph, style: str) -> WordParagraph:
    paragraph._p.style = style  # by its id: python-docx looks a name up anew each time, which is slow
    return paragraph


class _Word:
    def __init__(self, document: Document) -> None:
        self.word = docx.Document()
        cover = document.cover
        styles.set_up(self.word)
        self.word.core_properties.title = _clean(document.title)[:250]
        self.word.core_properties.author = _clean(cover.firm.name)[:250] if cover else ""
        self.word.core_properties.comments = ""
        footer = self.word.sections[0].footer.paragraphs[0]
        _add(footer, f"{document.title}\t")
        if cover:
            _add(footer, f"{cover.status}    ", bold=True, colour=LIGHT.tones["warn"][0] * cover.is_draft)
            self._cover(cover)
        styles.add_page_numbers(footer)
        _add(self._line("Title"), document.title)
        _add(self._line("Subtitle"), document.subtitle)

    def _line(self, style: str = "Normal") -> WordParagraph:
        return _styled(self.word.add_paragraph(), style)

    def _cover(self, cover: Cover) -> None:
        line = self._line("Letterhead")
        if logo := cover.firm.logo:
            line.add_run().add_picture(io.BytesIO(logo.data), *map(Pt, logo.fitted(120, 26)))
            _add(line, "  ")
        _add(line, cover.firm.name, bold=True)
        _add(line, f"  {cover.firm.contact}\t", colour=LIGHT.muted, size=7.5)
        _add(
            line,
            cover.status,
            bold=True,
            colour=LIGHT.tones["warn" if cover.is_draft else "plain"][0],
            size=8,
        )

    def block(self, block: Block) -> None:
        match block:
            case Heading():
                line = self._line(f"Heading{block.level - 1}")
                line.paragraph_format.page_break_before = block.new_page or None
                _add(line, block.text)
                _add(line, block.badge and f"  {block.badge}", colour=LIGHT.tones[block.tone][0], size=8)
            case Paragraph():
                line = self._line("Small" if block.muted else "Normal")
                _add(line, block.lead and f"{block.lead}\n", bold=True)
                _add(line, block.text)
            case Items():
                self._items(block)
            case Card():
                self._card(block)
            case Tiles():
                self._tiles(block)
            case Steps():
                self._steps(block)
            case Table():
                self._table(block)
            case Chart():
                picture = self._line("Chart").add_run().add_picture(to_png(block), width=Mm(TEXT_WIDTH))
                picture._inline.docPr.set("descr", _clean(block.title))
            case _:
                assert_never(block)

    def _items(self, items: Items) -> None:
        numbering = styles.new_numbering(self.word) if items.numbered else None
        for item in items.items:
            line = self._line(
                "ListNumber" if items.numbered else "SmallBullet" if items.muted else "ListBullet"
            )
            if numbering:
                styles.number(line, numbering)
            _add(line, item)

    def _grid(
        self, widths: Sequence[float], rows: int, *, borders: Iterable[str] = ()
    ) -> list[list[WordCell]]:
        """Adds a table and returns its cells. `widths` are in millimetres."""
        table = self.word.add_table(rows, len(widths))
        table.autofit = False
        styles.set_borders(table, borders)
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Mm(width)
        cells = [[WordCell(tc, table) for tc in tr.tc_lst] for tr in table._tbl.tr_lst]
        for row in cells:
            for cell, width in zip(row, widths, strict=True):
                cell.width = Mm(width)
        self._line("Gap")  # or Word would join it to a table that follows
        return cells

    def _card(self, card: Card) -> None:
        ((cell,),) = self._grid([TEXT_WIDTH], 1)
        ink, tint = LIGHT.tones[card.tone]
        styles.shade(cell, LIGHT.raised if card.badge else tint, edge=ink)
        if len(str(card.text)) < _LONGEST_UNBROKEN:
            styles.mark_row(cell, "cantSplit")
        style = "TableText" if card.is_quotation else "Card"
        title = _styled(cell.paragraphs[0], style)
        _add(title, card.title, bold=True)
        _add(title, card.badge and f"  {card.badge}", bold=True, colour=ink, size=8)
        for text in str(card.text).splitlines():
            _add(_styled(cell.add_paragraph(), style), text)
        for remark in card.remarks:
            line = _styled(cell.add_paragraph(), style)
            _add(
                line,
                f"{remark.label}  ",
                bold=True,
                colour=LIGHT.model if remark.by_model else LIGHT.muted,
                size=8,
            )
            _add(line, remark.text, colour=LIGHT.muted if remark.muted else "")
        for footnote in card.footnotes:
            _add(_styled(cell.add_paragraph(), "Small"), footnote)

    def _tiles(self, tiles: Tiles) -> None:
        count = len(tiles.tiles)
        across = count if tiles.is_strip else min(3, count)
        borders = () if tiles.is_strip else styles.ALL_BORDERS
        rows = self._grid([TEXT_WIDTH / across] * across, -(-count // across), borders=borders)
        for cell, tile in zip((cell for row in rows for cell in row), tiles.tiles, strict=False):
            ink, tint = LIGHT.tones[tile.tone]
            if tiles.is_strip or tile.tone != "plain":
                styles.shade(cell, tint)
            _add(_styled(cell.paragraphs[0], "Small"), tile.label)
            value = _styled(cell.add_paragraph(), "Small")
            colour, size = (ink, 8.5) if tiles.is_strip else (LIGHT.text, 12)
            _add(value, tile.value, bold=True, colour=colour, size=size)
            if tile.note:
                _add(_styled(cell.add_paragraph(), "Small"), tile.note)

    def _steps(self, steps: Steps) -> None:
        rows = self._grid([8, TEXT_WIDTH - 52, 44], len(steps.steps), borders=styles.RULES)
        for count, ((number, text, amount), step) in enumerate(zip(rows, steps.steps, strict=True), 1):
            _add(_styled(number.paragraphs[0], "Card"), str(count), bold=True, colour=LIGHT.accent)
            _add(_styled(text.paragraphs[0], "Card"), f"{step.title}\n", bold=True)
            _add(text.paragraphs[0], step.text)
            if step.note:
                _add(_styled(text.add_paragraph(), "Small"), step.note)
            _add(_styled(amount.paragraphs[0], "Card"), step.amount, bold=True)
            _add(_styled(amount.add_paragraph(), "Small"), step.amount_label)
            for line in amount.paragraphs:
                line.alignment = WD_ALIGN_PARAGRAPH.RIGHT

    def _table(self, table: Table) -> None:
        texts = [table.header, *([str(cell.text) for cell in row.cells] for row in table.rows)]
        grid = self._grid(column_widths(table, TEXT_WIDTH, Pt(8).mm, 5), len(texts), borders=styles.RULES)
        for cells, line, row in zip(grid, texts, (None, *table.rows), strict=True):
            is_heading = row is None or row.is_group
            styles.mark_row(cells[0], "cantSplit", *["tblHeader"] * (row is None))
            for column, (cell, text, numeric) in enumerate(zip(cells, line, table.numeric, strict=True)):
                paragraph = _styled(cell.paragraphs[0], "TableNumber" if numeric else "TableText")
                _add(paragraph, text, bold=is_heading or bool(row and row.strong and (numeric or not column)))
                if is_heading:
                    styles.shade(cell, LIGHT.raised if row else LIGHT.window)
                    paragraph.paragraph_format.keep_with_next = True
