"""Calling the tools for a node, so that each call shows on the canvas, in the trace and as an event."""

import time
from dataclasses import dataclass

from core.agents.hooks import Detail, Event, EventKind
from core.agents.services import Services
from core.agents.state import State
from core.agents.trace import StepStatus, ToolCall
from core.review.inquiry import Chooser, Inquiry, Step
from core.tools.investigation import next_steps, take_step


@dataclass(frozen=True)
class ToolUser:
    services: Services
    node: str
    state: State
    progress: float = 0  # how far the node is, from 0 to 1

    async def steps(self, inquiry: Inquiry, depth: int, *, beyond: bool = False) -> list[Step]:
        return await self.services.in_books(
            self.state, lambda books: next_steps(books, inquiry, depth, beyond=beyond)
        )

    async def follow_largest(self, inquiry: Inquiry, depth: int, *, beyond: bool = False) -> Inquiry:
        """Takes code's choice of step for as long as there is one down to this depth."""
        while steps := await self.steps(inquiry, depth, beyond=beyond):
            inquiry = await self.take(inquiry, steps[0])
        return inquiry

    async def test_memos(self, inquiry: Inquiry, step: Step, by: Chooser) -> Inquiry:
        """Adds up memos that were said to be one affair. They are the cause only if the sum bears it out."""
        after = await self.take(inquiry, step, by)
        cause, (sum_,) = after.cause, after.trail[-1].evidence
        if cause and sum_ in cause.evidence and not after.request:
            chosen = cause.model_copy(update={"chosen_by": by})
            return after.model_copy(update={"cause": chosen, "share": max(after.share, inquiry.share)})
        last = after.trail[-1].model_copy(update={"evidence": (sum_.model_copy(update={"weight": 0}),)})
        return inquiry.model_copy(update={"trail": (*inquiry.trail, last)})

    async def take(self, inquiry: Inquiry, step: Step, by: Chooser = "code") -> Inquiry:
        services, number = self.services, self.state["round"]
        call = ToolCall(
            node=self.node, round=number, finding=inquiry.rule, tool=step.tool, label=step.label, chosen_by=by
        )
        services.trace.tools.append(call)
        services.progress(self.node, self.progress, step.label)
        status: StepStatus = "cancelled"
        try:
            after = await services.in_books(
                self.state, lambda books: take_step(books, inquiry, step, number, by)
            )
            status, call.found = "completed", [each.text for each in after.trail[-1].evidence]
        except Exception:
            status = "failed"
            raise
        finally:
            call.status, call.ended = status, time.monotonic()
        details: dict[str, Detail] = {
            "tool": step.tool,
            "finding": inquiry.rule,
            "chosen_by": by,
            "found": len(call.found),
            "standing_out": sum(each.weight > 0 for each in after.trail[-1].evidence),
        }
        services.hooks.emit(Event(EventKind.TOOL_CALLED, self.node, number, details))
        return after
