"""The last node of every route."""

from typing import cast

from core.agents.node import TWICE, BaseAgent
from core.agents.state import NodeInput, Provenance, State
from core.base.threads import in_thread
from core.report.compose import compose_error_report, compose_report
from core.report.document import Document
from core.review.signoff.papers import load_papers


class Reporter(BaseAgent):
    stage = "report"
    retry = TWICE
    writes = frozenset({"report", "provenance"})

    async def run(self, state: NodeInput) -> State:
        services = self.services
        update = State(errors=services.budget_notices())
        if services.gateway and state.get("model_ready"):
            update["provenance"] = Provenance(
                model=services.gateway.usage.name, fragments=tuple(sorted(services.fragments_used))
            )
        whole = cast(State, state) | update | State(errors=state["errors"] + update["errors"])

        def compose() -> Document:
            papers = load_papers(services.folder, whole, services.run_id)
            return compose_report(whole, state["request"].language, papers)

        return update | State(report=await in_thread(compose))


class ErrorReporter(BaseAgent):
    stage = "error_report"
    retry = TWICE
    writes = frozenset({"report"})

    async def run(self, state: NodeInput) -> State:
        return State(report=compose_error_report(state, state["request"].language))
