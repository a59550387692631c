"""All that a model is asked: which tool to call, on which subject, and for a remark on what was found."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, create_model

from core.agents.ask.answer import Observation
from core.agents.ask.request import TOOLS, Request
from core.base.text import Language, Text, tr
from core.model.calls import Call
from core.model.gateway import Answer, BadReplyError, Gateway
from core.model.grounding.check import check_sentences
from core.model.prompts.assembler import Fragment, Layout, estimate_tokens
from core.model.sentences import MAX_TOKENS_PER_SENTENCE, in_sentences
from core.rules.review import Review

DONE, CANNOT = "done", "cannot_answer"


class Remark(BaseModel):
    meaning: str
    action: str


@dataclass(frozen=True)
class Adviser:
    gateway: Gateway
    language: Language
    question: str

    async def choose(self, options: Sequence[Request], seen: Sequence[Text], way_out: str) -> Request | None:
        """Has the model pick one of the calls. None if it picks `way_out`, or its reply is unusable."""
        tools = list(dict.fromkeys(option.tool for option in options))
        names = [way_out, *tools] if way_out == DONE else [*tools, way_out]
        tool = await self._pick("tool", names, seen)
        subjects = {option.subject.key: option for option in options if option.tool == tool}
        if len(subjects) > 1:
            return subjects.get(await self._pick("subject", list(subjects), seen))
        return next(iter(subjects.values()), None)

    async def _pick(self, field: str, names: list[str], seen: Sequence[Text]) -> str:
        one_of: Any = Literal.__getitem__(tuple(names))
        fields: dict[str, Any] = {field: (one_of, ...)}
        ending = tr(f"ask.prompt_{field}", names=json.dumps(names, ensure_ascii=False))
        # The tools are described once, in the part that every question shares.
        purposes = {name: tr(f"ask.tool_{name}") for name in (DONE, CANNOT)}
        purposes |= {name: tool.purpose for name, tool in TOOLS.items() if tool.purpose}
        tools = (f"{name}: {purpose[self.language]}" for name, purpose in purposes.items())
        system = "\n".join([tr("ask.prompt_choose")[self.language], *tools])
        try:
            reply = await self._ask("gather_ask", system, [*seen, ending], create_model("Step", **fields), 30)
        except BadReplyError:
            return ""
        return str(reply.model_dump()[field])

    async def remark(self, found: Observation, review: Review) -> tuple[str | None, str | None]:
        """Asks for a remark on what was found. Returns it, or else the reason why it was rejected."""
        language = self.language
        system, seen = tr("ask.prompt_remark")[language], [tr("ask.prompt_found", words=found.in_words)]
        try:
            shape, tokens = in_sentences(Remark, language), 2 * MAX_TOKENS_PER_SENTENCE[language]
            remark = await self._ask("analyst_ask", system, seen, shape, tokens)
        except BadReplyError as error:
            return None, error.fault
        # A remark on a quarter is held to that quarter's movements, not to the year's.
        standard = review.model_copy(update={"measures": review.measures | found.changes})
        reason = check_sentences(remark.meaning, remark.action, standard, language)
        return (None, reason) if reason else (f"{remark.meaning.strip()} {remark.action.strip()}", None)

    async def _ask(
        self, node: str, system: str, lines: Sequence[Text], shape: type[Answer], tokens: int
    ) -> Answer:
        # As a JSON string, a question cannot start a line of its own.
        question = tr("ask.prompt_question", question=json.dumps(self.question, ensure_ascii=False))
        task = "\n".join(line[self.language] for line in (question, *lines))
        template = Fragment(name=f"base-{node}", text=system, phase="template")
        layout = Layout(
            used=[template], dropped=[], task=task, tokens=estimate_tokens(system + task), near_budget=False
        )
        return await self.gateway.ask(Call(node=node, prompt=layout.prompt(), task=task), shape, tokens)
