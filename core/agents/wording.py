"""Verdicts and scores in the consultant's words, and findings in the firm's."""

from collections.abc import Iterable

from core.agents.topology import analyst_node, node_title
from core.base.findings import Finding
from core.base.text import Text, has_entry, join, tr, verbatim
from core.model.prompts.assembler import PromptAssembler
from core.review.rounds import Round, Verdict


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def reason_words(reason: str) -> Text:
    return tr(f"rounds.reason_{reason}") if has_entry(f"rounds.reason_{reason}") else verbatim(reason)


def verdict_words(verdict: Verdict) -> Text:
    outcome = reason_words(verdict.reason) if verdict.reason else tr("rounds.passed")
    return tr("rounds.verdict", evaluator=node_title(f"evaluator_{verdict.evaluator}"), outcome=outcome)


def decision_words(entry: Round) -> Text:
    """Why the loop stopped after this round, or with what it went on."""
    if entry.stop_reason:
        return tr(f"rounds.stop_{entry.stop_reason}")
    return tr("rounds.goes_on", areas=join(node_title(analyst_node(area)) for area in entry.next_areas))


def firm_wording(assembler: PromptAssembler, findings: Iterable[Finding]) -> dict[str, str]:
    """By rule, what the firm's skills say under `## when`."""
    said = {f.rule: assembler.wording(analyst_node(f.area), f.rule) for f in findings}
    return {rule: words for rule, words in said.items() if words}
