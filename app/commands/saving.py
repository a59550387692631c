"""What the commands do before they write over a file."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from app.console import Console, help_text
from core.base.notices import JupanError
from core.base.text import tr
from core.store.exports import Exports

OverwriteOption = Annotated[bool, typer.Option("--overwrite", help=help_text("overwrite", "exports"))]


def confirmed_paths(
    console: Console, exports: Exports, paths: Iterable[Path], *, overwrite: bool
) -> set[Path]:
    """The paths that may be overwritten although they hold no draft. A refusal ends the command."""
    try:
        objections = {path: objection for path in paths if (objection := exports.objection(path))}
    except JupanError as error:
        raise console.usage_error(error.message) if error.code == "report.is_input" else error from None
    can_ask = bool(sys.stdin and sys.stdin.isatty())
    for objection in () if overwrite else objections.values():
        if not (can_ask and typer.confirm(tr("exports.ask", reason=objection)[console.language], err=True)):
            raise console.usage_error(tr("exports.refused", reason=objection))
    return set(objections)
