"""A node's inputs and outputs in words, for the inspector."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from core.agents.state import State
from core.agents.topology import analyst_node, node_title
from core.agents.trace import Listing
from core.agents.wording import decision_words, percent, verdict_words
from core.base.text import Text, join, tr, verbatim
from core.books.client import Client
from core.review.request import RunRequest
from core.review.rounds import Score

# A node outside a fan-out is handed the whole state, so this says what it looks at.
_READS = {
    "data": ("request",),
    "validation": ("client", "graph_key"),
    "signals": ("client", "graph_key", "ledger_key"),
    "analyst": ("work",),
    "rag": ("review",),
    "evaluator": ("inquiries",),
    "scoring": ("verdicts",),
    "verification": ("score",),
    "gather": ("history",),
    "synthesizer": ("inquiries",),
    "report": ("review", "stories", "summary"),
    "error_report": ("errors",),
}
Named = Callable[[str], Text]  # a finding's title, from its rule


def inputs_of(node: str, state: State) -> list[Listing]:
    reads = _READS.get(node) or _READS.get(node.split("_")[0], ())
    fields: dict[str, Any] = {name: value for name, value in state.items() if name in reads}
    return _listings(fields, state)


def outputs_of(update: State, state: State) -> list[Listing]:
    return _listings({name: value for name, value in update.items() if name != "errors"}, state)


def _listings(fields: Mapping[str, Any], state: Mapping[str, Any]) -> list[Listing]:
    findings = {finding.rule: finding for finding in (state["review"].findings if "review" in state else ())}

    def named(rule: str) -> Text:
        return findings[rule].title if rule in findings else verbatim(rule)

    return [
        Listing(title=tr(f"inspector.field_{name}"), lines=list(_LINES[name](value, named)))
        for name, value in fields.items()
        if name in _LINES
    ]


def _pair(name: Text, value: Text | str | int) -> Text:
    return tr("inspector.pair", name=name, value=value)


def _files(request: RunRequest, _: Named) -> Iterable[Text]:
    return (verbatim(Path(file).name) for file in request.files)


def _statements(client: Client, _: Named) -> Iterable[Text]:
    for statement in client.statements:
        period = join([*([verbatim(client.name)] if client.name else []), statement.label], " · ")
        yield _pair(period, tr("inspector.figures", count=len(statement.values)))


def _score(score: Score, _: Named) -> Iterable[Text]:
    yield _pair(tr("rounds.confidence"), percent(score.confidence))
    for area, subscore in score.subscores.items():
        yield _pair(node_title(analyst_node(area)), "–" if subscore is None else subscore)


def _key(key: str, _: Named) -> Iterable[Text]:
    yield verbatim(key[:12])


_LINES: dict[str, Callable[[Any, Named], Iterable[Text]]] = {
    "request": _files,
    "next_stage": lambda stage, _: [tr(f"inspector.stage_{stage.strip('_')}")],
    "client": _statements,
    "graph_key": _key,
    "ledger_key": _key,
    "digests": lambda digests, _: (_pair(verbatim(name), sha[:12]) for name, sha in digests.items()),
    "review": lambda review, _: (finding.title for finding in review.findings),
    "work": lambda work, named: map(named, work),
    "inquiries": lambda inquiries, named: (
        _pair(named(rule), each.cause.text if each.cause else each.evidence[0].text)
        for rule, each in inquiries.items()
    ),
    "stories": lambda stories, named: (join(map(named, story.rules), " · ") for story in stories),
    "passages": lambda passages, named: (_pair(named(rule), len(found)) for rule, found in passages.items()),
    "verdicts": lambda verdicts, named: (
        _pair(named(v.finding), verdict_words(v)) for v in verdicts.values() if v.reason
    ),
    "score": _score,
    "history": lambda history, _: map(decision_words, history[-1:]),
    "summary": lambda summary, _: [verbatim(summary)] if summary else [],
    "report": lambda report, _: [verbatim(report.title)],
    "errors": lambda errors, _: (error.message for error in errors),
}
