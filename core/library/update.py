"""Downloading the tax statutes. Only the user starts this, and it sends nothing but the files' names."""

import os
from functools import partial

import httpx

from core.base.notices import JupanError, failing_as, notice
from core.base.text import tr
from core.base.threads import in_thread
from core.library.documents import MAX_FILE_MB, read_volume
from core.library.intake import is_older, shelve
from core.library.laws import law_name, repository_paths
from core.library.library import Library
from core.library.progress import Outcome, Report, Step
from core.library.texts import Volume

REPOSITORY = "https://raw.githubusercontent.com/legalize-kr/legalize-kr/main"
SOURCE_VARIABLE = "JUPAN_LAW_SOURCE"

_SILENT_SECONDS = 30


async def update_statutes(library: Library, report: Report, source: str | None = None) -> Outcome:
    """Downloads the statutes. The library changes only once all are in, so a failure or Cancel is safe."""
    source = (source or os.environ.get(SOURCE_VARIABLE) or REPOSITORY).strip().rstrip("/")
    outcome, volumes, paths = Outcome(), [], repository_paths()
    held = {entry.name: entry for entry in await in_thread(library.entries)}
    async with httpx.AsyncClient(timeout=_SILENT_SECONDS, follow_redirects=True) as client:
        for done, (law, path) in enumerate(paths.items()):
            report(Step(tr("library.downloading", law=law_name(law)), done, len(paths)))
            data = await _download(client, f"{source}/{path}", law)
            if data is None:
                outcome.notices.append(notice("warning", "library.not_offered", law=law_name(law)))
                continue
            volume = await in_thread(partial(_statute, library, data, f"{source}/{path}", law))
            if law in held and is_older(volume.entry, held[law]):
                outcome.notices.append(notice("info", "library.kept_newer", law=law_name(law)))
                outcome.unchanged.append(held[law])
            else:
                volumes.append(volume)
    if not volumes and not outcome.unchanged:
        raise JupanError("library.nothing_offered", source=source)
    await shelve(library, volumes, outcome, report)
    return outcome


async def _download(client: httpx.AsyncClient, address: str, law: str) -> bytes | None:
    data = bytearray()
    with failing_as("library.download_failed", httpx.HTTPError, httpx.InvalidURL, address=address):
        async with client.stream("GET", address) as response:
            if response.status_code == httpx.codes.NOT_FOUND:
                return None
            if not response.is_success:
                raise JupanError(
                    "library.download_failed", address=address, reason=f"HTTP {response.status_code}"
                )
            async for chunk in response.aiter_bytes():
                data += chunk
                if len(data) > MAX_FILE_MB * 2**20:
                    raise JupanError("library.bad_download", law=law_name(law))
    return bytes(data)


def _statute(library: Library, data: bytes, address: str, law: str) -> Volume:
    """Reads a download. Refuses a proxy's log-in page, another law, and a file that has lost its addenda."""
    with failing_as("library.bad_download", JupanError, law=law_name(law)):
        volume = read_volume(data, f"{law}.md", address, [])
    is_cut_off = volume.provisions[-1].status != "addendum" and any(
        provision.status == "addendum" for provision in library.contents(law)
    )
    if volume.entry.name != law or is_cut_off:
        raise JupanError("library.bad_download", law=law_name(law))
    return volume
