"""An analyst finds the causes of one area's findings in the client's books."""

import logging
from typing import ClassVar

from core.agents.hooks import EventKind
from core.agents.node import TWICE, BaseAgent
from core.agents.state import Assignment, NodeInput, State
from core.agents.tool_use import ToolUser
from core.base.findings import Finding
from core.base.notices import notice, reason_of
from core.review.inquiry import Inquiry
from core.tools.investigation import open_inquiry

_log = logging.getLogger(__name__)


class Analyst(BaseAgent):
    stage = "analyse"
    retry = TWICE
    writes = frozenset({"inquiries"})
    completion: ClassVar[EventKind | None] = EventKind.ANALYST_COMPLETE

    async def run(self, state: NodeInput) -> State:
        findings, work = {finding.rule: finding for finding in state["review"].findings}, state["work"]
        update = State(inquiries={}, errors=[])
        for done, (rule, assignment) in enumerate(work.items()):
            tools = ToolUser(self.services, self.name, state, done / len(work))
            try:
                if inquiry := await self._investigate(tools, findings[rule], assignment):
                    update["inquiries"][rule] = inquiry
            except Exception as error:  # on the last try, it costs only this finding
                if not state["last_try"]:
                    raise
                _log.debug("%s failed", rule, exc_info=True)
                title = findings[rule].title
                update["errors"].append(
                    notice("error", "run.inquiry_failed", finding=title, reason=reason_of(error))
                )
        return update

    async def _investigate(self, tools: ToolUser, finding: Finding, work: Assignment) -> Inquiry | None:
        inquiry = tools.state["inquiries"].get(finding.rule) or await self.services.in_books(
            tools.state, lambda books: open_inquiry(books, finding)
        )
        return await tools.follow_largest(inquiry, work.depth) if inquiry else None
