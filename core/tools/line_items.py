"""The line items that a figure of the statements is made of, matched from one year to the next."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from core.base.facts import Fact
from core.base.text import Text, tr, verbatim
from core.books.accounts import accounts, find_account, is_contra
from core.books.cash_flow import is_operating
from core.books.classify import plain_name
from core.books.derive import formula_of
from core.books.statements import Statement

_OPERATING = {"revenue": 1, "cost_of_sales": -1, "sga": -1, "operating_expenses": -1}
_PRETAX = _OPERATING | {"non_operating_income": 1, "non_operating_expenses": -1}
PROFITS = {
    "gross_profit": {"revenue": 1, "cost_of_sales": -1},
    "operating_income": _OPERATING,
    "pretax_income": _PRETAX,
    "net_income": _PRETAX | {"income_tax": -1},
}
# Figures that no statement prints: the totals that each adds (1) and takes off (-1).
COMPOSITES = {
    "working_capital": {"current_assets": 1, "current_liabilities": -1},
    "operating_costs": {"cost_of_sales": 1, "sga": 1, "operating_expenses": 1},
    "costs": {"cost_of_sales": 1, "sga": 1, "operating_expenses": 1, "non_operating_expenses": 1},
}
_HALVES = {
    "total_assets": ("current_assets", "non_current_assets"),
    "total_liabilities": ("current_liabilities", "non_current_liabilities"),
}
# A statement prints these whole, and a journal has them in several accounts.
_POOLED = ("cash", "receivables", "payables", "entertainment")
UNMATCHED = "(other)"
_MAY_BE_RENAMED = 4  # a new line is taken as new only if it is this many times all the lines that went


@dataclass(frozen=True)
class Item:
    name: str  # the same in every year
    label: Text
    now: Fact  # negative for a contra account
    before: Fact | None


def terms_of(figure: str, statement: Statement) -> dict[str, int]:
    """The totals of this statement that make up the figure, with their signs."""
    terms = (PROFITS | COMPOSITES).get(figure, {figure: 1})
    terms = {key: sign for key, sign in terms.items() if key in statement.values}
    is_split = len(terms) > 1 and {"sga", "cost_of_sales"} & terms.keys()
    return {key: sign for key, sign in terms.items() if not (is_split and key == "operating_expenses")}


def paired_items(figure: str, term: str, now: Statement, before: Statement | None) -> list[Item]:
    """A term's line items with last year's amounts. Empty unless both statements itemise it."""
    own = _by_name(figure, term, now)
    earlier = _by_name(figure, term, before) if before else {}
    if not own or (before and not earlier and before.values[term].value):
        return []
    if before and now.derived != before.derived:
        _match_names(own, earlier)
    items = []
    for name in own | earlier:
        label = _label(name, own.get(name) or earlier[name])
        like = now.values[term].model_copy(update={"key": name})
        then = added_up(like, tr("measures.prior", what=label), earlier.get(name, [])) if before else None
        items.append(Item(name, label, added_up(like, label, own.get(name, [])), then))
    return items


def added_up(like: Fact, label: Text, facts: Sequence[Fact]) -> Fact:
    if len(facts) == 1:
        return facts[0].model_copy(update={"label": label})
    return Fact(
        key=like.key,
        label=label,
        value=_total(facts),
        currency=like.currency,
        formula=formula_of(facts, []) if facts else tr("measures.no_such_line"),
        inputs=tuple(facts),
    )


def _total(facts: Sequence[Fact]) -> Decimal:
    return sum((fact.value for fact in facts), Decimal(0))


def key_of(name: str) -> str | None:
    """The account of accounts.toml that a line is, or is part of."""
    match = find_account(name)
    return match.account.key if match else None


def lines_of(term: str, statement: Statement) -> list[Fact]:
    """The lowest lines that add up to a total, with contra lines negative. Empty if it has none."""
    if (total := statement.values.get(term)) is None:
        return []
    if term in _HALVES and all(half in statement.values for half in _HALVES[term]):
        halves = (lines_of(half, statement) or [statement.values[half]] for half in _HALVES[term])
        return [line for lines in halves for line in lines if line.value]
    if total.inputs:
        return list(_of_inputs(total, statement))
    if total.source and total.source.lines:  # a journal's only account of this kind
        return [total.model_copy(update={"label": verbatim(re.sub(r"^\d+ ", "", total.source.label))})]
    return _printed_under(total, statement)


def _of_inputs(total: Fact, statement: Statement) -> Iterator[Fact]:
    # A total lists what it adds first, then what it takes off.
    values = [term.value for term in total.inputs]
    added = next(
        (n for n in range(len(values), 0, -1) if sum(values[:n]) - sum(values[n:]) == total.value), 0
    )
    for place, term in enumerate(total.inputs if added else ()):
        is_sum = term.inputs and term.key not in PROFITS
        for line in list(_of_inputs(term, statement) if is_sum else ()) or [term]:
            yield line if place < added else _negated(line)


def _printed_under(total: Fact, statement: Statement) -> list[Fact]:
    for printed in (statement.income_lines, statement.balance_lines):
        place = next((n for n, line in enumerate(printed) if line.source == total.source), None)
        # Korean statements print a total above its lines, and English ones below.
        for lines, start in (
            () if place is None else ((printed, place), (printed[::-1], len(printed) - 1 - place))
        ):
            if found := _adding_up(lines, start, statement.scale)[0]:
                return found
    return []


def _adding_up(lines: Sequence[Fact], heading: int, scale: int) -> tuple[list[Fact], int]:
    """The lines after a heading that come to its amount, less their own subtotals, and where they end."""
    found: list[Fact] = []
    place, wanted = heading + 1, abs(lines[heading].value)
    while wanted and place < len(lines) and not _is_anchor(lines[place]):
        line = lines[place]
        parts, end = _adding_up(lines, place, scale) if _may_be_heading(line) else ([], place + 1)
        found += parts or [_negated(line) if is_contra(line.key) and line.value > 0 else line]
        place = end
        if abs(abs(_total(found)) - wanted) <= len(found) * (scale > 1) * scale:
            return [each if lines[heading].value > 0 else _negated(each) for each in found], place
    return [], heading + 1


def _is_anchor(line: Fact) -> bool:
    match = find_account(line.key)
    return bool(match and match.account.anchor and match.role != "part")


def _may_be_heading(line: Fact) -> bool:
    match = find_account(line.key)
    return match.role == "whole" if match else line.key.endswith(("자산", "부채", "채권", "채무"))


def _negated(line: Fact) -> Fact:
    label = tr("investigation.deducted", what=line.label)
    return Fact(
        key=line.key,
        label=line.label,
        value=-line.value,
        currency=line.currency,
        formula=label,
        inputs=(line,),
    )


def _by_name(figure: str, term: str, statement: Statement) -> dict[str, list[Fact]]:
    named: dict[str, list[Fact]] = defaultdict(list)
    for line in lines_of(term, statement):
        name = plain_name(line.label.ko)
        if line.value and (figure != "working_capital" or is_operating(name)):
            named[key if (key := key_of(name)) in _POOLED else name].append(line)
    return named


def _match_names(now: dict[str, list[Fact]], before: dict[str, list[Fact]]) -> None:
    """A journal and a printed statement name lines differently, and a renamed line must not look new."""

    def join(name: str, others: Sequence[str]) -> None:
        for lines in (now, before):
            if moved := [line for other in others for line in lines.pop(other, [])]:
                lines[name] = lines.get(name, []) + moved

    for new in sorted(now.keys() - before.keys()):
        alike = [old for old in before.keys() - now.keys() if old in new or new in old]
        join(new, alike if len(alike) == 1 else [])
    for key in sorted({key for name in now.keys() ^ before.keys() if (key := key_of(name))}):
        kin = [name for name in now | before if key_of(name) == key]
        if key != "borrowings" and any(name not in now for name in kin):
            join(key, kin)
    gone = sorted(before.keys() - now.keys())
    went = sum(abs(line.value) for name in gone for line in before[name])
    new_ones = (name for name in now if name not in before)
    doubtful = [name for name in new_ones if abs(_total(now[name])) < went * _MAY_BE_RENAMED]
    join(UNMATCHED, [*doubtful, *gone] if doubtful else [])


def _label(name: str, lines: list[Fact]) -> Text:
    if name == UNMATCHED:
        return tr("investigation.other_lines")
    if name in accounts() and len(lines) > 1:
        return accounts()[name].label
    line = lines[0]
    is_printed = not any(source.lines for source in line.sources())
    if is_printed and line.label.en == line.label.ko and not line.label.ko.isascii():
        return verbatim(plain_name(line.label.ko))  # without its numbering and spacing
    return line.label
