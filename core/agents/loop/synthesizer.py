"""Telling the findings as stories."""

from core.agents.node import TWICE, BaseAgent
from core.agents.state import NodeInput, State, verified
from core.base.threads import in_thread
from core.tools.bridges import bridges
from core.tools.stories import stories


class Synthesizer(BaseAgent):
    stage = "synthesizer"
    retry = TWICE
    writes = frozenset({"stories", "bridges"})

    async def run(self, state: NodeInput) -> State:
        client, review = state["client"], state["review"]
        return await in_thread(
            lambda: State(
                stories=tuple(stories(review, verified(state))), bridges=tuple(bridges(client, review))
            )
        )
