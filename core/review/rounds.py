"""How far each round of the investigation got, how it was judged, and what the model was asked for."""

from dataclasses import dataclass
from typing import Literal

from core.base.frozen import Frozen
from core.base.text import Text

# Only runs of release 0.1 have the last two.
StopReason = Literal[
    "passed", "max_rounds", "nothing_left", "nothing_to_explain", "single_pass", "no_progress", "model_failed"
]


class Standing(Frozen):
    """How far one finding was explained when a round ended. `RunRecord.steps_of` gives what the round did."""

    rule: str
    area: str
    title: Text
    share: float  # from 0 to 1
    # deeper: a step is left. request: a document or an answer is missing. answered: the client has answered,
    # and the books do not bear it out. failed: its analyst failed, or its claim was rejected.
    state: Literal["explained", "deeper", "request", "answered", "failed"]
    cause: Text | None = None
    request: Text | None = None


class Verdict(Frozen):
    evaluator: str
    finding: str
    round: int
    reason: str | None = None  # None where it passed; otherwise a `rounds.reason_…` entry


class Score(Frozen):
    subscores: dict[str, int | None]
    confidence: float | None


class Claim(Frozen):
    """A model's commentary on one finding, in a run of release 0.1."""

    finding: str
    area: str
    round: int
    meaning: str = ""
    action: str = ""
    fault: str | None = None  # why the reply could not be read


class Brief(Frozen):
    """What the model was told for another try at its commentary, in a run of release 0.1."""

    reasons: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()


class Round(Frozen):
    iteration: int
    score: Score
    weak_areas: tuple[str, ...]
    next_areas: tuple[str, ...]
    stop_reason: StopReason | None
    verdicts: tuple[Verdict, ...]
    standings: tuple[Standing, ...] = ()  # of each finding that has something to explain
    # Only in runs of release 0.1, which have no standings.
    claims: tuple[Claim, ...] = ()
    briefs: dict[str, Brief] = {}

    def open_in(self, area: str) -> list[Standing]:
        """The area's findings that are not explained. Their states say why the area is weak."""
        return [each for each in self.standings if each.area == area and each.state != "explained"]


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
