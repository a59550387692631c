"""The report's tax section: the bridge, the deadlines, and each rule's working."""

from collections.abc import Iterator

from core.facts import Fact
from core.report.document import Block, Cell, Heading, Items, Paragraph, Row, Table
from core.report.figures import fact_cell
from core.report.wording import Wording
from core.signals.review import Review
from core.tax.outlook import Bridge, Deadline
from core.tax.results import TaxResult
from core.text import Text, join, tr


def tax_section(review: Review, say: Wording) -> Iterator[Block]:
    outlook = review.tax_outlook
    if outlook and outlook.bridge:
        yield from _bridge(outlook.bridge, review.tax["corporate_tax"], say)
    if outlook and outlook.deadlines:
        yield from _deadlines(outlook.deadlines, say)
    for key, result in review.tax.items():
        # 자본잠식 is a finding under stability, and the bridge is the working of the tax itself.
        is_shown = key == "capital_impairment" or (key == "corporate_tax" and outlook is not None)
        if (result.figures or result.conclusion) and not is_shown:
            yield from _working(result, say)


def _text(text: Text | None, say: Wording) -> Cell:
    return Cell(text=text[say.language] if text else "")


def _row(fact: Fact, say: Wording, *more: Text | None, strong: bool = False) -> Row:
    basis = Cell(text=fact.formula[say.language] if fact.formula else str(fact.source))
    cells = (_text(fact.label, say), fact_cell(fact, say), basis, *(_text(text, say) for text in more))
    return Row(cells=cells, strong=strong)


def _table(columns: tuple[str, ...], rows: list[Row], say: Wording) -> Table:
    header = tuple(tr(f"tax.column_{column}")[say.language] for column in columns)
    return Table(header=header, numeric=tuple(column == "won" for column in columns), rows=tuple(rows))


def _remarks(result: TaxResult, say: Wording) -> Iterator[Block]:
    items = [remark[say.language] for remark in result.remarks]
    if result.articles:
        items.append(say("articles", articles=join(article.citation for article in result.articles)))
    if items:
        yield Items(items=tuple(items), muted=True)


def _bridge(bridge: Bridge, result: TaxResult, say: Wording) -> Iterator[Block]:
    columns = ("item", "won", "basis", "treatment")
    yield Heading(text=tr("tax.bridge")[say.language], level=3, badge=say(f"status_{result.status}"))
    if bridge.projection:
        yield Paragraph(text=bridge.projection[say.language])
    rows = [
        _row(line.fact, say, line.treatment, strong=line.kind in ("start", "total") or line.key == "total")
        for line in bridge.lines
    ]
    yield _table(columns, rows, say)
    yield from _remarks(result, say)
    if bridge.pending:
        yield Heading(text=tr("tax.pending")[say.language], level=3)
        yield _table(columns, [_row(line.fact, say, line.treatment) for line in bridge.pending], say)
    yield Heading(text=tr("tax.not_covered")[say.language], level=3)
    yield Items(items=tuple(text[say.language] for text in bridge.not_covered), muted=True)


def _deadlines(deadlines: tuple[Deadline, ...], say: Wording) -> Iterator[Block]:
    rows = [
        Row(
            cells=(
                Cell(text=d.day.isoformat()),
                _text(d.title, say),
                fact_cell(d.amount, say),
                _text(d.note, say),
            )
        )
        for d in deadlines
    ]
    yield Heading(text=tr("tax.deadlines")[say.language], level=3)
    yield _table(("day", "item", "won", "note"), rows, say)


def _working(result: TaxResult, say: Wording) -> Iterator[Block]:
    yield Heading(text=result.title[say.language], level=3, badge=say(f"status_{result.status}"))
    if result.conclusion:
        yield Paragraph(text=result.conclusion[say.language])
    if result.figures:
        treatments = {line.fact: line.treatment for line in result.adjustments}
        rows = [
            _row(fact, say, treatments.get(fact), strong=fact in treatments)
            for fact in result.figures.values()
        ]
        yield _table(("item", "won", "basis", "treatment"), rows, say)
    yield from _remarks(result, say)
