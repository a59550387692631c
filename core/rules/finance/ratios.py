"""The ratios and other measures, as each `measures.toml` in this folder or in a rule's declares them."""

import re
from decimal import Decimal
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Annotated, Literal, get_args

from pydantic import Field, RootModel

from core.base.facts import Unit
from core.base.frozen import Frozen
from core.base.text import Text
from core.rules.discovery import ROOT, RuleError, read_declaration

Category = Literal["profitability", "stability", "activity", "growth", "cash_flow"]
Better = Literal["higher", "lower"]

_TERM = r"(?:\w+|abs\(\w+\))"
_NAME = re.compile(r"\b(?!abs\()\w+")
_SCALES: dict[Unit, int] = {"percent": 100, "days": 365}
_AREAS = {"activity": "cash_flow", "growth": "profitability"}


class Definition(Frozen):
    """One measure. Its `value` is a quotient, `a / b`, or a sum, such as `a + b - abs(c)`.

    A name in it is an account or another measure: as it is, or as `average_x` (the mean of the opening and
    closing balance), `yearly_x` (scaled to twelve months), `prior_x`, `x_change` or `x_growth`.
    """

    label: Text
    formula: Text  # in words
    # Left out for an `x_growth`, which every account has.
    value: Annotated[str, Field(pattern=rf"^(?:\w+ / \w+|{_TERM}(?: [+-] {_TERM})+)$")] | None = None
    unit: Unit = "percent"
    category: Category | None = None  # with one, it is a row of the ratio table
    order: int = 1000  # within its category
    better: Better | None = None  # None where neither direction is good in itself
    is_main: bool = False  # Ask lists it when it is asked for the ratios
    # Whether thresholds on it hold for banks, and companies' industry figures for sole proprietors.
    fits: tuple[Literal["banks", "sole_proprietors"], ...] = ()
    asked_as: tuple[str, ...] = ()  # words for it in a question, besides its label
    listed_as: tuple[str, ...] = ()  # other names in a table of industry figures
    listed_in_percent_as: tuple[str, ...] = ()  # names under which such a table gives it times 100
    is_near_hundred: bool = False  # so a table that gives 1.08 means 108%
    near_zero: Decimal | None = None  # a gap to the industry is measured against at least this

    @cached_property
    def inputs(self) -> list[str]:
        return _NAME.findall(self.value or "")

    @property
    def is_quotient(self) -> bool:
        return "/" in (self.value or "")

    @property
    def numerator(self) -> str:
        return self.inputs[0]

    @property
    def denominator(self) -> str:
        return self.inputs[1]

    @property
    def scale(self) -> int:
        return _SCALES.get(self.unit, 1) if self.is_quotient else 1

    @property
    def area(self) -> str:
        return _AREAS.get(self.category or "", self.category or "")

    @property
    def in_a_spreadsheet(self) -> str:
        """Its value over its inputs, as {0}, {1}…"""
        numbers = iter(range(len(self.inputs)))
        written = _NAME.sub(lambda _: f"{{{next(numbers)}}}", self.value or "").replace(" ", "").upper()
        return written + (f"*{self.scale}" if self.scale > 1 else "")


def _discover() -> dict[str, Definition]:
    """Each comes after those that it is worked out from."""
    found: dict[str, Definition] = {}
    for path in sorted((ROOT / "finance").rglob("measures.toml")):
        for key, definition in read_declaration(path, RootModel[dict[str, Definition]]).root.items():
            if found.setdefault(key, definition) is not definition:
                raise RuleError(f"{path}: {key} is also declared in another measures.toml")
    order = TopologicalSorter({key: map(plain_name, each.inputs) for key, each in found.items()})
    return {key: found[key] for key in order.static_order() if key in found}


def plain_name(name: str) -> str:
    """The account or measure of which this is the average, the prior value, the change and so on."""
    return re.sub(r"^(?:average|yearly|prior)_|_change$", "", name)


DEFINITIONS = _discover()
_IN_ORDER = sorted(DEFINITIONS, key=lambda key: (DEFINITIONS[key].order, key))
BY_CATEGORY: dict[Category, list[str]] = {
    category: [key for key in _IN_ORDER if DEFINITIONS[key].category == category]
    for category in get_args(Category)
}
RATIOS = {key: DEFINITIONS[key] for keys in BY_CATEGORY.values() for key in keys}  # the ratio table's rows
QUOTIENTS = {key: each for key, each in RATIOS.items() if each.is_quotient}
