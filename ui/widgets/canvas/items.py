"""The graphics items. They hold no state of their own, and draw what the TaskGraph says."""

import time
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from core.agents.task_graph import Status, Task, TaskGraph
from core.agents.topology import node_title
from core.agents.trace import ToolCall
from core.report.document import Tone
from ui.widgets.appearance import Appearance, font

_CALL_HEIGHT = 32
_State = Status | Literal["stale"]
_TONES: dict[_State, Tone] = {
    "stale": "warn",
    "running": "info",
    "ready": "info",
    "completed": "good",
    "failed": "bad",
    "cancelled": "warn",
}
# Strokes inside a circle of radius 6, so that state never rests on colour alone.
_MARKS: dict[_State, list[list[tuple[float, float]]]] = {
    "stale": [[(0, -2.8), (0, 0.4)], [(0, 2.7), (0, 2.8)]],
    "completed": [[(-2.8, 0.2), (-0.8, 2.2), (2.8, -2)]],
    "failed": [[(-2.2, -2.2), (2.2, 2.2)], [(-2.2, 2.2), (2.2, -2.2)]],
    "skipped": [[(-2.6, 0), (2.6, 0)]],
    "cancelled": [[(-1.5, -2.2), (-1.5, 2.2)], [(1.5, -2.2), (1.5, 2.2)]],
    "ready": [[(-1, -2.4), (1.6, 0), (-1, 2.4)]],
}
_TOOK_PART: tuple[_State, ...] = ("running", "completed", "failed", "cancelled", "stale")


def _pen(colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _calls(graph: TaskGraph) -> list[ToolCall]:
    """The tool calls so far. A graph that was replayed to some round has the whole run's trace."""
    return [call for call in graph.trace.tools if call.round <= graph.round]


class NodeItem(QGraphicsItem):
    def __init__(self, node: str, box: QRectF, graph: TaskGraph, look: Appearance) -> None:
        super().__init__()
        self.node, self._box, self._graph, self._look = node, box, graph, look
        self.is_chosen = False
        self.setZValue(2)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def task(self) -> Task:
        return self._graph.tasks[self.node]

    @property
    def caption(self) -> str:
        task, say = self.task, self._look.say
        if task.is_stale:
            return say("status_stale")
        if task.status not in ("running", "completed"):
            return say(f"status_{task.status}")
        if task.status == "completed" and (count := sum(c.node == self.node for c in _calls(self._graph))):
            return say("rounds.steps", count=count)
        elapsed = say("seconds", seconds=f"{task.seconds:.1f}")
        if task.progress is not None:
            return f"{elapsed} · {task.progress:.0%}"
        return say("try", elapsed=elapsed, tries=task.tries) if task.tries > 1 else elapsed

    @property
    def _state(self) -> _State:
        return "stale" if self.task.is_stale else self.task.status

    def boundingRect(self) -> QRectF:
        return self._box.adjusted(-3.4, -3.4, 3.4, 3.4)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        status, colours = self._state, self._look.palette
        ink, tint = colours.tones[_TONES.get(status, "plain")]
        skipped, stands_out = status == "skipped", status in ("running", "failed", "cancelled", "stale")
        border = QColor(ink if status in _TOOK_PART else colours.line)
        border.setAlpha(110 if status == "completed" else 255)
        painter.setPen(
            QPen(
                border, 1.6 if stands_out else 1.1, Qt.PenStyle.DashLine if skipped else Qt.PenStyle.SolidLine
            )
        )
        painter.setBrush(QColor(tint if stands_out else colours.window if skipped else colours.surface))
        painter.drawRoundedRect(self._box, 8, 8)
        if self.is_chosen:
            painter.setPen(_pen(colours.accent, 1.6))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self._box.adjusted(-2.5, -2.5, 2.5, 2.5), 10, 10)

        painter.setFont(font(12, bold=True))
        painter.setPen(QColor(colours.muted if skipped else colours.text))
        title = node_title(self.node)[self._look.language]
        painter.drawText(self._box.adjusted(10, 3, -4, -20), Qt.AlignmentFlag.AlignVCenter, title)
        painter.setFont(font(11))
        painter.setPen(QColor(ink if stands_out else colours.muted))
        painter.drawText(self._box.adjusted(27, 20, -2, -4), Qt.AlignmentFlag.AlignVCenter, self.caption)
        self._draw_icon(painter, self._box.topLeft() + QPointF(16, 29.5), ink)
        if (progress := self.task.progress) is not None:
            start = self._box.bottomLeft() + QPointF(8, -2.5)
            painter.setPen(_pen(ink, 2))
            painter.drawLine(start, start + QPointF((self._box.width() - 16) * progress, 0))

    def _draw_icon(self, painter: QPainter, centre: QPointF, ink: str) -> None:
        status = self._state
        circle = QRectF(centre - QPointF(5.5, 5.5), centre + QPointF(5.5, 5.5))
        if status == "running":
            painter.setPen(_pen(ink, 2))
            painter.drawArc(circle, -int(time.monotonic() % 1 * 360 * 16), 270 * 16)
            return
        filled = status in _TOOK_PART
        painter.setPen(_pen(ink, 1))
        painter.setBrush(QColor(ink) if filled else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(circle)
        painter.setPen(_pen(self._look.palette.surface if filled else ink, 1.5))
        for stroke in _MARKS.get(status, []):
            painter.drawPolyline([centre + QPointF(*point) for point in stroke])


class EdgeItem(QGraphicsItem):
    def __init__(self, edge: tuple[str, str], path: QPainterPath, graph: TaskGraph, look: Appearance) -> None:
        super().__init__()
        self.edge, self._path, self._graph, self._look = edge, path, graph, look
        arrow = QPolygonF([QPointF(0, 0), QPointF(-5.5, -3), QPointF(-5.5, 3)])
        end = path.pointAtPercent(1)
        self._arrow = QTransform().translate(end.x(), end.y()).rotate(-path.angleAtPercent(1)).map(arrow)

    @property
    def level(self) -> int:
        """0 where no work passed along it, 1 where some did, and 2 while it feeds a running node."""
        source, target = (self._graph.tasks[node].status for node in self.edge)
        if source not in _TOOK_PART or target not in _TOOK_PART:
            return 0
        if self.edge[0] == "gather" and self.edge[1] not in self._graph.repeated:
            return 0
        return 2 if target == "running" else 1

    def boundingRect(self) -> QRectF:
        return self._path.boundingRect().adjusted(-6, -6, 6, 6)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colours = self._look.palette
        colour = (colours.line, colours.muted, colours.accent)[self.level]
        conditional = self.edge in self._graph.side_edges
        painter.setPen(_pen(colour, 1.2, Qt.PenStyle.DashLine if conditional else Qt.PenStyle.SolidLine))
        painter.drawPath(self._path)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawPolygon(self._arrow)


class RoundBadge(QGraphicsItem):
    """The round's number, on the loop edge."""

    def __init__(self, at: QPointF, graph: TaskGraph, look: Appearance) -> None:
        super().__init__()
        self._box, self._graph, self._look = QRectF(at.x() - 10, at.y() - 11, 74, 22), graph, look
        self.setZValue(2)

    @property
    def text(self) -> str:
        return (
            self._look.say("round", round=self._graph.round) if self._graph.round else self._look.say("loop")
        )

    def boundingRect(self) -> QRectF:
        return self._box.adjusted(-1, -1, 1, 1)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colours = self._look.palette
        ink, tint = colours.tones["info" if self._graph.round else "plain"]
        painter.setPen(_pen(ink if self._graph.round else colours.border, 1))
        painter.setBrush(QColor(tint))
        painter.drawRoundedRect(self._box, 11, 11)
        painter.setFont(font(11, bold=True))
        painter.setPen(QColor(ink))
        painter.drawText(self._box, Qt.AlignmentFlag.AlignCenter, self.text)


class ToolFeed(QGraphicsItem):
    """The latest tool calls, with the newest at the foot, next to the analysts who make them."""

    def __init__(self, box: QRectF, graph: TaskGraph, look: Appearance) -> None:
        super().__init__()
        self._box, self._graph, self._look = box, graph, look

    @property
    def calls(self) -> list[ToolCall]:
        return _calls(self._graph)[-int(self._box.height() // _CALL_HEIGHT) :]

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        look, colours, box = self._look, self._look.palette, self._box
        for place, call in enumerate(reversed(self.calls), 1):
            row = QRectF(box.left(), box.bottom() - place * _CALL_HEIGHT, box.width(), _CALL_HEIGHT - 3)
            is_running = call.status == "running"
            painter.fillRect(row, QColor(colours.tones["info"][1] if is_running else colours.surface))
            edge = (
                colours.model if call.chosen_by == "model" else colours.accent if is_running else colours.line
            )
            painter.fillRect(QRectF(row.left(), row.top(), 2, row.height()), QColor(edge))
            who = f"{node_title(call.node)[look.language]} · {look.say(f'rounds.by_{call.chosen_by}')}"
            for text, size, ink, top in (
                (who, 9, colours.muted, 11),
                (call.label[look.language], 11, colours.text, 25),
            ):
                painter.setFont(font(size))
                painter.setPen(QColor(ink))
                fitted = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideMiddle, int(row.width()) - 10
                )
                painter.drawText(row.topLeft() + QPointF(7, top), fitted)
