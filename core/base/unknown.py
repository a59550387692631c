"""The one way to say that something is not known: why not, and what would make it known.

An `Unknown` stands in for a figure or a result. It is never read as zero: a formula that is given one
returns one, and whatever is still unknown at the end is the list of things to ask for.
"""

from collections.abc import Callable, Iterable
from typing import Literal

from core.base.facts import Fact
from core.base.frozen import Frozen
from core.base.text import Text

Document = Literal[
    "statements",
    "prior_statements",
    "journal",
    "prior_journal",
    "complete_books",
    "opening_balances",
    "invoices",
    "assets",
]


class Unknown(Frozen):
    """With no answers, figures or documents, nothing that the consultant could supply would help."""

    reason: Text
    answers: tuple[str, ...] = ()  # keys of the profile
    figures: tuple[str, ...] = ()  # accounts that the books do not show
    documents: tuple[Document, ...] = ()
    is_meaningless: bool = False  # the inputs are all there, but the result would mislead

    def because(self, reason: Text) -> "Unknown":
        """The same lack, in other words."""
        return self.model_copy(update={"reason": reason})


Measure = Fact | Unknown


def lacking(values: Iterable[object]) -> Unknown | None:
    """All that the unknowns among these values lack, under the first one's reason. None if there are none."""
    unknowns = [value for value in values if isinstance(value, Unknown)]
    if len(unknowns) < 2:
        return unknowns[0] if unknowns else None
    lacks = {
        kind: tuple(dict.fromkeys(key for unknown in unknowns for key in getattr(unknown, kind)))
        for kind in ("answers", "figures", "documents")
    }
    return unknowns[0].model_copy(update=lacks)


def derive(formula: Callable[..., Measure], *inputs: Measure) -> Measure:
    """The formula's result if every input is known, and otherwise all that the inputs lack."""
    return lacking(inputs) or formula(*inputs)


def questions(values: Iterable[object]) -> tuple[str, ...]:
    """The profile keys that the unknowns among these values wait for, each once."""
    unknown = lacking(values)
    return unknown.answers if unknown else ()
