"""The details of the selected client, under the table."""

from collections.abc import Iterator
from datetime import date

from core.base.notices import gravest_first
from core.base.text import join
from core.report.document import Tone
from core.runs.batch.rows import Movement, Row
from core.runs.batch.table import heading
from ui.widgets import markup
from ui.widgets.appearance import Appearance

_DEADLINES = 3
_TONES: dict[str, Tone] = {"new": "bad", "worse": "bad", "better": "good", "resolved": "good"}


def details(look: Appearance, row: Row) -> Iterator[str]:
    palette, language = look.palette, look.language
    for problem in gravest_first(row.notices):
        ink = palette.tones["bad"][0] if problem in row.problems else palette.muted
        yield markup.line(markup.coloured(ink, problem.message[language]))
    columns: dict[str, list[str]] = {
        "since_last_run": list(_movement(look, row.since_last_run)),
        "since_signed": list(_movement(look, row.since_signed)),
        "deadline": list(_deadlines(look, row)),
        "missing": [markup.line(text[language]) for text in row.missing],
    }
    filled = [
        markup.joined([markup.caption(palette, heading(name)[language]), *lines])
        for name, lines in columns.items()
        if lines
    ]
    if filled:
        cells = (markup.tag("td", cell, width=f"{100 // len(filled)}%") for cell in filled)
        yield markup.tag("table", markup.tag("tr", *cells), width="100%", cellspacing=6)


def _movement(look: Appearance, movement: Movement | None) -> Iterator[str]:
    if movement is None:
        return
    yield markup.line(f"{movement.day}: {movement.in_words[look.language]}")
    for kind, titles in movement.titles.items():
        name = markup.coloured(
            look.palette.tones[_TONES.get(kind, "plain")][0], look.say(f"changes.kind_{kind}"), bold=True
        )
        yield markup.line(name, "  ", join(titles, " · ")[look.language])


def _deadlines(look: Appearance, row: Row) -> Iterator[str]:
    coming = [due for due in row.deadlines if due.day >= date.today()]
    for due in coming[:_DEADLINES]:
        amount = f"  ₩{due.amount:,}" if due.amount else ""
        yield markup.line(f"{due.day}  {due.title[look.language]}{amount}")
    if row.deadlines and not coming:
        yield markup.line(look.say("batch.all_past"))
