"""Three independent judges of a round's claims. All are code: a small model cannot judge reliably."""

from collections.abc import Mapping
from typing import ClassVar

from core.agents.hooks import EventKind
from core.agents.node import TWICE, BaseAgent
from core.agents.state import NodeInput, State
from core.review.inquiry import Cause, Inquiry
from core.review.rounds import Verdict
from core.rules.causes import declared_for
from core.tools.casebook import Casebook
from core.tools.claims import SPECIFIC, passes, without_overlaps
from core.tools.subjects import subject_for


class Evaluator(BaseAgent):
    stage = "evaluate"
    retry = TWICE
    writes = frozenset({"verdicts"})
    completion: ClassVar[EventKind | None] = EventKind.EVALUATOR_COMPLETE

    def verdicts(self, state: NodeInput, reasons: Mapping[str, str | None]) -> State:
        evaluator = self.name.removeprefix("evaluator_")
        return State(
            verdicts={
                f"{evaluator}:{finding}": Verdict(
                    evaluator=evaluator, finding=finding, round=state["round"], reason=reason
                )
                for finding, reason in reasons.items()
            }
        )


class Grounding(Evaluator):
    """Checks each cause against its evidence, whoever chose it."""

    async def run(self, state: NodeInput) -> State:
        claimed = state["inquiries"].items()
        return self.verdicts(state, {rule: _flaw(each, each.cause) for rule, each in claimed if each.cause})


def _flaw(inquiry: Inquiry, cause: Cause) -> str | None:
    found = [evidence for taken in inquiry.trail for evidence in taken.evidence]
    if any(cited not in found for cited in cause.evidence):
        return "not_in_books"
    test = declared_for(inquiry.rule).causes.get(cause.name)
    if test is None or not passes(test, cause.evidence):
        return "fails_test"
    if len(without_overlaps(inquiry, cause.evidence)) < len(cause.evidence):
        return "counted_twice"
    return None


class Coverage(Evaluator):
    """Says what is still unaccounted for, including the findings that no analyst returned."""

    async def run(self, state: NodeInput) -> State:
        inquiries = state["inquiries"]

        def missed(books: Casebook) -> list[str]:
            findings = books.review.findings
            return [f.rule for f in findings if f.rule not in inquiries and subject_for(books, f)]

        reasons: dict[str, str | None] = {
            rule: None if each.state == "explained" else each.state for rule, each in inquiries.items()
        }
        return self.verdicts(
            state, reasons | dict.fromkeys(await self.services.in_books(state, missed), "unexplained")
        )


class Usefulness(Evaluator):
    """Asks whether a claim gives this client something to act on: a party, an entry or a paper to send."""

    async def run(self, state: NodeInput) -> State:
        claimed = state["inquiries"].items()
        return self.verdicts(
            state,
            {rule: None if _is_useful(each, each.cause) else "vague" for rule, each in claimed if each.cause},
        )


def _is_useful(inquiry: Inquiry, cause: Cause) -> bool:
    test = declared_for(inquiry.rule).causes.get(cause.name)
    return cause.evidence[0].by in SPECIFIC or bool(test and test.next) or inquiry.request is not None
