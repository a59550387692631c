"""The namespaces of resources/ontology.ttl, and how a period and its figures are said in them."""

from collections.abc import Mapping

from rdflib import RDF, Graph, Literal, Namespace, URIRef

from core.base.facts import Fact
from core.books.statements import Statement

VERSION = "1"
JP = Namespace("urn:jupan:ontology:")
ACCOUNT = Namespace("urn:jupan:account:")
MEASURE = Namespace("urn:jupan:measure:")
BOOKS = Namespace("urn:jupan:books:")


def add_literals(graph: Graph, node: URIRef, details: Mapping[URIRef, object]) -> None:
    """Adds those that are known."""
    for predicate, value in details.items():
        if value not in (None, ""):
            graph.add((node, predicate, Literal(value)))


def add_period(graph: Graph, period: URIRef, statement: Statement, age: int) -> None:
    details = {
        JP.age: age,
        JP.scope: statement.scope,
        JP.currency: statement.currency,
        JP.scale: statement.scale,
        JP.start: statement.period_start,
        JP.end: statement.period_end,
        JP.months: statement.months,
    }
    add_literals(graph, period, details)


def add_figures(graph: Graph, owner: URIRef, values: Mapping[str, Fact]) -> None:
    for key, fact in values.items():
        figure = URIRef(f"{owner}.{key}")
        graph.add((owner, JP.figure, figure))
        graph.add((figure, RDF.type, JP.Figure))
        graph.add((figure, JP.account, ACCOUNT[key]))
        graph.add((figure, JP.amount, Literal(int(fact.value))))
        for source in fact.sources():
            graph.add((figure, JP.source, Literal(str(source))))
