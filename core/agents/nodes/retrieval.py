"""Finding the guidance and the law for each finding, while the analysts work."""

from core.agents.node import TWICE
from core.agents.nodes.rules import ThreadedAgent
from core.agents.state import NodeInput, State
from core.base.notices import JupanError
from core.library.notes import passages_for
from core.library.retrieval import quotes_for, without_texts
from core.review.passages import Passage
from core.rules.taxpayer import as_taxpayer


class RetrievalAgent(ThreadedAgent):
    stage = "analyse"
    retry = TWICE
    writes = frozenset({"passages"})

    def work(self, state: NodeInput) -> State:
        language, findings = state["request"].language, state["review"].findings
        client = as_taxpayer(state["client"], state["review"].taxpayer)
        errors = []
        try:
            quotes = quotes_for(self.services.folder, findings, client)
        except JupanError as error:  # costs the quotes, but neither the citations nor the notes
            quotes, errors = without_texts(findings), [error.as_notice("warning")]
        passages = {
            finding.rule: passages_for(finding, language)
            + [Passage(origin="library", quote=quote) for quote in quotes[finding.rule]]
            for finding in findings
        }
        return State(passages=passages, errors=errors)
