"""File choosers and messages. Each is shown with `open`: `exec` would hang the other tasks on the loop."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from core.base.text import Text
from core.report.export import FORMATS
from ui.widgets.appearance import Appearance

INPUT_SUFFIXES = (
    ".xlsx",
    ".xls",
    ".csv",
    ".toml",
    ".pdf",
    ".json",
    ".xml",
    ".xbrl",
    ".zip",
    ".ttl",
    ".htm",
    ".html",
)


class Dialogs:
    def __init__(self, window: QWidget, look: Appearance, remembered: QSettings) -> None:
        self._window, self._look, self._remembered = window, look, remembered

    def choose_files(self, on_chosen: Callable[[list[Path]], None]) -> None:
        dialog, say = self._file_dialog(QFileDialog.FileMode.ExistingFiles), self._look.say
        patterns = " ".join(f"*{suffix}" for suffix in INPUT_SUFFIXES)
        dialog.setNameFilters([f"{say('statement_files')} ({patterns})", f"{say('all_files')} (*)"])
        dialog.filesSelected.connect(lambda names: on_chosen([Path(name) for name in names]))
        dialog.open()

    def choose_destination(self, title: str, on_chosen: Callable[[Path], None]) -> None:
        dialog = self._file_dialog(QFileDialog.FileMode.AnyFile)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(
            QFileDialog.Option.DontConfirmOverwrite
        )  # the caller asks, and says what would be lost
        dialog.setNameFilters([f"{suffix[1:].upper()} (*{suffix})" for suffix in FORMATS])
        dialog.setDefaultSuffix(FORMATS[0])
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen.split()[0].lower()))
        dialog.selectFile(re.sub(r'[\\/:*?"<>|.]', "", title))
        dialog.fileSelected.connect(lambda name: on_chosen(Path(name)))
        dialog.open()

    def choose_folder(self, parent: QWidget, on_chosen: Callable[[str], None]) -> None:
        dialog = QFileDialog(parent, fileMode=QFileDialog.FileMode.Directory)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(on_chosen)
        dialog.open()

    def _file_dialog(self, mode: QFileDialog.FileMode) -> QFileDialog:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folder = str(self._remembered.value("folder", documents))
        dialog = QFileDialog(self._window, directory=folder, fileMode=mode)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self._remembered.setValue("folder", dialog.directory().path()))
        return dialog

    def tell(self, message: Text, *, is_problem: bool = False) -> None:
        self._box(QMessageBox.Icon.Warning if is_problem else QMessageBox.Icon.NoIcon, message).open()

    def confirm(self, question: Text, action: str, on_confirmed: Callable[[], object]) -> None:
        """Before something that cannot be undone. `action` names the entry for its button."""
        box = self._box(QMessageBox.Icon.Warning, question)
        go_on = box.addButton(self._look.say(action), QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton(self._look.say("cancel"), QMessageBox.ButtonRole.RejectRole))
        go_on.clicked.connect(lambda: on_confirmed())  # noqa: PLW0108 - drops the `checked` argument
        box.open()

    def _box(self, icon: QMessageBox.Icon, message: Text) -> QMessageBox:
        box = QMessageBox(icon, self._window.windowTitle(), message[self._look.language], parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return box
