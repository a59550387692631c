"""Statements in a PDF that holds text: tax office certificates, audit reports, printouts."""

import re
from collections.abc import Iterator
from itertools import pairwise

from core.books.accounts import find_account, normalise
from core.books.filings.documents import Outline, Section, is_title, may_hold_heading
from core.books.filings.pdf_headings import Band, find_headings
from core.books.filings.pdf_tables import body_rows, heading_row
from core.books.filings.pdf_words import Words, joined, lines_of, open_pages, phrases, skim
from core.books.formats import Choices
from core.books.parts import FileReading
from core.books.printed import read_printed
from core.notices import JupanError, notice

_SHORT = 3  # pages: such a file may be a table printed without its title
_PAGE_FURNITURE = re.compile(
    r"-? ?\d+ ?-?|\(? ?\d+ ?/ ?\d+ ?\)?|.*(?:page|페이지) ?:? ?\d+.*|\(?계 ?속\)?;?", re.IGNORECASE
)
_COMPANY_KEY = re.compile(r"(?:회사명|법인명|업체명|상호){1,2}")
_PERIOD_KEY = re.compile(r"사업[연년]도|과세기간|회계기간")
_NO_HEADINGS = [Band("과목", 0, 0), Band("금액", 0, 0)]


def read_pdf(data: bytes, file: str, choices: Choices) -> FileReading:
    texts, password = skim(data, file, choices.passwords)
    pictures = [number for number, text in enumerate(texts, 1) if len(re.findall(r"[A-Za-z가-힣]", text)) < 5]
    if len(pictures) == len(texts):
        raise JupanError("filings.scanned", file=file)
    pages = _Pages(is_short=len(texts) <= _SHORT and not any(map(may_hold_heading, texts)))
    for number, lines in _laid_out(data, file, password, texts, pages.outline):
        pages.add(lines, f"p. {number}")
    reading = read_printed([s.sheet(file) for s in pages.outline.sections()], file, choices.corrections)
    listed = ", ".join(map(str, pictures[:10]))
    if reading is None:
        if pictures:
            raise JupanError("filings.partly_scanned", file=file, pages=listed)
        raise JupanError("filings.pdf_without_statements", file=file)
    if pictures:
        reading.notices.append(notice("info", "filings.pages_without_text", file=file, pages=listed))
    reading.kind = "filings.kind_pdf"
    return reading


def _laid_out(
    data: bytes, file: str, password: str, texts: list[str], outline: Outline
) -> Iterator[tuple[int, list[Words]]]:
    """Layout is slow, so only the pages that can matter are given it."""
    try:
        with open_pages(data, password) as document:
            for page, text in zip(document.pages, texts, strict=False):
                if (
                    outline.current
                    or page.page_number == 1
                    or may_hold_heading(text, in_notes=outline.in_notes)
                ):
                    yield page.page_number, lines_of(page)
    except Exception as error:  # pdfminer raises many unrelated types on a damaged file
        raise JupanError("filings.bad_pdf", file=file) from error


class _Pages:
    def __init__(self, *, is_short: bool) -> None:
        self.outline = Outline()
        if is_short:
            self.outline.begin("")
        self._tabled: Section | None = None  # the section that `_bands` belong to
        self._bands: list[Band] = []
        self._cover: dict[str, str] = {}  # a certificate names the company and the year on its cover

    def add(self, lines: list[Words], place: str) -> None:
        run: list[Words] = []
        is_titled = False
        for line in lines:
            text = joined(line).text
            if _PAGE_FURNITURE.fullmatch(text):
                continue
            self._note_cover(line)
            heading = next((phrase.text for phrase in phrases(line) if is_title(phrase.text)), text)
            if self.outline.is_heading(heading):
                self._add_run(run, place, is_titled)
                self.outline.see(heading)
                # What stands above a title may be its company or its period.
                above = run[-3:] if not any(map(_is_body, run)) else []
                run, is_titled = [*above, line], True
            else:
                run.append(line)
        self._add_run(run, place, is_titled)

    def _note_cover(self, line: Words) -> None:
        for text in _captions(line):
            name = normalise(text.partition(":")[0])
            if _COMPANY_KEY.fullmatch(name):
                self._cover["company"] = text
            elif _PERIOD_KEY.match(name) and re.search(r"\d{4}", text):
                self._cover["period"] = text

    def _add_run(self, lines: list[Words], place: str, is_titled: bool) -> None:
        section = self.outline.current
        if section is None or not lines:
            return
        headings = find_headings(lines)
        start = (
            headings.lines.start
            if headings
            else next((i for i, w in enumerate(lines) if _is_body(w)), len(lines))
        )
        body = lines[headings.lines.stop if headings else start :]
        captions = [_captions(line) for line in lines[:start]]
        if section is self._tabled:
            is_same = not headings or heading_row(headings.bands) == heading_row(self._bands)
            if is_titled and (not is_same or section.is_of_other_years([t for row in captions for t in row])):
                section = self.outline.begin(section.title)
            elif not is_titled and not (is_same and sum(map(_is_body, lines)) * 3 >= len(lines)):
                self.outline.current = None
                return
            elif headings:
                self._bands = headings.bands
            elif not is_titled:
                body = lines
        if section is not self._tabled:
            for row in captions:
                section.add_captions(row, place)
            if not body:
                return
            self._add_cover(section, place)
            self._tabled, self._bands = section, headings.bands if headings else _NO_HEADINGS
            section.add(heading_row(self._bands), place)
        for cells in body_rows(body, self._bands):
            section.add(cells, place)

    def _add_cover(self, section: Section, place: str) -> None:
        if not section.years and "period" in self._cover:
            section.add_captions([self._cover["period"]], place)
        if "company" in self._cover:
            section.add_captions([self._cover["company"]], place)


def _is_body(line: Words) -> bool:
    has_amount = len(line) > 1 and re.fullmatch(r"[-△▲(]*\d{1,3}(?:,\d{3})*\)?|-", line[-1].text)
    return bool(has_amount) or find_account(joined(line).text) is not None


def _captions(line: Words) -> list[str]:
    """A form puts a field's name and its value in two boxes."""
    texts = [phrase.text for phrase in phrases(line)]
    captions: list[str] = []
    for before, text in pairwise(["", *texts]):
        if _COMPANY_KEY.fullmatch(name := normalise(before)) or _PERIOD_KEY.fullmatch(name):
            captions[-1] = f"{before.rstrip(' :')}: {text.lstrip(': ')}"
        elif captions and (text.startswith("~") or before.endswith(("~", "부터"))):
            captions[-1] += f" {text}"
        else:
            captions.append(text)
    return captions
