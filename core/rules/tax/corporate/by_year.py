"""Reading the profile's amounts by year, on which the credits for research and investment rest."""

from core.base.facts import Fact
from core.base.text import tr
from core.books.answers import answer_label
from core.rules.tax.case import Case
from core.rules.tax.working import Trial, up_to


def this_year(case: Case, key: str) -> Fact | None:
    return _of_year(case, key, case.year.number)


def history(case: Case, key: str, years: int) -> list[Fact]:
    """The years before, the latest first. Empty unless all of them are given."""
    found = [_of_year(case, key, case.year.number - back) for back in range(1, years + 1)]
    return [fact for fact in found if fact] if all(found) else []


def _of_year(case: Case, key: str, year: int) -> Fact | None:
    label = None if year == case.year.number else tr("tax.cell", column=answer_label(key), who=year)
    rows = (row for row in case.answer(key) or () if row.year == year)
    return next((case.from_profile(key, row.amount, label) for row in rows), None)


def tried_this_year(case: Case, key: str, amount: int) -> Trial:
    others = [dict(row) for row in case.answer(key) or () if row.year != case.year.number]
    answer = [*others, {"year": case.year.number, "amount": amount}]
    return Trial(up_to(amount, answer).answers, is_condition=True)
