"""What to ask of the client, and what could not be checked."""

import re
from collections.abc import Iterator

from core.base import unknown
from core.base.text import Text, join
from core.books.answers import answer_label
from core.report.document import Block, Heading, Items, Paragraph, Table, Words
from core.report.subject import Subject
from core.report.writer import Writer
from core.review.signoff.faults import faults_of, is_about_input
from core.rules.discovery import guidance_for
from core.rules.finance.measures import opening_of

_PROFILE_KEY = re.compile(r" ?\([a-z_]+\)")  # of use in company.toml, and of none to a reader
_NAMED_TO_OWNER, _FINDINGS_NAMED = 6, 3
# The missing files that would meet a request for a document, so that none is asked for twice.
_FILES_FOR = {
    "prior_statements": ("prior_year", "prior_months"),
    "complete_books": ("sound_books", "closed_books"),
}


def requests(subject: Subject, say: Writer) -> Iterator[Block]:
    """Each question and document once, however many findings wait for it."""
    review, entries, answers = subject.review, subject.reviewed.entries, subject.record.request.answers
    questions: list[Words] = [
        say.words(question.in_full)
        for question in (review.ledger.questions if review.ledger else ())
        if question.rule in entries and question.rule not in answers
    ]
    waiting = unknown.questions(result.needs for result in review.tax.values())
    if "legal_form" in waiting:  # on which all the rest waits
        questions.insert(0, say("ask_legal_form"))
    elif waiting:
        questions.append(say("ask_profile", facts=join(map(answer_label, waiting))))
    papers = {finding.rule: paper for finding in review.findings if (paper := _request(finding.rule))}
    asked = {question.rule for question in (review.ledger.questions if review.ledger else ())} | papers.keys()
    missing: dict[str, list[Text]] = {name: [] for name in _missing_files(subject)}
    for rule, entry in entries.items():
        request = subject.record.requests.get(rule)
        if request and request.document:
            names = _FILES_FOR.get(request.document, (request.document,))
            name = next((name for name in names if name in missing), names[0])
            missing.setdefault(name, []).append(entry.finding.title)
        elif request and rule not in asked:
            questions.append(say.words(request.text))
    documents = [say.plain(paper) for paper in papers.values()]
    documents += (_file_wanted(name, findings, say) for name, findings in missing.items())
    if questions or documents:
        yield Heading(text=say("requests" if subject.is_full else "requests_owner"))
    for title, items in (("questions", questions), ("documents", documents)):
        if items:
            yield Heading(text=say(title), level=3)
            yield Items(items=tuple(dict.fromkeys(items)), numbered=True)


def _request(rule: str) -> Text | None:
    guidance = guidance_for(rule)
    return guidance.request if guidance else None


def _file_wanted(name: str, findings: list[Text], say: Writer) -> str:
    file = say(f"missing_{name}")
    if not findings:
        return file
    wording = "wanted_for_more" if len(findings) > _FINDINGS_NAMED else "wanted_for"
    return say(wording, file=file, findings=join(findings[:_FINDINGS_NAMED], " · "))


def _missing_files(subject: Subject) -> list[str]:
    client = subject.client
    if client.current.is_withheld:
        return ["sound_books"]
    values, prior = client.current.values, client.prior
    last_year = prior or opening_of(client, client.current)
    has_last_year = last_year is not None and "revenue" in last_year.values
    missing = {
        "closed_books": client.current.is_incomplete,
        "balance_sheet": "total_assets" not in values and not client.current.is_incomplete,
        "income_statement": "revenue" not in values and "net_income" not in values,
        "prior_year": not has_last_year and (prior is None or "revenue" in values),
        "prior_months": has_last_year and prior is None,
        "journal": subject.review.ledger is None and subject.bridge is not None,
    }
    return [name for name, is_missing in missing.items() if is_missing]


def not_checked(subject: Subject, say: Writer) -> Iterator[Block]:
    by_reason: dict[str, dict[str, None]] = {}
    for item in subject.review.not_checked:
        reason = _PROFILE_KEY.sub("", say.plain(item.reason))
        by_reason.setdefault(reason[:1].upper() + reason[1:], {})[say.plain(item.title)] = None
    if by_reason:
        yield Heading(text=say("not_checked"))
    if by_reason and subject.is_full:
        yield Table(
            header=(say("check"), say("reason")),
            numeric=(False, False),
            rows=tuple(say.row(" · ".join(titles), reason) for reason, titles in by_reason.items()),
        )
    elif by_reason:
        titles = list(dict.fromkeys(title for group in by_reason.values() for title in group))
        name = "not_checked_some" if len(titles) > _NAMED_TO_OWNER else "not_checked_all"
        yield Paragraph(text=say(name, checks=", ".join(titles[:_NAMED_TO_OWNER]), count=len(titles)))
    yield from _notes_on_files(subject, say)


def _notes_on_files(subject: Subject, say: Writer) -> Iterator[Block]:
    warnings = (n.message for n in subject.notices if n.level != "info" and is_about_input(n))
    notes = list(dict.fromkeys([*faults_of(subject.record), *(warnings if subject.is_full else ())]))
    # A single one stands whole on page one.
    if len(notes) > 1:
        yield Heading(text=say("notes_on_files"))
        yield Items(items=tuple(map(say.plain, notes)))
