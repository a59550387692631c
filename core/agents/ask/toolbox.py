"""Every tool, and the subjects that it can take. Each has `step_` and `tool_` entries in the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass

from core.agents.ask.answer import Observation
from core.agents.ask.request import Request
from core.agents.ask.subjects import tax_rules
from core.agents.ask.tools import arithmetic, figures, graph, journal, law, movement, parts, review, taxes
from core.agents.ask.views import accounts_of
from core.library.retrieval import has_library


@dataclass(frozen=True)
class Tool:
    run: Callable[[Request], Observation]
    # Whether a model is offered it for this request. The rules alone call the tools that never are.
    is_offered: Callable[[Request], bool] = lambda _: False


def _is_figure(request: Request) -> bool:
    return request.subject.is_figure


def _is_whole_year(request: Request) -> bool:
    return request.subject.is_figure and request.period.age is not None and not request.party


def _is_booked(request: Request) -> bool:
    return bool(accounts_of(request.dossier, request.subject))


def _has_months(request: Request) -> bool:
    return _is_figure(request) and request.period.age == 0 and bool(request.dossier.client.current.monthly)


def _has_finding(request: Request) -> bool:
    return (
        request.period.age == 0
        and not request.party
        and bool(review.findings_on(request.dossier, request.subject))
    )


def _is_taxed(request: Request) -> bool:
    return request.period.age == 0 and any(
        rule in request.dossier.review.tax for rule in tax_rules(request.subject)
    )


TOOLS = {
    "figure": Tool(figures.figure, _is_figure),
    "explain_change": Tool(movement.explain_change, lambda r: _is_figure(r) and not r.party),
    "by_month": Tool(figures.by_month, _has_months),
    "by_quarter": Tool(figures.by_quarter, _has_months),
    "by_year": Tool(graph.by_year, _is_whole_year),
    "counterparties": Tool(journal.counterparties, lambda r: _is_booked(r) and not r.party),
    "entries": Tool(journal.entries, _is_booked),
    "tax_result": Tool(taxes.tax_result, _is_taxed),
    "findings": Tool(review.findings, lambda r: _has_finding(r) and r.subject.kind == "topic"),
    "search_notes": Tool(review.from_gather, _has_finding),
    "compare_periods": Tool(review.from_gather, lambda r: _has_finding(r) and r.subject.kind == "ratio"),
    "search_library": Tool(law.search_library, lambda r: _is_taxed(r) and has_library(r.dossier.folder)),
    "articles": Tool(law.articles, _is_taxed),
    "share": Tool(figures.share),
    "combine": Tool(arithmetic.combine),
    "without": Tool(arithmetic.without),
    "per_employee": Tool(arithmetic.per_employee),
    "flows": Tool(journal.flows),
    "breakdown": Tool(parts.breakdown),
    "largest_changes": Tool(graph.largest_changes),
    "counterparty": Tool(journal.counterparty),
    "add_backs": Tool(taxes.add_backs),
    "deadlines": Tool(taxes.deadlines),
    "ledger_test": Tool(review.ledger_test),
    "ratios": Tool(review.ratios),
    "not_checked": Tool(review.not_checked),
    "client_questions": Tool(review.client_questions),
    "employees": Tool(review.employees),
}
