"""Telling the findings as stories, with the firm's own wording and, from a fit model, a summary."""

from collections.abc import Sequence

from pydantic import BaseModel

from core.agents.budget import has_time_to_write
from core.agents.node import TWICE, BaseAgent
from core.agents.questions import as_data
from core.agents.state import NodeInput, State, verified
from core.agents.wording import firm_wording
from core.base.notices import notice
from core.base.text import Text, join, tr
from core.base.threads import in_thread
from core.model.gateway import BadReplyError
from core.model.host import ModelError
from core.model.screening.screen import screen
from core.tools.bridges import bridges
from core.tools.stories import stories

_LEADING = 3
_LONGEST_STORY = 140  # characters
_MAX_TOKENS = 200


class Proposal(BaseModel):
    summary: str


class Synthesizer(BaseAgent):
    stage = "synthesizer"
    retry = TWICE
    writes = frozenset({"stories", "bridges", "wording", "summary"})

    async def run(self, state: NodeInput) -> State:
        client, review, services = state["client"], state["review"], self.services
        told = await in_thread(lambda: tuple(stories(review, verified(state))))
        update = State(stories=told, bridges=await in_thread(lambda: tuple(bridges(client, review))))
        errors = await services.load_skills_and_memory(state)
        assert services.assembler
        update["wording"] = firm_wording(services.assembler, review.findings)
        leading = [join([s.title, *([s.cause.text] if s.cause else [])], ". ") for s in told]
        leading = leading or [finding.message for finding in review.findings]  # a sound client has no story
        if leading and state["model_ready"] and services.gateway and not services.gateway.has_given_up:
            try:
                update |= await self._propose(state, leading[:_LEADING])
            except ModelError as error:
                if not state["last_try"]:
                    raise
                errors.append(error.as_notice("error"))
        return update | State(errors=[*errors, *update.get("errors", ())])

    async def _propose(self, state: NodeInput, shown: Sequence[Text]) -> State:
        """The model's summary of the leading stories, if it may write and its words pass the screen."""
        services, request = self.services, state["request"]
        writer, language = await services.fitness("synthesizer", request.language), request.language
        if not (has_time_to_write(writer, services.options) or (writer.writes and request.stored_run)):
            return State()
        task = "\n".join(f"- {as_data(each[language], _LONGEST_STORY)}" for each in shown)
        fault: str | None
        try:
            summary = " ".join(
                (await services.ask(self.name, state, task, Proposal, _MAX_TOKENS)).summary.split()
            )
        except BadReplyError as error:
            fault = error.fault
        else:
            fault = await in_thread(lambda: screen(summary, language, shown, state["review"].measures))
            if fault is None:
                return State(summary=summary)
        return State(errors=[notice("info", "run.summary_rejected", reason=tr(f"screening.{fault}"))])
