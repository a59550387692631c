"""Making a subject comparable across periods whose books show different parts of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.agents.ask.answer import UnanswerableError
from core.agents.ask.periods import Timeframe
from core.agents.ask.request import Request
from core.agents.ask.views import View
from core.base.facts import Fact
from core.books.position import PRODUCTION_COSTS
from core.rules.finance.coverage import account_behind, differ_in_production, is_partly_closed
from core.rules.finance.measures import is_averaged


def on_one_footing(request: Request, periods: Sequence[Timeframe]) -> Request:
    """The request, narrowed to what all of the periods show. Raises `UnanswerableError` where nothing is."""
    if request.party:
        return request
    subject, views = request.subject, [request.view(period) for period in periods]
    key = account_behind(subject.key)
    if is_partly_closed(key, [view.statement for view in views]):
        raise UnanswerableError("unlike_closing", what=subject.label)
    figures = [(view, fact) for view in views if (fact := _figure(view, request, key))]
    if differ_in_production([(view.statement, fact) for view, fact in figures]) and _is_cost(request, key):
        narrowed = replace(request, footing="selling")
        if not all(_figure(narrowed.view(view.period), request, key) for view, _ in figures):
            raise UnanswerableError("unlike_production", what=subject.label)
        return narrowed
    if subject.kind == "ratio" and len({is_averaged(view.figure(subject)) for view in views}) > 1:
        return replace(request, footing="closing")
    return request


def _figure(view: View, request: Request, key: str) -> Fact | None:
    if request.subject.kind != "line":
        return view.statement.values.get(key)
    with suppress(UnanswerableError):
        return view.figure(request.subject)
    return None


def _is_cost(request: Request, key: str) -> bool:
    """Whether it is a single cost. A total such as the cost of sales includes production costs anyway."""
    return request.subject.kind == "line" or key in PRODUCTION_COSTS
