"""Finding the guidance for each finding, while the analysts work."""

from core.library.notes import passages_for
from core.pipeline.agents.rules import ThreadedAgent
from core.pipeline.node import TWICE
from core.pipeline.state import NodeInput, State


class RetrievalAgent(ThreadedAgent):
    stage = "analyse"
    retry = TWICE
    writes = frozenset({"passages"})

    def work(self, state: NodeInput) -> State:
        language = state["request"].language
        return State(
            passages={finding.rule: passages_for(finding, language) for finding in state["review"].findings}
        )
