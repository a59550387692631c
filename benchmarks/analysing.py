"""Runs `jupan analyze --json` in this process, which saves starting Python for each company."""

import io
import json
import os
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from app.cli import main
from app.workbench import Workbench
from core.base.options import Options
from core.base.paths import DataFolder


def analyze(
    files: Sequence[Path], home: Path, model: str | None = None, rounds: int | None = None
) -> dict[str, Any]:
    """In Korean, with `home` as the data folder. Only Ollama is taken from the user's own."""
    ollama = DataFolder.from_environment().ollama
    choice = ("--model", model) if model else ("--no-model",)
    printed, told = io.StringIO(), io.StringIO()
    with patch.dict(os.environ, JUPAN_HOME=str(home), JUPAN_OLLAMA_FOLDER=str(ollama)):
        Workbench().change_settings(max_rounds=rounds or Options().max_rounds)
        with redirect_stdout(printed), redirect_stderr(told), suppress(SystemExit):
            main(["analyze", *map(str, files), *choice, "--lang", "ko", "--json"])
    result: dict[str, Any] = json.loads(printed.getvalue() or "{}")
    if result.get("status") != "complete":
        raise SystemExit(f"{told.getvalue()}The analysis of {files[0].parent.name} did not complete.")
    return result
