"""Statements that come as one record for each amount, as databases and XBRL give them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from core.base.facts import Source
from core.base.notices import JupanError
from core.base.period import DAY, start_of, years_before
from core.books.accounts import Kind
from core.books.corrections import Corrections
from core.books.position import Position
from core.books.statements import Scope
from core.importers.importer import FileReading
from core.importers.parts import Part, not_read
from core.importers.sheets.amounts import Denomination, parse_amount
from core.importers.sheets.dates import TimeClues
from core.importers.statements.items import Item
from core.importers.statements.mapping import map_items

_FEW_AMOUNTS = 5


@dataclass(frozen=True)
class Heading:
    """Which statement a record belongs to."""

    company: str | None
    scope: Scope | None
    kind: Kind
    period: TimeClues
    currency: str


Entry = tuple[Heading, Item]


def written_item(label: str, standard_id: str, written: str, source: Source) -> Item:
    if not written:
        return Item(label, standard_id=standard_id)
    return Item(label, source, written, parse_amount(written), standard_id, signed_by="amount")


def reported_period(kind: Kind, end: date, months: int, rank: int, *, is_interim: bool) -> TimeClues:
    """The period of a report's column. Beside a part year, 전기 is the whole year unless it `is_interim`."""
    if rank and not is_interim:
        end, months = years_before(start_of(end, months) - DAY, rank - 1), 12
    else:
        end = years_before(end, rank)
    return TimeClues(start=None if kind == "balance" else start_of(end, months), end=end, rank=rank)


def read_entries(
    entries: Iterable[Entry],
    kind: str,
    place: Source,
    corrections: Corrections,
    *,
    needs_totals: bool = False,
) -> FileReading:
    """Reads one company's records. `needs_totals` drops periods with only a few stray amounts."""
    statements: dict[Heading, list[Item]] = defaultdict(list)
    for heading, item in entries:
        statements[heading].append(item)
    reading = FileReading(kind=kind)
    scale = corrections.for_file(place.file).unit or 1
    read, dropped = set(), {}
    for heading in _year_to_date(statements):
        unit = Denomination(scale, heading.currency)
        items = _each_once(statements[heading]) if heading.kind == "income" else statements[heading]
        try:
            mapped = map_items(items, Position(heading.kind, is_fixed=True), unit, corrections.accounts)
        except JupanError as error:
            reading.notices.append(error.as_notice("error"))
            continue
        reading.notices += mapped.notices
        if mapped.has_amounts and (mapped.has_totals or not needs_totals):
            part = Part(place.place, heading.company, heading.scope, heading.period, unit, mapped)
            reading.parts.append(replace(part, rounding=_rounding(items)))
            read.add((heading.scope, heading.kind))
        elif not mapped.damaged:  # which has its own notice
            dropped[heading] = sum(bool(item.amount) for item in items)
    reading.notices += [
        not_read(place.place, heading.kind, heading.scope, heading.company)
        for heading, amounts in dropped.items()
        if amounts >= (_FEW_AMOUNTS if (heading.scope, heading.kind) in read else 1)
    ]
    return reading


def _year_to_date(statements: dict[Heading, list[Item]]) -> list[Heading]:
    """Drops a single quarter where cumulative figures end on the same day."""
    longest: dict[Heading, Heading] = {}
    for heading in sorted(statements, key=lambda heading: heading.period.start or date.min):
        if any(item.source for item in statements[heading]):
            longest.setdefault(replace(heading, period=replace(heading.period, start=None)), heading)
    kept = set(longest.values())
    return [heading for heading in statements if heading in kept]


def _each_once(items: list[Item]) -> list[Item]:
    """The statement of comprehensive income repeats lines of the income statement."""
    first: dict[tuple[str, str, str], Item] = {}
    for item in items:
        first.setdefault((item.standard_id, item.label, item.written), item)
    return list(first.values())


def _rounding(items: list[Item]) -> int:
    amounts = [item.amount for item in items if item.amount and not item.is_per_share]
    scales = (scale for scale in (10**6, 10**3) if all(amount % scale == 0 for amount in amounts))
    return next(scales, 1) if len(amounts) >= _FEW_AMOUNTS else 1
