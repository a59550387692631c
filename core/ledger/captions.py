"""What the rows above a ledger table say: whose it is, for which period, and in which unit."""

import re
from dataclasses import dataclass, field
from datetime import date

from core.books.amounts import Denomination, UnknownUnitError, stated_unit
from core.books.corrections import FileCorrection
from core.books.grid import Sheet
from core.books.identity import Identity, business_number_in
from core.books.periods import Period, UnclearDateError, read_period
from core.books.titles import company_by_legal_form, named_company
from core.ledger.headings import Layout
from core.notices import JupanError

_PRINTED_ON = re.compile(r"출력|인쇄|조회일|작성일|printed|exported|generated", re.IGNORECASE)


@dataclass(frozen=True)
class Captions:
    company: str | None = None
    business_number: str | None = None
    start: date | None = None
    end: date | None = None
    unit: Denomination = field(default_factory=Denomination)

    @property
    def identity(self) -> Identity:
        return Identity(self.company, self.business_number)


def read_captions(head: Sheet, layout: Layout, correction: FileCorrection) -> Captions:
    texts = [text for row in layout.captions for text in row]
    headings = next(row for row in head.rows if next(iter(row.values())).row == layout.last_row)
    amount_headings = [
        headings[p].text for r in ("debit", "amount") if (p := layout.columns.get(r)) in headings
    ]
    period = _period([" ".join(row) for row in layout.captions])
    company = next(filter(None, map(named_company, layout.captions)), None) or company_by_legal_form(texts)
    return Captions(
        company=company and re.split(r"\s*계정\s*과목\s*[:：]", company)[0],
        business_number=business_number_in(map(" ".join, layout.captions)),
        start=correction.period_start or period.start,
        end=correction.period_end or period.end,
        unit=Denomination(correction.unit) if correction.unit else _unit(texts + amount_headings, head.place),
    )


def _period(lines: list[str]) -> Period:
    found = Period()
    for line in lines:
        try:
            found = found.completed_by(read_period(_PRINTED_ON.split(line)[0]))
        except UnclearDateError:
            continue  # an account code or a registration number
    if found.year and not found.end:
        return Period(date(found.year, 1, 1), date(found.year, 12, 31))
    return found


def _unit(texts: list[str], place: str) -> Denomination:
    try:
        units = set(filter(None, map(stated_unit, texts)))
    except UnknownUnitError as error:
        raise JupanError("books.unknown_unit", place=place, value=str(error)) from error
    if len(units) > 1:
        raise JupanError("books.several_units", place=place)
    return units.pop() if units else Denomination()
