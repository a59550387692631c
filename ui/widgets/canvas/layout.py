"""Where the nodes and edges of a TaskGraph go. The main line runs from top to bottom."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from core.agents.task_graph import TaskGraph

_WIDE, _MEDIUM, _NARROW, _HEIGHT = 148.0, 118.0, 90.0, 42.0
_GAP, _STEP, _FAN_STEP = 6.0, 18.0, 38.0
_CORNER, _LANE = 8.0, 14.0


def place_nodes(graph: TaskGraph) -> dict[str, QRectF]:
    boxes: dict[str, QRectF] = {}
    top = 0.0
    for index, layer in enumerate(graph.layers):
        width = _NARROW if len(layer) > 3 else _WIDE if len(layer) == 1 else _MEDIUM
        left = -(len(layer) * (width + _GAP) - _GAP) / 2
        for position, node in enumerate(layer):
            boxes[node] = QRectF(left + position * (width + _GAP), top, width, _HEIGHT)
        fans = any(len(near) > 1 for near in graph.layers[index : index + 2])
        top += _HEIGHT + (_FAN_STEP if fans else _STEP)
    for source, target in graph.side_edges:
        if target not in boxes:
            loops_back = any(start == target for start, _ in graph.side_edges)
            shift = (_WIDE + _MEDIUM) / 2 + 40
            boxes[target] = QRectF(0, 0, _MEDIUM, _HEIGHT)
            boxes[target].moveCenter(boxes[source].center() + QPointF(-shift if loops_back else shift, 0))
    return boxes


def edge_path(source: QRectF, target: QRectF, leftmost: float) -> QPainterPath:
    if source.top() == target.top():
        outward = target.left() > source.left()
        y = source.center().y()
        return _rounded(
            [
                (source.right() if outward else source.left(), y),
                (target.left() if outward else target.right(), y),
            ]
        )
    if target.top() > source.top():
        start, end = source.center().x(), target.center().x()
        middle = source.bottom() + 12 if start != end else source.bottom()
        corners = [(start, source.bottom()), (start, middle), (end, middle), (end, target.top())]
        # Between two fans the edges share one bar, where rounded corners would knot.
        return _rounded(corners, _CORNER if _WIDE in (source.width(), target.width()) else 0)
    lane, above, entry = leftmost - _LANE, target.top() - 15, target.left() + 22
    y = source.center().y()
    return _rounded([(source.left(), y), (lane, y), (lane, above), (entry, above), (entry, target.top())])


def _rounded(corners: list[tuple[float, float]], radius: float = _CORNER) -> QPainterPath:
    points = [QPointF(*corner) for corner in dict.fromkeys(corners)]
    path = QPainterPath(points[0])
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        path.lineTo(_toward(corner, before, radius))
        path.quadTo(corner, _toward(corner, after, radius))
    path.lineTo(points[-1])
    return path


def _toward(corner: QPointF, other: QPointF, distance: float) -> QPointF:
    step = other - corner
    return corner + step * min(0.5, distance / step.manhattanLength())
