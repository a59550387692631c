"""What the report pane shows before there is a report."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from core.base.samples import SAMPLES
from ui.requests import ShowModelSetup
from ui.session import Session
from ui.widgets.appearance import Appearance
from ui.widgets.controls import button, frame, label


class Welcome(QWidget):
    def __init__(self, session: Session, look: Appearance) -> None:
        super().__init__()
        self._session, self._look = session, look
        self.headline, self._advice = label(look, role="headline"), label(look)
        self.sample_buttons = {
            name: button(look, f"sample_{name}", partial(session.inputs.open_sample, name), "choice")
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
            button(look, "setup_model", partial(session.show, ShowModelSetup())),
            alignment=Qt.AlignmentFlag.AlignLeft,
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
        for signal in (session.changed, look.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session, is_busy = self._session, self._session.run.is_busy
        step = "working" if is_busy else "ready" if session.inputs.files else "welcome"
        self._samples.setVisible(not is_busy)
        self.first_run.setVisible(not is_busy and session.backend.settings.model is None)
        self.headline.setText(self._look.say(f"{step}_title"))
        self._advice.setText(self._look.say(f"{step}_text"))
