from decimal import Decimal

from core.base.facts import Fact
from core.base.text import verbatim
from core.base.unknown import Unknown, derive, questions

SALES = Fact(key="revenue", label=verbatim("Sales"), value=Decimal(5))
NO_STAFF = Unknown(reason=verbatim("needs the staff"), answers=("staff",))
NO_COSTS = Unknown(reason=verbatim("needs costs"), answers=("region", "staff"), figures=("sga",))


def total(*facts):
    return SALES.model_copy(update={"value": sum(fact.value for fact in facts)})


def test_a_formula_runs_on_known_inputs():
    assert derive(total, SALES, SALES).value == 10


def test_an_unknown_spreads_through_formulas_and_gathers_all_that_is_lacking():
    found = derive(total, derive(total, SALES, NO_STAFF), NO_COSTS)
    assert (found.reason, found.answers, found.figures) == (NO_STAFF.reason, ("staff", "region"), ("sga",))


def test_the_questions_are_the_answers_that_are_still_lacking():
    assert questions([SALES, NO_STAFF, None, NO_COSTS]) == ("staff", "region")
    assert questions([SALES]) == ()
