"""Plain code that decides what runs next. Every stage returns here."""

from typing import cast

from langgraph.graph import END
from langgraph.types import Send

from core.agents.hooks import Event, EventKind
from core.agents.node import BaseAgent
from core.agents.state import Assignment, Checkpointed, NodeInput, State, unexplained
from core.agents.topology import EVALUATORS, analyst_node
from core.base.areas import AREAS
from core.model.host import ModelError
from core.review.record import status_of
from core.review.rounds import Brief

_FIRST_STAGE = {"full": "data", "rules_only": "data", "reevaluate": "evaluate", "rescore": "scoring"}
_FOLLOWS = {
    "data": "validation",
    "validation": "signals",
    "signals": "analyse",
    "gather": "analyse",
    "synthesizer": "report",
    "report": END,
}


def next_stage(state: State) -> str:
    finished = state.get("finished", "")
    if finished == "error_report":
        return END
    if status_of(state["errors"]) == "error":
        return "error_report"
    if not finished:
        return _FIRST_STAGE[state["request"].mode]
    if finished == "analyse":
        return "evaluate" if state.get("round") else "synthesizer"
    if finished == "verification":
        verified = [entry for entry in state["history"] if entry.iteration == state["round"]]
        return "gather" if verified and verified[0].stop_reason is None else "synthesizer"
    return _FOLLOWS[finished]


class Supervisor(BaseAgent):
    stage = "supervisor"
    writes = frozenset({"next_stage", "round", "model_ready"})

    async def run(self, state: NodeInput) -> State:
        stage = next_stage(state)
        update = State(next_stage=stage)
        if stage in ("analyse", "evaluate", "scoring") and "model_ready" not in state:
            update |= await self._prepare_model(state)
            if update["model_ready"] or stage != "analyse" or self.services.investigates:
                update["round"] = self._start_round(1, ())
        elif stage == "gather":
            update["round"] = self._start_round(state["round"] + 1, state["history"][-1].next_areas)
        return update

    async def _prepare_model(self, state: State) -> State:
        """Opens the model. This comes after the rules, so that a slow server never delays their report."""
        services = self.services
        if services.gateway is None:
            return State(model_ready=False)
        notices = await services.load_skills_and_memory(state)
        try:
            await services.gateway.open()
        except ModelError as error:
            return State(model_ready=False, errors=[error.as_notice("error")])
        services.note_what_is_in_use()
        return State(model_ready=True, errors=notices)

    def _start_round(self, number: int, areas: tuple[str, ...]) -> int:
        details = {"analysts": tuple(map(analyst_node, areas))}
        self.services.hooks.emit(Event(EventKind.ROUND_START, self.name, number, dict(details)))
        return number

    async def route(self, checkpointed: Checkpointed) -> str | list[Send]:
        """The next node or nodes. Never an empty list, which would end the run without a report."""
        state = self.services.whole(cast(State, checkpointed))
        # Where the supervisor itself failed, it left a critical error and no decision.
        stage = next_stage(state) if status_of(state["errors"]) == "error" else state["next_stage"]
        if stage == "evaluate":
            return [Send(node, _for_evaluator(state)) for node in EVALUATORS]
        if stage != "analyse":
            return stage
        areas = state["history"][-1].next_areas if state["history"] else AREAS
        analysts = [Send(analyst_node(area), _for_analyst(state, area)) for area in areas]
        return analysts if state["history"] else [*analysts, Send("rag", NodeInput(request=state["request"]))]


def _for_analyst(state: State, area: str) -> NodeInput:
    """An analyst's input: its own area's open findings, and nothing that any analyst wrote."""
    briefs = state.get("briefs", {})
    own = [finding.rule for finding in state["review"].findings_in(area)]
    work = state.get("work", dict.fromkeys(own, Assignment()))
    return NodeInput(
        request=state["request"],
        round=state.get("round", 0),
        ledger_key=state.get("ledger_key", ""),
        work={rule: work[rule] for rule in own if rule in work},
        packed_inquiries={rule: data for rule, data in state["packed_inquiries"].items() if rule in own},
        model_ready=state["model_ready"],
        assignments={f.rule: briefs.get(f.rule, Brief()) for f in unexplained(state, area)},
    )


def _for_evaluator(state: State) -> NodeInput:
    """An evaluator's input, which holds no other evaluator's verdicts."""
    return NodeInput(
        request=state["request"],
        round=state["round"],
        model_ready=state["model_ready"],
        ledger_key=state.get("ledger_key", ""),
        packed_inquiries=state["packed_inquiries"],
        claims=state["claims"],
        accepted=state.get("accepted", {}),
    )
