"""What the commands and the window ask of the library, with the embedding model where one is set."""

from collections.abc import Awaitable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from core.base.notices import JupanError, notice
from core.base.paths import DataFolder
from core.base.preferences import Settings
from core.base.threads import in_thread
from core.library.intake import add_files
from core.library.library import library_in
from core.library.progress import Outcome, Report
from core.library.search import Results

# The HTTP clients are slow to import, and most searches need none.
if TYPE_CHECKING:
    from core.library.embedder import Embedder
    from core.model.host import InstalledModel


class Backend(Protocol):
    folder: DataFolder
    settings: Settings

    @property
    def host(self) -> str: ...

    def installed_models(self) -> "Awaitable[list[InstalledModel]]":
        """Starts the server if need be. Cloud models are not among them."""


class Librarian:
    def __init__(self, backend: Backend) -> None:
        self.library = library_in(backend.folder.library)
        self._backend = backend
        self._embedder: Embedder | None = None

    def embedder(self, model: str) -> "Embedder":
        from core.library.embedder import Embedder

        if self._embedder is None or self._embedder.model != model:
            self._embedder = Embedder(self.library, self._backend, model)
        return self._embedder

    async def search(self, question: str, top: int) -> Results:
        if (model := self._backend.settings.embedding_model) and question.strip():
            return await self.embedder(model).search(question, top)
        return await in_thread(partial(self.library.search, question, top))

    async def add(self, paths: Sequence[Path], report: Report) -> Outcome:
        return await self._embedded(await add_files(self.library, paths, report), report)

    async def update(self, report: Report, source: str | None = None) -> Outcome:
        from core.library.update import update_statutes

        return await self._embedded(await update_statutes(self.library, report, source), report)

    async def _embedded(self, outcome: Outcome, report: Report) -> Outcome:
        if (model := self._backend.settings.embedding_model) and outcome.status != "error":
            try:
                await self.embedder(model).embed_library(report)
            except JupanError as error:
                outcome.notices.append(notice("warning", "library.words_only", reason=error.message))
        return outcome
