"""An analyst explains the findings of one area, one finding to a call."""

from typing import ClassVar

from pydantic import BaseModel

from core.agents.hooks import EventKind
from core.agents.node import TWICE, BaseAgent, all_or_first_error
from core.agents.state import NodeInput, State
from core.base.findings import Finding
from core.base.text import Language, tr
from core.model.gateway import BadReplyError
from core.model.prompts.assembler import finding_line
from core.model.sentences import MAX_TOKENS_PER_SENTENCE, in_sentences
from core.review.rounds import Brief, Claim


class Explanation(BaseModel):
    meaning: str
    action: str


class Analyst(BaseAgent):
    stage = "analyse"
    retry = TWICE
    writes = frozenset({"claims"})
    completion: ClassVar[EventKind | None] = EventKind.ANALYST_COMPLETE

    def can_run(self, state: NodeInput) -> bool:
        return state["model_ready"] and bool(state["assignments"])

    async def run(self, state: NodeInput) -> State:
        findings = {finding.rule: finding for finding in state["review"].findings}
        claims = await all_or_first_error(
            self._explain(state, findings[rule], brief) for rule, brief in state["assignments"].items()
        )
        return State(claims={claim.finding: claim for claim in claims})

    async def _explain(self, state: NodeInput, finding: Finding, brief: Brief) -> Claim:
        language = state["request"].language
        claim = Claim(finding=finding.rule, area=finding.area, round=state["round"])
        max_tokens = 2 * MAX_TOKENS_PER_SENTENCE[language]
        shape = in_sentences(Explanation, language)
        try:
            answer = await self.services.ask(
                self.name, state, _task(finding, brief, language), shape, max_tokens, finding=finding.rule
            )
        except BadReplyError as error:
            return claim.model_copy(update={"fault": error.fault})
        return claim.model_copy(update={"meaning": answer.meaning.strip(), "action": answer.action.strip()})


def _task(finding: Finding, brief: Brief, language: Language) -> str:
    lines = [finding_line(finding, language)]
    lines += [tr("prompts.evidence", evidence=evidence)[language] for evidence in brief.evidence]
    # The reasons only: shown its rejected text, a small model writes it again.
    lines += [tr(f"prompts.reason_{reason}")[language] for reason in brief.reasons]
    return "\n".join(lines)
