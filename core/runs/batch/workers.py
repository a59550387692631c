"""Worker processes. Each has its own pipes, so one that dies takes only the client that it had in hand."""

import asyncio
import multiprocessing
import signal
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

import psutil

from core.base.notices import JupanError, notice, reason_of
from core.base.paths import DataFolder
from core.runs.batch.request import Job
from core.runs.batch.rows import Row
from core.runs.batch.serving import GRACE_SECONDS, serve

RULES_MINUTES = 20  # a hundred times what a million lines take
_WORKER_BYTES = 600 * 2**20
_POLL_SECONDS = 0.01  # Qt's loop and Windows cannot wait on a pipe
# A fork would copy Qt's and polars' threads half-way through their work, and Windows has none.
_CONTEXT = multiprocessing.get_context("spawn")


def cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1


def room_for_workers() -> int:
    return max(1, psutil.virtual_memory().available // _WORKER_BYTES)


class Worker:
    """One worker. Its process starts with its first job, and again after it has died."""

    def __init__(self, data: DataFolder, threads: int) -> None:
        self._data, self._threads = data, threads
        self._running: tuple[BaseProcess, Connection, Connection] | None = None

    async def do(self, job: Job) -> tuple[Row, float | None]:
        """Runs a job. Returns its row, and the seconds that it took without the start of the process."""
        if self._running and not self._running[0].is_alive():
            await self.stop()
        process, jobs, results = self._running or self._start()
        deadline = time.monotonic() + RULES_MINUTES * 60
        try:
            jobs.send(job)
            while not results.poll():
                # With a model, each call has its own time-out.
                if job.request.mode == "rules_only" and time.monotonic() > deadline:
                    failure = notice("critical", "batch.too_slow", minutes=RULES_MINUTES)
                    break
                await asyncio.sleep(_POLL_SECONDS)
            else:
                row, seconds = results.recv()
                return row, seconds
        except (EOFError, OSError):
            process.join(0.1)
            failure = notice("critical", "batch.worker_died", code=str(process.exitcode))
        await self.stop()
        return Row(folder=job.name, status="error", notices=(failure,)), None

    def _start(self) -> tuple[BaseProcess, Connection, Connection]:
        (their_jobs, jobs), (results, their_results) = _CONTEXT.Pipe(False), _CONTEXT.Pipe(False)
        arguments = (self._data, self._threads, their_jobs, their_results)
        process = _CONTEXT.Process(target=serve, args=arguments, name="jupan-worker", daemon=True)
        # The child inherits this, so Ctrl+C reaches Jupan alone, which then stops the workers in order.
        interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            process.start()
        except OSError as error:
            raise JupanError("batch.no_worker", reason=reason_of(error)) from error
        finally:
            signal.signal(signal.SIGINT, interrupt)
            their_jobs.close()
            their_results.close()
        self._running = process, jobs, results
        return self._running

    async def stop(self) -> None:
        if self._running is None:
            return
        (process, jobs, results), self._running = self._running, None
        jobs.close()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(GRACE_SECONDS):
                    while process.is_alive():  # noqa: ASYNC110 - a process has no event to await
                        await asyncio.sleep(_POLL_SECONDS)
        finally:
            process.kill()
            process.join()
            process.close()
            results.close()
