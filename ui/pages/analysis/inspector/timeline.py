"""When each node worked, so that what ran in parallel stands one above the other."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.agents.task_graph import TaskGraph
from core.agents.topology import node_title
from core.agents.trace import Step, seconds_of
from core.model.calls import Call
from ui.widgets.appearance import Appearance, font

_NAMES, _TOP, _RIGHT, _LEGEND, _TALLEST_ROW = 124, 34, 24, 36, 30
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Timeline(QWidget):
    node_clicked = Signal(str)

    def __init__(self, tasks: TaskGraph, look: Appearance) -> None:
        super().__init__()
        self._tasks, self._look = tasks, look
        self.chosen = ""
        look.bind(self.setAccessibleName, "inspector.tab_timeline")

    def _rows(self) -> dict[str, QRectF]:
        worked = {step.node for step in self._tasks.trace.steps}
        nodes = [node for node in self._tasks.in_order() if node in worked]
        height = min(_TALLEST_ROW, (self.height() - _TOP - _LEGEND) / max(len(nodes), 1))
        return {node: QRectF(0, _TOP + at * height, self.width(), height) for at, node in enumerate(nodes)}

    def _span(self) -> tuple[float, float]:
        """The run's first moment, and its length."""
        steps = self._tasks.trace.steps
        first = min(step.started for step in steps)
        return first, max(0.01, *(step.started + seconds_of(step) - first for step in steps))

    def bars(self) -> Iterator[tuple[Step | Call, QRectF]]:
        trace, rows = self._tasks.trace, self._rows()
        first, length = self._span()
        scale = (self.width() - _NAMES - _RIGHT) / length
        asked = [call for call in trace.calls if call.status in ("streaming", "done") or call.text]
        for entry in list[Step | Call]([*trace.steps, *(call for call in asked if call.status != "cached")]):
            row, left = rows[entry.node], _NAMES + (entry.started - first) * scale
            width = max(2, seconds_of(entry) * scale - 1)
            yield entry, QRectF(left, row.top() + row.height() * 0.2, width, row.height() * 0.6)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, rows = self._look.palette, self._rows()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.surface))
            painter.setFont(font(12))
            if not rows:
                painter.setPen(QColor(colours.muted))
                painter.drawText(QPointF(14, 28), self._look.say("inspector.no_steps"))
                return
            for node, row in rows.items():
                if node == self.chosen:
                    painter.fillRect(row, QColor(colours.tones["info"][1]))
                painter.setPen(QColor(colours.text))
                painter.drawText(row.adjusted(14, 0, 0, 0), _MIDDLE, node_title(node)[self._look.language])
            bottom = max(row.bottom() for row in rows.values())
            self._draw_axis(painter, bottom)
            for entry, bar in self.bars():
                kind = (
                    "model" if isinstance(entry, Call) else "failed" if entry.status == "failed" else "step"
                )
                painter.fillRect(bar, self._brush(kind))
            self._draw_legend(painter, bottom + 12)

    def _brush(self, kind: str) -> QBrush:
        colours = self._look.palette
        if kind == "failed":
            return QBrush(QColor(colours.tones["bad"][0]), Qt.BrushStyle.Dense3Pattern)
        return QBrush(QColor(colours.model if kind == "model" else colours.line))

    def _draw_axis(self, painter: QPainter, bottom: float) -> None:
        length, room = self._span()[1], self.width() - _NAMES - _RIGHT
        rough = length / max(room / 70, 1)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        painter.setFont(font(11))
        for tick in range(int(length / step) + 1):
            x = round(_NAMES + tick * step / length * room)
            painter.setPen(QColor(self._look.palette.border))
            painter.drawLine(QPointF(x, _TOP - 4), QPointF(x, bottom))
            painter.setPen(QColor(self._look.palette.muted))
            text = self._look.say("seconds", seconds=f"{tick * step:g}")
            painter.drawText(QRectF(x - 35, _TOP - 24, 70, 18), Qt.AlignmentFlag.AlignCenter, text)

    def _draw_legend(self, painter: QPainter, top: float) -> None:
        left = 14.0
        for kind in ("step", "model", "failed"):
            text = self._look.say(f"inspector.legend_{kind}")
            painter.fillRect(QRectF(left, top + 3, 14, 10), self._brush(kind))
            painter.drawText(QRectF(left + 20, top, 300, 16), _MIDDLE, text)
            left += 40 + painter.fontMetrics().horizontalAdvance(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for node, row in self._rows().items():
            if row.contains(event.position()):
                self.node_clicked.emit(node)
