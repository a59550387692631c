"""Verdicts and scores in the consultant's words."""

from typing import TYPE_CHECKING

from core.pipeline.topology import node_title
from core.text import Text, has_entry, tr, verbatim

if TYPE_CHECKING:
    from core.pipeline.state import Verdict


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def reason_words(reason: str) -> Text:
    return tr(f"rounds.reason_{reason}") if has_entry(f"rounds.reason_{reason}") else verbatim(reason)


def verdict_words(verdict: "Verdict") -> Text:
    outcome = reason_words(verdict.reason) if verdict.reason else tr("rounds.passed")
    return tr("rounds.verdict", evaluator=node_title(f"evaluator_{verdict.evaluator}"), outcome=outcome)
