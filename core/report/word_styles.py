"""The Word document's page and styles, and the XML that python-docx has no API for."""

from collections.abc import Iterable
from typing import Any

from docx.document import Document as WordDocument
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from core.report.palette import LIGHT

TEXT_WIDTH = 172  # millimetres
RULES = ("top", "bottom", "insideH")
ALL_BORDERS = ("top", "left", "bottom", "right", "insideH", "insideV")
_FONT = "Malgun Gothic"  # on every Windows, and with Office on a Mac

# name: size, colour, space before and after, in points
_STYLES = {
    "Normal": (9, LIGHT.text, 2, 4),
    "Letterhead": (9, LIGHT.text, 0, 8),
    "Title": (17, LIGHT.text, 0, 2),
    "Subtitle": (9, LIGHT.muted, 0, 8),
    "Heading 1": (12.5, LIGHT.text, 16, 7),
    "Heading 2": (10, LIGHT.text, 8, 4),
    "Card": (9, LIGHT.text, 2.5, 2.5),
    "Small": (7.5, LIGHT.muted, 1, 1.5),
    "Small Bullet": (7.5, LIGHT.muted, 1, 1),
    "Table Text": (8, LIGHT.text, 1.5, 1.5),
    "Table Number": (8, LIGHT.text, 1.5, 1.5),
    "Chart": (9, LIGHT.text, 6, 6),
    "Gap": (3, LIGHT.text, 0, 0),
    "Footer": (7.5, LIGHT.muted, 0, 0),
}
_WITH_PICTURES = ("Letterhead", "Chart")


def _element(name: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{name}", {qn(f"w:{key}"): str(value) for key, value in attributes.items()})
    made.extend(children)
    return made


def _edge(side: str, colour: str, eighths: int = 4, space: int = 0) -> Any:
    return _element(side, val="single", sz=eighths, space=space, color=colour[1:])


def set_up(word: WordDocument) -> None:
    page = word.sections[0]
    page.page_width, page.page_height, page.footer_distance = Mm(210), Mm(297), Mm(10)
    page.left_margin = page.right_margin = page.bottom_margin = Mm(19)
    page.top_margin = Mm(17)
    for name, (size, colour, before, after) in _STYLES.items():
        style: Any = (
            word.styles[name] if name in word.styles else word.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        )
        if name != "Normal":
            style.base_style = word.styles["List Bullet" if name == "Small Bullet" else "Normal"]
        for inherited in (style.element.rPr, style.element.pPr):
            if inherited is not None:
                style.element.remove(inherited)
        style.font.name, style.font.size = _FONT, Pt(size)
        style.font.color.rgb = RGBColor.from_string(colour[1:])
        style.font.bold = name in ("Title", "Heading 1", "Heading 2") or None
        style.element.rPr.rFonts.set(qn("w:eastAsia"), _FONT)
        # Digits that are marked as Korean may be broken anywhere.
        style.element.rPr.append(_element("lang", val="en-GB", eastAsia="ko-KR"))
        _lay_out(style, name, size, before, after)


def _lay_out(style: Any, name: str, size: float, before: float, after: float) -> None:
    layout, properties = style.paragraph_format, style.element.get_or_add_pPr()
    if name.startswith("Heading"):
        layout.keep_with_next = True
    if name in ("Letterhead", "Heading 1"):
        properties.append(_element("pBdr", _edge("bottom", LIGHT.muted, 8, space=3)))
    if name in ("Letterhead", "Footer"):
        layout.tab_stops.add_tab_stop(Mm(TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    if name == "Normal":  # or Word would set a gap between 3,500 and 만
        properties.extend([_element("autoSpaceDE", val=0), _element("autoSpaceDN", val=0)])
    layout.space_before, layout.space_after = Pt(before), Pt(after)
    # Korean fonts ask for very tall lines, so the height is exact wherever only one size of type stands.
    layout.line_spacing = 1.0 if name in (*_WITH_PICTURES, "Small") else Pt(size * 1.45)
    if name == "Table Number":
        layout.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    if name.startswith("Heading"):
        properties.append(_element("outlineLvl", val=int(name[-1]) - 1))


def add_page_numbers(paragraph: Paragraph) -> None:
    paragraph._p.append(_element("fldSimple", _element("r"), instr="PAGE"))
    paragraph.add_run(" / ")
    paragraph._p.append(_element("fldSimple", _element("r"), instr="NUMPAGES"))


def new_numbering(word: WordDocument) -> int:
    """Adds a numbering that starts at 1, for one list, and returns its id."""
    numbering = word.part.numbering_part.element
    usual = numbering.num_having_numId(word.styles["List Number"].element.pPr.numPr.numId.val)
    fresh = numbering.add_num(usual.abstractNumId.val)
    fresh.add_lvlOverride(0).add_startOverride(1)
    return int(fresh.numId)


def number(paragraph: Paragraph, numbering: int) -> None:
    properties: Any = paragraph._p.get_or_add_pPr()
    properties.get_or_add_numPr().get_or_add_numId().val = numbering


def set_borders(table: Table, sides: Iterable[str]) -> None:
    borders = _element("tblBorders", *(_edge(side, LIGHT.border) for side in sides))
    table._tbl.tblPr.insert_element_before(borders, "w:tblLayout", "w:tblLook")


def shade(cell: _Cell, fill: str, edge: str = "") -> None:
    properties = cell._tc.get_or_add_tcPr()
    if edge:
        properties.append(_element("tcBorders", _edge("left", edge, 18)))
    properties.append(_element("shd", val="clear", color="auto", fill=fill[1:]))


def mark_row(cell: _Cell, *flags: str) -> None:
    cell._tc._tr.get_or_add_trPr().extend(map(_element, flags))
