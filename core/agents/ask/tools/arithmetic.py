"""Two figures of the books put together."""

from dataclasses import replace
from decimal import Decimal

from core.agents.ask.answer import Line, UnanswerableError, say
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.tools.figures import cautions, figure_in, when
from core.agents.ask.tools.review import employees
from core.agents.ask.views import sum_of_lines, total
from core.base.facts import Fact
from core.base.text import join, tr


def _shown(request: Request, result: Fact) -> list[Line]:
    lines = [say("figure", what=result.label, period=when(request, request.period), value=result)]
    lines += [say("item", "item", what=term.label, value=term) for term in result.inputs]
    return lines + cautions(request, request.period)


@TOOLS.add(tr("ask.tool_combine"))
def combine(request: Request) -> list[Line]:
    """The sum of the amounts that the question names, or else the first less the others."""
    subjects = request.reading.amounts
    facts = [figure_in(replace(request, subject=subject), request.period) for subject in subjects]
    is_sum = request.reading.asks("sum")
    label = join((subject.label for subject in subjects), " + " if is_sum else " − ")
    added, taken = (facts, []) if is_sum else (facts[:1], facts[1:])
    return _shown(request, total("combined", label, added, taken))


@TOOLS.add(tr("ask.tool_without"))
def without(request: Request) -> list[Line]:
    """The subject less the counterparties that the question names."""
    dossier, subject, parties = request.dossier, request.subject, request.reading.parties
    whole, *taken = (sum_of_lines(dossier, subject, request.period, party) for party in (None, *parties))
    label = tr("ask.without", what=subject.label, parties=", ".join(dossier.parties[p][0] for p in parties))
    return _shown(request, total("without", label, [whole], taken))


@TOOLS.add(tr("ask.tool_per_employee"))
def per_employee(request: Request) -> list[Line]:
    if request.period.age != 0:
        raise UnanswerableError("employees_now", period=request.period.label)
    amount, staff = figure_in(request, request.period), employees(request)[0].facts[0]
    if not staff.value:
        raise UnanswerableError("no_employees")
    result = Fact(
        key="per_employee",
        label=tr("ask.per_employee", what=request.subject.label),
        value=Decimal(round(amount.value / staff.value)),
        currency=amount.currency,
        formula=join([amount.label, staff.label], " ÷ "),
        inputs=(amount, staff),
    )
    return _shown(request, result)
