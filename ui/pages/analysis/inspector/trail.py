"""A node's trail: each step that it took, who chose it, and the evidence, whose figures open their lines."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from core.agents.trace import ToolCall
from core.base.text import Language
from core.report.document import Block, Card, Document, Heading, Paragraph
from core.report.writer import Writer, joined

if TYPE_CHECKING:
    from core.review.record import RunRecord


def trail_document(calls: Sequence[ToolCall], record: "RunRecord | None", language: Language) -> Document:
    say = Writer(language, record.inquiries if record else None)
    titles = {
        f.rule: say.plain(f.title) for f in (record.review.findings if record and record.review else ())
    }
    order = [call.finding for call in calls]
    blocks: list[Block] = [] if calls else [Paragraph(text=say("rounds.no_trail"), muted=True)]
    for rule, own in groupby(sorted(calls, key=lambda c: order.index(c.finding)), key=lambda c: c.finding):
        blocks += [Heading(text=titles.get(rule, rule), level=3), *(_card(call, say) for call in own)]
    return Document(language=language, title="", subtitle="", blocks=tuple(blocks), figures=say.figures)


def _card(call: ToolCall, say: Writer) -> Card:
    facts = [say("window.round", round=call.round), say(f"rounds.by_{call.chosen_by}")]
    is_done = call.status == "completed"
    return Card(
        tone="plain" if is_done else "info" if call.status == "running" else "bad",
        title=say.plain(call.label),
        badge=" · ".join(facts if is_done else [*facts, say(f"window.status_{call.status}")]),
        text=joined(map(say.words, call.found), "\n") or (say("rounds.nothing_stood_out") if is_done else ""),
    )
