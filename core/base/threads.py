"""Running blocking work without stalling the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but a cancelled caller waits for the thread, so none outlives a run."""
    with ThreadPoolExecutor(max_workers=1, thread_name_prefix="jupan") as executor:
        future = asyncio.wrap_future(executor.submit(work))
        try:
            return await asyncio.shield(future)
        except asyncio.CancelledError:
            await asyncio.gather(future, return_exceptions=True)
            raise
