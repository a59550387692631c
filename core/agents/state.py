"""The graph's state: plain data and store keys, so that every step can be checkpointed."""

import operator
from typing import Annotated, Literal, TypedDict, TypeVar

from core.agents.request import RunRequest
from core.base.findings import Finding
from core.base.frozen import Frozen
from core.base.notices import Notice
from core.books.client import Client
from core.library.notes import Passage
from core.report.document import Document
from core.review.changes.results import Changes
from core.rules.review import Review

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


class Assignment(Frozen):
    finding: Finding
    brief: Brief = Brief()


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


class Synthesis(Frozen):
    summary: str | None


class Provenance(Frozen):
    model: str
    fragments: tuple[str, ...]


V = TypeVar("V")


def merged(old: dict[str, V], new: dict[str, V]) -> dict[str, V]:
    return old | new


def latest(_: str, new: str) -> str:
    return new


class State(TypedDict, total=False):
    request: RunRequest
    finished: Annotated[str, latest]  # the stage that ran last
    errors: Annotated[list[Notice], operator.add]
    # supervisor
    next_stage: str
    round: int
    model_ready: bool
    # data
    client: Client
    graph_key: str
    ledger_key: str  # only where a journal was read
    digests: dict[str, str]
    fingerprints: dict[str, str]  # of the corrections and the firm's rules, as they were when it was read
    # signals
    review: Review
    changes: Changes | None  # since the last signed report
    # analysts and rag
    claims: Annotated[dict[str, Claim], merged]  # the newest for each finding
    passages: dict[str, list[Passage]]
    # evaluators
    verdicts: Annotated[dict[str, Verdict], merged]  # by "evaluator:finding"
    # scoring, verification and gather
    accepted: dict[str, Claim]
    score: Score
    history: Annotated[list[Round], operator.add]
    briefs: dict[str, Brief]
    # synthesizer and report
    synthesis: Synthesis
    provenance: Provenance
    report: Document


class NodeInput(State, total=False):
    """What a node is given besides the state. None of it is written back."""

    assignments: list[Assignment]  # sent to an analyst in place of the findings
    last_try: bool
    instructions: list[str]  # from bootstrap hooks


# Checkpoints name these types by module and field, so moving or reshaping one needs a migration.
CHECKPOINT_FORMAT = 1
CHECKPOINTED_TYPES = (
    RunRequest,
    Notice,
    Client,
    Review,
    Changes,
    Claim,
    Passage,
    Verdict,
    Score,
    Round,
    Brief,
    Assignment,
    Synthesis,
    Provenance,
    Document,
)


def claims_of_round(state: State) -> list[Claim]:
    """In the order of the findings, so that prompts do not depend on which analyst finished first."""
    claims = (state["claims"].get(finding.rule) for finding in state["review"].findings)
    return [claim for claim in claims if claim and claim.round == state["round"]]


def unexplained(state: State, area: str) -> list[Finding]:
    return [
        finding
        for finding in state["review"].findings_in(area)
        if finding.rule not in state.get("accepted", {})
    ]


def status_of(state: State) -> Literal["complete", "partial", "error"]:
    levels = {error.level for error in state.get("errors", [])}
    return "error" if "critical" in levels else "partial" if "error" in levels else "complete"
