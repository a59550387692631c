"""Scoring how much of each area the analysts have explained. The company's health plays no part in it."""

from typing import ClassVar

from core.agents.hooks import EventKind
from core.agents.node import BaseAgent
from core.agents.state import NodeInput, State
from core.base.areas import AREAS
from core.base.findings import SEVERITY_WEIGHTS, Finding
from core.review.rounds import Claim, Score


class Scoring(BaseAgent):
    stage = "scoring"
    writes = frozenset({"accepted", "score"})
    completion: ClassVar[EventKind | None] = EventKind.SCORING_COMPLETE

    async def run(self, state: NodeInput) -> State:
        passed = {finding: claim for finding, claim in state["claims"].items() if _is_accepted(claim, state)}
        accepted = passed | state.get("accepted", {})  # a later round never replaces what was accepted
        subscores = {area: _subscore(state["review"].findings_in(area), accepted) for area in AREAS}
        scored = [(AREAS[area].weight, score) for area, score in subscores.items() if score is not None]
        confidence = (
            sum(w * score for w, score in scored) / sum(w for w, _ in scored) / 100 if scored else None
        )
        return State(
            accepted=accepted,
            score=Score(subscores=subscores, confidence=None if confidence is None else round(confidence, 4)),
        )


def _is_accepted(claim: Claim, state: State) -> bool:
    """Whether grounding passed the claim and no evaluator failed it. The others may be missing."""
    reasons = {
        verdict.evaluator: verdict.reason
        for verdict in state["verdicts"].values()
        if (verdict.finding, verdict.round) == (claim.finding, claim.round)
    }
    return "grounding" in reasons and not any(reasons.values())


def _subscore(findings: list[Finding], accepted: dict[str, Claim]) -> int | None:
    total = sum(SEVERITY_WEIGHTS[finding.severity] for finding in findings)
    explained = sum(SEVERITY_WEIGHTS[finding.severity] for finding in findings if finding.rule in accepted)
    return round(100 * explained / total) if total else None
