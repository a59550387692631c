"""Finding the statements in a long document, among its letters, notes and schedules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from core.base.facts import Source
from core.books.accounts import normalise
from core.books.identity import Identity
from core.importers.sheets.grid import Cell, Row, Sheet
from core.importers.statements.tables import find_tables, titled_figures
from core.importers.statements.titles import identity_in, scope_of, title_kind

_TITLE = re.compile(
    r"(?:부속명세서)?(?:표준|연결|별도|개별|반기|분기|중간|요약(?=[반분연중별]))*"
    r"(?:재무상태표|대차대조표|(?:포괄)?손익계산서|현금흐름표|자본변동표|[가-힣]{0,4}원가명세서"
    r"|이익잉여금처분(?:결손금처리)?계산서|결손금처리계산서|합계잔액시산표)"
    r"(?:안|계속|(?:일반|금융|개인)[가-힣]{0,12}용|갑|을)*"
    r"|(?:consolidated|separate|interim|condensed)*(?:balancesheets?|incomestatements?|statements?of"
    r"(?:financialposition|(?:comprehensive)?income|profitorloss(?:andothercomprehensiveincome)?|operations"
    r"|cashflows|changesinequity))(?:continued)?"
)
_NOTES = re.compile(r"(?:연결|별도)?(?:재무제표(?:에대한)?)?주석|notestothe\w*financialstatements")
_STATEMENTS_AGAIN = re.compile(r"(?:\d\.|\(첨부\))(?:연결|별도)?재무제표")
_CLOSING = re.compile(r"(?:별첨|첨부)\w{0,4}주석|(?:see|the)\w*accompanyingnotes")
_CHAPTER_NUMBER = re.compile(r"^\s*\d+-\d+\.")


def _name(text: str) -> str:
    return normalise(_CHAPTER_NUMBER.sub("", text))


def is_title(text: str) -> bool:
    """A statement's title and nothing else: neither a sentence about it, nor a line of the contents."""
    return bool(_TITLE.fullmatch(_name(text)))


def _opens_statements(text: str) -> bool:
    """In an annual report the separate statements follow the notes to the consolidated ones."""
    return bool(_STATEMENTS_AGAIN.fullmatch("".join(text.split())))


def may_hold_heading(page: str, *, in_notes: bool = False) -> bool:
    """A quick look at a page's text, whose lines may run together."""
    if in_notes:
        return any(map(_opens_statements, page.splitlines()))
    return bool(_TITLE.search(letters := re.sub(r"[\W_]", "", page.casefold())) or "재무제표" in letters)


def without_notes(sheet: Sheet) -> Sheet:
    """A report that was saved whole, as a web page or into one sheet, has notes that repeat its totals."""
    outline = Outline()
    rows = []
    for row in sheet.rows:
        if len(row) == 1:
            outline.see(next(iter(row.values())).text)
        if outline.current:
            outline.current.add({position: cell.text for position, cell in row.items()}, sheet.name)
        if not outline.in_notes:
            rows.append(row)
    return replace(sheet, rows=rows)


def _years(texts: Iterable[str]) -> set[str]:
    return {year for text in texts for year in re.findall(r"(?<![\d,])20\d\d(?= ?[년./-]|$)", text)}


@dataclass(frozen=True)
class DocumentSheet(Sheet):
    """A statement that may run over several pages or tables."""

    places: dict[int, tuple[str, int]]  # by row: its page or table, and its row there

    def source(self, cell: Cell, label: str = "") -> Source:
        name, row = self.places[cell.row]
        return Source(file=self.file, sheet=name, row=row, column=cell.column, label=label)


@dataclass
class Section:
    title: str
    rows: list[Row] = field(default_factory=list)
    places: dict[int, tuple[str, int]] = field(default_factory=dict)
    _is_statement: bool = False  # once it is one, it stays one

    @property
    def identity(self) -> tuple[str, ...]:
        """What a title has in common with its repetition on the next page."""
        name = _name(self.title)
        variety = re.search("포괄|comprehensive|..원가", name)
        return str(title_kind(name)), str(scope_of([name]) == "consolidated"), variety[0] if variety else ""

    def add(self, texts: dict[int, str], place: str, row: int = 0) -> None:
        number = len(self.rows) + 1
        if cells := {position: Cell(number, position, text) for position, text in texts.items() if text}:
            self.rows.append(cells)
            self.places[number] = place, row

    def add_captions(self, texts: list[str], place: str) -> None:
        """Adds title lines in the first column, so that a date is not taken for a column's heading."""
        is_one_date = re.search(r"^(?:제 ?\d|[당전] ?[분반]?기)|(?:부터|까지|현재)$", " ".join(texts))
        for text in [" ".join(texts)] if is_one_date else texts:
            if len(text) < 200:
                self.add({1: text}, place)

    @property
    def years(self) -> set[str]:
        return _years(cell.text for row in self.rows[:15] for cell in row.values())

    @property
    def company(self) -> Identity:
        return identity_in([cell.text for cell in row.values()] for row in self.rows[:15])

    def repeats(self, other: "Section") -> bool:
        is_same = self.identity == other.identity and self.company.matches(other.company) is not False
        return is_same and not self.years - other.years

    def is_of_other_years(self, captions: list[str]) -> bool:
        return bool(_years(captions) - self.years)

    @property
    def holds_statement(self) -> bool:
        if self.rows and not self._is_statement:
            self._is_statement = any(table.is_statement for table in find_tables(self.sheet("")))
        return self._is_statement

    def sheet(self, file: str) -> DocumentSheet:
        in_tables = (name for name, row in self.places.values() if row)
        first = next(in_tables, None) or next(iter(self.places.values()))[0]
        return DocumentSheet(file, first, self.rows, self.places)


class Outline:
    """Follows a document's headings, and keeps the section that its lines now belong to."""

    def __init__(self) -> None:
        self.current: Section | None = None
        self.in_notes = False
        self._sections: list[Section] = []

    @staticmethod
    def is_heading(text: str) -> bool:
        name = _name(text)
        return (
            bool(_CLOSING.match(name) or _NOTES.fullmatch(name)) or is_title(text) or _opens_statements(text)
        )

    def see(self, text: str) -> None:
        if self.in_notes and is_title(text) and (kind := title_kind(text)) in ("balance", "income"):
            # Notes may stand between two statements, where someone has put them all in one sheet.
            self.in_notes = any(title_kind(s.title) == kind and s.holds_statement for s in self._sections)
        if is_title(text) and not self.in_notes:
            goes_on = self.current and self.current.identity == Section(text).identity
            if not (goes_on and self.current and self.current.holds_statement):
                self.begin(text)
        elif self.is_heading(text):
            self.current = None
            if _NOTES.fullmatch(_name(text)):  # in the table of contents it comes before any statement
                self.in_notes = any(section.holds_statement for section in self._sections)
            elif _opens_statements(text):
                self.in_notes = False

    def begin(self, title: str) -> Section:
        self.current = Section(title)
        self._sections.append(self.current)
        return self.current

    def sections(self) -> list[Section]:
        """Each statement once, unless it is of other years or another company: certificates may be bound
        together. One without known totals comes too, so that it is reported."""
        kept: list[Section] = []
        for section in (section for section in self._sections if section.holds_statement):
            if not any(map(section.repeats, kept)):
                kept.append(section)
        read = {section.identity for section in kept}
        return kept + [
            section
            for section in self._sections
            if section.rows and section.identity not in read and titled_figures(section.sheet(""))
        ]
