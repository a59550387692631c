"""XBRL instances, as DART publishes them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from lxml import etree

from core.books.accounts import Kind, find_by_id
from core.books.corrections import Corrections
from core.books.filings.entries import Entry, Heading, read_entries, written_item
from core.books.filings.linkbases import Presented, presented_statements
from core.books.filings.markup import local_name, text_of
from core.books.items import Item
from core.books.parts import FileReading
from core.books.periods import Period, iso_day
from core.books.statements import Scope
from core.facts import Source
from core.notices import JupanError, notice

_SCOPES: dict[str, Scope] = {"ConsolidatedMember": "consolidated", "SeparateMember": "separate"}
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class _Context:
    scope: Scope | None
    start: date | None
    end: date
    currency: str = ""


_Facts = dict[str, etree._Element]  # by standard id


def read_xbrl(
    root: etree._Element, linkbases: Sequence[etree._Element], file: str, corrections: Corrections
) -> FileReading:
    facts = _facts(root, file)
    presented = presented_statements(linkbases)
    company = _company(root)
    entries: dict[tuple[Heading, str], Entry] = {}  # a concept may be presented twice
    for context, own in facts.items():
        for kind, lines in _statements(context, own, presented):
            heading = Heading(
                company, context.scope, kind, Period(context.start, context.end), context.currency
            )
            for name, label in (line for line in lines if line[0] in own):
                entries.setdefault((heading, name), (heading, _item(name, label, own[name], file)))
    reading = read_entries(entries.values(), "filings.kind_xbrl", Source(file=file), corrections)
    # The opening balances of the equity and cash flow statements, and the notes, make no statement.
    parts = [part for part in reading.parts if part.mapped.has_totals]
    if not parts:
        raise JupanError("filings.no_amounts", file=file)
    ends = sorted({part.period.end or date.min for part in parts}, reverse=True)
    reading.parts = [
        replace(p, period=replace(p.period, rank=ends.index(p.period.end or date.min))) for p in parts
    ]
    if not presented:
        reading.notices.append(notice("info", "filings.bare_instance", file=file))
    return reading


def _contexts(root: etree._Element, file: str) -> dict[str, _Context]:
    """Those of the company as a whole. Any dimension but the scope narrows a fact to a segment or a class."""
    contexts = {}
    for element in root.iterchildren("{*}context"):
        members = [text_of(m).rpartition(":")[2] for m in element.iter("{*}explicitMember", "{*}typedMember")]
        days = {
            local_name(day): text_of(day)[:10]
            for day in element.iter("{*}startDate", "{*}endDate", "{*}instant")
        }
        if len(members) > 1 or not set(members) <= _SCOPES.keys() or not days:
            continue
        try:
            start = iso_day(days["startDate"]) if "startDate" in days else None
            end = iso_day(days.get("endDate") or days.get("instant", ""))
        except ValueError as error:
            place = f"{file} › {element.get('id')}"
            raise JupanError("books.unclear_date", place=place, value=" ~ ".join(days.values())) from error
        contexts[element.get("id", "")] = _Context(_SCOPES[members[0]] if members else None, start, end)
    return contexts


def _facts(root: etree._Element, file: str) -> dict[_Context, _Facts]:
    """Amounts of money only: a unit such as won per share is a ratio of two measures."""
    contexts = _contexts(root, file)
    currencies = {
        unit.get("id"): money[1]
        for unit in root.iterchildren("{*}unit")
        if (money := re.fullmatch(r"iso4217:([A-Z]{3})", text_of(unit)))
    }
    facts: dict[_Context, _Facts] = defaultdict(dict)
    for element in root.iterchildren(etree.Element):
        context, currency = (
            contexts.get(element.get("contextRef", "")),
            currencies.get(element.get("unitRef")),
        )
        if context and currency and text_of(element):
            facts[replace(context, currency=currency)].setdefault(
                f"{element.prefix}_{local_name(element)}", element
            )
    return facts


def _company(root: etree._Element) -> str | None:
    names = sorted(root.iterchildren("{*}EntityRegistrantName"), key=lambda name: name.get(_LANGUAGE) != "ko")
    return next(filter(None, map(text_of, names)), None)


def _statements(
    context: _Context, facts: _Facts, presented: list[Presented]
) -> Iterator[tuple[Kind, list[tuple[str, str]]]]:
    own = [s for s in presented if s.is_separate == (context.scope == "separate")] or presented
    for statement in own:
        if (statement.kind == "balance") == (context.start is None):
            yield statement.kind, statement.lines
    if not presented:
        # Nothing says which statement a concept stands in, so only the known ones are taken.
        for name in facts:
            if match := find_by_id(name):
                kind = "cash_flow" if "_Adjustments" in name else match.account.statement
                if (kind == "balance") == (context.start is None):
                    yield kind, [(name, "")]


def _item(name: str, label: str, element: etree._Element, file: str) -> Item:
    match = find_by_id(name)
    label = label or (match.account.ko if match and match.role == "whole" else name.partition("_")[2])
    source = Source(file=file, sheet=f"{name} (L{element.sourceline})", label=label)
    return written_item(label, name, text_of(element), source)
