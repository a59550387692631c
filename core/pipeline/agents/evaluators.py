"""Three independent judges of a round's claims."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field, create_model

from core.areas import AREAS
from core.model.gateway import BadReplyError
from core.notices import notice
from core.pipeline.grounding.check import check_claims
from core.pipeline.hooks import EventKind
from core.pipeline.node import TWICE, BaseAgent, all_or_first_error
from core.pipeline.state import Claim, NodeInput, State, Verdict, claims_of_round
from core.text import tr


class Evaluator(BaseAgent):
    stage = "evaluate"
    retry = TWICE
    writes = frozenset({"verdicts"})
    completion = EventKind.EVALUATOR_COMPLETE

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


class Usefulness(Evaluator):
    """The model's own verdict, asked for each area apart so that each is cached apart."""

    def can_run(self, state: NodeInput) -> bool:
        return state["model_ready"]

    async def run(self, state: NodeInput) -> State:
        claims = [claim for claim in claims_of_round(state) if claim.fault is None]
        by_area = [[claim for claim in claims if claim.area == area] for area in AREAS]
        judged = await all_or_first_error(self._judge(state, group) for group in by_area if group)
        update = self.verdicts(
            state, {finding: reason for reasons in judged for finding, reason in reasons.items()}
        )
        if not all(judged):
            update["errors"] = [notice("warning", "run.usefulness_unreadable")]
        return update

    async def _judge(self, state: NodeInput, claims: list[Claim]) -> dict[str, str | None]:
        language = state["request"].language
        words = {finding.rule: finding.in_words for finding in state["review"].findings}
        task = "\n\n".join(
            tr("prompts.to_judge", key=claim.finding, finding=words[claim.finding], action=claim.action)[
                language
            ]
            for claim in claims
        )
        # Aliases, because a firm's rule id need not be a valid field name.
        fields: dict[str, Any] = {
            f"claim_{index}": (Literal["useful", "vague", "unrelated"], Field(alias=claim.finding))
            for index, claim in enumerate(claims)
        }
        try:
            answer = await self.services.ask(
                self.name, state, task, create_model("Ratings", **fields), 30 * len(claims) + 20
            )
        except BadReplyError:
            return {}
        ratings = answer.model_dump(by_alias=True)
        return {finding: None if rating == "useful" else rating for finding, rating in ratings.items()}
