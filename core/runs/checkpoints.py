"""The file in which LangGraph's SQLite saver keeps each run's state."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path
from typing import cast

import aiosqlite
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from core.agents.state import CHECKPOINT_FORMAT, State
from core.base.threads import in_thread
from core.runs.serializer import StateSerializer
from core.store.connection import (
    BUSY_SECONDS,
    bring_up_to_date,
    connect,
    move_aside_if_damaged,
    scrub,
    store_errors,
)


def thread_of(run_id: str) -> RunnableConfig:
    return RunnableConfig(configurable={"thread_id": run_id})


@asynccontextmanager
async def open_saver(path: Path) -> AsyncIterator[AsyncSqliteSaver]:
    move_aside_if_damaged(path)
    bring_up_to_date(path, CHECKPOINT_FORMAT)
    with store_errors(path):
        async with aiosqlite.connect(path, timeout=BUSY_SECONDS) as connection:
            await connection.execute("PRAGMA synchronous = NORMAL")
            saver = AsyncSqliteSaver(connection, serde=StateSerializer())
            try:
                yield saver
            finally:
                # A cancellation can fall between a write and its commit. Closing would not end that
                # transaction while its cursor lives, and the file would stay locked.
                async with saver.lock:
                    await connection.commit()


def last_values(path: Path, run_id: str) -> State:
    """As the last checkpoint has them, without an event loop. Empty where there is none."""
    bring_up_to_date(path, CHECKPOINT_FORMAT)
    with connect(path) as connection:
        kept = SqliteSaver(connection, serde=StateSerializer()).get(thread_of(run_id))
    return cast(State, kept["channel_values"] if kept else {})


async def keep_last_checkpoint(saver: AsyncSqliteSaver, run_id: str) -> None:
    """Each one holds the whole state, megabytes in all, and only the last is ever read."""
    last = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = :run"
    for table in ("writes", "checkpoints"):
        await saver.conn.execute(
            f"DELETE FROM {table} WHERE thread_id = :run AND checkpoint_id < ({last})", {"run": run_id}
        )
    await saver.conn.commit()


async def delete_checkpoints(path: Path, run_ids: Collection[str]) -> None:
    async with open_saver(path) as saver:
        await saver.setup()
        for run_id in run_ids:
            await saver.adelete_thread(run_id)
    await in_thread(lambda: scrub(path))
