"""Which heading a column of figures without one belongs to, if any."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise, permutations

from core.books.accounts import is_anchor
from core.importers.sheets.amounts import parse_amount
from core.importers.statements.tables import Table

_Amounts = dict[int, Decimal]  # other than zero, by the index of their line


class Figures:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._totals = {index for index, line in enumerate(table.lines) if is_anchor(line.label)}
        self._at: dict[int, _Amounts] = {}
        for index, line in enumerate(table.lines):
            for position, cell in line.cells.items():
                if amount := parse_amount(cell.text) or parse_amount(cell.text, ","):
                    self._at.setdefault(position, {})[index] = amount

    def _of(self, positions: Iterable[int]) -> _Amounts:
        return {i: amount for p in reversed(list(positions)) for i, amount in self._at.get(p, {}).items()}

    def has_amounts(self, positions: list[int]) -> bool:
        return any(position in self._at for position in positions)

    def are_detail_and_total(self, detail: int, total: int) -> bool:
        """Only a contra line fills both, whereas a code or a note stands beside its line's amount."""
        own, other = self._at.get(detail, {}), self._at.get(total, {})
        return bool(own and other) and len(own.keys() & other.keys()) * 2 < len(own)

    def strays(self, spans: list[list[int]]) -> set[int]:
        """The unheaded positions of these periods that hold someone's workings, and not their amounts."""
        if any(map(self._is_split, spans)):
            return set()
        width = max((after[0] - before[0] for before, after in pairwise(spans)), default=None)
        found = set()
        for span in spans:
            main = max(span, key=lambda p: len(self._at.get(p, {}).keys() & self._totals))
            is_last = width is not None and span is spans[-1]
            for position in span[1:]:
                is_outside = is_last and main - span[0] < (width or 0) <= position - span[0]
                if position == main or not (is_outside or self._clash(main, position)):
                    continue
                own, rest = self._at.get(position, {}), self._of(p for p in span if p != position)
                others = [self._of(p for p in other if p != position) for other in spans]
                if len(own) * 2 < len(rest) or _is_worked_out(own, others):
                    found.add(position)
        return found

    def _clash(self, first: int, second: int) -> bool:
        one, other = self._at.get(first, {}), self._at.get(second, {})
        return any(one[index] != other[index] for index in one.keys() & other.keys() & self._totals)

    def _is_split(self, span: list[int]) -> bool:
        """Whether unquoted commas have split an amount and pushed the rest of its row to the right."""
        for line in self._table.lines:
            texts = [c.text if c.number is None else "" for c in line.cells.values()]
            is_long = sum(p in line.cells for p in span) > 1
            if is_long and any(
                re.fullmatch(r"[-(△]?\d{1,3},\d{3}\)?", f"{a},{b}") for a, b in pairwise(texts)
            ):
                return True
        return False

    def add_up(self, parts: list[list[int]], total: list[int], tolerance: int) -> bool:
        whole, pieces = self._of(total), [self._of(part) for part in parts]
        lines = whole.keys() & self._totals
        gaps = (abs(sum(piece.get(index, 0) for piece in pieces) - whole[index]) for index in lines)
        return bool(lines) and any(pieces) and all(gap <= tolerance for gap in gaps)


def _is_worked_out(figures: _Amounts, periods: list[_Amounts]) -> bool:
    """Whether a column is computed from others: a change, its rate, or a share of a total."""
    zero = Decimal(0)
    workings = [{i: amount / base for i, amount in own.items()} for own in periods for base in _bases(own)]
    for new, old in permutations(periods, 2):
        changes = {index: new.get(index, zero) - old.get(index, zero) for index in figures}
        if changes == figures:
            return True
        workings.append(
            {index: change / abs(old[index]) for index, change in changes.items() if index in old}
        )
    return any(
        all(index in rates and _rounds_to(rates[index] * scale, shown) for index, shown in figures.items())
        for rates in workings
        for scale in (1, 100)
    )


def _bases(amounts: _Amounts) -> set[Decimal]:
    """The amounts that shares may be of: the first (revenue) and the largest (total assets)."""
    return {amounts[min(amounts)], max(amounts.values())} if amounts else set()


def _rounds_to(exact: Decimal, shown: Decimal) -> bool:
    return abs(exact - shown) < Decimal(1).scaleb(max(min(int(shown.as_tuple().exponent), 0), -6))
