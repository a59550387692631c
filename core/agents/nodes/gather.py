"""Starting another round: each open finding is taken one level down, and handed back to its analyst."""

from core.agents.node import TWICE, BaseAgent
from core.agents.nodes.verification import to_deepen
from core.agents.state import Assignment, NodeInput, State, verified
from core.agents.tool_use import ToolUser
from core.tools.investigation import DEEPEST
from core.tools.stories import stories

_STORIES_AT_A_TIME = 3


class Gather(BaseAgent):
    stage = "gather"
    retry = TWICE
    writes = frozenset({"inquiries", "work"})

    async def run(self, state: NodeInput) -> State:
        update, rules = State(inquiries={}, work={}), to_deepen(state, self.services.options)
        if state["history"][-1].stop_reason:
            update["work"] = await self._when_kept_going(state)
        for done, rule in enumerate(rules):
            tools = ToolUser(self.services, self.name, state, done / len(rules))
            inquiry = state["inquiries"][rule]
            # The steps come shallowest first, so a level that has none for this finding costs it no round.
            for step in (await tools.steps(inquiry, DEEPEST))[:1]:
                update["inquiries"][rule] = await tools.take(inquiry, step)
                update["work"][rule] = Assignment(depth=step.depth)
        return update

    async def _when_kept_going(self, state: NodeInput) -> dict[str, Assignment]:
        """What failed or was answered, and the months, memos and entries of the next few stories."""
        failed = [each.rule for each in state["history"][-1].standings if each.state == "failed"]
        work = dict.fromkeys([*failed, *state["request"].answers], Assignment())
        tools, inquiries, detailed = ToolUser(self.services, self.name, state), verified(state), 0
        for story in stories(state["review"], inquiries):
            inquiry = inquiries.get(story.rules[0])
            if inquiry is None or inquiry.can_go_deeper or detailed == _STORIES_AT_A_TIME:
                continue
            if await tools.steps(inquiry, DEEPEST, beyond=True):
                work[inquiry.rule], detailed = Assignment(beyond=True), detailed + 1
        return work
