"""Deciding whether another round is worth running."""

from core.agents.hooks import Event, EventKind
from core.agents.node import BaseAgent
from core.agents.nodes.scoring import standings
from core.agents.state import NodeInput, State
from core.base.options import Options
from core.review.rounds import Round, StopReason

WEAK_BELOW = 50


def to_deepen(state: State, options: Options) -> list[str]:
    """The findings that are explained less than the threshold asks, and have a step left.

    One of these keeps the loop going even if the scores pass: an average would hide it, and its cause may
    show only in the memos.
    """
    bar = max(options.threshold, WEAK_BELOW / 100 + 0.01)
    return [rule for rule, each in state["inquiries"].items() if each.can_go_deeper and each.share < bar]


class Verification(BaseAgent):
    stage = "verification"
    writes = frozenset({"history"})

    def can_run(self, state: NodeInput) -> bool:
        return "score" in state

    async def run(self, state: NodeInput) -> State:
        score, number, standing = state["score"], state["round"], standings(state)
        weak = tuple(area for area, own in score.subscores.items() if own is not None and own < WEAK_BELOW)
        deeper = to_deepen(state, self.services.options)
        stop_reason = self._stop_reason(state, is_weak=bool(weak), can_go_deeper=bool(deeper))
        areas = tuple(dict.fromkeys(each.area for each in standing if each.rule in deeper))
        entry = Round(
            iteration=number,
            score=score,
            weak_areas=weak,
            next_areas=() if stop_reason else areas,
            stop_reason=stop_reason,
            verdicts=tuple(v for _, v in sorted(state["verdicts"].items()) if v.round == number and v.reason),
            standings=tuple(standing),
        )
        passed = stop_reason in ("passed", "nothing_to_explain")
        self.services.hooks.emit(
            Event(
                EventKind.VERIFICATION_PASS if passed else EventKind.VERIFICATION_FAIL,
                self.name,
                number,
                {"confidence": score.confidence, "weak_areas": weak, "stop_reason": stop_reason},
            )
        )
        return State(history=[entry])

    def _stop_reason(self, state: NodeInput, *, is_weak: bool, can_go_deeper: bool) -> StopReason | None:
        confidence = state["score"].confidence
        if confidence is None:
            return "nothing_to_explain"
        if can_go_deeper and state["round"] < state["last_round"]:
            return None
        if confidence >= self.services.options.threshold and not is_weak:
            return "passed"
        if not can_go_deeper:
            return "nothing_left"
        return "single_pass" if state["request"].mode in ("reevaluate", "rescore") else "max_rounds"
