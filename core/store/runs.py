"""A run, as the history lists it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from core.findings import Risk
from core.frozen import Frozen
from core.text import Text

RunStatus = Literal["running", "complete", "partial", "error", "cancelled", "interrupted"]


class Outcome(Frozen):
    """Enough to list a run without reading its checkpoint, and what the checkpoint lacks."""

    period: Text | None = None
    risk: Risk | None = None
    findings: int | None = None
    confidence: float | None = None
    usage: dict[str, str | int | float] | None = None
    seconds: dict[str, float] = {}
    stuck: tuple[str, ...] = ()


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

    @property
    def local_time(self) -> str:
        return self.started.astimezone().strftime("%Y-%m-%d %H:%M")
