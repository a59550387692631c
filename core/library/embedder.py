"""Search with the optional embedding model, which runs on the configured Ollama host."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import httpx
import numpy as np
import ollama

from core.base.notices import notice
from core.base.text import tr
from core.base.threads import in_thread
from core.library.embeddings import Vectors, digest_of, embedded_text
from core.library.index import Scores
from core.library.library import Library
from core.library.progress import Report, Step
from core.library.search import Results, check_question
from core.library.shelf import opened
from core.model.host import PRIVATE_CLIENT, ModelError, host_url, plain_errors

if TYPE_CHECKING:
    from core.library.librarian import Backend

_BATCH = 16
_SECONDS = 180
_SHORTEST = 60  # characters


class Embedder:
    def __init__(self, library: Library, backend: "Backend", model: str) -> None:
        self._library, self._backend, self.model = library, backend, model
        self._loaded: tuple[tuple[str, str], Scores] | None = None

    async def embed_library(self, report: Report) -> None:
        """Stores each batch as it comes, so that a stopped run goes on from there."""
        digest = await self._digest()
        waiting = await in_thread(partial(self._without_vectors, digest))
        digests = list(waiting)
        for start in range(0, len(digests), _BATCH):
            report(Step(tr("library.embedding", model=self.model), start, len(digests)))
            batch = digests[start : start + _BATCH]
            vectors = await self._embed([waiting[each] for each in batch])
            await in_thread(partial(self._store, digest, batch, vectors))

    async def search(self, question: str, top: int) -> Results:
        """Where the model cannot be used, the words alone answer, and a notice says why."""
        check_question(question)
        try:
            digest = await self._digest()
            (vector,) = await self._embed([question])
            return await in_thread(partial(self._search, question, top, digest, vector))
        except ModelError as error:
            results = await in_thread(lambda: self._library.search(question, top))
            results.notices.append(notice("warning", "library.words_only", reason=error.message))
            return results

    def _search(self, question: str, top: int, digest: str, vector: Scores) -> Results:
        with self._library.searching() as searcher:
            state = searcher.shelf.revision(), digest
            if self._loaded is None or self._loaded[0] != state:
                stored = searcher.shelf.vectors(digest)
                wanted = [digest_of(provision) for provision in searcher.shelf.current_provisions()]
                if not stored.keys() >= set(wanted):
                    raise ModelError("library.not_embedded", model=self.model)
                matrix = np.frombuffer(b"".join(stored[each] for each in wanted), dtype=np.float32)
                self._loaded = state, matrix.reshape(len(wanted), len(vector))
            return searcher.search(question, top, Vectors(vector, self._loaded[1]))

    def _without_vectors(self, digest: str) -> dict[str, str]:
        with opened(self._library.file) as shelf:
            stored = shelf.vectors(digest)
            return {
                digest_of(provision): embedded_text(provision)
                for provision in shelf.current_provisions()
                if digest_of(provision) not in stored
            }

    def _store(self, digest: str, texts: list[str], vectors: Scores) -> None:
        with opened(self._library.file, to_change=True) as shelf:
            shelf.put_vectors(digest, zip(texts, (vector.tobytes() for vector in vectors), strict=True))

    async def _digest(self) -> str:
        """Vectors are kept under this, because a name can come to mean other weights."""
        for model in await self._backend.installed_models():
            if model.answers_to(self.model):
                return model.digest
        raise ModelError("model.not_installed", model=self.model)

    async def _embed(self, texts: Sequence[str]) -> Scores:
        host = host_url(self._backend.host)
        with plain_errors(host, self.model):
            async with httpx.AsyncClient(base_url=host, timeout=_SECONDS, **PRIVATE_CLIENT) as client:
                response = await client.post("/api/embed", json={"model": self.model, "input": texts})
            # Ollama cuts a long text to fit, but can miscount as it does, and then refuses the batch.
            if response.is_error and "context length" in response.text and max(map(len, texts)) > _SHORTEST:
                return await self._embed([text[: max(map(len, texts)) * 2 // 3] for text in texts])
            if response.is_error:
                raise ollama.ResponseError(response.text, response.status_code)
            vectors = np.array(response.json()["embeddings"], dtype=np.float32).reshape(len(texts), -1)
        unit: Scores = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return unit
