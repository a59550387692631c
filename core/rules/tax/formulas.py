"""Formulas that record the facts they read, so that no figure lists its inputs by hand.

A formula is a function without arguments. It reads each fact through `won` or `exact`, never through
`Fact.value`, and whatever it reads in this way becomes an input of its result.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from decimal import Decimal

from core.base.facts import Fact, Unit
from core.base.text import Text, tr

Value = Text | str | int  # what fills a placeholder
Formula = Callable[[], Decimal | int]
Wording = Callable[..., Text]  # fills the entry of that name

_READ: ContextVar[dict[int, Fact] | None] = ContextVar("facts_read", default=None)


def exact(fact: Fact | None) -> Decimal:
    """A fact's value. None counts as zero, so a rule must first have dealt with the figure's absence."""
    if fact is None:
        return Decimal(0)
    if (read := _READ.get()) is not None:
        read[id(fact)] = fact
    return fact.value


def won(fact: Fact | None) -> int:
    """As `exact`, in whole won."""
    return int(exact(fact))


def total_of(facts: Iterable[Fact | None]) -> int:
    return sum(map(won, facts))


def shared_wording(name: str, /, **values: Value) -> Text:
    """The wording of the figures that belong to no rule."""
    return tr(f"tax.{name}", **values)


def computed(say: Wording, name: str, formula: Formula, /, unit: Unit = "money", **values: Value) -> Fact:
    """Run a formula. The entries `name` and `name_formula` describe it. Fractions of a won are dropped."""
    read: dict[int, Fact] = {}
    token = _READ.set(read)
    try:
        value = formula()
    finally:
        _READ.reset(token)
    return Fact(
        key=name,
        label=say(name, **values),
        formula=say(f"{name}_formula", **values),
        value=Decimal(int(value) if unit in ("money", "count") else value),
        unit=unit,
        inputs=tuple(read.values()),
    )


def negated(fact: Fact) -> Fact:
    return fact.model_copy(update={"value": -fact.value})


def percent(rate: Decimal | int) -> str:
    return f"{(Decimal(rate) * 100).quantize(Decimal('0.0001')).normalize():f}%"
