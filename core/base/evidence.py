"""What a tool found in the client's books."""

from datetime import date
from typing import Literal

from core.base.facts import Fact, Lines
from core.base.frozen import Frozen
from core.base.text import Text

# What sets a piece of evidence apart. `context` is background, which is never a cause.
By = Literal["account", "counterparty", "month", "memo", "entry", "item", "spread", "context"]
Way = Literal["rise", "fall", "level"]
# How last year's side of a change is known. Without last year's journal it is `estimated` from this year's
# other months, or is at most the whole account, which makes the change the `least` that it can be.
Basis = Literal["exact", "estimated", "least"]


class Slice(Frozen):
    """A part of what is to be explained. A field that is None does not narrow it."""

    term: str | None = None  # a total within it, such as the SG&A within a profit
    part: str | None = None  # a line item of that total, or an item of a list
    account: int | None = None  # a ledger account of that line item
    party: str | None = None  # a counterparty under all its spellings; empty for the lines that name none
    months: tuple[date, date] | None = None  # the first days of the first and the last
    memo: tuple[str, ...] | None = None  # words, any of which the memo holds
    line: int | None = None

    def but(self, **narrower: object) -> "Slice":
        return self.model_copy(update=narrower)


class Evidence(Frozen):
    """A computed statement, its amount, and the lines behind it."""

    text: Text  # its figures link to `amount`, `share` and `figures`
    by: By = "context"
    name: Text | None = None  # of the account, counterparty, month or memo
    amount: Fact | None = None  # positive where it pushes the way that is to be explained
    share: Fact | None = None  # in percent of what is to be explained; over 100 where others offset it
    lines: Lines | None = None  # what a click opens
    account: str | None = None
    counterparty: str | None = None
    month: str | None = None  # as 2025-05
    memo: str | None = None  # the one that most of the amount has
    within: Slice = Slice()
    # How much of the finding it accounts for, from 0 to 1. It is 0 unless it stands out from its like.
    weight: float = 0
    basis: Basis = "exact"
    way: Way = "level"  # how the account itself moved
    about: tuple[str, ...] = ()  # the kind of account, narrowest first: labour, expense
    signs: dict[str, Text] = {}  # what else was seen, with its words for a claim: unpaid_since, 12 May
    figures: tuple[Fact, ...] = ()
