"""Scoring how much of each area the evidence accounts for. The company's health plays no part in it."""

from collections.abc import Sequence
from typing import ClassVar

from core.agents.hooks import EventKind
from core.agents.node import BaseAgent
from core.agents.state import NodeInput, State, verified
from core.base.areas import AREAS
from core.base.findings import SEVERITY_WEIGHTS, Finding
from core.review.rounds import Score, Standing


class Scoring(BaseAgent):
    stage = "scoring"
    writes = frozenset({"rejected", "score"})
    completion: ClassVar[EventKind | None] = EventKind.SCORING_COMPLETE

    async def run(self, state: NodeInput) -> State:
        rejected = [r for r, each in state["inquiries"].items() if each.cause and not _is_grounded(state, r)]
        shares = {each.rule: each.share for each in standings(state | State(rejected=rejected))}
        subscores = {area: _subscore(state["review"].findings_in(area), shares) for area in AREAS}
        scored = [(AREAS[area].weight, score) for area, score in subscores.items() if score is not None]
        weights = sum(weight for weight, _ in scored)
        confidence = round(sum(w * score for w, score in scored) / weights / 100, 4) if scored else None
        return State(rejected=rejected, score=Score(subscores=subscores, confidence=confidence))


def _is_grounded(state: State, rule: str) -> bool:
    """Whether grounding passed the cause in this round. If grounding could not run, it did not."""
    verdict = state["verdicts"].get(f"grounding:{rule}")
    return verdict is not None and verdict.round == state["round"] and verdict.reason is None


def _subscore(findings: Sequence[Finding], shares: dict[str, float]) -> int | None:
    weights = {f.rule: SEVERITY_WEIGHTS[f.severity] for f in findings if f.rule in shares}
    explained = sum(weight * shares[rule] for rule, weight in weights.items())
    return round(100 * explained / sum(weights.values())) if weights else None


def standings(state: State) -> list[Standing]:
    """How far each finding that has something to explain is explained."""
    inquiries, answers, found = verified(state), state["request"].answers, []
    for finding in state["review"].findings:
        rule, inquiry = finding.rule, inquiries.get(finding.rule)
        standing = Standing(rule=rule, area=finding.area, title=finding.title, share=0, state="failed")
        if inquiry and rule not in state["rejected"]:
            request = None if rule in answers else inquiry.request
            update = {
                "share": inquiry.share,
                "state": "answered" if inquiry.request and not request else inquiry.state,
                "cause": inquiry.cause and inquiry.cause.text,
                "request": request and request.text,
            }
            found.append(standing.model_copy(update=update))
        elif inquiry or f"coverage:{rule}" in state["verdicts"]:
            found.append(standing)
    return found
