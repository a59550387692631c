"""What a worker is given: one client, and nothing of any other."""

from pathlib import Path

from core.base.frozen import Frozen
from core.base.options import Options
from core.review.request import RunRequest


class Job(Frozen):
    name: str  # of the client's folder
    request: RunRequest
    options: Options
    report: Path
    overwrite: bool = False
