"""Which reliefs go together, and how much of them the minimum tax lets through."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from core.rules.tax.case import Case
from core.rules.tax.reliefs.relief import Relief
from core.rules.tax.working import won


@dataclass(frozen=True)
class Combined:
    chosen: tuple[Relief, ...]  # in the order in which they are deducted
    taken: dict[str, int]
    rural_tax: int

    @property
    def total(self) -> int:
        return sum(self.taken.values())

    @property
    def saving(self) -> int:
        return self.total - self.rural_tax

    def left(self, *, carries_forward: bool) -> int:
        """What could not be used this year."""
        return sum(
            won(r.fact) - self.taken[r.key] for r in self.chosen if r.carries_forward == carries_forward
        )


def exclusive_pairs(case: Case) -> list[tuple[str, str]]:
    law, founded = case.law.combination, case.profile.founded
    barred = founded is not None and founded >= law.startup_bars_employment_from
    return [*law.exclusive, *([("startup_reduction", "employment_credit")] if barred else [])]


def lawful_combinations(case: Case, reliefs: Sequence[Relief], tax: int, minimum: int) -> list[Combined]:
    """The best first: it leaves least to pay this year and, among equals, carries most forward."""
    pairs = exclusive_pairs(case)
    lawful = (
        chosen
        for count in range(len(reliefs), -1, -1)
        for chosen in combinations(reliefs, count)
        if not any(set(pair) <= {relief.key for relief in chosen} for pair in pairs)
    )
    return sorted(
        (_deduct(case, chosen, tax, minimum) for chosen in lawful),
        key=lambda found: (-found.saving, -found.left(carries_forward=True)),
    )


def _deduct(case: Case, reliefs: Sequence[Relief], tax: int, minimum: int) -> Combined:
    """Reductions go first, so the minimum tax falls on credits, which are not lost."""
    ordered = sorted(reliefs, key=lambda relief: (not relief.under_minimum, relief.carries_forward))
    left, taken = tax, {}
    for relief in ordered:
        taken[relief.key] = min(won(relief.fact), max(0, left - (minimum if relief.under_minimum else 0)))
        left -= taken[relief.key]
    law = case.law.rural_tax
    return Combined(tuple(ordered), taken, int(sum(taken.get(key, 0) for key in law.on) * law.rate))
