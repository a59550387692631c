"""The company's health in each area, in a column beside the heat map."""

from PySide6.QtWidgets import QFrame, QLabel

from core.base.findings import Risk
from core.report.document import Tone
from ui.pages.rounds.heat_map import HEADER_HEIGHT, ROW_HEIGHT
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import down
from ui.widgets.controls import label

_MARKS: dict[Risk, tuple[str, Tone]] = {
    "high": ("■", "bad"),
    "medium": ("◆", "warn"),
    "low": ("●", "good"),
    "unknown": ("○", "plain"),
}


class HealthColumn(QFrame):
    def __init__(self, look: Appearance, title_height: int) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setFixedWidth(176)
        self._look = look
        self.labels: list[QLabel] = []
        self._rows = down()
        title = label(look, "rounds.health", "title", wrap=False)
        title.setFixedHeight(title_height)
        source = label(look, "rounds.health_source", "muted", wrap=False)
        source.setFixedHeight(HEADER_HEIGHT)
        note = label(look, "rounds.health_note", "muted")
        self.setLayout(down(title, source, self._rows, note, grow=note, margins=(12, 0, 8, 6), gap=0))

    def fill(self, risks: list[Risk]) -> None:
        while len(self.labels) < len(risks):
            self.labels.append(label(self._look, wrap=False))
            self.labels[-1].setFixedHeight(ROW_HEIGHT)
            self._rows.addWidget(self.labels[-1])
        for index, row in enumerate(self.labels):
            row.setVisible(index < len(risks))
        for row, risk in zip(self.labels, risks, strict=False):
            mark, tone = _MARKS[risk]
            row.setText(f"{mark}  {self._look.say(f'rounds.health_{risk}')}")
            row.setStyleSheet(f"color: {self._look.palette.tones[tone][0]}; font-weight: bold")
