"""Questions put to the client's RDF graph. The queries are fixed, and every value is bound."""

from dataclasses import replace

from rdflib import Literal
from rdflib.query import ResultRow
from rdflib.term import Identifier

from core.agents.ask.answer import Line, Observation, UnanswerableError, say
from core.agents.ask.footing import on_one_footing
from core.agents.ask.periods import period_before, whole
from core.agents.ask.request import TOOLS, Request
from core.agents.ask.subjects import Subject
from core.agents.ask.tools.figures import differ_in_length, difference, figure_in, on_footing, way_of, when
from core.base.text import Text, tr
from core.books.accounts import accounts
from core.books.rdf_terms import ACCOUNT, JP
from core.knowledge.books_graph import prepared
from core.rules.finance.coverage import why_unlike

_PERIODS_WITH = """
SELECT ?age WHERE { ?period jp:age ?age ; jp:figure [ jp:account ?account ] . } ORDER BY ?age
"""
_CHANGES = """
SELECT ?account WHERE {
    ?one jp:age ?age ; jp:figure [ jp:account ?account ; jp:amount ?now ] .
    ?other jp:age ?baseAge ; jp:figure [ jp:account ?account ; jp:amount ?before ] .
    ?account a ?kind .
    FILTER (?now != ?before && (?now - ?before) * ?way >= 0)
} ORDER BY DESC(ABS(?now - ?before)) ?account
"""
_TOTALS = {
    "total_assets",
    "total_liabilities",
    "total_equity",
    "current_assets",
    "non_current_assets",
    "current_liabilities",
    "non_current_liabilities",
    "short_term_borrowings",
    "closing_cash",
}
_YEARS = 10


def _select(request: Request, query: str, **bound: Identifier) -> list[Identifier]:
    rows = request.dossier.graph.query(prepared(query), initBindings=bound)
    return [row[0] for row in rows if isinstance(row, ResultRow)]


def _is_whole_year(request: Request) -> bool:
    return request.subject.is_figure and request.period.age is not None and not request.party


@TOOLS.add(
    Text(en="By year", ko="연도별 조회"),
    Text(en="the trend over years", ko="연도별 추이"),
    when=_is_whole_year,
    order=5,
)
def by_year(request: Request) -> Observation:
    client, subject = request.dossier.client, request.subject
    ages = list(range(len(client.statements)))
    if subject.key in accounts() and subject.kind == "account":
        ages = [int(age) for age in _select(request, _PERIODS_WITH, account=ACCOUNT[subject.key])]
    series, lacking = [], None
    for period in (whole(client, age) for age in ages[:_YEARS]):
        try:
            series.append((period, figure_in(request, period)))
        except UnanswerableError as error:
            lacking = lacking or error
    if not series:
        raise lacking or UnanswerableError("no_figure", what=subject.label, period=request.period.label)
    periods = [period for period, _ in series]
    not_compared = [say("unequal_periods", "note")] * differ_in_length(request, series[0][1], periods)
    try:
        request = on_one_footing(request, periods)
    except UnanswerableError as error:
        not_compared.append(Line(text=error.reason, kind="note"))
    series = [(period, figure_in(request, period)) for period in periods]
    (_, newest), (first, oldest) = series[0], series[-1]
    lines = [
        *on_footing(request, newest),
        say("years" if len(series) > 1 else "one_year", what=subject.label),
    ]
    lines += [say("item", "item", what=when(request, period), value=fact) for period, fact in series]
    if not_compared:
        return Observation(lines=(*lines, *not_compared), in_words=tr("ask.seen_series", what=subject.label))
    change = difference(newest, oldest)
    lines += [say(way_of(change), base=when(request, first), before=oldest, change=change)] * (
        len(series) > 1
    )
    return Observation(lines=tuple(lines), in_words=tr(f"ask.seen_{way_of(change)}", what=subject.label))


@TOOLS.add(Text(en="Query the graph for changes", ko="그래프에서 증감 조회"))
def largest_changes(request: Request) -> Observation:
    period = request.period
    base = request.base or period_before(request.dossier.client, period)
    if base is None or period.age is None or base.age is None:
        raise UnanswerableError("no_earlier", period=period.label)
    asked = request.reading.cues & {"rise", "fall"}
    way = 0 if len(asked) != 1 else 1 if "rise" in asked else -1
    statements = [request.view(each).statement for each in (period, base)]
    lines = []
    for name, kind in (("flows", JP.FlowAccount), ("balances", JP.BalanceAccount)):
        moved = _select(
            request, _CHANGES, age=Literal(period.age), baseAge=Literal(base.age), kind=kind, way=Literal(way)
        )
        keys = [str(account).removeprefix(ACCOUNT) for account in moved]
        keys = [key for key in keys if key not in _TOTALS and not accounts()[key].hidden]
        keys = [key for key in keys if not why_unlike(key, statements)]
        if keys and (name == "balances" or period.months == base.months):
            lines.append(say(f"changed_{name}", period=period.label, base=base.label))
            for key in keys[: request.listed]:
                own = replace(request, subject=Subject("account", key))
                now, before = figure_in(own, period), figure_in(own, base)
                lines.append(
                    say(
                        "effect",
                        "item",
                        what=own.subject.label,
                        change=difference(now, before),
                        before=before,
                        now=now,
                    )
                )
    if not lines:
        raise UnanswerableError("no_earlier", period=period.label)
    return Observation(lines=tuple(lines), in_words=tr("ask.seen_changes"))
