"""What the report says about how it was made."""

from collections.abc import Iterator

from core.report.document import Block, Card, Heading, Items, Tone
from core.report.subject import Subject
from core.report.writer import ABSENT, Writer
from core.review.signoff.faults import is_about_input, is_about_model
from core.rules.tax.regime import law_as_of
from core.store.register import is_for_the_office


def news_on_screen(subject: Subject, say: Writer) -> list[Card]:
    return [*_about_the_client(subject, say), *_about_commentary(subject, say)]


def _about_the_client(subject: Subject, say: Writer) -> list[Card]:
    notices = filter(is_for_the_office, dict.fromkeys(subject.record.notices))
    title = say("register.which_client")
    return [Card(tone="warn", title=title, text=say.plain(n.message), on_screen=True) for n in notices]


def _about_commentary(subject: Subject, say: Writer) -> list[Card]:
    """A card for the window that says why there is less commentary than might be expected."""
    record = subject.record

    def news(tone: Tone, name: str, text: str = "") -> list[Card]:
        return [Card(tone=tone, title=say(name), text=text or say(f"{name}_text"), on_screen=True)]

    if subject.in_progress:
        return news("info", "commentary_coming") if record.request.mode != "rules_only" else []
    if failures := [n for n in subject.notices if n.level == "error" and is_about_model(n)]:
        causes = " ".join(say.plain(failure.message) for failure in failures)
        name = "commentary_partial" if record.accepted else "commentary_failed"
        return news("warn", name, f"{causes} {say('rules_unaffected')}")
    if not record.rounds or record.request.mode == "rules_only":
        return news("plain", "commentary_off")
    if not record.accepted and record.results.review.findings:
        return news("warn", "commentary_rejected")
    return []


def resumed_as_begun(subject: Subject, say: Writer) -> list[Card]:
    kept = [n.message for n in subject.notices if n.code == "run.settings_kept"]
    return [
        Card(tone="warn", title=say("resumed"), text=say.plain(text), on_screen=True) for text in kept[-1:]
    ]


def method(subject: Subject, say: Writer) -> Iterator[Block]:
    record, outlook = subject.record, subject.review.tax_outlook
    items = [say("by_code"), say("law_date", day=say.day(outlook.law_as_of if outlook else law_as_of()))]
    if provenance := record.provenance:
        items += [
            say("by_model", model=provenance.model),
            say("fragments", fragments=", ".join(provenance.fragments)),
        ]
    elif (not record.rounds or record.request.mode == "rules_only") and not subject.in_progress:
        items.append(say("no_model"))
    if record.rounds and (last := record.rounds[-1]).stop_reason:
        items.append(
            say(
                "rounds",
                rounds=last.iteration,
                explained=len(record.accepted) + sum(each.state == "explained" for each in last.standings),
                findings=len(record.results.review.findings),
                confidence=ABSENT if last.score.confidence is None else f"{last.score.confidence:.0%}",
                reason=say(f"stop_{last.stop_reason}"),
            )
        )
    items += [say.plain(n.message) for n in subject.notices if n.level == "info" or not is_about_input(n)]
    yield Heading(text=say("method"))
    yield Items(items=tuple(items), muted=True)
