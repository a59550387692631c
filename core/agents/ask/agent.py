"""The ReAct loop, on LangGraph.

    choose ⇄ act, then remark

`choose` takes the rules' calls first, so a model can add to their answer and never lose it.
"""

from collections.abc import Callable
from functools import partial
from operator import add
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph

from core.agents.ask.adviser import CANNOT, DONE, Adviser
from core.agents.ask.answer import Answer, Line, Status, Step, UnanswerableError, say
from core.agents.ask.planning import MAX_PLANNED, Plan
from core.agents.ask.reading import Reading
from core.agents.ask.request import TOOLS, Request
from core.base.notices import Notice, notice
from core.base.text import Text, join, tr, verbatim
from core.base.threads import in_thread
from core.model.host import ModelError
from core.rules.review import Review

MAX_CHOSEN = 2  # calls that a model may add
OnStep = Callable[[Step, Answer], None]  # with the answer as it stands, since a model may take long


class _State(TypedDict, total=False):
    next: Request | None
    made: Annotated[list[Request], add]
    steps: Annotated[list[Step], add]
    notices: Annotated[list[Notice], add]  # any means that the model has failed
    remark: str | None
    rejection: str | None


class Agent:
    def __init__(
        self, reading: Reading, plan: Plan, review: Review, adviser: Adviser | None, on_step: OnStep
    ) -> None:
        self._reading, self._plan, self._review = reading, plan, review
        self._adviser, self._on_step = adviser, on_step

    async def answer(self) -> Answer:
        """Runs the loop. `on_step` is called as each step starts, and again with its result."""
        graph = StateGraph(_State)
        graph.add_node("choose", self._choose)
        graph.add_node("act", self._act)
        graph.add_node("remark", self._remark)
        graph.add_edge(START, "choose")
        graph.add_conditional_edges(
            "choose", lambda state: "act" if state["next"] else "remark", ["act", "remark"]
        )
        graph.add_edge("act", "choose")
        graph.add_edge("remark", END)
        state = await graph.compile().ainvoke(
            _State(next=None), {"recursion_limit": 2 * (MAX_PLANNED + MAX_CHOSEN) + 4}
        )
        of_the_model = {"remark": state.get("remark"), "rejection": state.get("rejection")}
        return self._so_far(state["steps"]).model_copy(
            update={**of_the_model, "notices": tuple(state["notices"])}
        )

    def _so_far(self, steps: list[Step]) -> Answer:
        status, lines = self._compose(steps)
        return Answer(question=self._reading.question, status=status, lines=tuple(lines), steps=tuple(steps))

    @property
    def _is_settled(self) -> bool:
        """Whether the rules understood the whole of a plain question, so that the model adds no call."""
        return bool(self._plan.requests) and not self._plan.unread and not self._reading.is_open

    async def _choose(self, state: _State) -> _State:
        made, steps = state["made"], state["steps"]
        if planned := [request for request in self._plan.requests if request not in made]:
            return _State(next=planned[0])
        options = [
            option for option in self._plan.options if option not in made and not _is_covered(option, made)
        ]
        # What the rules asked for is not in the books, and another tool would answer another question.
        is_refused = self._plan.requests and not any(step.observation for step in steps)
        if (
            not self._adviser
            or state["notices"]
            or not options
            or is_refused
            or self._is_settled
            or len(made) >= len(self._plan.requests) + MAX_CHOSEN
        ):
            return _State(next=None)
        seen = [
            tr(
                "ask.prompt_seen",
                tool=step.tool,
                words=step.observation.in_words if step.observation else tr("ask.seen_nothing"),
            )
            for step in steps
        ]
        way_out = DONE if any(step.observation for step in steps) else CANNOT
        try:
            return _State(next=await self._adviser.choose(options, seen, way_out))
        except ModelError as error:
            return _State(next=None, notices=[without_model(error)])

    async def _act(self, state: _State) -> _State:
        request = state["next"]
        assert request is not None
        step = Step(
            tool=request.tool,
            title=TOOLS[request.tool].title,
            arguments=request.arguments,
            chosen_by="rules" if request in self._plan.requests else "model",
        )
        self._on_step(step, self._so_far(state["steps"]))
        try:
            step = step.model_copy(
                update={"observation": await in_thread(partial(TOOLS[request.tool].run, request))}
            )
        except UnanswerableError as error:
            step = step.model_copy(update={"refusal": error.reason})
        self._on_step(step, self._so_far([*state["steps"], step]))
        return _State(made=[request], steps=[step])

    async def _remark(self, state: _State) -> _State:
        """Adds the model's remark, but only if the question asks for a judgement."""
        found = next((step.observation for step in state["steps"] if step.observation), None)
        if not (self._adviser and found and self._reading.wants_judgement) or state["notices"]:
            return _State()
        try:
            remark, rejection = await self._adviser.remark(found, self._review)
        except ModelError as error:
            return _State(notices=[without_model(error)])
        return _State(remark=remark, rejection=rejection)

    def _compose(self, steps: list[Step]) -> tuple[Status, list[Line]]:
        refusals = list(
            dict.fromkeys(step.refusal for step in steps if step.refusal and step.chosen_by == "rules")
        )
        if not any(step.observation for step in steps):
            return "cannot_answer", refusal_lines(refusals or [tr("ask.off_subject")])
        lines: list[Line] = []
        for step in steps:
            earlier = {line.text for line in lines if line.kind != "item" or line.rule}
            lines += (
                [line for line in step.observation.lines if line.text not in earlier]
                if step.observation
                else []
            )
        lines += [Line(text=text, kind="note") for text in refusals]
        if not self._plan.requests:
            return "closest", [say("guessed"), *lines]
        if self._plan.unread:
            return "closest", [say("unread", words=join(map(verbatim, self._plan.unread[:6]))), *lines]
        if refusals:
            return "closest", [say("in_part"), *lines]
        return "answered", lines


def _is_covered(option: Request, made: list[Request]) -> bool:
    """Whether this is a plain look-up of a figure that an earlier call has already given."""
    wider = ("explain_change", "counterparty", "share", "breakdown")
    return option.tool == "figure" and any(
        call.tool in wider and call.subject == option.subject for call in made
    )


def refusal_lines(reasons: list[Text]) -> list[Line]:
    return [say("cannot_answer"), *(Line(text=reason) for reason in reasons)]


def without_model(error: ModelError) -> Notice:
    return notice("warning", "ask.without_model", reason=error.message)
