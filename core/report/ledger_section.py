"""What the ledger tests flagged, and what to ask the client."""

from collections.abc import Iterator

from core.audit.results import Flag, LedgerAudit
from core.facts import spoken_money
from core.report.document import Block, Cell, Heading, Items, Paragraph, Row, Table
from core.text import Language, join, tr

_FLAGS_SHOWN = 5


def ledger_section(audit: LedgerAudit, language: Language) -> Iterator[Block]:
    yield Heading(text=tr("audit.tests_title", count=f"{audit.line_count:,}")[language], level=3)
    header = tuple(tr(f"audit.{name}")[language] for name in ("item", "amount", "detail", "signals"))
    rows = []
    for test in audit.flagged:
        total = Cell(text=f"{test.amount:,}")
        more = test.flag_count - _FLAGS_SHOWN
        rows.append(
            Row(cells=(Cell(text=test.title[language]), total, Cell(text=""), Cell(text="")), strong=True)
        )
        rows += [_row(flag, language) for flag in test.flags[:_FLAGS_SHOWN]]
        if more > 0:
            rest = Cell(text=tr("audit.and_more", count=f"{more:,}")[language])
            rows.append(Row(cells=(rest, *[Cell(text="")] * 3)))
    if rows:
        yield Table(header=header, numeric=(False, True, False, False), rows=tuple(rows))
    if clear := [test.title for test in audit.tests if test.status == "clear"]:
        yield Paragraph(text=tr("audit.all_clear", tests=join(clear, " · "))[language])
    limits = tr("audit.thresholds", large=spoken_money(audit.large), trivial=spoken_money(audit.trivial))
    notes = dict.fromkeys([limits, *(note for test in audit.tests for note in test.notes)])
    yield Items(items=tuple(note[language] for note in notes), muted=True)
    if questions := audit.questions:
        yield Heading(text=tr("audit.questions")[language], level=3)
        yield Items(items=tuple(question.in_full[language] for question in questions))


def _row(flag: Flag, language: Language) -> Row:
    fact = flag.amount
    return Row(
        cells=(
            Cell(text=flag.label[language]),
            Cell(text=fact.exact[language], number=fact.number, trace=str(fact.source)),
            Cell(text=flag.detail[language]),
            Cell(text=flag.signals_in_words[language]),
        )
    )
