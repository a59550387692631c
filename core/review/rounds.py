"""What the analysts wrote in each round, how it was judged, and what the model was asked for it."""

from dataclasses import dataclass
from typing import Literal

from core.base.frozen import Frozen

StopReason = Literal[
    "passed", "max_rounds", "no_progress", "model_failed", "nothing_to_explain", "single_pass"
]


class Claim(Frozen):
    """A model's words about one finding. Code binds it to the finding; the model never names one."""

    finding: str
    area: str
    round: int
    meaning: str = ""
    action: str = ""
    fault: str | None = None  # why the reply could not be read


class Verdict(Frozen):
    evaluator: str
    finding: str
    round: int
    reason: str | None = None  # None where it passed; otherwise a `prompts.reason_…` entry


class Brief(Frozen):
    """What gather adds for another try at a finding."""

    reasons: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()


class Score(Frozen):
    subscores: dict[str, int | None]
    confidence: float | None


class Round(Frozen):
    iteration: int
    score: Score
    weak_areas: tuple[str, ...]
    next_areas: tuple[str, ...]
    stop_reason: StopReason | None
    claims: tuple[Claim, ...]
    verdicts: tuple[Verdict, ...]
    briefs: dict[str, Brief]


class Provenance(Frozen):
    """The model that wrote the commentary, and the skills that its prompts held."""

    model: str
    fragments: tuple[str, ...]


@dataclass
class Usage:
    """The calls that a run made to the model. The gateway counts them up."""

    name: str
    calls: int = 0
    cached_calls: int = 0
    prompt_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    prompt_seconds: float = 0.0  # token counts include cached tokens; only this shows a prefix hit
    output_seconds: float = 0.0
