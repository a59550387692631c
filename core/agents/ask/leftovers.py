"""The parts of a question that no planned call answers. An answer to half a question must say so."""

from core.agents.ask.periods import Timeframe
from core.agents.ask.reading import Reading
from core.agents.ask.request import Request
from core.agents.ask.subjects import words
from core.agents.ask.views import is_balance

_WORDED = {"search_library", "articles"}  # these take a question as it stands
_OF_A_YEAR = {"findings", "ledger_test", "not_checked", "client_questions", "guidance", "employees", "ageing"}


def left_out(reading: Reading, requests: list[Request], settled: set[str]) -> list[str]:
    """Those parts, in the question's own words. `settled` are the cues that planning has dealt with."""
    tools = {request.tool for request in requests}
    if not tools or tools & _WORDED:
        return []
    cues = [cue for cue, honouring in words()["honoured_by"].items() if tools.isdisjoint(honouring.split())]
    if any(request.subject.kind == "ratio" for request in requests):
        # A ratio is a share or an average already, and its words speak of customers and collecting.
        settled = settled | {"share", "average", "customers", "collected", "count"}
    if "figure" in tools and reading.asks("rise", "fall", "change"):
        settled = settled | {"share"}
    if "figure" in tools and reading.asks("industry"):
        settled = settled | {"average"}
    # What is owed or due is not what was paid.
    if tools & {"tax_result", "deadlines"} or any(
        r.tool == "figure" and is_balance(r.dossier, r.subject) for r in requests
    ):
        cues.append("paid")
    if any(r.tool == "entries" and r.party and not r.subject.is_figure for r in requests):
        cues += ["spend", "sell", "buy"]  # its every entry is listed
    if all(
        r.tool == "figure" and r.subject.kind != "ratio" and not is_balance(r.dossier, r.subject)
        for r in requests
    ):
        cues.append("owe")
    left = [reading.words_of(span) for span in reading.spans if span.meaning in set(cues) - settled]
    is_other_period = any(period.age != 0 for period in reading.periods)
    if (tools - {"investigate"} <= _OF_A_YEAR and is_other_period) or (
        "tax_result" in tools and reading.base
    ):
        left += (reading.words_of(span) for span in reading.spans if isinstance(span.meaning, Timeframe))
    called = {request.party for request in requests}
    return left + [requests[0].dossier.parties[party][0] for party in reading.parties if party not in called]
