"""A run, as the history lists it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import ConfigDict

from core.base.findings import Risk
from core.base.frozen import Frozen
from core.base.text import Language, Text, tr, verbatim

RunStatus = Literal["running", "complete", "partial", "error", "cancelled", "interrupted"]
COLUMNS = ("id", "started", "client", "period", "mode", "status", "risk", "confidence", "model")


class Outcome(Frozen):
    """Enough to list a run without reading its record."""

    model_config = ConfigDict(extra="ignore")  # release 0.1 kept more here

    period: Text | None = None
    risk: Risk | None = None
    findings: int | None = None
    confidence: float | None = None
    usage: dict[str, str | int | float] | None = None


@dataclass(frozen=True)
class RunEntry:
    id: str
    started: datetime
    mode: str
    status: RunStatus  # `interrupted`: its process died or failed
    client_id: str | None
    client_name: str | None
    outcome: Outcome

    @property
    def can_resume(self) -> bool:
        return self.status in ("cancelled", "interrupted")

    def cells(self) -> dict[str, Text]:
        """In words, by the names in `COLUMNS`."""
        outcome, absent = self.outcome, verbatim("–")
        return {
            "id": verbatim(self.id[:8]),
            "started": verbatim(self.started.astimezone().strftime("%Y-%m-%d %H:%M")),
            "client": verbatim(self.client_name) if self.client_name else tr("history.unnamed"),
            "period": outcome.period or absent,
            "mode": tr(f"history.mode_{self.mode}"),
            "status": tr(f"history.status_{self.status}"),
            "risk": tr(f"history.risk_{outcome.risk}") if outcome.risk else absent,
            "confidence": absent if outcome.confidence is None else verbatim(f"{outcome.confidence:.0%}"),
            "model": verbatim(str(outcome.usage["name"])) if outcome.usage else absent,
        }

    def to_json(self, language: Language) -> dict[str, object]:
        outcome = self.outcome
        return {
            "run_id": self.id,
            "started": self.started.isoformat(),
            "mode": self.mode,
            "status": self.status,
            "client_id": self.client_id,
            "company": self.client_name,
            "period": outcome.period[language] if outcome.period else None,
            "risk_level": outcome.risk,
            "findings": outcome.findings,
            "confidence": outcome.confidence,
            "model": outcome.usage,
        }
