"""All that a report's sections read: the run's record, the consultant's review, and the edition."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from core.base.notices import Notice, gravest_first
from core.base.text import Text
from core.books.client import Client
from core.report.document import Edition
from core.review.changes.results import Changes
from core.review.record import RunRecord
from core.review.signoff.applying import Entry, Reviewed, apply_review
from core.review.signoff.papers import Papers
from core.rules.discovery import guidance_for
from core.rules.finance.trends import RatioAnalysis, analyse_ratios
from core.rules.review import Review
from core.rules.tax.outlook import Bridge
from core.store.register import is_for_the_office


@dataclass(frozen=True)
class Subject:
    record: RunRecord
    papers: Papers
    edition: Edition = "full"
    monthly: bool = False

    @property
    def day(self) -> date:
        """A report bears the day on which it was signed, or else that of its run."""
        return self.papers.signature.day if self.papers.signature else self.record.day

    @property
    def in_progress(self) -> bool:
        return self.record.progress == "running"

    @property
    def client(self) -> Client:
        return self.record.results.client

    @cached_property
    def under_review(self) -> Reviewed:
        """All that the consultant decides on, whichever edition is wanted."""
        return apply_review(self.record, self.papers)

    @cached_property
    def reviewed(self) -> Reviewed:
        """What this edition prints. The owner never reads a model's words that nobody has accepted."""
        is_whole = self.is_full or self.papers.is_signed_by_first_release
        return self.under_review if is_whole else self.under_review.without_proposals()

    @property
    def review(self) -> Review:
        return self.reviewed.review

    @property
    def bridge(self) -> Bridge | None:
        return self.review.tax_outlook.bridge if self.review.tax_outlook else None

    @cached_property
    def ratios(self) -> RatioAnalysis:
        return analyse_ratios(self.client)

    @cached_property
    def changes(self) -> Changes | None:
        """The changes since the last signed report, without dismissed findings and with the reviewed risk."""
        if (changes := self.record.changes) is None:
            return None
        dismissed = {finding.rule for finding, _ in self.reviewed.dismissed}
        kept = tuple(change for change in changes.findings if change.rule not in dismissed)
        return changes.model_copy(update={"findings": kept, "risk": self.review.risk})

    @cached_property
    def notices(self) -> list[Notice]:
        notices = gravest_first([*self.record.notices, *self.papers.problems])
        return [notice for notice in notices if not is_for_the_office(notice)]

    def action(self, entry: Entry) -> Text | None:
        """What to do about a finding: the consultant's own words, or else those for this edition's reader."""
        is_edited = entry.decision and entry.decision.action
        guidance = guidance_for(entry.finding.rule)
        advice = guidance.advice if guidance else None
        return advice if advice and not (self.is_full or is_edited) else entry.action

    @property
    def is_full(self) -> bool:
        return self.edition == "full"
