"""Running a scenario against the real window. `qtbot.waitUntil` alone would leave asyncio's loop stopped."""

import asyncio
import gc
import threading

import psutil
import shiboken6
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import QApplication, QMessageBox

from app.desktop import run_window
from app.event_loop import event_loop
from app.workbench import Workbench
from ui.session import Session
from ui.shell.settings_dialog import SettingsDialog
from ui.shell.window import MainWindow
from ui.widgets.form import Form
from ui.widgets.lines_model import COLUMNS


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


def place_of(view, words, after=""):
    """Scrolls to the first `words` that follow `after`, and gives a point inside them."""
    start = view.document().find(after) if after else QTextCursor(view.document())
    found = view.document().find(words, start)
    assert not found.isNull(), words
    found.setPosition(found.selectionStart() + 1)
    view.setTextCursor(found)
    view.ensureCursorVisible()
    return view.cursorRect(found).center()


def open_form(window):
    (form,) = [form for form in window.findChildren(Form) if form.isVisible()]
    return form


async def traced(window):
    dialog = window.sources
    await until(lambda: not dialog.job.is_busy and not dialog.lines.job.is_busy)
    return dialog


def statuses(window):
    return {node: item.task.status for node, item in window.page("analysis").canvas.nodes.items()}


async def read_again(page, earlier):
    """Waits until the Files page shows another reading than `earlier`."""
    await until(lambda: page.preview is not None and page.preview is not earlier and not page.job.is_busy)


def row_of(page, area):
    """The texts in one row of the Rounds page's heat map. With no area, the row of confidence."""
    row = [*page.heat_map.areas, None].index(area)
    return [page.heat_map.item(row, column).text() for column in range(page.heat_map.columnCount())]


async def settings_dialog(window):
    window.menus.actions["settings"].trigger()
    await until(lambda: (dialog := window.findChild(SettingsDialog)) and dialog.isVisible())
    dialog = window.findChild(SettingsDialog)
    await dialog.listing.wait()
    return dialog


def column_of(view, name, role=Qt.ItemDataRole.DisplayRole, most=10):
    """The first cells in one column of a `LinesView`."""
    rows = range(min(most, view.model.rowCount()))
    return [view.model.index(row, COLUMNS.index(name)).data(role) for row in rows]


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
        """Runs `scenario(window)` in the real window, and then closes it."""

        async def main():
            window = MainWindow(Workbench())
            running = asyncio.ensure_future(run_window(window))
            await until(window.isVisible)
            try:
                await scenario(window)
            finally:
                window.close_now()
                await running
                window.deleteLater()

        self._run(main)

    def drive_model(self, scenario):
        """Runs `scenario(session, requests)` with no window. `requests` lists what it asked to have shown."""

        async def main():
            widgets, session, requests = set(QApplication.allWidgets()), Session(Workbench()), []
            session.requested.connect(requests.append)
            session.load()
            try:
                await scenario(session, requests)
                assert set(QApplication.allWidgets()) <= widgets
            finally:
                await session.shut_down()
                session.deleteLater()

        self._run(main)

    def _run(self, main):
        """Fails if a task, a thread, a process, a widget or a timer outlives `main`."""

        async def watched():
            before = self.alive()
            await main()
            await until(lambda: not self.alive() - before, seconds=5)

        earlier = _objects_without_a_parent()
        with event_loop(self._application) as loop:
            loop.run_until_complete(watched())
            self._application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        del loop
        gc.collect()
        left = _objects_without_a_parent() - earlier
        assert not left, f"these outlive the window: {left}"


def _objects_without_a_parent():
    """The widgets, timers and other QObjects that Python owns, and would destroy on any thread."""
    found = (each for each in shiboken6.getAllValidWrappers() if isinstance(each, QObject))
    return {each for each in found if shiboken6.ownedByPython(each)}
