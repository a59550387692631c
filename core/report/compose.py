"""From a run's state to its report."""

from collections import Counter
from collections.abc import Iterator

from core.areas import AREAS
from core.books.client import Client
from core.findings import Finding, Risk, Severity
from core.library.notes import notes_in
from core.notices import Notice, gravest_first
from core.pipeline.state import State
from core.report.document import Block, Card, Document, Heading, Items, Paragraph, Remark, Tone
from core.report.figures import key_figures, statement_tables
from core.report.law_section import law_section
from core.report.ledger_section import ledger_section
from core.report.method import commentary_status, method
from core.report.ratio_section import ratio_section
from core.report.tax_section import tax_section
from core.report.wording import Wording
from core.signals.review import top_priorities
from core.text import Language, join

_SEVERITY_TONES: dict[Severity, Tone] = {
    "violation": "bad",
    "warning": "warn",
    "info": "info",
    "strength": "good",
}
_RISK_TONES: dict[Risk, Tone] = {"high": "bad", "medium": "warn", "low": "good", "unknown": "plain"}


def compose_report(state: State, language: Language, *, in_progress: bool = False) -> Document:
    say, client, review = Wording(language), state["client"], state["review"]
    notices = gravest_first(state["errors"])
    about_input = [
        n
        for n in notices
        if n.level != "info" and n.code.startswith(("books.", "checks.", "prompts.", "ratios."))
    ]
    blocks: list[Block] = [
        _verdict(state, say),
        *_notice_cards(about_input, say),
        *commentary_status(state, say, in_progress=in_progress),
        *key_figures(review, say),
        *_priorities(state, say),
        *(block for area in review.health for block in _area(state, area, say)),
        *_not_checked(state, say),
        *law_section(state, language),
        Heading(text=say("statements")),
        *statement_tables(client, say),
        *ratio_section(client, review.industry, language),
        *method(state, say, [n for n in notices if n not in about_input]),
    ]
    return Document(
        language=language, title=_title(client, say), subtitle=_subtitle(client, say), blocks=tuple(blocks)
    )


def compose_error_report(state: State, language: Language) -> Document:
    say, notices = Wording(language), gravest_first(state["errors"])
    blocks: list[Block] = [*_notice_cards([n for n in notices if n.level != "info"], say)]
    if client := state.get("client"):
        blocks += [Heading(text=say("as_read")), *statement_tables(client, say)]
    subtitle = f"{_title(client, say)} · {_subtitle(client, say)}" if client else ""
    return Document(language=language, title=say("stopped"), subtitle=subtitle, blocks=tuple(blocks))


def _title(client: Client, say: Wording) -> str:
    return say("title", company=client.name) if client.name else say("title_unnamed")


def _subtitle(client: Client, say: Wording) -> str:
    statement = client.current
    period = statement.label[say.language]
    if statement.period_start:
        period = f"{statement.period_start} ~ {period}"
    return " · ".join([period, *([say(statement.scope)] if statement.scope else [])])


def _verdict(state: State, say: Wording) -> Card:
    review = state["review"]
    counts = Counter(finding.severity for finding in review.findings)
    tally = [say(f"count_{severity}", count=count) for severity, count in counts.items()]
    tally += [say("count_not_checked", count=len(review.not_checked))] if review.not_checked else []
    gravest = [f.title for f in top_priorities(review) if f.severity in ("violation", "warning")]
    synthesis = state.get("synthesis")
    summary = synthesis.summary if synthesis else None
    return Card(
        tone=_RISK_TONES[review.risk],
        title=say(f"risk_{review.risk}"),
        text=say(f"verdict_{review.risk}", findings=join(gravest, " · ")),
        remarks=(Remark(label=say("model_summary"), text=summary, by_model=True),) if summary else (),
        footnotes=(" · ".join(tally),) if tally else (),
    )


def _notice_cards(notices: list[Notice], say: Wording) -> Iterator[Card]:
    for notice in notices:
        tone: Tone = "warn" if notice.level == "warning" else "bad"
        yield Card(tone=tone, title=say(f"notice_{notice.level}"), text=notice.message[say.language])


def _priorities(state: State, say: Wording) -> list[Block]:
    steps = []
    for number, finding in enumerate(top_priorities(state["review"]), 1):
        own_notes = notes_in(state.get("passages", {}).get(finding.rule, []), "rule")
        text = own_notes[0].action if own_notes else finding.message
        steps.append(Paragraph(lead=f"{number}. {finding.title[say.language]}", text=text[say.language]))
    return [Heading(text=say("priorities")), *steps] if steps else []


def _area(state: State, area: str, say: Wording) -> Iterator[Block]:
    review = state["review"]
    health = review.health[area]
    yield Heading(
        text=AREAS[area].title[say.language], badge=say(f"health_{health}"), tone=_RISK_TONES[health]
    )
    findings = review.findings_in(area)
    yield from (_finding(state, finding, say) for finding in findings)
    if not findings:
        yield Paragraph(text=say("too_little" if health == "unknown" else "nothing_found"), muted=True)
    if area == "tax":
        yield from tax_section(review, say)
    if area == "ledger" and review.ledger:
        yield from ledger_section(review.ledger, say.language)


def _finding(state: State, finding: Finding, say: Wording) -> Card:
    remarks = _guidance(state, finding, say)
    if claim := state.get("accepted", {}).get(finding.rule):
        remarks += [
            Remark(label=say("model_meaning"), text=claim.meaning, by_model=True),
            Remark(label=say("model_action"), text=claim.action, by_model=True),
        ]
    cells: dict[str, list[str]] = {}
    for source in dict.fromkeys(source for fact in finding.facts for source in fact.sources()):
        cells.setdefault(source.place, []).append(source.cell)
    footnotes = [
        say("sources", sources="; ".join(f"{place} {', '.join(names)}" for place, names in cells.items()))
    ]
    if finding.articles:
        footnotes.append(say("articles", articles=join(article.citation for article in finding.articles)))
    return Card(
        tone=_SEVERITY_TONES[finding.severity],
        badge=say(f"severity_{finding.severity}"),
        title=finding.title[say.language],
        text=finding.message[say.language],
        remarks=tuple(remarks),
        footnotes=tuple(footnotes),
    )


def _guidance(state: State, finding: Finding, say: Wording) -> list[Remark]:
    for passage in state.get("passages", {}).get(finding.rule, [])[:1]:
        if passage.note is None:
            break
        why, action = passage.note.why[say.language], passage.note.action[say.language]
        if passage.origin == "search":
            return [Remark(label=say("related_note"), text=f"{why} {action}")]
        return [Remark(label=say("why"), text=why), Remark(label=say("action"), text=action)]
    return []


def _not_checked(state: State, say: Wording) -> list[Block]:
    by_reason: dict[str, list[str]] = {}
    for item in state["review"].not_checked:
        by_reason.setdefault(item.reason[say.language], []).append(item.title[say.language])
    items = tuple(f"{' · '.join(titles)}: {reason}." for reason, titles in by_reason.items())
    return [Heading(text=say("not_checked")), Items(items=items)] if items else []
