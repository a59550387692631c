"""What the `__init__.py` in a tax rule's folder exports, under the name `LOGIC`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Literal

from core.base.findings import Finding
from core.rules.discovery import rules
from core.rules.rule import Rule
from core.rules.tax.outlook import Deadline
from core.rules.tax.results import TaxResult

if TYPE_CHECKING:
    from core.rules.tax.books import Books
    from core.rules.tax.working import Working

# In the order in which they run. `limit`, `loss` and `relief` need a bridge, which runs them on its way.
Stage = Literal["status", "payment", "adjustment", "limit", "loss", "relief", "check"]


@dataclass(frozen=True)
class Trial:
    """The answers that a question could have, the best first. Its effect is measured by trying each."""

    answers: Sequence[object] = ()
    is_condition: bool = False  # it may matter only with others, as SME status, size and place do
    along: Mapping[str, object] = field(default_factory=dict)  # answers without which it has no effect
    is_always_asked: bool = False  # even where no effect can be measured


def up_to(amount: int, answer: object = None) -> Trial:
    """Tries the most that the books allow, or an answer made of that. Nothing, if they allow nothing."""
    return Trial([amount if answer is None else answer] if amount > 0 else [])


YES_OR_NO = Trial([True, False], is_condition=True)


@dataclass(frozen=True)
class Logic:
    """Every part is optional."""

    review: "Callable[[Working], TaxResult | None] | None" = None  # None: it does not concern this client
    stage: Stage = "adjustment"
    gather: "Callable[[Books], object] | None" = None  # takes from the books what `review` reads
    trials: "Callable[[Working], Mapping[str, Trial]] | None" = None  # by profile key
    finding: "Callable[[Working], Finding | None] | None" = None  # these two run after every review
    deadlines: "Callable[[Working], Iterable[Deadline]] | None" = None
    # `entries`: it reads single entries or accounts, and so holds where the books' totals do not.
    # `anything`: it even holds where no year's tax can be computed.
    runs_on: Literal["complete_books", "entries", "anything"] = "complete_books"
    is_always_shown: bool = False  # if only to say why it was not checked
    only_moves_tax: bool = False  # so a question that it waits for is dropped if no answer moves the tax
    unprojected: str | None = (
        None  # facts whose keys start so are expenses that a projection leaves as booked
    )
    # For Ask: the accounts that it bears on, the figures that answer a question on it (or else its last),
    # and a part of the keys of its deadlines.
    accounts: tuple[str, ...] = ()
    leads: tuple[str, ...] = ()
    due: str | None = None


def logic_of(rule: Rule) -> Logic:
    logic: Logic = rule.logic.LOGIC if rule.logic else Logic()
    return logic


@cache
def logic_by_name() -> dict[str, Logic]:
    """Of every regime's rules, by the keys of their results."""
    return {rule.name: logic_of(rule) for rule in rules("tax")}


def at_stages(*stages: Stage) -> list[str]:
    """The names of the rules that are reviewed at these stages."""
    return [name for name, logic in logic_by_name().items() if logic.review and logic.stage in stages]
