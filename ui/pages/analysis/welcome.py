"""What the report pane shows before there is a report."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from core.base.samples import SAMPLES
from ui.widgets.appearance import Appearance
from ui.widgets.controls import button, frame, label


class Welcome(QWidget):
    sample_chosen = Signal(str)
    setup_wanted = Signal()

    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self._look = look
        self._step = "welcome"
        self.headline, self._advice = label(look, role="headline"), label(look)
        self.sample_buttons = {
            name: button(look, f"sample_{name}", partial(self.sample_chosen.emit, name), "choice")
            for name in SAMPLES
        }
        self._samples = QWidget()
        choices = QVBoxLayout(self._samples)
        choices.setContentsMargins(0, 0, 0, 0)
        for widget in (label(look, "try_sample", "section"), *self.sample_buttons.values()):
            choices.addWidget(widget)
        self.first_run = frame("card")
        offer = QVBoxLayout(self.first_run)
        offer.setContentsMargins(14, 12, 14, 12)
        offer.addWidget(label(look, "first_run_title", "title"))
        offer.addWidget(label(look, "first_run_text", "muted"))
        offer.addWidget(
            button(look, "setup_model", self.setup_wanted.emit), alignment=Qt.AlignmentFlag.AlignLeft
        )

        content = QWidget(maximumWidth=460)
        column = QVBoxLayout(content)
        column.setSpacing(8)
        column.addStretch(2)
        column.addWidget(self.headline)
        column.addWidget(self._advice)
        column.addSpacing(16)
        column.addWidget(self._samples)
        column.addSpacing(16)
        column.addWidget(self.first_run)
        column.addStretch(3)
        QHBoxLayout(self).addWidget(content)
        look.changed.connect(self._refresh)
        self._refresh()

    def show_step(self, *, has_files: bool, busy: bool, has_model: bool) -> None:
        self._step = "working" if busy else "ready" if has_files else "welcome"
        self._samples.setVisible(not busy)
        self.first_run.setVisible(not busy and not has_model)
        self._refresh()

    def _refresh(self) -> None:
        self.headline.setText(self._look.say(f"{self._step}_title"))
        self._advice.setText(self._look.say(f"{self._step}_text"))
