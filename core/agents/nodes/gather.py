"""Giving the next round something new: why a claim was rejected, and evidence that the model asks for."""

from functools import partial
from typing import Any, Literal

from pydantic import create_model

from core.agents.node import TWICE, BaseAgent
from core.agents.state import NodeInput, State, unexplained
from core.base.findings import Finding
from core.base.text import tr
from core.base.threads import in_thread
from core.model.gateway import BadReplyError
from core.review.passages import quotes_in
from core.review.rounds import Brief
from core.tools.gathering import TOOLS, ToolContext

_STEPS = 2


class Gather(BaseAgent):
    stage = "gather"
    retry = TWICE
    writes = frozenset({"briefs"})

    async def run(self, state: NodeInput) -> State:
        graph = await in_thread(lambda: self.services.books_graph(state["graph_key"]))
        ledger = await in_thread(lambda: self.services.ledger(state))
        ledger = None if ledger and ledger.withholds("entries") else ledger
        briefs = dict(state.get("briefs", {}))
        for area in state["history"][-1].next_areas:
            for finding in unexplained(state, area):
                earlier = briefs.get(finding.rule, Brief())
                reasons = tuple(dict.fromkeys([*earlier.reasons, *_reasons(state, finding)]))
                context = ToolContext(
                    finding,
                    graph,
                    state["request"].language,
                    state["client"],
                    self.services.folder,
                    tuple(quotes_in(state.get("passages", {}).get(finding.rule, []))),
                    ledger,
                )
                briefs[finding.rule] = await self._research(
                    state, context, earlier.model_copy(update={"reasons": reasons})
                )
        return State(briefs=briefs)

    async def _research(self, state: NodeInput, context: ToolContext, brief: Brief) -> Brief:
        """A short ReAct loop: the model picks a tool, sees its result, and picks again or stops."""
        for step in range(_STEPS):
            unused = [
                name for name, tool in TOOLS.items() if name not in brief.tools and tool.is_offered(context)
            ]
            if not unused:
                break
            # A round must bring something new, so stopping is offered only once something was found.
            tool = await self._choose(
                state, context, brief, [*unused, "done"] if step and brief.evidence else unused
            )
            if tool == "done":
                break
            found = await in_thread(partial(TOOLS[tool].run, context))
            brief = brief.model_copy(
                update={"tools": (*brief.tools, tool), "evidence": (*brief.evidence, *found)}
            )
        return brief

    async def _choose(self, state: NodeInput, context: ToolContext, brief: Brief, choices: list[str]) -> str:
        if len(choices) == 1:
            return choices[0]
        language = context.language
        lines = [tr("prompts.finding_concern", finding=context.finding.in_words)[language]]
        lines += [tr("prompts.evidence", evidence=evidence)[language] for evidence in brief.evidence]
        purposes = {name: tool.purpose for name, tool in TOOLS.items() if tool.purpose}
        purposes["done"] = tr("prompts.tool_done")
        lines += [f"- {choice}: {purposes[choice][language]}" for choice in choices]
        one_of: Any = Literal.__getitem__(tuple(choices))
        try:
            answer = await self.services.ask(
                self.name, state, "\n".join(lines), create_model("Step", tool=(one_of, ...)), 30
            )
        except BadReplyError:
            return choices[0]
        return str(answer.model_dump()["tool"])


def _reasons(state: State, finding: Finding) -> list[str]:
    reasons = [v.reason for v in state["verdicts"].values() if v.finding == finding.rule and v.reason]
    return [reason for reason in reasons if reason != "unexplained"] or reasons
