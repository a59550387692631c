"""Subscores by area and round, with confidence under them. One hue, because red and green mean health."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from core.agents.topology import analyst_node, node_title
from core.agents.wording import percent
from ui.widgets.appearance import Appearance, font

if TYPE_CHECKING:
    from core.review.rounds import Round

HEADER_HEIGHT, ROW_HEIGHT, CHART_HEIGHT = 26, 30, 74
_FEWEST_COLUMNS = 5
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class _Cell:
    share: float | None  # None where there is no score
    is_weak: bool = False
    threshold: float | None = None  # in the row of confidence
    is_chart: bool = False


class HeatMap(QTableWidget):
    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self._look = look
        self.areas: list[str] = []
        self.setItemDelegate(_Painter(self, look))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCornerButtonEnabled(False)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        across.setMinimumSectionSize(78)
        across.setFixedHeight(HEADER_HEIGHT)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setMinimumWidth(104)
        down.setSectionsClickable(False)
        across.sectionPressed.connect(self._choose_round)
        look.bind(self.setAccessibleName, "rounds.quality")

    def _choose_round(self, column: int) -> None:
        if (item := self.item(0, column)) and item.flags():
            self.setCurrentCell(len(self.areas), column)

    def fill(self, areas: list[str], history: "list[Round]", threshold: float | None, at_work: int) -> None:
        """Shows the rounds' scores. `at_work` is the number of the round that is running, or 0."""
        say, language = self._look.say, self._look.language
        self.areas, columns = areas, max(len(history), at_work, _FEWEST_COLUMNS)
        self.setRowCount(len(areas) + 1)
        self.setColumnCount(columns)
        self.setHorizontalHeaderLabels([say("round", round=number + 1) for number in range(columns)])
        chart = say("rounds.confidence")
        chart += "" if threshold is None else "\n" + say("rounds.threshold", threshold=percent(threshold))
        self.setVerticalHeaderLabels([*(node_title(analyst_node(area))[language] for area in areas), chart])
        for row, area in enumerate([*areas, None]):
            self.setRowHeight(row, ROW_HEIGHT if area else CHART_HEIGHT)
            for column in range(columns):
                item = QTableWidgetItem("…" if column + 1 == at_work else "")
                if column < len(history):
                    text, cell = self._cell(history[column], area, threshold)
                    item.setText(text)
                else:
                    cell = _Cell(None, threshold=threshold, is_chart=area is None)
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                item.setData(Qt.ItemDataRole.UserRole, cell)
                self.setItem(row, column, item)
        self.setFixedHeight(HEADER_HEIGHT + len(areas) * ROW_HEIGHT + CHART_HEIGHT + 14)

    def _cell(self, entry: "Round", area: str | None, threshold: float | None) -> tuple[str, _Cell]:
        if area is None:
            confidence = entry.score.confidence
            return percent(confidence), _Cell(confidence, threshold=threshold, is_chart=True)
        subscore = entry.score.subscores.get(area)
        if subscore is None:
            return "–", _Cell(None)
        is_weak = area in entry.weak_areas
        text = self._look.say("rounds.weak_cell", subscore=subscore) if is_weak else str(subscore)
        return text, _Cell(subscore / 100, is_weak)


class _Painter(QStyledItemDelegate):
    def __init__(self, table: HeatMap, look: Appearance) -> None:
        super().__init__(table)
        self._look = look

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        cell, whole = index.data(Qt.ItemDataRole.UserRole), QRectF(option.rect)
        if cell is None:
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box = whole.adjusted(2, 2, -2, -2)
        (self._draw_bar if cell.is_chart else self._draw_score)(painter, box, cell, index.data())
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(QColor(self._look.palette.text), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(whole.adjusted(1, 1, -1, -1), 5, 5)
        painter.restore()

    def _draw_score(self, painter: QPainter, box: QRectF, cell: _Cell, text: str) -> None:
        colours = self._look.palette
        fill = QColor(colours.raised if cell.share is None else colours.accent)
        if cell.share is not None:
            fill.setAlphaF(0.06 + 0.44 * cell.share)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(box, 4, 4)
        if cell.is_weak:
            ink = QColor(colours.tones["warn"][0])
            painter.setPen(QPen(ink, 1.2))
            ink.setAlphaF(0.3)
            painter.setBrush(QBrush(ink, Qt.BrushStyle.BDiagPattern))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        painter.setFont(font(12, bold=cell.is_weak))
        painter.setPen(QColor(colours.muted if cell.share is None else colours.text))
        painter.drawText(box, _CENTRE, text)

    def _draw_bar(self, painter: QPainter, box: QRectF, cell: _Cell, text: str) -> None:
        colours, plot = self._look.palette, box.adjusted(0, 6, 0, -18)
        meets = cell.share is not None and cell.threshold is not None and cell.share >= cell.threshold
        if cell.share is not None:
            height = max(1, plot.height() * cell.share)
            bar = QRectF(plot.center().x() - 14, plot.bottom() - height, 28, height)
            painter.fillRect(bar, QColor(colours.accent if meets else colours.line))
        if cell.threshold is not None:
            y = plot.bottom() - plot.height() * cell.threshold
            painter.setPen(QPen(QColor(colours.text), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(box.left() - 2, y), QPointF(box.right() + 2, y))
        painter.setFont(font(12, bold=True))
        painter.setPen(QColor(colours.text))
        painter.drawText(box.adjusted(0, box.height() - 18, 0, 0), _CENTRE, f"{text} ✓" if meets else text)
