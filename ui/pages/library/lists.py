"""The left side of the page: what a search found, and what the library holds."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.base.text import Text
from ui.widgets.appearance import Appearance, font

Row = tuple[Text, Text, object]  # a title, a line or two under it, and what it stands for

_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole


class Rows(QListWidget):
    def __init__(self, look: Appearance, name: str, detail_lines: int) -> None:
        super().__init__()
        self._look = look
        self._rows: Sequence[Row] = ()
        self.setItemDelegate(_Painter(self, look, detail_lines))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        look.bind(self.setAccessibleName, name)
        look.changed.connect(self._translate)

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.setCurrentRow(-1)
        self.clear()
        self._rows = rows
        for _ in rows:
            self.addItem(QListWidgetItem())
        self._translate()

    @property
    def chosen(self) -> object:
        return self._rows[self.currentRow()][2] if self.currentRow() >= 0 else None

    def _translate(self) -> None:
        for place, (title, detail, _) in enumerate(self._rows):
            self.item(place).setText(title[self._look.language])
            self.item(place).setData(_DETAIL, detail[self._look.language])


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: Rows, look: Appearance, detail_lines: int) -> None:
        super().__init__(rows)
        self._look, self._lines = look, detail_lines
        self._line = QFontMetrics(font(12)).lineSpacing()

    def sizeHint(self, _: QStyleOptionViewItem, __: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, 32 + self._lines * self._line)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        colours, area = self._look.palette, option.rect.adjusted(8, 6, -8, -6)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.tones["info"][1]))
            painter.fillRect(
                QRect(option.rect.topLeft(), QSize(3, option.rect.height())), QColor(colours.accent)
            )
        painter.setFont(font(13, bold=True))
        painter.setPen(QColor(colours.text))
        title = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignTop, title)
        painter.setFont(font(12))
        painter.setPen(QColor(colours.muted))
        room = self._lines * area.width() - 14 * (self._lines - 1)
        detail = painter.fontMetrics().elidedText(index.data(_DETAIL), Qt.TextElideMode.ElideRight, room)
        painter.drawText(area.adjusted(0, 20, 0, 0), Qt.TextFlag.TextWrapAnywhere, detail)
        painter.restore()
