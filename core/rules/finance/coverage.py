"""What a cost figure covers, so that two periods are compared like with like.

A journal or a cost statement shows the factory's wages and depreciation. An income statement alone hides them
within the cost of sales, so its 급여 is only a part of what the journal calls labour.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from core.base.facts import Fact
from core.base.text import Text, join, tr
from core.books.position import PRODUCTION_COSTS
from core.books.statements import Statement
from core.rules.finance.ratios import QUOTIENTS

_SET_AT_CLOSING = ("sga", "operating_expenses", "labour", "depreciation", "amortisation")
_ADDED_BACK = ("depreciation", "amortisation")  # a cash flow statement gives these whole, and unsplit


def account_behind(key: str) -> str:
    """The account that decides what a figure covers: a ratio's numerator, or else the key itself."""
    return QUOTIENTS[key].numerator if key in QUOTIENTS else key


def why_unlike(key: str, statements: Sequence[Statement]) -> Text | None:
    """Why this account or ratio does not mean the same in all of these periods."""
    key = account_behind(key)
    if is_partly_closed(key, statements):
        return tr("measures.unlike_closing")
    held = [(s, s.values[key]) for s in statements if key in PRODUCTION_COSTS and key in s.values]
    return tr("measures.unlike_production") if differ_in_production(held) else None


def is_partly_closed(key: str, statements: Sequence[Statement]) -> bool:
    return key in _SET_AT_CLOSING and len({statement.is_incomplete for statement in statements}) > 1


def differ_in_production(figures: Sequence[tuple[Statement, Fact]]) -> bool:
    return any(_has_production(*pair) for pair in figures) and any(lacks_production(*p) for p in figures)


def lacks_production(statement: Statement, fact: Fact) -> bool:
    """Whether more of this cost may lie unseen within the cost of sales."""
    cost_of_sales = statement.values.get("cost_of_sales")
    if not (cost_of_sales and cost_of_sales.value) or _has_production(statement, fact):
        return False
    keys = (key for key in PRODUCTION_COSTS if key in statement.values)
    is_itemised = any(production_part(statement, statement.values[key]) for key in keys)
    return not (is_itemised or (statement.cost_lines and "income" in statement.derived))


def production_part(statement: Statement, fact: Fact) -> Fact | None:
    produced = {line.source for line in statement.cost_lines}
    lines = [line for line in _lines(fact) if line.source in produced]
    return _part(fact, "measures.in_production", lines) if lines else None


def selling_part(statement: Statement, fact: Fact) -> Fact | None:
    """The part among selling and administrative expenses. None where the books do not set it apart."""
    if _is_unsplit(statement, fact):
        return None
    produced = {line.source for line in statement.cost_lines}
    return _part(fact, "measures.in_selling", [line for line in _lines(fact) if line.source not in produced])


def without_production(statement: Statement) -> Statement:
    """As its income statement alone would show it."""
    values = {
        key: selling_part(statement, fact) if key in PRODUCTION_COSTS else fact
        for key, fact in statement.values.items()
    }
    kept = {key: fact for key, fact in values.items() if fact}
    return statement.model_copy(update={"values": kept, "cost_lines": ()})


def _has_production(statement: Statement, fact: Fact) -> bool:
    return production_part(statement, fact) is not None or _is_unsplit(statement, fact)


def _is_unsplit(statement: Statement, fact: Fact) -> bool:
    shown = {line.source for line in (*statement.income_lines, *statement.cost_lines)}
    is_elsewhere = all(source not in shown and source.lines is None for source in fact.sources())
    return fact.key in _ADDED_BACK and bool(fact.value) and is_elsewhere


def _lines(fact: Fact) -> Iterator[Fact]:
    if fact.source:
        yield fact
    for part in fact.inputs:
        yield from _lines(part)


def _part(whole: Fact, wording: str, lines: list[Fact]) -> Fact:
    label = tr(wording, what=whole.label)
    if lines == list(_lines(whole)):
        return whole.model_copy(update={"label": label})
    return Fact(
        key=whole.key,
        label=label,
        value=sum((line.value for line in lines), Decimal(0)),
        currency=whole.currency,
        formula=join((line.label for line in lines), " + ") if lines else tr("measures.no_such_line"),
        inputs=tuple(lines),
    )
