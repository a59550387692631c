"""Choosing, among the ways to read the top of an income statement, the one that its own profits confirm."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from itertools import product

from core.base.facts import Fact
from core.base.text import tr
from core.books.accounts import bare_name
from core.importers.statements.placing import Placed

Summer = Callable[[str, Sequence[Fact], Sequence[Fact]], Fact]

_NET = re.compile(r"순매출액?|매출액?순액|net(?:sales|revenues?)")
_GROSS = re.compile(r"총매출액?|gross(?:sales|revenues?)")
_DEDUCTION = re.compile(
    r"(?:차감)?(?:[가-힣]{0,2}매출)?(?:(?:에누리|환입|할인|반품|할증|장려금|차감)액?[와과및]?)+(?:등|차감)?"
    r"|(?:sales)?(?:(?:returns?|allowances?|discounts?|rebates?)(?:and)?)+"
)
_SECTIONS = ("revenue", "cost_of_sales", "sga")
_ENDS_SECTION = {"gross_profit", "operating_expenses", "operating_income", "pretax_income", "net_income"}
# A result, what it starts from, and the costs between them: first those that must be known.
_STEPS = (
    ("gross_profit", "revenue", (), ("cost_of_sales",)),
    ("operating_income", "gross_profit", ("sga",), ()),
    ("operating_income", "revenue", ("sga",), ("cost_of_sales",)),
    ("operating_income", "revenue", ("operating_expenses",), ()),
    ("net_income", "revenue", ("sga",), ("cost_of_sales",)),
)


def footed(
    values: Mapping[str, Fact],
    lines: Sequence[Placed],
    lengths: Sequence[int],
    losses: Collection[str],
    tolerance: int,
    sum_of: Summer,
) -> dict[str, Fact]:
    """Revenue, cost of sales and SG&A. A figure that is not printed is given only where a profit proves it.

    `lengths` says of each line how many after it break it down. The `losses` may be printed without a sign.
    """
    sections = _sections(lines)
    options: list[list[Fact | None]] = []
    for key in _SECTIONS:
        own = [lines[index] for index in sections[key]]
        if any(line.basis == "correction" and key in line.keys for line in own) or any(map(_is_damaged, own)):
            options.append([values.get(key)])
        elif key == "revenue":
            options.append(_revenues(values, own, _outermost(lines, sections[key], lengths), sum_of))
        else:
            facts = _facts(_outermost(lines, sections[key], lengths)) if key not in values else []
            options.append([values.get(key), *([sum_of(key, facts, ())] if facts else [])])
    readings = (
        {key: fact for key, fact in zip(_SECTIONS, choice, strict=True) if fact}
        for choice in product(*options)
    )
    return max(readings, key=lambda reading: _steps_that_hold({**values, **reading}, losses, tolerance))


def _sections(lines: Sequence[Placed]) -> dict[str, list[int]]:
    """The indexes of the lines of each, its own line or heading included."""
    sections: dict[str, list[int]] = {key: [] for key in _SECTIONS}
    first = next((index for index, line in enumerate(lines) if line.kind == "income"), len(lines))
    # No known name has yet said which statement these lines belong to.
    while 0 < first < len(lines) and not lines[first - 1].keys:
        first -= 1
    current: str | None = "revenue"
    for index, line in enumerate(lines[first:], first):
        key = next(iter(line.keys), "")
        if (key and line.kind != "income") or key in _ENDS_SECTION:
            current = None
        elif key in _SECTIONS:
            current = key
        elif current == "revenue" and bare_name(line.item.label).endswith("원가"):
            current = "cost_of_sales"
        if current:
            sections[current].append(index)
    return sections


def _outermost(lines: Sequence[Placed], section: list[int], lengths: Sequence[int]) -> list[Placed]:
    inner = {index + step for index in section for step in range(1, lengths[index] + 1)}
    return [lines[index] for index in section if index not in inner]


def _revenues(
    values: Mapping[str, Fact], own: list[Placed], outermost: list[Placed], sum_of: Summer
) -> list[Fact | None]:
    """Each way to read revenue, the likeliest first."""
    printed = values.get("revenue")
    net = [sum_of("revenue", [fact], ()) for fact in _facts(own, _NET)]
    deductions = _facts(own, _DEDUCTION)
    less = [sum_of("revenue", [printed], deductions)] if printed and deductions else []
    is_gross = printed and any(_GROSS.fullmatch(bare_name(source.label)) for source in printed.sources())
    likely: list[Fact | None] = [*net[-1:], *(less if is_gross else []), printed, *less]
    likely += [sum_of("revenue", [line.fact], ()) for line in own if line.fact and "revenue" in line.keys]
    taken = _facts(outermost, _DEDUCTION)
    if added := [fact for fact in _facts(outermost) if fact not in taken]:
        likely.append(sum_of("revenue", added, taken))
    elif not printed and (proof := [values[key] for key in values if key in ("sga", *_ENDS_SECTION)][:2]):
        # Programs leave out, or leave blank, the lines of a year without sales.
        zero = {"value": Decimal(0), "source": None, "formula": tr("books.no_sales"), "inputs": tuple(proof)}
        likely.append(sum_of("revenue", proof[:1], ()).model_copy(update=zero))
    return likely


def _facts(lines: Sequence[Placed], named: re.Pattern[str] | None = None) -> list[Fact]:
    return [
        line.fact
        for line in lines
        if line.fact and line.fact.value and (named is None or named.fullmatch(bare_name(line.item.label)))
    ]


def _is_damaged(line: Placed) -> bool:
    return line.item.source is not None and line.fact is None


def _steps_that_hold(values: Mapping[str, Fact], losses: Collection[str], tolerance: int) -> int:
    """How many profits follow from these values. A loss may still be positive, a cost negative."""

    def readings(key: str) -> list[Decimal]:
        return [values[key].value, *([-values[key].value] if key in losses else [])]

    count = 0
    for result, start, needed, optional in _STEPS:
        if {result, start, *needed} <= values.keys():
            costs = sum(abs(values[key].value) for key in (*needed, *optional) if key in values)
            count += any(
                abs(a - costs - b) <= tolerance for a, b in product(readings(start), readings(result))
            )
    return count
