"""유보 brought forward, and the part of it that reverses this year."""

from core.base.text import verbatim
from core.books.profile_rows import Reserve
from core.rules.tax.formulas import won
from core.rules.tax.results import TaxResult
from core.rules.tax.working import Trial, Working


def review(work: Working) -> TaxResult | None:
    for number, reserve in enumerate(work.case.profile.opening_reserves or (), 1):
        _review_reserve(work, number, reserve)
    return work.done() if work.figures else None


def _review_reserve(work: Working, number: int, reserve: Reserve) -> None:
    case, who = work.case, reserve.name
    opening = work.show(
        f"opening_{number}", case.from_profile("opening_reserves", reserve.amount, verbatim(who))
    )
    # An excess 대손충당금 always reverses in the next year.
    is_whole = reserve.released is None and "대손충당금" in who.replace(" ", "")
    size, released = opening if is_whole else case.cell("opening_reserves", reserve, "released", who), None
    if size.value:
        released = work.step("released", lambda: abs(won(size)) * (-1 if won(opening) > 0 else 1), who=who)
        work.adjust(released, "유보")
    work.step("left", lambda: won(opening) + won(released), who=who)


def trials(_: Working) -> dict[str, Trial]:
    return {"opening_reserves": Trial(is_always_asked=True)}
