"""What a client's earlier decisions and signatures mean for a new run."""

from collections.abc import Iterable
from datetime import date

from core.base.findings import Finding
from core.review.signoff.growth import has_grown
from core.review.signoff.records import Decision, ReviewFile, SignedReport


def last_signed(review: ReviewFile, *, not_after: date | None = None) -> SignedReport | None:
    """The signed report of the latest period that ends by `not_after`."""
    reports = [
        report for report in review.signed if (report.period_end or date.min) <= (not_after or date.max)
    ]
    return max(reversed(reports), key=lambda report: report.period_end or date.min, default=None)


def dismissed_rules(review: ReviewFile, findings: Iterable[Finding]) -> set[str]:
    """Those of `findings` that the consultant dismissed, and that have not grown since."""
    return {
        finding.rule
        for finding in findings
        if (dismissal := dismissal_of(finding, review.decisions)) and not has_grown(finding, dismissal)
    }


def dismissal_of(finding: Finding, decisions: Iterable[Decision]) -> Decision | None:
    """The last decision on this finding, in whichever period, if it was to dismiss it."""
    made = [d for d in decisions if d.subject == "finding" and d.rule == finding.rule]
    return made[-1] if made and made[-1].choice == "dismissed" else None
