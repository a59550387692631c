"""What the consultant asked of a batch."""

from pathlib import Path

from core.base.frozen import Frozen
from core.base.text import Language


class BatchRequest(Frozen):
    root: Path  # with one subfolder for each client
    out: Path
    language: Language = "en"
    suffix: str = ".pdf"  # of the reports
    workers: int | None = None  # for the rules; None leaves it to the cores and the free memory
    overwrite: bool = False  # otherwise a report is saved beside a file that is no draft
