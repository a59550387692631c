"""The report as an A4 PDF with its font embedded."""

import json
import threading
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, cast

import typst

from core.base.paths import RESOURCES
from core.report.document import Block, Chart, Document, Table
from core.report.fonts import FONT_FAMILY, FONT_FILES
from core.report.palette import LIGHT
from core.report.pictures import to_svg

_ONE_AT_A_TIME = threading.Lock()


@cache
def _compiler() -> typst.Compiler:
    """Cached, so that a batch reads the fonts once."""
    return typst.Compiler(
        str(RESOURCES / "templates" / "report.typ"),
        font_paths=[str(Path(file).parent) for file in FONT_FILES],
        ignore_system_fonts=True,
    )


def to_pdf(document: Document) -> bytes:
    report = document.model_dump(mode="json", exclude={"figures", "blocks"})
    report["blocks"] = [_block(block) for block in document.blocks]
    logo = document.cover.firm.logo if document.cover else None
    data = {"report": report, "palette": asdict(LIGHT), "font": FONT_FAMILY, "logo": logo and list(logo.data)}
    with _ONE_AT_A_TIME:
        # Tags would double the file's size. The HTML export is the one for screen readers.
        inputs = {"data": json.dumps(data, ensure_ascii=False)}
        return cast(bytes, _compiler().compile(sys_inputs=inputs, pdf_tags=False))


def _block(block: Block) -> dict[str, Any]:
    if isinstance(block, Chart):
        return {"kind": "chart", "title": block.title, "svg": to_svg(block, standalone=True)}
    if isinstance(block, Table):
        rows = [
            {"cells": [str(cell.text) for cell in row.cells], "strong": row.strong, "is_group": row.is_group}
            for row in block.rows
        ]
        return block.model_dump(exclude={"rows"}) | {"rows": rows, "shares": block.shares}
    return block.model_dump()
