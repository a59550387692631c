"""The longer view: the years before, and the rest of the industry."""

from collections.abc import Iterator

from core.base.facts import Fact
from core.base.unknown import Measure
from core.report.document import Block, Cell, Heading, Items, Paragraph, Table
from core.report.sections import charts
from core.report.subject import Subject
from core.report.writer import ABSENT, Writer


def in_pictures(subject: Subject, say: Writer) -> Iterator[Block]:
    bridged = {each.name: charts.bridge(each, subject, say) for each in subject.record.bridges}
    pictures = (
        charts.results(subject, say),
        bridged.get("profit"),
        charts.months(subject, say),
        charts.costs(subject, say) if subject.is_full or "profit" not in bridged else None,
        bridged.get("cash") or charts.cash_flow(subject, say),
    )
    if drawn := [chart for chart in pictures if chart]:
        yield Heading(text=say("trends"))
        yield from drawn


def trends(subject: Subject, say: Writer) -> Iterator[Block]:
    yield from in_pictures(subject, say)
    industry = subject.review.industry
    rows = [row for row in (industry.rows if industry else ()) if row.fact]
    if industry is None or not rows:
        return
    yield Heading(text=say("ratios.industry_title"))
    if chart := charts.industry(subject, say):
        yield chart
    if chart is None or len(chart.categories) < len(rows):
        yield _comparison(subject, say)
    notes = (*industry.notes, *industry.bases)
    yield Items(items=tuple(say.plain(note) for note in notes), muted=True)


def _comparison(subject: Subject, say: Writer) -> Table:
    industry = subject.review.industry
    others = "ratios.industry" if industry and industry.status == "compared" else "all_industries"
    return Table(
        header=tuple(map(say, ("ratios.ratio", "ratios.client", others, "ratios.standing"))),
        numeric=(False, True, True, False),
        widths=(2, 1, 1, 1),
        sheet=say("ratios.industry_title"),
        rows=tuple(
            say.row(
                row.label,
                ratio_cell(row.client, say),
                say.cell(row.benchmark),
                say(f"ratios.standing_{row.standing}") if row.standing else "",
            )
            for row in (industry.rows if industry else ())
            if row.fact
        ),
    )


def ratio_cell(value: Measure, say: Writer) -> Cell:
    if isinstance(value, Fact):
        return say.cell(value)
    return Cell(
        text=say("ratios.not_meaningful") if value.is_meaningless else ABSENT, trace=say.plain(value.reason)
    )


def dupont_summary(subject: Subject, say: Writer) -> Iterator[Paragraph]:
    dupont = subject.review.ratios.dupont
    if dupont.summary and dupont.change:
        yield Paragraph(text=say.words(dupont.summary, dupont.effects, dupont.change))
