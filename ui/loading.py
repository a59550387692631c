"""What the window loads after its first paint, while the user picks files."""

from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from core.base.notices import JupanError
from core.base.threads import in_thread
from ui.collector import spare_what_is_loaded

if TYPE_CHECKING:
    from ui.shell.window import MainWindow

# What the pages need beyond the engine. Their own modules use Qt, and are imported on the window's thread.
_FOR_THE_PAGES = (
    "core.library.library",
    "core.library.intake",
    "core.runs.batch.runner",
    "core.runs.batch.board",
)


async def load_engine(window: "MainWindow") -> None:
    window.prompts.reload()
    await window.backend.engine()
    spare_what_is_loaded()
    await window.session.offer_interrupted()
    from core.runs.warming import warming_steps

    steps = list(warming_steps())
    steps += (partial(import_module, name) for name in _FOR_THE_PAGES)
    for step in steps:
        await window.run.wait()  # a run that has begun reads what it needs, and is not to be slowed
        await in_thread(step)


async def load_model(window: "MainWindow") -> None:
    if window.backend.settings.model:
        with suppress(JupanError):  # the run will say what is wrong, if the model is wanted at all
            await window.backend.preload_model()
