"""The outcome of a run, or of its progress so far."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from core.agents.state import State, status_of
from core.base.notices import notice, notices_json
from core.base.paths import DataFolder
from core.base.text import Language
from core.importers.inspection import statement_json
from core.knowledge.integrity import UNBALANCED
from core.library.notes import quotes_in
from core.model.gateway import Usage
from core.report.compose import compose_error_report, compose_report
from core.report.document import Document, Edition
from core.report.markdown import to_markdown
from core.review.signoff.listing import review_json
from core.review.signoff.papers import Papers, load_papers
from core.rules.finance.as_json import signals_json
from core.rules.finance.measures import RATIOS
from core.rules.tax.as_json import tax_json


@dataclass(frozen=True)
class Analysis:
    run_id: str
    state: State
    in_progress: bool = False
    usage: Usage | None = None
    seconds: dict[str, float] = field(default_factory=dict)  # by node
    stuck: tuple[str, ...] = ()  # analysts that were asked the same thing again
    folder: DataFolder | None = None  # where its review is kept

    @property
    def status(self) -> str:
        return status_of(self.state)

    @property
    def language(self) -> Language:
        return self.state["request"].language

    @property
    def is_unbalanced(self) -> bool:
        """Stopped by a balance sheet that is out, where the consultant may choose to go on."""
        return any(error.code == UNBALANCED for error in self.state["errors"])

    def cancelled(self) -> "Analysis":
        """What stands of a run that was cancelled at this point."""
        errors = [*self.state["errors"], notice("error", "run.cancelled")]
        return replace(self, state=self.state | State(errors=errors), in_progress=False)

    @property
    def has_months(self) -> bool:
        return "client" in self.state and bool(self.state["client"].current.monthly)

    def papers(self) -> Papers:
        """The firm and the consultant's review, as they stand now."""
        return load_papers(self.folder, self.state, self.run_id) if self.folder else Papers()

    def stored_document(self, language: Language) -> Document | None:
        """The report that the run ended with, unless the firm or the review has changed since."""
        stored = self.state.get("report") if language == self.language else None
        return (
            stored if stored and (self.status == "error" or stored.papers == self.papers().digest) else None
        )

    def document(
        self, language: Language | None = None, *, edition: Edition = "full", monthly: bool = False
    ) -> Document:
        """In another language than the run's, the model's text stays as it was written."""
        language = language or self.language
        if edition == "full" and not monthly and (stored := self.stored_document(language)):
            return stored
        if self.status == "error":
            return compose_error_report(self.state, language)
        return compose_report(
            self.state,
            language,
            self.papers(),
            edition=edition,
            monthly=monthly,
            in_progress=self.in_progress,
        )

    def to_json(self) -> dict[str, Any]:
        state, language = self.state, self.language
        review, client = state.get("review"), state.get("client")
        measures = review.measures if review else {}
        synthesis = state.get("synthesis")
        return {
            "status": self.status,
            "run_id": self.run_id,
            **(statement_json(client.current) if client else {"values": {}}),
            "company": client.name if client else None,
            "client_id": client.id if client else None,
            "risk_level": review.risk if review else "unknown",
            "health": review.health if review else {},
            "ratios": {key: measures[key].number if key in measures else None for key in RATIOS},
            **(signals_json(client, review.industry, review.ledger, language) if client and review else {}),
            "findings": self._findings(),
            "not_checked": [
                {"rule": item.rule, "area": item.area, "reason": item.reason[language]}
                for item in (review.not_checked if review else ())
            ],
            **tax_json(review.tax if review else {}, review.tax_outlook if review else None, language),
            "changes": changes.to_json(language) if (changes := state.get("changes")) else None,
            "review": review_json(state, self.papers(), language) if review else None,
            "summary": synthesis.summary if synthesis else None,
            "iterations": self._iterations(),
            "model": {
                key: round(v, 2) if isinstance(v, float) else v for key, v in asdict(self.usage).items()
            }
            if self.usage
            else None,
            "seconds": {node: round(seconds, 3) for node, seconds in self.seconds.items()},
            "stuck": list(self.stuck),
            "notices": notices_json(state["errors"], language),
            "report_markdown": to_markdown(self.document()),
        }

    def _findings(self) -> list[dict[str, Any]]:
        review, accepted = self.state.get("review"), self.state.get("accepted", {})
        passages = self.state.get("passages", {})
        return [
            {
                "rule": finding.rule,
                "area": finding.area,
                "severity": finding.severity,
                "amount": finding.amount,
                "message": finding.message[self.language],
                "articles": [article.model_dump() for article in finding.articles],
                "quotes": [q.model_dump(mode="json") for q in quotes_in(passages.get(finding.rule, []))],
                "sources": list(
                    dict.fromkeys(str(source) for fact in finding.facts for source in fact.sources())
                ),
                "commentary": accepted[finding.rule].model_dump(include={"meaning", "action", "round"})
                if finding.rule in accepted
                else None,
            }
            for finding in (review.findings if review else ())
        ]

    def _iterations(self) -> list[dict[str, Any]]:
        return [
            {
                "iteration": entry.iteration,
                "confidence": entry.score.confidence,
                "subscores": entry.score.subscores,
                "weak_areas": list(entry.weak_areas),
                "stop_reason": entry.stop_reason,
                "rejections": [v.model_dump(exclude={"round"}) for v in entry.verdicts if v.reason],
            }
            for entry in self.state["history"]
        ]
