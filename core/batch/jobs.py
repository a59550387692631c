"""What a worker is given: one client, and nothing of any other."""

from pathlib import Path

from core.frozen import Frozen
from core.options import Options
from core.pipeline.request import RunRequest


class Job(Frozen):
    name: str  # of the client's folder
    request: RunRequest
    options: Options
    report: Path
    overwrite: bool = False
