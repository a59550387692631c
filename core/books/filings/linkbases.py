"""What the files beside an XBRL instance add: each statement's lines in order, and their labels."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lxml import etree

from core.books.accounts import Kind

_LINK = "{http://www.xbrl.org/2003/linkbase}"
_XLINK = "{http://www.w3.org/1999/xlink}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_STANDARD_LABEL = "http://www.xbrl.org/2003/role/label"
# The IFRS taxonomy numbers its statements; DART puts letters in front, and ends the separate ones with 5.
_ROLE = re.compile(r"role-[A-Z]*([2-5])\d{4}(\d)$")
_KINDS: dict[str, Kind] = {"2": "balance", "3": "income", "4": "income", "5": "cash_flow"}


@dataclass(frozen=True)
class Presented:
    kind: Kind
    is_separate: bool
    lines: list[tuple[str, str]]  # standard id and label


def presented_statements(linkbases: Iterable[etree._Element]) -> list[Presented]:
    roots = list(linkbases)
    labels = _labels(roots)
    statements = []
    links = (link for root in roots for link in root.iter(f"{_LINK}presentationLink"))
    for link in sorted(links, key=lambda link: _attribute(link, "role")):
        if role := _ROLE.search(_attribute(link, "role")):
            lines = [
                (concept, labels.get((concept, preferred)) or labels.get((concept, _STANDARD_LABEL), ""))
                for concept, preferred in _in_order(link)
            ]
            statements.append(Presented(_KINDS[role[1]], role[2] == "5", lines))
    return statements


def _attribute(element: etree._Element, name: str) -> str:
    return element.get(f"{_XLINK}{name}", "")


def _concepts(link: etree._Element) -> dict[str, str]:
    """A locator's address is only a name here: nothing is fetched."""
    return {
        _attribute(loc, "label"): _attribute(loc, "href").rpartition("#")[2]
        for loc in link.iter(f"{_LINK}loc")
    }


def _labels(roots: list[etree._Element]) -> dict[tuple[str, str], str]:
    labels: dict[tuple[str, str], str] = {}
    for link in (link for root in roots for link in root.iter(f"{_LINK}labelLink")):
        concepts = _concepts(link)
        owners = {_attribute(arc, "to"): _attribute(arc, "from") for arc in link.iter(f"{_LINK}labelArc")}
        for label in link.iter(f"{_LINK}label"):
            key = concepts.get(owners.get(_attribute(label, "label"), ""), ""), _attribute(label, "role")
            if label.get(_LANGUAGE) == "ko" or key not in labels:
                labels[key] = " ".join((label.text or "").split())
    return labels


def _in_order(link: etree._Element) -> Iterator[tuple[str, str]]:
    """Each concept with the role of its label, a parent before its children."""
    concepts = _concepts(link)
    children = defaultdict(list)
    arcs = [arc for arc in link.iter(f"{_LINK}presentationArc") if arc.get("use") != "prohibited"]
    for arc in sorted(arcs, key=_order, reverse=True):
        children[_attribute(arc, "from")].append((_attribute(arc, "to"), arc.get("preferredLabel", "")))
    below = {_attribute(arc, "to") for arc in arcs}
    waiting = [(name, "") for name in children if name not in below]
    while waiting:
        name, preferred = waiting.pop()
        yield concepts.get(name, ""), preferred
        waiting += children.pop(name, [])


def _order(arc: etree._Element) -> float:
    written = arc.get("order", "")
    return float(written) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", written) else 1
