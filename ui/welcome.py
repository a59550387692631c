"""What the report pane shows before there is a report."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from core.samples import SAMPLES
from ui.appearance import Appearance
from ui.widgets import button, label


class Welcome(QWidget):
    sample_chosen = Signal(str)
    setup_wanted = Signal()

    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self._look = look
        self._has_files = False
        self.headline, self._advice = label(look, role="headline"), label(look)
        self.sample_buttons = {
            name: button(look, f"sample_{name}", partial(self.sample_chosen.emit, name), "choice")
            for name in SAMPLES
        }
        self.first_run = QFrame(objectName="card")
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
        column.addWidget(label(look, "try_sample", "section"))
        for choice in self.sample_buttons.values():
            column.addWidget(choice)
        column.addSpacing(16)
        column.addWidget(self.first_run)
        column.addStretch(3)
        QHBoxLayout(self).addWidget(content)
        look.changed.connect(self._refresh)
        self._refresh()

    def set_has_files(self, has_files: bool) -> None:
        self._has_files = has_files
        self._refresh()

    def _refresh(self) -> None:
        step = "ready" if self._has_files else "welcome"
        self.headline.setText(self._look.say(f"{step}_title"))
        self._advice.setText(self._look.say(f"{step}_text"))
