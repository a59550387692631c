"""All that the tools may read: one run of one client."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from rdflib import Graph

from core.base.paths import DataFolder
from core.base.text import Text
from core.books.client import Client
from core.books.identity import company_key
from core.books.ledger import Ledger
from core.review.passages import Passage
from core.rules.review import Review


@dataclass(frozen=True)
class Dossier:
    client: Client
    review: Review
    graph: Graph
    folder: DataFolder
    ledger: Ledger | None = None
    passages: dict[str, list[Passage]] = field(default_factory=dict)  # what rag found, by rule
    dismissed: frozenset[str] = frozenset()  # the findings that the consultant set aside
    faults: tuple[Text, ...] = ()  # why figures were withheld from the books

    @cached_property
    def parties(self) -> dict[str, list[str]]:
        """Each counterparty's spellings in the journal, by its normalised name."""
        spellings = defaultdict(list)
        for name in self.ledger.lines["party"].unique().sort() if self.ledger else ():
            if key := company_key(name):
                spellings[key].append(name)
        return dict(spellings)

    @cached_property
    def line_names(self) -> set[str]:
        printed = (
            line.key
            for statement in self.client.statements
            for line in (*statement.balance_lines, *statement.income_lines, *statement.cost_lines)
        )
        booked = (account.plain_name for account in self.ledger.accounts) if self.ledger else ()
        return {name for name in (*printed, *booked) if len(name) > 1 and not name.isdecimal()}
