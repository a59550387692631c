"""What the files beside an XBRL instance add: each statement's lines in order, and their labels."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lxml import etree

from core.books.accounts import Kind, find_by_id

_LINK = "{http://www.xbrl.org/2003/linkbase}"
_XLINK = "{http://www.w3.org/1999/xlink}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_STANDARD_LABEL = "http://www.xbrl.org/2003/role/label"
# The IFRS taxonomy numbers its statements; DART puts letters in front, and ends the separate ones with 5.
_ROLE = re.compile(r"role-[A-Z]*([2-5])\d{4}(\d)$")
_NOTE_ROLE = re.compile(r"role-[A-Z]*8\d{5}")
_KINDS: dict[str, Kind] = {"2": "balance", "3": "income", "4": "income", "5": "cash_flow"}


@dataclass(frozen=True)
class Presented:
    kind: Kind
    is_separate: bool
    lines: list[tuple[str, str]]  # standard id and label


@dataclass(frozen=True)
class Presentation:
    statements: list[Presented]
    labels: dict[str, str]  # by standard id
    # Until 2023 a filing listed only how it differs from DART's taxonomy, which is not in the zip: the
    # lines that it removes, moves or adds. The rest, mostly the totals, are in the instance alone.
    is_changes_only: bool


def read_presentation(linkbases: Iterable[etree._Element]) -> Presentation:
    roots = list(linkbases)
    labels = _labels(roots)
    statements = []
    links = [link for root in roots for link in root.iter(f"{_LINK}presentationLink")]
    for link in sorted(links, key=lambda link: _attribute(link, "role")):
        if role := _ROLE.search(_attribute(link, "role")):
            lines = [
                (concept, labels.get((concept, preferred)) or labels.get((concept, _STANDARD_LABEL), ""))
                for concept, preferred in _in_order(link)
            ]
            statements.append(Presented(_KINDS[role[1]], role[2] == "5", lines))
    arcs = (arc for link in links for arc in link.iter(f"{_LINK}presentationArc"))
    has_notes = any(_NOTE_ROLE.search(_attribute(link, "role")) for link in links)
    return Presentation(
        statements,
        {concept: label for (concept, role), label in labels.items() if role == _STANDARD_LABEL},
        any(arc.get("use") == "prohibited" for arc in arcs) and not has_notes,
    )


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


def _in_order(link: etree._Element) -> list[tuple[str, str]]:
    """Each concept with the role of its label, a parent before its children."""
    concepts = _concepts(link)  # a concept that was moved has a second locator
    children: dict[str, list[tuple[float, str, str]]] = defaultdict(list)
    arcs = [arc for arc in link.iter(f"{_LINK}presentationArc") if arc.get("use") != "prohibited"]
    for arc in arcs:
        parent, child = (concepts.get(_attribute(arc, end), "") for end in ("from", "to"))
        children[parent].append((_order(arc), child, arc.get("preferredLabel", "")))
    below = {child for own in children.values() for _, child, _ in own}
    branches = [list(_branch(name, children)) for name in list(children) if name not in below]
    # A branch that hangs loose would otherwise seem to belong to the section before it.
    branches.sort(key=lambda branch: any((m := find_by_id(name)) and m.account.anchor for name, _ in branch))
    return [line for branch in branches for line in branch]


def _branch(root: str, children: dict[str, list[tuple[float, str, str]]]) -> Iterator[tuple[str, str]]:
    waiting = [(0.0, root, "")]
    while waiting:
        _, name, preferred = waiting.pop()
        yield name, preferred
        waiting += sorted(children.pop(name, []), key=lambda child: child[0])[::-1]


def _order(arc: etree._Element) -> float:
    written = arc.get("order", "")
    return float(written) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", written) else 1
