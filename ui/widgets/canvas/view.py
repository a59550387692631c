"""The canvas: a zoomable view of the TaskGraph."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from core.agents.task_graph import TaskGraph
from ui.widgets.appearance import Appearance
from ui.widgets.canvas.items import EdgeItem, NodeItem, RoundBadge, ToolFeed
from ui.widgets.canvas.layout import edge_path, place_nodes

ZOOM_STEP = 1.2
_SMALLEST, _LARGEST, _LARGEST_FIT = 0.3, 3.0, 1.35


class Canvas(QGraphicsView):
    node_clicked = Signal(str)
    _graph_changed = Signal()  # a signal, so that a listener on any thread is safe

    def __init__(self, graph: TaskGraph, look: Appearance) -> None:
        super().__init__()
        self._look = look
        self._fitted, self._is_due = True, False
        self._pressed_at = QPointF()
        self.setScene(QGraphicsScene(self))
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        look.bind(self.setAccessibleName, "agents")

        boxes = place_nodes(graph)
        leftmost = min(box.left() for box in boxes.values())
        self.nodes = {node: NodeItem(node, box, graph, look) for node, box in boxes.items()}
        paths = {
            edge: edge_path(boxes[edge[0]], boxes[edge[1]], leftmost)
            for edge in graph.main_edges + graph.side_edges
        }
        self.edges = [EdgeItem(edge, path, graph, look) for edge, path in paths.items()]
        lane = min(path.boundingRect().left() for path in paths.values())
        self.round_badge = RoundBadge(QPointF(lane, boxes["scoring"].center().y()), graph, look)
        beside = boxes["signals"].bottomLeft() - QPointF(12, 0)
        self.feed = ToolFeed(QRectF(QPointF(lane, 0), beside), graph, look)
        for item in (*self.nodes.values(), *self.edges, self.round_badge, self.feed):
            self.scene().addItem(item)
        self.setSceneRect(self.scene().itemsBoundingRect().marginsAdded(QMarginsF(8, 14, 12, 14)))

        self._clock = QTimer(self, interval=80)
        self._clock.timeout.connect(self._tick)
        self._graph_changed.connect(self._refresh_soon)
        graph.listeners.append(self._graph_changed.emit)
        look.changed.connect(self._refresh)
        self._refresh()

    def _refresh_soon(self) -> None:
        """While nodes run, it waits for the next tick. Painting after every tool call would slow the run."""
        self._is_due = True
        if not self._clock.isActive():
            self._refresh()

    def _refresh(self) -> None:
        self._is_due = False
        self.setBackgroundBrush(QColor(self._look.palette.window))
        for edge in self.edges:
            edge.setZValue(edge.level / 2)  # edges share their lanes, and the livelier must show
        for node, item in self.nodes.items():
            item.setToolTip(self._look.about(node))
        if any(item.task.status == "running" for item in self.nodes.values()):
            self._clock.start()
        else:
            self._clock.stop()
        self.scene().update()

    def _tick(self) -> None:
        if self._is_due:
            self._refresh()
        for item in self.nodes.values():
            if item.task.status == "running":
                item.update()

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def zoom_by(self, factor: float) -> None:
        self._fitted = False
        self._set_zoom(self.zoom * factor)

    def fit(self) -> None:
        self._fitted = True
        room, scene = self.viewport().size(), self.sceneRect()
        self._set_zoom(min(room.width() / scene.width(), room.height() / scene.height(), _LARGEST_FIT))

    def _set_zoom(self, zoom: float) -> None:
        zoom = min(max(zoom, _SMALLEST), _LARGEST)
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()

    def choose(self, chosen: str | None) -> None:
        for node, item in self.nodes.items():
            item.is_chosen = node == chosen
        self.scene().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        item = self.itemAt(event.position().toPoint())
        dragged = (event.position() - self._pressed_at).manhattanLength() > QApplication.startDragDistance()
        if isinstance(item, NodeItem) and not dragged and event.button() == Qt.MouseButton.LeftButton:
            self.node_clicked.emit(item.node)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)
