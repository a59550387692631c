"""What the commands and the window ask of the library."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from core.base.paths import DataFolder
from core.base.threads import in_thread
from core.library.intake import add_files
from core.library.library import library_in
from core.library.progress import Outcome, Report
from core.library.search import Results


class Backend(Protocol):
    folder: DataFolder


class Librarian:
    def __init__(self, backend: Backend) -> None:
        self.library = library_in(backend.folder.library)

    async def search(self, question: str, top: int) -> Results:
        return await in_thread(partial(self.library.search, question, top))

    async def add(self, paths: Sequence[Path], report: Report) -> Outcome:
        return await add_files(self.library, paths, report)

    async def update(self, report: Report, source: str | None = None) -> Outcome:
        from core.library.update import update_statutes

        return await update_statutes(self.library, report, source)
