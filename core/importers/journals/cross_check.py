"""Proving one source of a period's figures against another."""

from collections.abc import Sequence
from itertools import combinations

from core.base.notices import notice
from core.books.accounts import accounts
from core.books.gaps import TRIVIAL
from core.books.statements import Statement
from core.importers.journals.gate import Verdict
from core.importers.journals.surroundings import Surroundings

_OTHER_SALES = 0.01  # by more than this share, a journal's sales are not those of the printed statement
_COMPARED = ("revenue", "net_income", "total_assets")


def cross_check(sources: Sequence[tuple[Statement, Verdict]], around: Surroundings) -> None:
    """A printed statement wins. Between a journal and a trial balance, the consultant says which is newer."""
    for statement, verdict in sources:
        if printed := next((s for s in around.material.printed if _has_other_sales(statement, s)), None):
            own, theirs = statement.values["revenue"], printed.values["revenue"]
            places = {"place": verdict.place, "other_place": str(next(theirs.sources()))}
            reason = notice("warning", "ledger.gap_other_sales", own=own.exact, other=theirs.exact, **places)
            verdict.add({"superseded": reason})
        elif verdict.files <= around.outdated:
            _supersede(verdict)
    for (one, first), (other, second) in combinations(sources, 2):
        key = _differing_figure(one, other)
        if key is None or "superseded" in (*first.gaps, *second.gaps):
            continue
        if around.answers.replaces(first.files, second.files):
            _supersede(second)
        elif around.answers.replaces(second.files, first.files):
            _supersede(first)
        else:
            around.answers.ask(first.files, second.files)
            question = notice(
                "error",
                "ledger.gap_sources_differ",
                file=first.place,
                other=second.place,
                account=accounts()[key].label,
                own=one.values[key].exact,
                theirs=other.values[key].exact,
            )
            first.add({"undecided": question})
            second.add({"undecided": question})


def _supersede(verdict: Verdict) -> None:
    verdict.add({"superseded": notice("info", "ledger.outdated", place=verdict.place)})


def _differing_figure(one: Statement, other: Statement) -> str | None:
    if one.is_incomplete or other.is_incomplete or not _are_of_one_period(one, other):
        return None
    tolerance = max(TRIVIAL, max(one.scale, other.scale) * len(one.income_lines + one.balance_lines))
    shared = (key for key in _COMPARED if key in one.values and key in other.values)
    return next((k for k in shared if abs(one.values[k].value - other.values[k].value) > tolerance), None)


def _has_other_sales(derived: Statement, printed: Statement) -> bool:
    own, theirs = (statement.values.get("revenue") for statement in (derived, printed))
    if not own or not theirs or not _are_of_one_period(derived, printed):
        return False
    return abs(own.value - theirs.value) > max(
        float(abs(theirs.value)) * _OTHER_SALES, TRIVIAL, printed.scale * 3
    )


def _are_of_one_period(one: Statement, other: Statement) -> bool:
    starts = {one.period_start, other.period_start} - {None}
    ends_alike = one.period_end is not None and one.period_end == other.period_end
    return ends_alike and one.currency == other.currency and len(starts) < 2
