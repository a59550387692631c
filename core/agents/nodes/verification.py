"""Deciding whether another round is worth running."""

from core.agents.hooks import Event, EventKind
from core.agents.node import BaseAgent
from core.agents.state import NodeInput, State, claims_of_round
from core.review.rounds import Round, StopReason

WEAK_BELOW = 50


class Verification(BaseAgent):
    stage = "verification"
    writes = frozenset({"history"})

    def can_run(self, state: NodeInput) -> bool:
        return "score" in state

    async def run(self, state: NodeInput) -> State:
        score = state["score"]
        scored = {area: subscore for area, subscore in score.subscores.items() if subscore is not None}
        weak = tuple(area for area, subscore in scored.items() if subscore < WEAK_BELOW)
        # Every area that holds the round back: one that is stuck must not cost the others their second try.
        bar = max(WEAK_BELOW / 100, self.services.options.threshold)
        short = tuple(area for area, subscore in scored.items() if subscore / 100 < bar)
        stop_reason = self._stop_reason(state, weak)
        entry = Round(
            iteration=state["round"],
            score=score,
            weak_areas=weak,
            next_areas=() if stop_reason else short or tuple(scored),
            stop_reason=stop_reason,
            claims=tuple(claims_of_round(state)),
            verdicts=tuple(
                verdict for verdict in state["verdicts"].values() if verdict.round == state["round"]
            ),
            briefs=state.get("briefs", {}),
        )
        passed = stop_reason in ("passed", "nothing_to_explain")
        self.services.hooks.emit(
            Event(
                EventKind.VERIFICATION_PASS if passed else EventKind.VERIFICATION_FAIL,
                self.name,
                state["round"],
                {"confidence": score.confidence, "weak_areas": weak, "stop_reason": stop_reason},
            )
        )
        return State(history=[entry])

    def _stop_reason(self, state: NodeInput, weak: tuple[str, ...]) -> StopReason | None:
        confidence, options, gateway = state["score"].confidence, self.services.options, self.services.gateway
        if confidence is None:
            return "nothing_to_explain"
        if confidence >= options.threshold and not weak:
            return "passed"
        if state["request"].mode != "full":
            return "single_pass"
        if gateway is None or gateway.has_given_up:
            return "model_failed"
        if state["history"] and state["score"] == state["history"][-1].score:
            return "no_progress"
        return "max_rounds" if state["round"] >= options.max_rounds else None
