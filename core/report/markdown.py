"""The report as Markdown."""

import re
from typing import assert_never

from core.report.document import Block, Card, Document, Heading, Items, Paragraph, Table, Tiles


def to_markdown(document: Document) -> str:
    parts = [f"# {_text(document.title)}", _text(document.subtitle), *map(_block, document.blocks)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _text(text: str) -> str:
    """A company or account name stays text, whatever it holds."""
    escaped = re.sub(r"[\\`*\[\]|]|(?<!\w)_|_(?!\w)|~(?=\S)|&(?=\w+;|#)", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^[#+=-](?!₩)", r"\\\g<0>", escaped).replace("<", "&lt;").replace(">", "&gt;")


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {_text(block.text)}" + (
                f" ({_text(block.badge)})" if block.badge else ""
            )
        case Paragraph():
            return (f"**{_text(block.lead)}**: " if block.lead else "") + _text(block.text)
        case Items():
            return "\n".join(f"- {_text(item)}" for item in block.items)
        case Card():
            title = f"**{_text(block.title)}**" + (f" · {_text(block.badge)}" if block.badge else "")
            lines = [f"- {_text(remark.label)}: {_text(remark.text)}" for remark in block.remarks]
            lines += [f"- {_text(footnote)}" for footnote in block.footnotes]
            return "\n\n".join(filter(None, [title, _text(block.text), "\n".join(lines)]))
        case Tiles():
            return "\n".join(
                f"- {_text(tile.label)}: **{_text(tile.value)}**"
                + (f" ({_text(tile.note)})" if tile.note else "")
                for tile in block.tiles
            )
        case Table():
            rule = ["---:" if numeric else "---" for numeric in block.numeric]
            body = [
                [cell.text if cell.number else _text(cell.text) for cell in row.cells] for row in block.rows
            ]
            return "\n".join(
                f"| {' | '.join(row)} |" for row in [list(map(_text, block.header)), rule, *body]
            )
        case _:
            assert_never(block)
