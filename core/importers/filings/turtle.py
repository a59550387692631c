"""Statements as RDF Turtle in the terms of resources/ontology.ttl: written, and read back."""

import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from datetime import date
from decimal import Decimal
from typing import get_args

from rdflib import OWL, RDF, RDFS, Graph, Literal, URIRef
from rdflib.term import Node

from core.base.facts import Fact, Source
from core.base.files import decode
from core.base.masking import mask
from core.base.notices import JupanError, Notice, failing_as, notice, reason_of
from core.base.period import DAY, start_of
from core.base.text import verbatim
from core.books.accounts import accounts, normalise
from core.books.identity import business_number_in
from core.books.rdf_terms import ACCOUNT, BOOKS, JP, VERSION, add_figures, add_literals, add_period
from core.books.statements import Scope, Statement
from core.importers.filings.companies import stock_code
from core.importers.importer import FileReading
from core.importers.parts import Part
from core.importers.sheets.amounts import Denomination, parse_amount
from core.importers.sheets.dates import TimeClues, iso_day
from core.importers.sheets.formats import Choices, SourceFile
from core.importers.statements.mapping import CROSS_CHECKS, Mapped, label_of

_BASE = "jupan:/"  # for relative names, which would otherwise spell out the working folder
logging.getLogger("rdflib.term").setLevel(logging.ERROR)  # it prints a traceback for a mistyped date

_LINES = ("balance", "income", "cost")
_IDENTITY = (RDFS.label, JP.businessNumber, JP.stockCode)


def books_to_turtle(statements: Sequence[Statement]) -> str:
    graph = Graph()
    for prefix, namespace in (("jp", JP), ("account", ACCOUNT), ("books", BOOKS)):
        graph.bind(prefix, namespace)
    graph.add((URIRef(JP), OWL.versionInfo, Literal(VERSION)))
    companies = list(dict.fromkeys(statement.identity for statement in statements))
    for index, statement in enumerate(statements):
        company, period = BOOKS[f"company{companies.index(statement.identity)}"], BOOKS[f"period{index}"]
        graph.add((company, RDF.type, JP.Company))
        add_literals(graph, company, dict(zip(_IDENTITY, astuple(statement.identity), strict=True)))
        graph.add((company, JP.period, period))
        graph.add((period, RDF.type, JP.Period))
        add_period(graph, period, statement, statement.rank)
        add_figures(graph, period, statement.values)
        _add_details(graph, period, statement)
    return graph.serialize(format="turtle")


def _add_details(graph: Graph, period: URIRef, statement: Statement) -> None:
    for kind in _LINES:
        for position, fact in enumerate(getattr(statement, f"{kind}_lines")):
            line = URIRef(f"{period}.{kind}{position}")
            graph.add((period, JP.line, line))
            details = {RDFS.label: fact.label.ko, JP.name: fact.key, JP.statement: kind}
            add_literals(graph, line, details | {JP.position: position, JP.amount: int(fact.value)})
    for end, values in statement.monthly.items():
        month = URIRef(f"{period}.{end:%Y-%m}")
        graph.add((period, JP.month, month))
        graph.add((month, JP.end, Literal(end)))
        add_figures(graph, month, values)
    for kind in statement.derived:
        graph.add((period, JP.derived, Literal(kind)))
    if statement.is_incomplete:
        graph.add((period, JP.incomplete, Literal(True)))


def claims(source: SourceFile) -> bool:
    return source.format == "turtle"


def extract(source: SourceFile, choices: Choices) -> FileReading:
    file, text = source.name, decode(source.data, source.name)
    try:
        graph = Graph().parse(data=text, format="turtle", publicID=_BASE)
    except Exception as error:  # rdflib shares no base class for bad input
        line = re.search(r"at line \d+", reason_of(error))
        raise JupanError(
            "filings.bad_turtle", file=file, reason=line[0] if line else type(error).__name__
        ) from error
    if (version := str(graph.value(URIRef(JP), OWL.versionInfo) or VERSION)) != VERSION:
        raise JupanError("filings.newer_turtle", file=file, version=version)
    reader = _Reader(graph, file)
    parts = [
        reader.part(period)
        for period in sorted(set(graph.subjects(JP.figure)), key=str)
        if (None, JP.month, period) not in graph
    ]
    if not any(part.mapped.has_amounts for part in parts):
        raise JupanError("filings.other_ontology", file=file)
    return FileReading("filings.kind_turtle", parts=parts, notices=reader.notices)


class _Reader:
    def __init__(self, graph: Graph, file: str) -> None:
        self._graph, self._file = graph, file
        self.notices: list[Notice] = []

    def part(self, period: Node) -> Part:
        scale = int(self._number(period, JP.scale) or 1)
        unit = Denomination(currency=self._text(period, JP.currency).upper() or "KRW")
        mapped = Mapped(values=self._figures(period, unit))
        lines = sorted(
            self._graph.objects(period, JP.line), key=lambda line: self._number(line, JP.position) or 0
        )
        for kind in _LINES:
            own = (line for line in lines if self._text(line, JP.statement) == kind)
            getattr(mapped, f"{kind}_lines").extend(self._lines(own, unit))
        end = self._day(period, JP.end)
        months = {self._day(m, JP.end): self._figures(m, unit) for m in self._graph.objects(period, JP.month)}
        ends = [start_of(end, back) - DAY for back in range(11, -1, -1)] if end and months else []
        company = self._graph.value(predicate=JP.period, object=period)
        name, number, code = (self._text(company, predicate) if company else "" for predicate in _IDENTITY)
        scopes: tuple[Scope, ...] = get_args(Scope)
        return Part(
            place=self._file,
            company=name or None,
            business_number=business_number_in([f"사업자등록번호 {number}"]),
            stock_code=stock_code(code) or None,
            scope=next((scope for scope in scopes if scope == self._text(period, JP.scope)), None),
            period=TimeClues(self._day(period, JP.start), end, rank=int(self._number(period, JP.age) or 0)),
            unit=unit,
            rounding=max(scale, 1),
            mapped=mapped,
            by_month=tuple(months.get(day, {}) for day in ends),
            derived=tuple(sorted(map(str, self._graph.objects(period, JP.derived)))),
            is_incomplete=self._text(period, JP.incomplete) == "true",
        )

    def _figures(self, owner: Node, unit: Denomination) -> dict[str, Fact]:
        values: dict[str, Fact] = {}
        for figure in sorted(self._graph.objects(owner, JP.figure), key=str):
            key = self._text(figure, JP.account).removeprefix(ACCOUNT)
            if key not in accounts() and key not in CROSS_CHECKS:
                self.notices.append(
                    notice("warning", "filings.unknown_account", file=self._file, account=key)
                )
            elif (amount := self._number(figure, JP.amount)) is not None:
                if key in values and values[key].value != amount:
                    raise JupanError("filings.two_values", place=self._place(owner), name=key)
                source = self._source(figure, label_of(key).ko)
                values[key] = Fact(
                    key=key, label=label_of(key), value=amount, currency=unit.currency, source=source
                )
        return values

    def _lines(self, lines: Iterable[Node], unit: Denomination) -> Iterable[Fact]:
        for line in lines:
            label = mask(self._text(line, RDFS.label))
            if (amount := self._number(line, JP.amount)) is not None:
                key, source = mask(self._text(line, JP.name)) or normalise(label), self._source(line, label)
                yield Fact(
                    key=key, label=verbatim(label), value=amount, currency=unit.currency, source=source
                )

    def _source(self, node: Node, label: str) -> Source:
        name = str(node).removeprefix(BOOKS).removeprefix(_BASE) if isinstance(node, URIRef) else ""
        return Source(file=self._file, sheet=name, label=label)

    def _place(self, node: Node) -> str:
        return self._source(node, "").place

    def _text(self, node: Node, predicate: URIRef) -> str:
        written = sorted(map(str, self._graph.objects(node, predicate)))
        if len(written) > 1 and predicate != RDFS.label:
            raise JupanError("filings.two_values", place=self._place(node), name=predicate.removeprefix(JP))
        return written[-1] if written else ""

    def _number(self, node: Node, predicate: URIRef) -> Decimal | None:
        amount = parse_amount(written := self._text(node, predicate))
        if written and amount is None:
            label = self._text(node, JP.account).removeprefix(ACCOUNT) or predicate.removeprefix(JP)
            cell = {"place": self._place(node), "label": label, "value": mask(written)}
            self.notices.append(notice("warning", "books.not_an_amount", **cell))
        return None if amount is None else Decimal(round(amount))

    def _day(self, node: Node, predicate: URIRef) -> date | None:
        written = self._text(node, predicate)
        with failing_as("books.unclear_date", ValueError, place=self._place(node), value=written):
            return iso_day(written) if written else None
