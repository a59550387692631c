"""The summary, in the model's words, of the findings that code ranks highest."""

from pydantic import BaseModel

from core.agents.node import TWICE, BaseAgent
from core.agents.state import NodeInput, State
from core.base.findings import Finding
from core.base.notices import notice
from core.base.text import join, tr
from core.model.gateway import BadReplyError
from core.model.grounding.check import check_sentences
from core.model.sentences import MAX_TOKENS_PER_SENTENCE, in_sentences
from core.rules.review import top_priorities

_ATTEMPTS = 2


class Summary(BaseModel):
    situation: str
    priority: str


class Synthesizer(BaseAgent):
    stage = "synthesizer"
    retry = TWICE
    writes = frozenset({"summary"})

    async def run(self, state: NodeInput) -> State:
        if state["request"].mode == "rescore":
            return State()  # the claims are the same, so the summary stands
        gateway, accepted = self.services.gateway, state.get("accepted", {})
        if not accepted or not state["model_ready"] or gateway is None or gateway.has_given_up:
            return State(summary=None)
        explained = [finding for finding in state["review"].findings if finding.rule in accepted]
        chief = [f for f in top_priorities(state["review"]) if f in explained] or explained[:3]
        if state["review"].risk == "low":  # a sound client's story is its strengths, not its tax bill
            chief = [finding for finding in explained if finding.severity == "strength"][:3] or chief
        summary = await self._summarise(state, chief)
        errors = [] if summary else [notice("info", "run.summary_rejected")]
        return State(summary=summary, errors=errors)

    async def _summarise(self, state: NodeInput, findings: list[Finding]) -> str | None:
        language = state["request"].language
        listed = join((finding.in_words for finding in findings), "\n- ")
        lines = [
            tr("prompts.to_summarise", findings=listed, action=state["accepted"][findings[0].rule].action)[
                language
            ]
        ]
        max_tokens = 2 * MAX_TOKENS_PER_SENTENCE[language]
        for _ in range(_ATTEMPTS):
            try:
                answer = await self.services.ask(
                    self.name, state, "\n".join(lines), in_sentences(Summary, language), max_tokens
                )
            except BadReplyError as error:
                reason: str | None = error.fault
            else:
                reason = check_sentences(answer.situation, answer.priority, state["review"], language)
                if reason is None:
                    return f"{answer.situation.strip()} {answer.priority.strip()}"
            lines.append(tr(f"prompts.reason_{reason}")[language])
        return None
