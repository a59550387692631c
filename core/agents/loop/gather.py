"""Starting another round: each open finding is taken one level down, and handed back to its analyst."""

from core.agents.loop.verification import to_deepen
from core.agents.node import TWICE, BaseAgent
from core.agents.state import Assignment, NodeInput, State
from core.agents.tool_use import ToolUser
from core.tools.investigation import DEEPEST


class Gather(BaseAgent):
    stage = "gather"
    retry = TWICE
    writes = frozenset({"inquiries", "work"})

    async def run(self, state: NodeInput) -> State:
        update, rules = State(inquiries={}, work={}), to_deepen(state, self.services.options)
        for done, rule in enumerate(rules):
            tools = ToolUser(self.services, self.name, state, done / len(rules))
            inquiry = state["inquiries"][rule]
            # The steps come shallowest first, so a level that has none for this finding costs it no round.
            for step in (await tools.steps(inquiry, DEEPEST))[:1]:
                update["inquiries"][rule] = await tools.take(inquiry, step)
                update["work"][rule] = Assignment(depth=step.depth)
        return update
