"""Having Ollama load a model before its first question."""

import ollama

from core.agents.topology import analysts
from core.base.options import Options
from core.model.host import PRIVATE_CLIENT, find_model, host_url, plain_errors, show_model
from core.model.server import OllamaServer


async def preload(options: Options, server: OllamaServer) -> None:
    """Loads the model that a run asks first, sending nothing of a client's. Raises `ModelError`."""
    host, name = host_url(options.host), options.model_for(analysts()[0])
    if name is None:
        return
    await server.ensure_running(host, options.start_timeout_seconds)
    if await find_model(host, name):
        # As the gateway will ask for it: another context size would make Ollama load it again.
        tokens = (await show_model(host, name)).context_within(options.context_tokens)
        async with ollama.AsyncClient(host, timeout=options.timeout_seconds, **PRIVATE_CLIENT) as client:
            with plain_errors(host, name):
                await client.generate(name, options={"num_ctx": tokens})
