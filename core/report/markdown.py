"""The report as Markdown. A chart becomes the table of its values."""

import re
from collections.abc import Iterable, Sequence
from typing import assert_never

from core.report.document import (
    Block,
    Card,
    Chart,
    Document,
    Heading,
    Items,
    Paragraph,
    Row,
    Steps,
    Table,
    Tiles,
    Words,
)


def to_markdown(document: Document) -> str:
    cover = document.cover
    byline = " · ".join(filter(None, (cover.firm.name, cover.status))) if cover else ""
    head = [f"# {_text(document.title)}", _text(document.subtitle), _text(byline)]
    return "\n\n".join(filter(None, [*head, *map(_block, document.blocks)])) + "\n"


def _text(words: Words) -> str:
    """Escapes Markdown, so that a company or account name stays text whatever it holds."""
    text = " ".join(str(words).split())
    escaped = re.sub(r"[\\`*\[\]|]|(?<!\w)_|_(?!\w)|~(?=\S)|&(?=\w+;|#)", r"\\\g<0>", text)
    return re.sub(r"^[#+=-](?![₩\d])", r"\\\g<0>", escaped).replace("<", "&lt;").replace(">", "&gt;")


def _aside(words: Words) -> str:
    return f" ({_text(words)})" if str(words) else ""


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {_text(block.text)}{_aside(block.badge)}"
        case Paragraph():
            return (f"**{_text(block.lead)}**: " if block.lead else "") + _text(block.text)
        case Items():
            return "\n".join(
                f"{f'{n}.' if block.numbered else '-'} {_text(item)}" for n, item in enumerate(block.items, 1)
            )
        case Card():
            return _card(block)
        case Tiles():
            return "\n".join(f"- {_text(t.label)}: **{_text(t.value)}**{_aside(t.note)}" for t in block.tiles)
        case Steps():
            return "\n".join(
                f"{n}. **{_text(s.title)}**"
                f"{_aside(s.amount and f'{s.amount_label}: {s.amount}')}: {_text(s.text)}{_aside(s.note)}"
                for n, s in enumerate(block.steps, 1)
            )
        case Table():
            return _table(block.header, block.numeric, map(_row, block.rows))
        case Chart():
            return _chart(block)
        case _:
            assert_never(block)


def _card(card: Card) -> str:
    title = f"**{_text(card.title)}**" + (f" · {_text(card.badge)}" if card.badge else "")
    lines = [f"- {_text(remark.label)}: {_text(remark.text)}" for remark in card.remarks]
    lines += [f"- {_text(footnote)}" for footnote in card.footnotes]
    return "\n\n".join(filter(None, [title, *map(_text, str(card.text).splitlines()), "\n".join(lines)]))


def _row(row: Row) -> list[str]:
    first, *rest = (_text(cell.text) for cell in row.cells)
    return [f"**{first}**" if row.is_group else first, *rest]


def _chart(chart: Chart) -> str:
    rows = (
        [_text(name), *(point.label if (point := series.points[index]) else "–" for series in chart.series)]
        for index, name in enumerate(chart.categories)
    )
    header = (chart.title, *(series.name for series in chart.series))
    return _table(header, (False, *[True] * len(chart.series)), rows)


def _table(header: Sequence[str], numeric: Sequence[bool], rows: Iterable[list[str]]) -> str:
    rule = ["---:" if is_number else "---" for is_number in numeric]
    return "\n".join(f"| {' | '.join(row)} |" for row in [list(map(_text, header)), rule, *rows])
