"""Three independent judges of a round's claims."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from pydantic import BaseModel

from core.agents.hooks import EventKind
from core.agents.node import TWICE, BaseAgent, all_or_first_error
from core.agents.state import NodeInput, State, claims_of_round
from core.base.notices import notice
from core.base.text import tr
from core.model.gateway import BadReplyError
from core.model.grounding.check import check_claims
from core.review.rounds import Claim, Verdict

RATING_TOKENS = 24


class Evaluator(BaseAgent):
    stage = "evaluate"
    retry = TWICE
    writes = frozenset({"verdicts"})
    completion: ClassVar[EventKind | None] = EventKind.EVALUATOR_COMPLETE

    def verdicts(self, state: NodeInput, reasons: Mapping[str, str | None]) -> State:
        evaluator = self.name.removeprefix("evaluator_")
        return State(
            verdicts={
                f"{evaluator}:{finding}": Verdict(
                    evaluator=evaluator, finding=finding, round=state["round"], reason=reason
                )
                for finding, reason in reasons.items()
            }
        )


class Grounding(Evaluator):
    async def run(self, state: NodeInput) -> State:
        reasons = check_claims(
            claims_of_round(state),
            list(state["accepted"].values()),
            state["review"],
            state["request"].language,
        )
        return self.verdicts(state, reasons)


class Coverage(Evaluator):
    async def run(self, state: NodeInput) -> State:
        answered = {claim.finding for claim in claims_of_round(state) if claim.meaning and claim.action}
        open_findings = (f.rule for f in state["review"].findings if f.rule not in state["accepted"])
        return self.verdicts(
            state, {rule: None if rule in answered else "unexplained" for rule in open_findings}
        )


class Rating(BaseModel):
    rating: Literal["helpful", "vague", "unrelated"]


class Usefulness(Evaluator):
    """The model rates each claim's action, one to a call: given several, small models rate by position."""

    async def run(self, state: NodeInput) -> State:
        claims = [claim for claim in claims_of_round(state) if claim.fault is None]
        ratings = await all_or_first_error(self._rate(state, claim) for claim in claims)
        rated = {claim.finding: rating for claim, rating in zip(claims, ratings, strict=True) if rating}
        update = self.verdicts(
            state, {finding: None if r == "helpful" else r for finding, r in rated.items()}
        )
        if not all(ratings):
            update["errors"] = [notice("warning", "run.usefulness_unreadable")]
        return update

    async def _rate(self, state: NodeInput, claim: Claim) -> str | None:
        if not state["model_ready"]:  # a stored run, judged again with no model
            return None
        finding = next(finding for finding in state["review"].findings if finding.rule == claim.finding)
        task = tr("prompts.to_judge", finding=finding.in_words, action=claim.action)[
            state["request"].language
        ]
        try:
            return (await self.services.ask(self.name, state, task, Rating, RATING_TOKENS)).rating
        except BadReplyError:
            return None
