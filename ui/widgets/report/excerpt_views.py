"""A client's sheet with one cell highlighted, and a page of their PDF with a figure marked."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QTableView

from core.base.facts import Source
from core.importers.sheets.amounts import looks_like_amount
from core.report.excerpts import Excerpt
from core.report.pages import Picture
from ui.widgets.appearance import Appearance, font
from ui.widgets.tables import LEFT, RIGHT, ROOT, Index

_WIDEST, _MEASURED_ROWS = 320, 30
_Role = Qt.ItemDataRole


class _CellsModel(QAbstractTableModel):
    def __init__(self, look: Appearance, parent: QObject) -> None:
        super().__init__(parent)
        self._look = look
        self.excerpt, self.numbers, self._columns = Excerpt({}), range(0), 0

    def show(self, excerpt: Excerpt) -> None:
        self.beginResetModel()
        self.excerpt = excerpt
        self.numbers = range(min(excerpt.rows, default=1), max(excerpt.rows, default=0) + 1)
        self._columns = max((max(row, default=0) for row in excerpt.rows.values()), default=0)
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.numbers)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.numbers[section])
        names = self.excerpt.columns
        return names[section] if names else Source(file="", row=1, column=section + 1).cell.removesuffix("1")

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, column, palette = self.numbers[index.row()], index.column() + 1, self._look.palette
        text = self.excerpt.rows.get(row, {}).get(column, "")
        if role == _Role.DisplayRole:
            return text
        if role == _Role.TextAlignmentRole:
            return RIGHT if looks_like_amount(text) else LEFT
        if row != self.excerpt.row:
            return None
        if column != self.excerpt.column:
            return QColor(palette.tones["info"][1]) if role == _Role.BackgroundRole else None
        marked: dict[int, object] = {
            _Role.BackgroundRole: QColor(palette.accent),
            _Role.ForegroundRole: QColor(palette.on_accent),
            _Role.FontRole: font(13, bold=True),
        }
        return marked.get(role)


class CellsView(QTableView):
    def __init__(self, look: Appearance) -> None:
        super().__init__(wordWrap=False)
        self.cells = _CellsModel(look, self)
        self.setModel(self.cells)
        self.verticalHeader().setDefaultSectionSize(26)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    def show_excerpt(self, excerpt: Excerpt) -> None:
        self.cells.show(excerpt)
        near = [row for number, row in excerpt.rows.items() if abs(number - excerpt.row) < _MEASURED_ROWS]
        for column in range(self.cells.columnCount()):
            longest = max(
                (row.get(column + 1, "") for row in near), key=lambda t: len(t.encode()), default=""
            )
            width = self.fontMetrics().horizontalAdvance(longest) + 26
            self.setColumnWidth(column, min(width, _WIDEST) if self.cells.columnCount() > 1 else width)
        if excerpt.row in self.cells.numbers:
            cell = self.cells.index(self.cells.numbers.index(excerpt.row), max(excerpt.column - 1, 0))
            self.scrollTo(cell, QTableView.ScrollHint.PositionAtCenter)


class PageView(QGraphicsView):
    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self._look, self._scene = look, QGraphicsScene(self)
        self.marks: list[QRectF] = []
        self.setScene(self._scene)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_picture(self, picture: Picture) -> None:
        self._scene.clear()
        page = self._scene.addPixmap(QPixmap.fromImage(as_image(picture)))
        page.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self._scene.setSceneRect(page.boundingRect())
        self.marks = [QRectF(*mark).adjusted(-8, -8, 8, 8) for mark in picture.marks]
        for mark in self.marks:
            self._scene.addRect(mark, QPen(QColor(self._look.palette.accent), 4), QColor(255, 220, 0, 60))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        scale = self.viewport().width() / max(self._scene.width(), 1)
        self.resetTransform()
        self.scale(scale, scale)
        self.centerOn(self.marks[0].center() if self.marks else QRectF().center())


def as_image(picture: Picture) -> QImage:
    return QImage(picture.rgb, picture.width, picture.height, 3 * picture.width, QImage.Format.Format_RGB888)
