"""A client's statements as RDF, in the terms of resources/ontology.ttl."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache

from rdflib import RDF, RDFS, Graph, Literal, URIRef

from core.base.facts import Fact
from core.base.paths import RESOURCES
from core.base.text import LANGUAGES
from core.books.accounts import accounts
from core.books.client import Client
from core.books.rdf_terms import ACCOUNT, BOOKS, JP, MEASURE, add_figures, add_period


def period_node(index: int) -> URIRef:
    """A period's node, counted back from 0, which is the period under review."""
    return BOOKS[f"period{index}"]


@cache
def ontology() -> Graph:
    graph = from_turtle((RESOURCES / "ontology.ttl").read_text(encoding="utf-8"))
    for key, account in accounts().items():
        graph.add(
            (ACCOUNT[key], RDF.type, JP.BalanceAccount if account.statement == "balance" else JP.FlowAccount)
        )
        for language in LANGUAGES:
            graph.add((ACCOUNT[key], RDFS.label, Literal(account.label[language], lang=language)))
    return graph


def build_graph(client: Client) -> Graph:
    graph = Graph() + ontology()
    graph.add((BOOKS.company, RDF.type, JP.Company))
    if client.name:
        graph.add((BOOKS.company, RDFS.label, Literal(client.name)))
    for index, statement in enumerate(client.statements):
        period = period_node(index)
        graph.add((BOOKS.company, JP.period, period))
        graph.add((period, RDF.type, JP.ReviewedPeriod if index == 0 else JP.Period))
        add_period(graph, period, statement, index)
        add_figures(graph, period, {key: fact for key, fact in statement.values.items() if key in accounts()})
    return graph


def periods_of(books: Graph) -> Graph:
    """A copy of the company and its periods, for measures to be added to. It leaves out the figures."""
    graph = Graph(bind_namespaces="none")
    graph += books.triples((None, RDFS.subClassOf, None))
    for subject in (BOOKS.company, *books.objects(BOOKS.company, JP.period)):
        graph += (triple for triple in books.triples((subject, None, None)) if triple[1] != JP.figure)
    return graph


def with_measures(books: Graph, facts: Mapping[str, Fact]) -> Graph:
    graph = periods_of(books)
    add_measures(graph, 0, {key: fact.value for key, fact in facts.items()})
    return graph


def add_measures(graph: Graph, index: int, values: Mapping[str, Decimal]) -> None:
    """Gives a period values that code worked out, so that shapes need no SPARQL, which is far slower."""
    for key, value in values.items():
        graph.add((period_node(index), MEASURE[key], Literal(value)))


def to_turtle(graph: Graph) -> str:
    return graph.serialize(format="turtle")


def to_plain_turtle(graph: Graph) -> str:
    """One triple a line, which is far quicker to write. Sorted, so the same books give the same text."""
    return "\n".join(sorted(graph.serialize(format="nt").split("\n")))


def company_in(plain_turtle: str) -> str | None:
    """The company's name in a stored graph, found without parsing all of it."""
    about = re.findall(rf"^<{BOOKS.company}> <{RDFS.label}>.*", plain_turtle, re.MULTILINE)
    return next(map(str, from_turtle("\n".join(about)).objects()), None)


def from_turtle(turtle: str) -> Graph:
    return Graph().parse(data=turtle, format="turtle")
