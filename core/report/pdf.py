"""The report as an A4 PDF with its font embedded."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import cast

import typst

from core.paths import RESOURCES
from core.report.document import Document
from core.report.fonts import FONT_FAMILY, FONT_FILES
from core.report.palette import LIGHT


def to_pdf(document: Document) -> bytes:
    data = {"report": document.model_dump(), "palette": asdict(LIGHT), "font": FONT_FAMILY}
    compiler = typst.Compiler(
        str(RESOURCES / "templates" / "report.typ"),
        font_paths=[str(Path(file).parent) for file in FONT_FILES],
        ignore_system_fonts=True,
        sys_inputs={"data": json.dumps(data)},
    )
    return cast(bytes, compiler.compile())
