"""The consultant's own adjustments, and 유보 brought forward."""

from core.base.text import verbatim
from core.books.profile_rows import Reserve
from core.rules.tax.case import Case
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Working


def review_own_lines(case: Case) -> TaxResult | None:
    work = Working(case, "own_lines")
    for number, line in enumerate(case.profile.adjustments, 1):
        fact = case.from_profile("adjustments", line.amount, verbatim(line.name))
        work.adjust(work.show(f"line_{number}", fact), line.disposition)
    return work.done("computed") if work.figures else None


def review_opening_reserves(case: Case) -> TaxResult | None:
    work = Working(case, "opening_reserves")
    for number, reserve in enumerate(case.profile.opening_reserves or (), 1):
        opening = case.from_profile("opening_reserves", reserve.amount, verbatim(reserve.name))
        work.show(f"opening_{number}", opening)
        released = _released(reserve) * (1 if reserve.amount > 0 else -1)
        if released:
            work.adjust(work.step("released", -released, opening, who=reserve.name), "유보")
        work.step("left", reserve.amount - released, opening, who=reserve.name)
    return work.done("computed") if work.figures else None


def _released(reserve: Reserve) -> int:
    """An excess 대손충당금 always reverses in the next year."""
    if reserve.released is None and "대손충당금" in reserve.name.replace(" ", ""):
        return abs(reserve.amount)
    return reserve.released or 0
