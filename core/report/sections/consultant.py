"""The consultant's part: their own paragraphs, their decisions and their signature."""

from collections.abc import Iterator

from core.report.document import Block, Card, Heading, Paragraph, Reviewable, Row, Table
from core.report.subject import Subject
from core.report.writer import Writer
from core.review.signoff.records import Decision


def own_paragraphs(subject: Subject, say: Writer) -> Iterator[Block]:
    if subject.reviewed.paragraphs:
        yield Heading(text=say("own_paragraphs"))
    for addition in subject.reviewed.paragraphs:
        yield Card(
            tone="plain",
            title=addition.title or say("own_paragraph"),
            badge=say("written_by_model") if addition.by_model else "",
            text=say.words(addition.text),
            footnotes=(say.citations(addition.articles),) if addition.articles else (),
            review=Reviewable(
                subject="addition", key=addition.id, choice="open" if addition.by_model else "accepted"
            ),
        )


def decisions(subject: Subject, say: Writer) -> Iterator[Block]:
    """The table of the consultant's decisions. An acceptance without a reason is not listed."""
    reviewed = subject.reviewed
    titles = {finding.rule: finding.title for finding in subject.record.results.review.findings}
    made = [decision for _, decision in reviewed.dismissed]
    made += [
        d
        for d in reviewed.decisions
        if (d.choice != "accepted" or d.reason)
        and (d.subject, d.choice) != ("finding", "dismissed")
        and (d.subject == "summary" or d.rule in reviewed.entries)
    ]

    def row(decision: Decision) -> Row:
        about = say(f"about_{decision.subject}", title=titles.get(decision.rule, ""))
        line = say.row(about, say(f"choice_{decision.choice}"), decision.reason, say.day(decision.day))
        review = Reviewable(subject=decision.subject, key=decision.rule, choice=decision.choice)
        return line.model_copy(update={"review": review}) if decision.choice == "dismissed" else line

    if made:
        yield Heading(text=say("decisions"))
        yield Table(
            header=(say("item"), say("decision"), say("reason"), say("decided_on")),
            numeric=(False,) * 4,
            widths=(2, 0, 3, 0),
            rows=tuple(map(row, made)),
        )


def signature(subject: Subject, say: Writer) -> Iterator[Block]:
    if not subject.is_full:
        yield Paragraph(text=say("scope_owner"), muted=True)
    if signed := subject.papers.signature:
        firm = subject.papers.firm
        yield Card(
            tone="plain",
            title=" ".join(filter(None, (firm.name, signed.signer))),
            text=say(
                "signature_acknowledged" if signed.acknowledged else "signature", day=say.day(signed.day)
            ),
            footnotes=(firm.contact,) if firm.contact else (),
        )
