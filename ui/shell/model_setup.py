"""The panel that takes a user from nothing to a working model."""

import contextlib
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import (
    QCompleter,
    QDialog,
    QLayout,
    QLineEdit,
    QProgressBar,
    QRadioButton,
    QWidget,
)

from core.base.notices import JupanError
from core.base.options import DEFAULT_MODEL
from core.base.text import Text
from ui.session import Session
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import across, down
from ui.widgets.controls import button, label
from ui.widgets.dialogs import choose_file, choose_folder

if TYPE_CHECKING:
    from core.model.importing import Progress


class ModelSetup(QDialog):
    def __init__(self, parent: QWidget, session: Session, look: Appearance) -> None:
        super().__init__(parent)
        self._session, self._backend, self._look = session, session.backend, look
        self.job, self.listing = session.new_job(self._show_problem), session.new_job(self._show_problem)
        look.bind(self.setWindowTitle, "setup_title")

        self.recommended, self.other = QRadioButton(), QRadioButton()
        self.recommended.setChecked(True)
        look.bind(self.recommended.setText, "setup_recommended")
        look.bind(self.other.setText, "setup_other")
        self.source = QLineEdit()
        self._installed = QStringListModel(self)
        self.source.setCompleter(QCompleter(self._installed, self))
        self.source.textChanged.connect(lambda: self.other.setChecked(True))
        look.bind(self.source.setPlaceholderText, "setup_source_hint")
        self._installed_line = label(look, role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.hide()
        self.status, self.problem = label(look, role="muted"), label(look, role="problem")
        self.start_button = button(look, "setup_start", self._start, "primary")
        self.cancel_button = button(look, "close", self._cancel_or_close, "large")
        self._choices = self._build_choices()

        about = label(look, "setup_title", "headline"), label(look, "setup_text")
        buttons = across(None, self.cancel_button, self.start_button)
        column = down(
            *about, self._choices, self.progress, self.status, self.problem, buttons, margins=(24, 20, 24, 20)
        )
        column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # grows with a long message
        self.setLayout(column)

        self.job.busy_changed.connect(self._set_busy)
        self.job.cancelled.connect(lambda: self.status.setText(look.say("setup_cancelled")))
        self.finished.connect(self.job.cancel)

    def _build_choices(self) -> QWidget:
        look, choices = self._look, QWidget(minimumWidth=500, maximumWidth=500)
        file = button(look, "setup_file", partial(choose_file, self, self._take, "GGUF (*.gguf)"))
        folder = button(look, "setup_folder", partial(choose_folder, self, self._take))
        first = self.recommended, label(look, "setup_recommended_text", "muted")
        second = self.other, label(look, "setup_other_text", "muted")
        source = across(self.source, file, folder, grow=self.source)
        choices.setLayout(down(*first, 10, *second, source, self._installed_line, margins=(0, 12, 0, 8)))
        return choices

    def present(self) -> None:
        self.open()
        self.listing.start(self._list_installed)

    async def _list_installed(self) -> None:
        await self._backend.engine()
        with contextlib.suppress(JupanError):  # having no Ollama yet is why the panel is open
            names = [model.name for model in await self._backend.installed_models()]
            self._installed.setStringList(names)
            self._installed_line.setText(
                self._look.say("setup_installed", models=", ".join(names)) if names else ""
            )

    def _take(self, path: Path) -> None:
        self.source.setText(str(path))

    def _start(self) -> None:
        source = DEFAULT_MODEL if self.recommended.isChecked() else self.source.text().strip()
        self.problem.setText("" if source else self._look.say("setup_source_missing"))
        if source:
            self.job.start(lambda: self._set_up(source))

    async def _set_up(self, source: str) -> None:
        await self._backend.engine()
        ready = await self._backend.set_up_model(source, self._look.language, self._show_progress)
        self.status.setText(ready.in_words()[self._look.language])
        self._session.follow_settings()

    def _show_progress(self, progress: "Progress") -> None:
        sizes = (
            f"  {progress.done / 1e6:,.0f} / {progress.total / 1e6:,.0f} MB" if progress.total > 1e6 else ""
        )
        self.status.setText(progress.step[self._look.language] + sizes)
        self.progress.setMaximum(1000 if progress.total else 0)  # bytes would overflow Qt's int
        self.progress.setValue(1000 * progress.done // (progress.total or 1))

    def _show_problem(self, message: Text) -> None:
        self.status.clear()
        self.problem.setText(message[self._look.language])

    def _set_busy(self, busy: bool) -> None:
        self._choices.setEnabled(not busy)
        self.start_button.setEnabled(not busy)
        self.cancel_button.setText(self._look.say("cancel" if busy else "close"))
        self.progress.setMaximum(0)
        self.progress.setVisible(busy)

    def _cancel_or_close(self) -> None:
        if self.job.is_busy:
            self.job.cancel()
        else:
            self.reject()
