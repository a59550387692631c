"""Runs in a process of their own, in which something can go wrong that would end the tests."""

import asyncio
import multiprocessing
import os
import resource
import signal

from app.workbench import Workbench
from core.agents.hooks import EventKind
from core.base.notices import JupanError
from core.review.request import RunRequest

_CONTEXT = multiprocessing.get_context("forkserver")  # so that the engine is imported only once
_CONTEXT.set_forkserver_preload([__name__, "core.runs.engine"])


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_the_disk():
    """From here on, this process can write no byte to any file."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


async def analyze_until(fault, node, files):
    """`fault` strikes as `node` begins. Gives the exit code, and the message that the run ended with."""
    messages = _CONTEXT.SimpleQueue()
    process = _CONTEXT.Process(target=_run, args=(fault, node, files, dict(os.environ), messages))
    process.start()
    await asyncio.to_thread(process.join)
    return process.exitcode, None if messages.empty() else messages.get()


def _run(fault, node, files, environment, messages):
    async def main():
        workbench = Workbench()
        hooks = (await workbench.engine()).hooks
        hooks.register(lambda event: event.node == node and fault(), kinds=[EventKind.NODE_ENTER])
        await workbench.analyze(RunRequest(files=tuple(map(str, files))))

    os.environ.update(environment)
    try:
        asyncio.run(main())
    except JupanError as error:
        messages.put(error.message.en)
