"""The client's files, the note, the model, and the Analyze button."""

import html
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from ui.widgets.appearance import Appearance
from ui.widgets.controls import button, frame, label


class Sidebar(QFrame):
    files_changed = Signal()

    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self._look = look
        self.files: list[Path] = []
        self._model: str | None = None
        self._busy = False
        self.setFixedWidth(248)

        self.open_button = button(look, "add_files")
        self.samples_button = button(look, "samples")
        self.clear_button = button(look, "clear", lambda: self.set_files([]), "quiet")
        self.note = QPlainTextEdit(tabChangesFocus=True)
        self.note.setFixedHeight(84)
        self.note.setAcceptDrops(False)  # a dropped file is for the window, not a path for the note
        look.bind(self.note.setPlaceholderText, "note_hint")
        self.model_button = button(look, "model_change", role="quiet")
        self.analyze_button = button(look, "analyze", role="primary")
        self.cancel_button = button(look, "cancel", role="large")

        column = QVBoxLayout(self)
        column.setContentsMargins(16, 10, 16, 16)
        column.setSpacing(8)
        column.addLayout(_row(label(look, "files", "section"), self.clear_button))
        column.addWidget(self._file_area(), 1)
        column.addLayout(_row(self.open_button, self.samples_button))
        column.addSpacing(8)
        column.addWidget(label(look, "note", "section"))
        column.addWidget(self.note)
        column.addSpacing(4)
        column.addWidget(self._model_card())
        column.addSpacing(4)
        column.addWidget(self.analyze_button)
        column.addWidget(self.cancel_button)
        look.changed.connect(self._refresh)
        self._refresh()

    def _file_area(self) -> QStackedWidget:
        hint = label(self._look, "drop_here", "muted")
        hint.setObjectName("dropZone")
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.file_list = QListWidget()
        self.file_list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.file_list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.file_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._look.bind(self.file_list.setAccessibleName, "files")
        remove = QShortcut(
            QKeySequence.StandardKey.Delete, self.file_list, context=Qt.ShortcutContext.WidgetShortcut
        )
        remove.activated.connect(self._remove_selected)
        self._file_pages = QStackedWidget()
        self._file_pages.addWidget(hint)
        self._file_pages.addWidget(self.file_list)
        return self._file_pages

    def _model_card(self) -> QFrame:
        card = frame("card")
        self.model_status = label(self._look, role="muted")
        column = QVBoxLayout(card)
        column.setContentsMargins(12, 6, 4, 10)
        column.setSpacing(0)
        column.addLayout(_row(label(self._look, "commentary", "title", wrap=False), self.model_button))
        column.addWidget(self.model_status)
        return card

    def set_files(self, files: Iterable[Path]) -> None:
        self.files = list(dict.fromkeys(file.absolute() for file in files))
        self.file_list.clear()
        for row, file in enumerate(self.files):
            self.file_list.addItem(file.name)
            self.file_list.item(row).setToolTip(
                f"<p>{html.escape(str(file))}</p><p>{self._look.say('remove_hint')}</p>"
            )
        self._refresh()
        self.files_changed.emit()

    def _remove_selected(self) -> None:
        selected = {index.row() for index in self.file_list.selectedIndexes()}
        self.set_files(file for row, file in enumerate(self.files) if row not in selected)

    def set_model(self, model: str | None) -> None:
        self._model = model
        self._refresh()

    def set_busy(self, busy: bool) -> None:
        self._busy = busy
        self._refresh()

    def _refresh(self) -> None:
        say = self._look.say
        self._file_pages.setCurrentIndex(1 if self.files else 0)
        self.model_status.setText(say("model_on", model=self._model) if self._model else say("model_off"))
        self.model_button.setText(say("model_change" if self._model else "model_set_up"))
        for widget in (self.open_button, self.samples_button, self.file_list, self.note, self.model_button):
            widget.setEnabled(not self._busy)
        for widget in (self.clear_button, self.analyze_button):
            widget.setEnabled(bool(self.files) and not self._busy)
        self.analyze_button.setVisible(not self._busy)
        self.cancel_button.setVisible(self._busy)


def _row(first: QWidget, second: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(8)
    row.addWidget(first, 1)
    row.addWidget(second)
    return row
