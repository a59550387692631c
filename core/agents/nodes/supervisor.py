"""Plain code that decides what runs next. Every stage returns here."""

import logging
from typing import cast

from langgraph.graph import END
from langgraph.types import Send

from core.agents.budget import ONE_QUESTION, allot, calls_allowed
from core.agents.hooks import Event, EventKind
from core.agents.node import BaseAgent
from core.agents.nodes.verification import to_deepen
from core.agents.state import Assignment, Checkpointed, NodeInput, State
from core.agents.topology import EVALUATORS, analyst_node, node_title
from core.base.areas import AREAS
from core.base.notices import notice, reason_of
from core.base.options import ROLES
from core.model.host import ModelError
from core.review.record import status_of

_log = logging.getLogger(__name__)
_FOLLOWS = {
    "": "data",
    "data": "validation",
    "validation": "signals",
    "signals": "analyse",
    "analyse": "evaluate",
    "gather": "analyse",
    "synthesizer": "report",
    "report": END,
    # Where a run starts that goes on from a stored one.
    "keep_going": "gather",
    "reevaluate": "evaluate",
    "rescore": "scoring",
}


def next_stage(state: State) -> str:
    finished = state.get("finished", "")
    if finished == "error_report":
        return END
    if status_of(state["errors"]) == "error":
        return "error_report"
    if finished == "verification":
        verified = [entry for entry in state["history"] if entry.iteration == state["round"]]
        return "gather" if verified and verified[0].stop_reason is None else "synthesizer"
    if finished == "gather" and not state["work"] and state["history"][-1].stop_reason is None:
        return "synthesizer"  # gather failed, so another round would only repeat the last
    return _FOLLOWS[finished]


class Supervisor(BaseAgent):
    stage = "supervisor"
    writes = frozenset(
        {"next_stage", "round", "last_round", "work", "model_ready", "calls_left", "model_turn", "unasked"}
    )

    async def run(self, state: NodeInput) -> State:
        stage, finished = next_stage(state), state.get("finished")
        update = State(next_stage=stage)
        if stage == "error_report":
            return update
        if finished in ("signals", "reevaluate", "rescore") or stage == "gather":
            update |= self._start_round(state)
        elif finished == "analyse" and self._is_models_turn(state):
            update |= await self._turn_to_model(state)
        elif stage == "synthesizer":
            update |= await self._prepare_model(state)
        return update

    def _start_round(self, state: State) -> State:
        history = state["history"]
        number = history[-1].iteration + 1 if history else 1
        rounds = 1 if state["request"].mode in ("reevaluate", "rescore") else self.services.options.max_rounds
        details = {"analysts": tuple(map(analyst_node, history[-1].next_areas if history else ()))}
        self.services.hooks.emit(Event(EventKind.ROUND_START, self.name, number, dict(details)))
        findings = state["review"].findings if state["finished"] == "signals" else ()
        return State(
            round=number,
            last_round=state.get("last_round", number + rounds - 1),
            work={finding.rule: Assignment() for finding in findings},
        )

    async def _prepare_model(self, state: State) -> State:
        """Opens the model, once. Code has had its turn by then, so a slow server never delays its results."""
        services = self.services
        if "model_ready" in state or services.gateway is None:
            return State(model_ready=state.get("model_ready", False))
        notices = await services.load_skills_and_memory(state)
        try:
            await services.gateway.open()
            for role in ROLES:  # which also refuses a model that would lose its instructions
                await services.fitness(role, state["request"].language)
        except ModelError as error:
            return State(model_ready=False, errors=[*notices, error.as_notice("error")])
        services.note_what_is_in_use()
        return State(model_ready=True, errors=notices)

    def _is_models_turn(self, state: State) -> bool:
        """Once in a round, and again if its choices have made this round the last, to spend what was kept."""
        return state.get("model_turn") not in ([state["round"], True], [state["round"], self._is_last(state)])

    def _is_last(self, state: State) -> bool:
        return state["round"] >= state["last_round"] or not to_deepen(state, self.services.options)

    async def _turn_to_model(self, state: State) -> State:
        """Sends the analysts back with the questions that the budget allows, if there are any."""
        update = await self._prepare_model(state) | State(model_turn=[state["round"], self._is_last(state)])
        gateway = self.services.gateway
        if not (gateway and update["model_ready"]) or gateway.has_given_up:
            return update
        try:
            return update | await self._allot(state)
        except ModelError as error:
            failure = error.as_notice("error")
        except Exception as error:  # it costs the model's part, and a failing supervisor would end the run
            _log.debug("The questions failed", exc_info=True)
            failure = notice("error", "run.step_failed", step=node_title(self.name), reason=reason_of(error))
        return update | State(errors=[*update.get("errors", ()), failure])

    async def _allot(self, state: State) -> State:
        services, left = self.services, state.get("calls_left")
        if left is None:
            chooser, writer = [await services.fitness(role, state["request"].language) for role in ROLES]
            left = calls_allowed(chooser, writer, services.options)
            left = (
                max(left, ONE_QUESTION) if state["request"].stored_run else left
            )  # or it would never get on
        # Memos are read last and gain most, so the earlier rounds leave enough for them.
        calls = left if self._is_last(state) else min(left // 2, left - ONE_QUESTION)
        allotted = await services.in_books(state, lambda books: allot(books, state, calls))
        update = State(calls_left=left - allotted.spent, unasked=allotted.unasked)
        return update | State(next_stage="consult", work=allotted.work) if allotted.work else update

    async def route(self, checkpointed: Checkpointed) -> str | list[Send]:
        """The next node or nodes. Never an empty list, which would end the run without a report."""
        state = self.services.whole(cast(State, checkpointed))
        # Where the supervisor itself failed, it left a critical error and no decision.
        stage = next_stage(state) if status_of(state["errors"]) == "error" else state["next_stage"]
        if stage == "evaluate":
            return [Send(node, _for_evaluator(state)) for node in EVALUATORS]
        if stage not in ("analyse", "consult"):
            return stage
        is_first = state["finished"] == "signals"
        busy = {finding.area for finding in state["review"].findings if finding.rule in state["work"]}
        areas = [area for area in AREAS if area in busy or is_first or not busy]
        analysts = [Send(analyst_node(area), _for_analyst(state, area)) for area in areas]
        return [*analysts, Send("rag", NodeInput(request=state["request"]))] if is_first else analysts


def _for_analyst(state: State, area: str) -> NodeInput:
    """An analyst's input: its own area's findings, and nothing that another analyst found."""
    own = [finding.rule for finding in state["review"].findings_in(area) if finding.rule in state["work"]]
    passages = state.get("passages", {})
    return NodeInput(
        request=state["request"],
        round=state["round"],
        ledger_key=state.get("ledger_key", ""),
        work={rule: state["work"][rule] for rule in own},
        packed_inquiries={rule: data for rule, data in state["packed_inquiries"].items() if rule in own},
        asked={rule: kinds for rule, kinds in state["asked"].items() if rule in own},
        passages={rule: passages.get(rule, []) for rule in own if state["work"][rule].asks},
    )


def _for_evaluator(state: State) -> NodeInput:
    """An evaluator's input, which holds no other evaluator's verdicts."""
    return NodeInput(
        request=state["request"],
        round=state["round"],
        ledger_key=state.get("ledger_key", ""),
        packed_inquiries=state["packed_inquiries"],
    )
