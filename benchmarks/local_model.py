"""Calling the model directly, for the baselines that Jupan is measured against."""

from typing import Any

import ollama

from core.base.options import Options
from core.model.host import PRIVATE_CLIENT, host_url

DEFAULT_MODEL = "smollm2-1.7b-instruct"


def _client(options: Options) -> ollama.AsyncClient:
    return ollama.AsyncClient(host_url(options.host), **PRIVATE_CLIENT)


async def chat(
    options: Options, system: str, user: str, max_tokens: int, schema: dict[str, Any] | None = None
) -> ollama.ChatResponse:
    """With the sampling and the context size that the gateway uses."""
    async with _client(options) as client:
        reply: ollama.ChatResponse = await client.chat(
            model=options.model or "",
            messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
            format=schema,
            think=False,
            options={
                "num_ctx": options.context_tokens,
                "num_predict": max_tokens,
                "temperature": 0,
                "seed": 1,
            },
        )
    return reply


async def unload(options: Options) -> None:
    """The next call loads the model again, with an empty prefix cache."""
    async with _client(options) as client:
        await client.generate(model=options.model or "", keep_alive=0)
