"""Starting the window, with asyncio running on Qt's event loop."""

import asyncio
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import qasync
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from app.workbench import Workbench
from core.base.notices import JupanError
from core.base.preferences import system_language
from ui.collector import collecting_on_this_thread, spare_what_is_loaded
from ui.shell.window import MainWindow

_SWITCH_SECONDS = 0.0005


async def run_window(window: MainWindow, files: Sequence[Path] = ()) -> None:
    """Returns when the window has been closed and all its work has ended."""
    closed = asyncio.Event()
    window.closed.connect(closed.set)
    window.session.engine_loaded.connect(spare_what_is_loaded)
    if files:
        window.session.inputs.add_files(files)
    window.show()
    try:
        await asyncio.sleep(0.1)  # the first paint, before the import competes with it
        window.session.load()
        await closed.wait()
    finally:
        await window.session.shut_down()


def new_application() -> QApplication:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Jupan")
    application.setQuitOnLastWindowClosed(False)  # the loop is still needed to cancel the run and stop Ollama
    return application


@contextmanager
def event_loop(application: QApplication) -> Iterator[asyncio.AbstractEventLoop]:
    # Qt calls Python for every item that it paints, and each call waits this long for a busy worker thread.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with collecting_on_this_thread(), qasync.QEventLoop(application) as loop:
        asyncio.set_event_loop(loop)
        try:
            yield loop
        finally:
            asyncio.set_event_loop(None)


def run_desktop(files: Sequence[Path]) -> int:
    application = new_application()
    try:
        window = MainWindow(Workbench())
    except JupanError as error:
        QMessageBox.critical(None, "Jupan", error.message[system_language()])
        return 1
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: QTimer.singleShot(0, window.close_now))
    with event_loop(application) as loop:
        loop.run_until_complete(run_window(window, files))
    return 0
