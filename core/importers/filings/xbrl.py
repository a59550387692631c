"""XBRL instances, as DART publishes them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from lxml import etree

from core.base.facts import Source
from core.base.notices import JupanError, Notice, notice
from core.books.accounts import Kind, accounts, find_by_id
from core.books.statements import Scope
from core.importers.filings.entries import Entry, Heading, read_entries, written_item
from core.importers.filings.linkbases import Presentation, read_presentation
from core.importers.importer import FileReading
from core.importers.parts import not_read
from core.importers.sheets.dates import TimeClues, iso_day
from core.importers.sheets.formats import Choices, SourceFile
from core.importers.sheets.xml_tree import local_name, parse_xml, text_of
from core.importers.statements.items import Item

_SCOPES: dict[str, Scope] = {"ConsolidatedMember": "consolidated", "SeparateMember": "separate"}
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
Line = tuple[Kind, str, str]  # with its standard id and its label
_OF_CASH_FLOW = re.compile("_Adjustments|Activities|CashFlowsFrom|CashAndCashEquivalents|OfCashFlows|udf_CF_")
_OF_A_MOVEMENT = re.compile("At(?:Beginning|End)OfPeriod|udf_C[EF]_")
# The taxonomy puts each of these under the other, so that only one of them may count.
_WITHIN = {
    "BondsIssuedNominalValue": "BondsIssued",
    "LongTermBorrowingsGross": "LongtermBorrowings",
    "GoodwillGross": "Goodwill",
    "OtherIntangibleAssetsGross": "IntangibleAssetsOtherThanGoodwill",
}


@dataclass(frozen=True)
class _Context:
    scope: Scope | None
    start: date | None
    end: date
    currency: str = ""


_Facts = dict[str, etree._Element]  # by standard id


def claims(source: SourceFile) -> bool:
    return source.root_name in ("xbrl", "linkbase", "schema")


def extract(source: SourceFile, choices: Choices) -> FileReading:
    root, file, corrections = source.root, source.name, choices.corrections
    if source.root_name != "xbrl":
        raise JupanError("filings.xbrl_companion", file=file)
    facts = _facts(root, file)
    presentation = read_presentation([parse_xml(linkbase, file) for linkbase in source.linkbases])
    company, of_equity = _company(root), _concepts_of_equity(root)
    entries: dict[tuple[Heading, str], Entry] = {}  # a concept may be presented twice
    for context, own in facts.items():
        period = TimeClues(context.start, context.end)
        for kind, name, label in _statement_lines(list(own), period, context.scope, presentation, of_equity):
            heading = Heading(company, context.scope, kind, period, context.currency)
            entries.setdefault((heading, name), (heading, _item(name, label, own[name], file)))
    place = Source(file=file)
    reading = read_entries(entries.values(), "filings.kind_xbrl", place, corrections, needs_totals=True)
    if not (parts := reading.parts):
        raise JupanError("filings.no_amounts", file=file)
    ends = sorted({part.period.end or date.min for part in parts}, reverse=True)
    filer = (root.findtext("{*}context/{*}entity/{*}identifier") or "").strip()
    reading.parts = [
        replace(p, filer=filer, period=replace(p.period, rank=ends.index(p.period.end or date.min)))
        for p in parts
    ]
    reading.notices += _without_facts(presentation, [heading for heading, _ in entries], file)
    if not presentation.statements:
        reading.notices.append(notice("info", "filings.bare_instance", file=file))
    return reading


def _without_facts(presentation: Presentation, headings: list[Heading], file: str) -> Iterator[Notice]:
    """The statements that the filing presents, and whose amounts were not found."""
    scopes = {heading.scope for heading in headings}  # a company without subsidiaries may present both
    for statement in presentation.statements:
        scope: Scope = "separate" if statement.is_separate else "consolidated"
        is_found = any(h.kind == statement.kind and h.scope in (scope, None) for h in headings)
        if not is_found and scopes & {scope, None}:
            yield not_read(file, statement.kind, scope if scope in scopes else None)


def _contexts(root: etree._Element, file: str) -> dict[str, _Context]:
    """The contexts of the whole company. A dimension other than scope means a segment or a class."""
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
        context = contexts.get(element.get("contextRef", ""))
        currency = currencies.get(element.get("unitRef"))
        if context and currency and text_of(element):
            facts[replace(context, currency=currency)].setdefault(_standard_id(element), element)
    return facts


def _company(root: etree._Element) -> str | None:
    names = sorted(root.iterchildren("{*}EntityRegistrantName"), key=lambda name: name.get(_LANGUAGE) != "ko")
    return next(filter(None, map(text_of, names)), None)


def _concepts_of_equity(root: etree._Element) -> set[str]:
    """The concepts that are split by equity component, as in the statement of changes in it."""
    split = {
        context.get("id")
        for context in root.iterchildren("{*}context")
        if any("ComponentsOfEquity" in m.get("dimension", "") for m in context.iter("{*}explicitMember"))
    }
    return {
        _standard_id(fact) for fact in root.iterchildren(etree.Element) if fact.get("contextRef") in split
    }


def _standard_id(element: etree._Element) -> str:
    return f"{element.prefix}_{local_name(element)}"


def _item(name: str, label: str, element: etree._Element, file: str) -> Item:
    match = find_by_id(name)
    label = label or (match.account.ko if match and match.role == "whole" else name.partition("_")[2])
    source = Source(file=file, sheet=f"{name} (L{element.sourceline})", label=label)
    return written_item(label, name, text_of(element), source)


def _statement_lines(
    names: Sequence[str],
    period: TimeClues,
    scope: Scope | None,
    presentation: Presentation,
    of_equity: set[str],
) -> list[Line]:
    """Places one context's facts in statements. One that no linkbase places gets no section."""
    statements = [s for s in presentation.statements if (s.kind == "balance") == (period.start is None)]
    own = [s for s in statements if s.is_separate == (scope == "separate")]
    # Without a scope, a company's only statements may stand under either role.
    statements = own or (statements if scope is None else [])
    known = set(names)
    placed = [(s.kind, name, label) for s in statements for name, label in s.lines if name in known]
    concepts = {name.partition("_")[2] for name in names}
    loose: list[Line] = []
    totals: list[Line] = []  # last, because they would open a section
    for name in sorted(names, key=lambda name: _id_order().get(name.partition("_")[2], 0)):
        kind, match = _usual_statement(name, period), find_by_id(name)
        is_total = bool(match and (match.account.anchor or match.account.key == "net_income"))
        if kind is None or any(name == other and (k == kind or not is_total) for k, other, _ in placed):
            continue
        if presentation.is_changes_only:  # such filings tag no notes, so every fact is a statement's
            is_line = match is not None or name not in of_equity
        else:
            is_line = is_total or (match is not None and all(s.kind != kind for s in statements))
        if is_line and _WITHIN.get(name.partition("_")[2]) not in concepts:
            (totals if is_total else loose).append((kind, name, presentation.labels.get(name, "")))
    return loose + placed + totals


def _usual_statement(name: str, period: TimeClues) -> Kind | None:
    match = find_by_id(name)
    if period.start is None:
        is_other = _OF_A_MOVEMENT.search(name) or (match and match.account.statement != "balance")
        return None if is_other else "balance"
    if "_Adjustments" in name or not match:
        return "cash_flow" if _OF_CASH_FLOW.search(name) else "income"
    return None if match.account.statement == "balance" else match.account.statement


@cache
def _id_order() -> dict[str, int]:
    """Of an account's ids, the widest comes first."""
    return {name: index for account in accounts().values() for index, name in enumerate(account.ids)}
