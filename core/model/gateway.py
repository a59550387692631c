"""Every model call of a run goes through one gateway: queued, budgeted, cached and checked."""

import asyncio
import hashlib
import json
import time
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import httpx
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_ollama import ChatOllama
from pydantic import BaseModel, ValidationError

from core.model.host import PRIVATE_CLIENT, ModelError, context_length, find_model, host_url, plain_errors
from core.model.server import OllamaServer
from core.options import Options
from core.prompts.assembler import Prompt, estimate_tokens
from core.store.database import Store

Answer = TypeVar("Answer", bound=BaseModel)
_GIVE_UP_AFTER = 2  # failures in a row; otherwise a stalled model would cost one time-out per finding


class BadReplyError(Exception):
    """The model answered, but the answer cannot be used."""

    def __init__(self, fault: Literal["cut_off", "malformed"]) -> None:
        super().__init__(fault)
        self.fault = fault


@dataclass
class Usage:
    name: str
    calls: int = 0
    cached_calls: int = 0
    prompt_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    prompt_seconds: float = 0.0  # token counts include cached tokens; only this shows a prefix hit


class Gateway:
    def __init__(self, model: str, options: Options, server: OllamaServer, store: Store, run_id: str) -> None:
        self.usage = Usage(model)
        self.context_tokens = options.context_tokens
        self._options, self._server, self._store, self._run_id = options, server, store, run_id
        self._queue = asyncio.Semaphore(options.parallel_calls)
        self._failures: list[ModelError] = []
        self._transport: httpx.AsyncHTTPTransport | None = None

    async def open(self) -> None:
        """Raises `ModelError` if the model cannot be used."""
        self._host, name = host_url(self._options.host), self.usage.name
        await self._server.ensure_running(self._host)
        model = await find_model(self._host, name)
        if model is None:
            raise ModelError("model.not_installed", model=name)
        self._digest = model.digest
        self.context_tokens = min(
            self.context_tokens, await context_length(self._host, name) or self.context_tokens
        )
        self._transport = httpx.AsyncHTTPTransport()
        self._chat = ChatOllama(
            model=model.name,
            base_url=self._host,
            reasoning=False,  # True is refused by a model that cannot think
            client_kwargs=dict(PRIVATE_CLIENT),
            async_client_kwargs={"transport": self._transport},
        )

    async def close(self) -> None:
        if self._transport:
            await self._transport.aclose()

    @property
    def has_given_up(self) -> bool:
        return len(self._failures) >= _GIVE_UP_AFTER

    async def ask(self, prompt: Prompt, answer: type[Answer], max_tokens: int) -> Answer:
        """Raises `BadReplyError` for an unusable answer, and `ModelError` where there was none."""
        # Ollama would cut a longer prompt without a word.
        if estimate_tokens(prompt.system + prompt.user) + max_tokens > self.context_tokens:
            raise ModelError("model.context_overflow", tokens=self.context_tokens)
        schema = answer.model_json_schema()
        options = {"num_ctx": self.context_tokens, "num_predict": max_tokens, "temperature": 0, "seed": 1}
        identity = [self._digest, prompt.assembled_hash, schema, options]
        key = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
        # Nothing is awaited before the queue, so calls run in the order asked and keep their shared prefix.
        if reply := self._store.reply(key):
            self.usage.cached_calls += 1
        else:
            async with self._queue:
                reply = await self._call(prompt, schema, options)
            if reply[1]:
                self._store.put_reply(key, self._run_id, *reply)
        text, done_reason = reply
        # Cut-off JSON can still parse, and a run of repeated tokens ends the stream with no reason at all.
        if done_reason != "stop":
            raise BadReplyError("cut_off")
        try:
            return answer.model_validate_json(text)
        except ValidationError as error:
            raise BadReplyError("malformed") from error

    async def _call(self, prompt: Prompt, schema: dict[str, Any], options: dict[str, int]) -> tuple[str, str]:
        if self.has_given_up:
            raise self._failures[0]
        started, text = time.perf_counter(), ""
        ending: dict[str, Any] = {}
        messages = [SystemMessage(prompt.system), HumanMessage(prompt.user)]
        self.usage.calls += 1
        try:
            with plain_errors(self._host, self.usage.name):
                async with asyncio.timeout(self._options.timeout_seconds):
                    async for chunk in self._chat.astream(messages, format=schema, options=options):
                        text += chunk.text
                        ending |= chunk.response_metadata
        except ModelError as error:
            if error.code == "model.server_down":
                self.usage.calls -= 1
            self._failures.append(error)
            raise
        finally:
            self.usage.seconds += time.perf_counter() - started
        self._failures.clear()
        prompt_tokens, output_tokens = ending.get("prompt_eval_count") or 0, ending.get("eval_count") or 0
        self.usage.prompt_tokens += prompt_tokens
        self.usage.output_tokens += output_tokens
        self.usage.prompt_seconds += (ending.get("prompt_eval_duration") or 0) / 1e9
        if prompt_tokens + output_tokens >= self.context_tokens:
            raise ModelError("model.context_overflow", tokens=self.context_tokens)  # the estimate was too low
        return text, ending.get("done_reason") or ""
