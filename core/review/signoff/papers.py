"""All that a report takes from the data folder, read once."""

import hashlib
from dataclasses import dataclass, field

from core.base.notices import JupanError, Notice
from core.base.paths import DataFolder
from core.review.record import RunRecord
from core.review.signoff.firm import Firm, load_firm
from core.review.signoff.records import Addition, Decision, ReviewFile, SignedReport
from core.review.signoff.storage import load_review


@dataclass(frozen=True)
class Papers:
    firm: Firm = field(default_factory=Firm)
    decisions: tuple[Decision, ...] = ()  # of every period
    additions: tuple[Addition, ...] = ()  # of this period
    signature: SignedReport | None = None  # of this run
    problems: tuple[Notice, ...] = ()  # files that could not be read

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def load_papers(folder: DataFolder, record: RunRecord) -> Papers:
    """A signed run has the review that it was signed with, whatever was decided since."""
    firm, review, problems = Firm(), ReviewFile(), []
    try:
        firm = load_firm(folder)
    except JupanError as error:
        problems.append(error.as_notice("warning"))
    if record.review is None:
        return Papers(firm, problems=tuple(problems))
    try:
        review = load_review(folder, record.reviewed_as)
    except JupanError as error:
        problems.append(error.as_notice("warning"))
    signature, period = review.signature_of(record.run_id), record.period
    kept = signature or review
    return Papers(
        firm=firm,
        decisions=kept.decisions,
        additions=tuple(addition for addition in kept.additions if addition.period == period),
        signature=signature,
        problems=tuple(problems),
    )
