"""Pages of a PDF as pictures: a client's, to point at a figure, and the report's, to print."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import pypdfium2

from core.base.notices import JupanError
from core.importers.filings.pdf_words import PDFIUM

_SCREEN_WIDTH = 1500  # pixels, enough for a dense screen


@dataclass(frozen=True)
class Picture:
    rgb: bytes
    width: int
    height: int
    marks: tuple[tuple[float, float, float, float], ...] = ()  # left, top, width and height, in pixels


def printed_pages(pdf: bytes, dots_per_inch: int, first: int = 0, last: int = 0) -> Iterator[Picture]:
    """Pictures of the pages from `first` to `last`, where 0 stands for either end."""
    with PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
        count = len(document)
    for index in range(max(first, 1) - 1, min(last or count, count)):
        with PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
            picture = _picture(document[index].render(scale=dots_per_inch / 72))
        yield picture


def marked_page(pdf: bytes, number: int, spellings: Sequence[str], passwords: Sequence[str]) -> Picture:
    """A picture of one page, marked wherever one of the `spellings` stands as a whole number."""
    with PDFIUM, closing(_open(pdf, passwords)) as document:
        page, marks = document[number - 1], []
        bitmap = page.render(scale=_SCREEN_WIDTH / max(page.get_width(), page.get_height() / 2))
        text, place = page.get_textpage(), bitmap.get_posconv(page).to_bitmap
        for found in re.finditer(r"\d[\d,]*", text.get_text_range()):
            if found[0] in spellings and text.count_rects(found.start(), len(found[0])):
                left, bottom, right, top = text.get_rect(0)
                (x1, x2), (y1, y2) = map(sorted, zip(place(left, top), place(right, bottom), strict=True))
                marks.append((x1, y1, x2 - x1, y2 - y1))
        return replace(_picture(bitmap), marks=tuple(marks))


def _picture(bitmap: pypdfium2.PdfBitmap) -> Picture:
    with closing(bitmap):
        picture = bitmap.to_pil().convert("RGB")
        return Picture(picture.tobytes(), picture.width, picture.height)


def _open(pdf: bytes, passwords: Sequence[str]) -> pypdfium2.PdfDocument:
    for password in (None, *passwords):
        try:
            return pypdfium2.PdfDocument(pdf, password)
        except pypdfium2.PdfiumError:
            continue
    raise JupanError("review.locked_pdf")
