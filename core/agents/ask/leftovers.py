"""The parts of a question that no planned call answers. An answer to half a question must say so."""

from core.agents.ask.reading import Reading
from core.agents.ask.request import Request
from core.agents.ask.views import is_balance

_SERIES = {"by_month", "by_quarter"}
_LISTS = {"counterparties", "entries", "breakdown", "largest_changes", "ledger_test", "findings"}
_WORDED = {"search_library", "articles"}  # these take a question as it stands
_REVIEWED = {"findings", "ledger_test", "not_checked", "client_questions", "search_notes", "employees"}
_RANKING = _SERIES | _LISTS | {"by_year", "explain_change", "add_backs"}
_BY_PARTY = {"counterparties", "counterparty", "entries", "explain_change", "ledger_test", "breakdown"}
# The cues that change what the right answer is, and the tools that take each into account.
_HONOURED_BY = {
    "average": _SERIES,
    "monthly": {"by_month", "ledger_test", "deadlines"},
    "quarterly": {"by_quarter", "deadlines"},
    "trend": _SERIES | {"by_year"},
    "top": _RANKING | {"tax_result"},
    "bottom": _RANKING,
    "count": _LISTS | {"employees"},
    "who": _BY_PARTY,
    "customers": _BY_PARTY,
    "suppliers": _BY_PARTY,
    "entries": _LISTS | {"counterparty"},
    "when": _SERIES | {"deadlines", "entries", "ledger_test", "by_year"},
    "upcoming": {"deadlines"},
    "share": {"share", "counterparties", "breakdown", "explain_change", "ledger_test", "ratios"},
    "industry": {"figure", "ratios", "findings"},
    "tax": {"tax_result", "add_backs", "deadlines", "findings", "ledger_test"},
    "sum": {"combine"},
    "without": {"without"},
    "per": {"per_employee"},
    "repaid": {"flows"},
    "borrowed": {"flows"},
    "collected": {"flows", "counterparty"},
    "opening": set(),
    "if": set(),
}


def left_out(reading: Reading, requests: list[Request], settled: set[str]) -> list[str]:
    """Those parts, in the question's own words. `settled` are the cues that planning has dealt with."""
    tools = {request.tool for request in requests}
    if not tools or tools & _WORDED:
        return []
    cues = [cue for cue, honoured in _HONOURED_BY.items() if honoured.isdisjoint(tools)]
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
    words = [reading.cue_words[cue] for cue in cues if cue in reading.cues - settled]
    if tools <= _REVIEWED and any(period.age != 0 for period in reading.periods):
        words += reading.period_words
    if reading.at_least and tools.isdisjoint({"entries", "counterparties"}):
        words.append(reading.cue_words["at_least"])
    called = {request.party for request in requests}
    words += [requests[0].dossier.parties[party][0] for party in reading.parties if party not in called]
    return words
