"""A worker process's loop: it takes jobs until its pipe closes, as it also does when Jupan is killed."""

import asyncio
import gc
import os
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from core.base.paths import DataFolder
from core.runs.batch.request import Job

GRACE_SECONDS = 2.0  # to end the run in hand in good order


def serve(data: DataFolder, threads: int, jobs: Connection, results: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass that on
    os.environ.setdefault("POLARS_MAX_THREADS", str(threads))  # read when polars is imported
    with suppress(asyncio.CancelledError, BrokenPipeError):
        asyncio.run(_serve(data, jobs, results))
    os._exit(0)  # all is saved, and unloading the engine would take as long as a client


async def _serve(data: DataFolder, jobs: Connection, results: Connection) -> None:
    inbox: asyncio.Queue[Job] = asyncio.Queue()
    loop, task = asyncio.get_running_loop(), asyncio.current_task()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                loop.call_soon_threadsafe(inbox.put_nowait, jobs.recv())
        if task:
            loop.call_soon_threadsafe(task.cancel)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()

    from core.runs.batch.client_run import do_job  # only now, so that a stop during the import is heard

    gc.freeze()  # or each full collection would walk through all that was imported
    while True:
        job, started = await inbox.get(), time.monotonic()
        row = await do_job(data, job)
        results.send((row, time.monotonic() - started))
