"""Installing Ollama and a model. Cancel the task to stop; a later call goes on from what is there."""

import contextlib
import hashlib
import os
import re
import shutil
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx
import ollama

from core.base.notices import reason_of
from core.base.text import Text, tr
from core.base.threads import in_thread
from core.model.children import Child, python_script
from core.model.download import SIZE_FILE, model_files
from core.model.host import (
    PRIVATE_CLIENT,
    ModelError,
    find_model,
    is_listening,
    is_this_machine,
    plain_errors,
)
from core.model.server import OllamaServer

_QUANTIZE_ABOVE_BYTES = 2**30  # smaller models lose too much at 4 bits, and are quick anyway
_CHUNK_BYTES = 8 * 2**20
_REPOSITORY = re.compile(r"(?:hf:|https://huggingface\.co/)?(\w[\w-]*/\w[\w.-]*)/?")


@dataclass(frozen=True)
class Progress:
    step: Text
    done: int = 0
    total: int = 0  # 0 where it is not known


Report = Callable[[Progress], None]


async def set_up_model(source: str, host: str, server: OllamaServer, report: Report) -> str:
    """Installs from an Ollama name, a Hugging Face `owner/name`, a folder or a GGUF. Returns the name."""
    path, repository = _local_path(source), _REPOSITORY.fullmatch(source)
    weights = _weights(path) if path else []
    await _start(host, server, report)
    async with ollama.AsyncClient(host, **PRIVATE_CLIENT) as client:
        if path:
            name = _model_name(path.stem if path.is_file() else path.name)
            await _import(client, host, name, weights, report)
        elif repository:
            name = _model_name(repository[1].split("/")[1])
            if not await find_model(host, name):
                folder = server.folder / "downloads" / repository[1].replace("/", "--")
                await _download(repository[1], folder, report)
                await _import(client, host, name, _weights(folder), report)
                shutil.rmtree(folder, ignore_errors=True)
        else:
            name = source
            if not await find_model(host, name):
                await _pull(client, host, name, report)
        await find_model(host, name)  # refuses a cloud model that was just pulled
        report(Progress(tr("model.step_testing", model=name)))
        with plain_errors(host, name):
            greeting = [{"role": "user", "content": "Hello"}]
            await client.chat(name, greeting, think=False, options={"num_predict": 1})
    return name


def _local_path(source: str) -> Path | None:
    path = Path(source).expanduser()
    if os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it accepts any text
        return path.resolve()
    if path.is_absolute() or source.startswith(".") or "\\" in source or source.casefold().endswith(".gguf"):
        raise ModelError("model.no_such_path", path=source)
    return None


def _weights(path: Path) -> list[Path]:
    if path.is_dir():
        found = [path / name for name in model_files(sorted(entry.name for entry in path.iterdir()))]
    else:
        with path.open("rb") as file:
            found = [path] if file.read(4) == b"GGUF" else []
    if not found:
        raise ModelError("model.no_weights", path=str(path))
    return found


def _model_name(name: str) -> str:
    return re.sub(r"[^a-z0-9._-]+", "-", name.casefold()).strip("-._")[:80] or "imported-model"


async def _start(host: str, server: OllamaServer, report: Report) -> None:
    report(Progress(tr("model.step_looking")))
    if await is_listening(host):
        return
    if is_this_machine(host) and server.program() is None:
        step = Progress(tr("model.step_installing"))
        await _run_download(
            ["ollama", str(server.prefix)], server.folder, lambda: report(step), "model.install_failed"
        )
        server.installed_mark.touch()
    report(Progress(tr("model.step_starting")))
    await server.ensure_running(host)


async def _run_download(arguments: list[str], folder: Path, tick: Callable[[], None], failure: str) -> None:
    environment = {
        **os.environ,
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "HF_HUB_DISABLE_PROGRESS_BARS": "1",
        "PYTHONUTF8": "1",
    }
    child = Child([*python_script("download.py"), *arguments], folder / "download.log", environment)
    try:
        tick()
        while await child.runs_after(0.25):
            tick()
    finally:
        await child.stop()
    if child.status != 0:
        raise ModelError(failure, reason=child.last_words)


async def _download(repository: str, folder: Path, report: Report) -> None:
    def tick() -> None:
        done = total = 0
        with contextlib.suppress(OSError, ValueError):  # files come and go while they are counted
            total = int((folder / SIZE_FILE).read_text(encoding="ascii"))
            done = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
        report(Progress(tr("model.step_downloading", model=repository), min(done, total), total))

    await _run_download(["model", repository, str(folder)], folder.parent, tick, "model.download_failed")


async def _pull(client: ollama.AsyncClient, host: str, name: str, report: Report) -> None:
    step = tr("model.step_downloading", model=name)
    with plain_errors(host):
        try:
            async for update in await client.pull(name, stream=True):
                report(Progress(step, update.completed or 0, update.total or 0))
        except ollama.ResponseError as error:
            raise ModelError("model.download_failed", reason=reason_of(error)) from error


async def _import(
    client: ollama.AsyncClient, host: str, name: str, files: list[Path], report: Report
) -> None:
    """Creates the model through Ollama's API, so that it also works for a host on another machine."""
    large = (
        sum(file.stat().st_size for file in files if file.suffix == ".safetensors") > _QUANTIZE_ABOVE_BYTES
    )
    with plain_errors(host):
        try:
            blobs = {file.name: await _upload(host, file, report) for file in files}
            report(Progress(tr("model.step_converting")))
            async for update in await client.create(
                name, files=blobs, quantize="q4_K_M" if large else None, stream=True
            ):
                report(Progress(tr("model.step_converting"), update.completed or 0, update.total or 0))
        except ollama.ResponseError as error:
            raise ModelError("model.import_failed", reason=reason_of(error)) from error


async def _upload(host: str, file: Path, report: Report) -> str:
    """Sends one file. Ollama's `create_blob` shows no progress, and fails on a file that is there already."""

    async def chunks(step: Text) -> AsyncIterator[bytes]:
        with file.open("rb") as source:
            done, size = 0, os.fstat(source.fileno()).st_size
            while chunk := await in_thread(partial(source.read, _CHUNK_BYTES)):
                done += len(chunk)
                report(Progress(step, done, size) if size > _CHUNK_BYTES else Progress(step))
                yield chunk

    checksum = hashlib.sha256()
    async for chunk in chunks(tr("model.step_checking")):
        checksum.update(chunk)
    digest = f"sha256:{checksum.hexdigest()}"
    async with httpx.AsyncClient(base_url=host, timeout=600, **PRIVATE_CLIENT) as http:
        if (await http.head(f"/api/blobs/{digest}")).is_error:
            response = await http.post(f"/api/blobs/{digest}", content=chunks(tr("model.step_copying")))
            if response.is_error:
                raise ollama.ResponseError(response.text, response.status_code)
    return digest
