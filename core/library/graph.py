"""The library as RDF, in the terms of resources/library/ontology.ttl."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from rdflib import RDF, RDFS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from core.base.facts import Fact
from core.base.findings import Finding
from core.base.paths import RESOURCES
from core.books.accounts import accounts
from core.books.rdf_terms import ACCOUNT, JP, add_literals
from core.knowledge.books_graph import from_turtle
from core.library.links import Link
from core.library.texts import Key

if TYPE_CHECKING:
    from core.library.shelf import Shelf

LAW = Namespace("urn:jupan:law:")
RULE = Namespace("urn:jupan:rule:")
FINDING = Namespace("urn:jupan:finding:")


def law_node(*parts: str | int) -> URIRef:
    """The URI of a text, a provision or a paragraph: urn:jupan:law:법인세법/제25조/4."""
    return LAW["/".join(_escaped(str(part)) for part in parts if part)]


def _escaped(name: str) -> str:
    return "".join(c if c.isalnum() or c > "\x7f" or c in "._-" else f"%{ord(c):02X}" for c in name)


def _address(node: Node) -> tuple[Key, int]:
    law, article, *paragraph = map(unquote, str(node).removeprefix(LAW).split("/"))
    return (law, article), int(paragraph[0]) if paragraph else 0


def library_graph(shelf: "Shelf") -> Graph:
    graph = from_turtle((RESOURCES / "library" / "ontology.ttl").read_text(encoding="utf-8"))
    for name, entry in shelf.entries().items():
        dates = {JP.promulgated: entry.promulgated, JP.effective: entry.effective}
        graph.add((law_node(name), RDF.type, JP.LegalText))
        add_literals(graph, law_node(name), {RDFS.label: name, JP.kind: entry.kind, **dates})
        for provision in shelf.provisions_of(name):
            details = {
                RDFS.label: provision.title,
                JP.status: provision.status,
                JP.promulgated: provision.promulgated,
                JP.amended: provision.amended,
            }
            graph.add((law_node(*provision.key), RDF.type, JP.Provision))
            add_literals(graph, law_node(*provision.key), details)
            graph.add((law_node(*provision.key), JP.partOf, law_node(name)))
    _add_links(graph, shelf.links())
    return graph


def _add_links(graph: Graph, links: Iterable[Link]) -> None:
    for link in links:
        ends = (link.source, link.paragraph), (link.target, link.target_paragraph)
        source, target = (law_node(*key, paragraph) for key, paragraph in ends)
        graph.add((source, JP[link.relation], target))
        for key, paragraph in ends:
            if paragraph:
                graph.add((law_node(*key, paragraph), JP.partOf, law_node(*key)))


class FindingsGraph:
    """The part of the graph around a run's findings: their accounts, cited articles and references."""

    def __init__(self, findings: Iterable[Finding], shelf: "Shelf") -> None:
        self.graph = graph = Graph()
        cited: set[Key] = set()
        for finding in findings:
            node, rule = FINDING[_escaped(finding.rule)], RULE[_escaped(finding.rule)]
            graph.add((node, RDF.type, JP.Finding))
            graph.add((node, JP.raisedBy, rule))
            for key in accounts_behind(finding.facts):
                graph.add((node, JP.concerns, ACCOUNT[key]))
                graph.add((ACCOUNT[key], RDFS.label, Literal(accounts()[key].label.ko, lang="ko")))
            for article in finding.articles:
                graph.add((rule, JP.cites, law_node(article.law, article.article)))
                cited.add((article.law, article.article))
        _add_links(
            graph, (link for key in cited for link in shelf.links_of(key) if link.relation != "applies")
        )

    def account_names(self, finding: Finding) -> list[str]:
        return sorted(map(str, self.graph.objects(FINDING[_escaped(finding.rule)], JP.concerns / RDFS.label)))

    def implementing(self, key: Key, paragraph: int) -> dict[Key, set[int]]:
        """The paragraphs, by article, that fill in what this paragraph delegates."""
        found: dict[Key, set[int]] = {}
        for node in sorted(self.graph.subjects(JP.implements, law_node(*key, paragraph)), key=str):
            source, number = _address(node)
            found.setdefault(source, set()).add(number)
        return found

    def neighbours(self, finding: Finding) -> set[Key]:
        """Whatever implements, or is implemented by, an article that the finding's rule cites."""
        cited = JP.raisedBy / JP.cites / (~JP.partOf * "?")
        nodes = self.graph.objects(FINDING[_escaped(finding.rule)], cited / (JP.implements | ~JP.implements))
        return {_address(node)[0] for node in nodes}


def accounts_behind(facts: Iterable[Fact]) -> list[str]:
    def keys(fact: Fact) -> Iterator[str]:
        if fact.key in accounts():
            yield fact.key
        else:
            for term in fact.inputs:
                yield from keys(term)

    return list(dict.fromkeys(key for fact in facts for key in keys(fact)))
