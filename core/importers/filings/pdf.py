"""Statements in a PDF that holds text: tax office certificates, audit reports, printouts."""

import io
import re
from collections.abc import Iterator

from core.base.notices import JupanError, failing_as, notice
from core.books.accounts import find_account
from core.books.identity import business_number_in
from core.importers.filings.documents import Outline, Section, is_title, may_hold_heading
from core.importers.filings.pdf_headings import Band, find_headings
from core.importers.filings.pdf_tables import body_rows, heading_row
from core.importers.filings.pdf_words import Words, joined, lines_of, phrases, skim
from core.importers.importer import FileReading
from core.importers.sheets.formats import Choices, SourceFile
from core.importers.statements.printed import read_printed
from core.importers.statements.titles import own_lines

_SHORT = 3  # pages: such a file may be a table printed without its title
_PAGE_FURNITURE = re.compile(
    r"-? ?\d+ ?-?|\(? ?\d+ ?/ ?\d+ ?\)?|.*(?:page|페이지) ?:? ?\d+.*|\(?계 ?속\)?;?", re.IGNORECASE
)
_NO_HEADINGS = [Band("과목", 0, 0), Band("금액", 0, 0)]


def _spaced(*words: str) -> str:
    return "|".join(" ?".join(word) for word in words)


_NAMES = _spaced("회사명", "법인명", "업체명", "상호")
_YEARS = _spaced("사업연도", "사업년도", "과세기간", "회계기간")
_OTHER_FIELDS = _spaced(
    "사업자등록", "법인등록", "주민등록", "대표자", "성명", "사업연도", "단위", "표준재무", "표준손익"
)
_COMPANY = re.compile(
    rf"(?:^| )(?:{_NAMES})(?: ?\((?:{_NAMES})\))?[ :]+(.*?) ?(?:\(? ?(?:{_OTHER_FIELDS})|\d{{4}} ?[년./-]|$)"
)
_PERIOD = re.compile(rf"(?:{_YEARS})[ :]*(\d{{4}}(?:[\d ./~년월일-]|부터|까지)*)")


def claims(source: SourceFile) -> bool:
    return source.format == "pdf"


def extract(source: SourceFile, choices: Choices) -> FileReading:
    data, file = source.data, source.name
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
    """The lines of the pages that may hold a statement. Laying out every page would be slow."""
    import pdfplumber  # slow to import, and few clients send a PDF

    # pdfminer raises many unrelated types on a damaged file
    with (
        failing_as("filings.bad_pdf", Exception, file=file),
        pdfplumber.open(io.BytesIO(data), password=password) as document,
    ):
        for page, text in zip(document.pages, texts, strict=False):
            is_wanted = outline.current or page.page_number == 1
            if is_wanted or may_hold_heading(text, in_notes=outline.in_notes):
                yield page.page_number, lines_of(page)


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
        texts = [joined(line).text for line in lines]
        for line, text, own in zip(lines, texts, own_lines([text] for text in texts), strict=True):
            if _PAGE_FURNITURE.fullmatch(text):
                continue
            fields = _fields("".join(own))
            if len({each["company"] for each in (fields, self._cover) if "company" in each}) > 1:
                self._cover.pop("number", None)
            self._cover |= fields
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

    def _add_run(self, lines: list[Words], place: str, is_titled: bool) -> None:
        section = self.outline.current
        if section is None or not lines:
            return
        headings = find_headings(lines)
        first_of_body = next((index for index, line in enumerate(lines) if _is_body(line)), len(lines))
        start = headings.lines.start if headings else first_of_body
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
        for name in ("company", "number"):
            if name in self._cover:
                section.add_captions([self._cover[name]], place)


def _is_body(line: Words) -> bool:
    has_amount = len(line) > 1 and re.fullmatch(r"[-△▲(]*\d{1,3}(?:,\d{3})*\)?|-", line[-1].text)
    return bool(has_amount) or find_account(joined(line).text) is not None


def _captions(line: Words) -> list[str]:
    """A form puts a field's name and its value in two boxes, and several fields on a line."""
    text = joined(line).text
    if fields := _fields("".join(next(own_lines([[text]])))):
        rest = [] if fields.keys() - {"number"} else [phrase.text for phrase in phrases(line)]
        return rest or [*fields.values(), *re.findall(r"\(\s*단\s*위[^)]*\)", text)]
    return [phrase.text for phrase in phrases(line)]


def _fields(text: str) -> dict[str, str]:
    fields = {}
    if (company := _COMPANY.search(text)) and company[1]:
        fields["company"] = f"회사명: {company[1]}"
    if number := "번호" in text.replace(" ", "") and business_number_in([text]):
        fields["number"] = f"사업자등록번호 {number}"
    if period := _PERIOD.search(text):
        fields["period"] = period[1]
    return fields
