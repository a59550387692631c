"""What the rest of the program asks of a client's review, and adds to it."""

import uuid
from collections.abc import Iterable
from datetime import date

from core.base.facts import Fact
from core.base.findings import Article, Finding
from core.base.notices import JupanError
from core.base.paths import DataFolder
from core.base.text import Text, verbatim
from core.review.record import RunRecord
from core.review.signoff.growth import has_grown
from core.review.signoff.records import Addition, Decision, ReviewFile, SignedReport
from core.review.signoff.storage import load_review, save_review
from core.store.locks import changing


def last_signed(
    folder: DataFolder, client_id: str | None, *, other_than: str = "", not_after: date | None = None
) -> SignedReport | None:
    """That of the latest period, leaving out the run `other_than` and periods that end after `not_after`."""
    signed = load_review(folder, client_id).signed if client_id else ()
    reports = [
        r for r in signed if r.run_id != other_than and (r.period_end or date.min) <= (not_after or date.max)
    ]
    return max(reversed(reports), key=lambda report: report.period_end or date.min, default=None)


def dismissed_rules(folder: DataFolder, client_id: str | None, findings: Iterable[Finding]) -> set[str]:
    """Those of `findings` that the consultant dismissed, and that have not grown since."""
    decisions = load_review(folder, client_id).decisions if client_id else ()
    return {
        finding.rule
        for finding in findings
        if (dismissal := dismissal_of(finding, decisions)) and not has_grown(finding, dismissal)
    }


def dismissal_of(finding: Finding, decisions: Iterable[Decision]) -> Decision | None:
    """The last decision on this finding, in whichever period, if it was to dismiss it."""
    made = [d for d in decisions if d.subject == "finding" and d.rule == finding.rule]
    return made[-1] if made and made[-1].choice == "dismissed" else None


def add_paragraph(
    folder: DataFolder,
    record: RunRecord,
    text: Text | str,
    *,
    title: str = "",
    facts: Iterable[Fact] = (),
    articles: Iterable[Article] = (),
    by_model: bool = False,
) -> Addition:
    """Adds it to this period's report, re-runs included. A signed report refuses it with a `JupanError`.

    Figures can be traced where `text` was built with `tr` or `join` from the `spoken` of `facts`.
    """
    addition = Addition(
        id=uuid.uuid4().hex[:12],
        period=record.period,
        day=date.today(),
        title=title,
        text=verbatim(text) if isinstance(text, str) else text,
        facts=tuple(facts),
        articles=tuple(articles),
        by_model=by_model,
    )
    with changing(folder):
        review = open_for_change(folder, record)
        changed = review.model_copy(update={"additions": (*review.additions, addition)})
        save_review(folder, record.reviewed_as, changed)
    return addition


def open_for_change(folder: DataFolder, record: RunRecord) -> ReviewFile:
    review = load_review(folder, record.reviewed_as)
    if review.signature_of(record.run_id):
        raise JupanError("signoff.is_signed")
    return review
