"""Talking to an Ollama host about anything but chat."""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx
import ollama

from core.base.notices import JupanError, reason_of

# A proxy variable would send even loopback prompts away, and so could a redirect.
PRIVATE_CLIENT: dict[str, Any] = {
    "trust_env": False,
    "follow_redirects": False,
    "verify": httpx.create_ssl_context(trust_env=False),  # or each client reads the certificates, for 80 ms
}


class ModelError(JupanError):
    """The model could not be reached or run."""


@dataclass(frozen=True)
class InstalledModel:
    name: str
    digest: str
    size: int
    is_remote: bool  # an Ollama cloud model, which would forward every prompt

    def answers_to(self, name: str) -> bool:
        return self.name.casefold() in (name.casefold(), f"{name.casefold()}:latest")


def host_url(written: str) -> str:
    """Accepts the spellings of OLLAMA_HOST: `gpu-pc`, `:11500`, `0.0.0.0:11434`, `https://host/path`."""
    text = written.strip().strip("\"'")
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        port = parts.port or (None if "://" in text else 11434)
    except ValueError as error:
        raise ModelError("model.bad_host", host=written) from error
    if parts.scheme not in ("http", "https") or " " in text:
        raise ModelError("model.bad_host", host=written)
    name = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(parts.hostname, parts.hostname) or ""
    address = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{address}{f':{port}' if port else ''}{parts.path.rstrip('/')}"


def is_this_machine(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


@contextmanager
def plain_errors(host: str, model: str = "") -> Iterator[None]:
    """Turns each way in which Ollama fails into a `ModelError` with a plain message."""
    try:
        yield
    except (httpx.ConnectError, httpx.ConnectTimeout, ConnectionError) as error:
        raise ModelError("model.server_down", host=host) from error
    except (httpx.TimeoutException, TimeoutError) as error:
        raise ModelError("model.timed_out") from error
    except httpx.TransportError as error:
        raise ModelError("model.server_died", host=host) from error
    except ollama.ResponseError as error:
        if error.status_code == 404 and model:
            raise ModelError("model.not_installed", model=model) from error
        key = "model.runner_died" if error.status_code == -1 else "model.refused"
        raise ModelError(key, reason=reason_of(error)) from error
    except (httpx.HTTPStatusError, ValueError, KeyError) as error:
        raise ModelError("model.not_ollama", host=host) from error


async def _call(host: str, path: str, body: dict[str, str] | None = None, seconds: float = 10) -> Any:
    async with httpx.AsyncClient(base_url=host, timeout=seconds, **PRIVATE_CLIENT) as client:
        response = await (client.post(path, json=body) if body else client.get(path))
    return response.raise_for_status().json()


async def is_listening(host: str) -> bool:
    try:
        with plain_errors(host):
            await _call(host, "/api/version", seconds=5)
    except ModelError as error:
        if error.code == "model.server_down":
            return False
        raise
    return True


async def installed_models(host: str) -> list[InstalledModel]:
    # Not through the ollama client, whose model list drops `remote_host`.
    with plain_errors(host):
        listed = (await _call(host, "/api/tags"))["models"] or []
        return [
            InstalledModel(m["name"], m["digest"], m.get("size", 0), bool(m.get("remote_host")))
            for m in listed
        ]


async def find_model(host: str, name: str) -> InstalledModel | None:
    found = next((model for model in await installed_models(host) if model.answers_to(name)), None)
    if found and found.is_remote:
        raise ModelError("model.cloud", model=name)
    return found


async def context_length(host: str, name: str) -> int | None:
    """The longest context that the model was trained for. Ollama silently lowers a larger `num_ctx`."""
    with plain_errors(host, name):
        details = (await _call(host, "/api/show", {"model": name})).get("model_info") or {}
    length = details.get(f"{details.get('general.architecture')}.context_length")
    return int(length) if length else None
