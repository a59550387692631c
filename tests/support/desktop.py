"""Running a scenario against the real window. `qtbot.waitUntil` alone would leave asyncio's loop stopped."""

import asyncio
import threading

import psutil
import qasync
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMessageBox

from app.desktop import run_window
from app.workbench import Workbench
from ui.collector import collecting_on_this_thread
from ui.shell.window import MainWindow


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


async def analysed(window, files):
    window.session.inputs.add_files(files)
    window.session.analyze()
    await window.session.run.wait()
    await until(lambda: window.session.prompts.is_current)


def report_text(window):
    return window.page("analysis").report.view.toPlainText()


async def drawn(window):
    """Waits until the whole report is on screen, and gives its text."""
    await until(lambda: window.page("analysis").report.is_drawn)
    return report_text(window)


def statuses(window):
    return {node: item.task.status for node, item in window.page("analysis").canvas.nodes.items()}


async def read_again(page, earlier):
    """Waits until the Files page shows another reading than `earlier`."""
    await until(lambda: page.preview is not None and page.preview is not earlier and not page.job.is_busy)


class Desktop:
    def __init__(self, application, qtbot):
        self._application, self._qtbot = application, qtbot
        application.setQuitOnLastWindowClosed(False)

    def click(self, button):
        assert button.isVisible()
        self._qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def click_at(self, widget, point, modifier=Qt.KeyboardModifier.NoModifier):
        assert widget.isVisible()
        self._qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, point)

    def click_node(self, canvas, node):
        self.click_at(canvas.viewport(), canvas.mapFromScene(canvas.nodes[node].boundingRect().center()))

    def type(self, widget, text):
        self._qtbot.keyClicks(widget, text)

    def press(self, widget, keys):
        self._qtbot.keySequence(widget, QKeySequence(keys))

    def answer(self, window, button_text):
        """Clicks a button of the message on show, and gives the message."""
        (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
        message = box.text()
        self.click(next(button for button in box.buttons() if button.text() == button_text))
        return message

    @staticmethod
    def alive():
        """Every task, thread and child process, the scripted server's connections included."""
        return {*asyncio.all_tasks(), *threading.enumerate(), *psutil.Process().children(recursive=True)}

    def drive(self, scenario):
        async def main():
            before = self.alive()
            window = MainWindow(Workbench())
            running = asyncio.ensure_future(run_window(window))
            await until(window.isVisible)
            try:
                await scenario(window)
            finally:
                window.close_now()
                await running
                window.deleteLater()
            await until(lambda: not self.alive() - before, seconds=5)

        with collecting_on_this_thread():
            self._run(main())
            self._application.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _run(self, main):
        with qasync.QEventLoop(self._application) as loop:
            asyncio.set_event_loop(loop)
            try:
                loop.run_until_complete(main)
            finally:
                asyncio.set_event_loop(None)
