"""The office's table for a view: sorted, searched, and kept current while a batch runs."""

from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QSortFilterProxyModel, Qt
from PySide6.QtGui import QColor

from core.base.text import tr
from core.runs.batch.rows import Row
from core.runs.batch.table import AMOUNTS, COLUMNS, Cell, cells, heading
from ui.widgets.appearance import Appearance, font
from ui.widgets.tables import LEFT, RIGHT, ROOT, Index, plain_tip

SHOWN = tuple(name for name in COLUMNS if name != "company")  # which the details give
_Role = Qt.ItemDataRole


class ClientsModel(QAbstractTableModel):
    def __init__(self, look: Appearance, parent: QObject) -> None:
        super().__init__(parent)
        self._look = look
        self.folders: list[Path] = []
        self.rows: list[Row] = []
        self._cells: list[dict[str, Cell]] = []
        self._at_work: set[Path] = set()
        self._today = date.today()

    def show(self, rows: Mapping[Path, Row], at_work: Collection[Path] = ()) -> None:
        """Shows the rows. If the folders are the same as before, the selection and scroll position stay."""
        today, toggled = date.today(), self._at_work ^ set(at_work)
        self._at_work = set(at_work)
        if list(rows) != self.folders or today != self._today:
            self.beginResetModel()
            self.folders, self.rows, self._today = list(rows), list(rows.values()), today
            self._cells = [cells(row, today) for row in self.rows]
            self.endResetModel()
            return
        for line, (folder, row) in enumerate(rows.items()):
            if row is not self.rows[line] or folder in toggled:
                self.rows[line], self._cells[line] = row, cells(row, today)
                self.dataChanged.emit(self.index(line, 0), self.index(line, len(SHOWN) - 1))

    def cell(self, line: int, column: int) -> Cell:
        cell = self._cells[line][SHOWN[column]]
        if SHOWN[column] == "status" and self.folders[line] in self._at_work:
            return Cell(tr("batch.status_working"), cell.order, "info")
        return cell

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(SHOWN)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.DisplayRole:
            return heading(SHOWN[section])[self._look.language]
        return _alignment(section) if role == _Role.TextAlignmentRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        cell, language = self.cell(index.row(), index.column()), self._look.language
        match role:
            case _Role.DisplayRole:
                return cell.text[language]
            case _Role.ToolTipRole:
                return "".join(plain_tip(text[language]) for text in (cell.text, cell.detail) if text)
            case _Role.ForegroundRole if cell.tone:
                return QColor(self._look.palette.tones[cell.tone][0])
            case _Role.FontRole if SHOWN[index.column()] == "risk":
                return font(13, bold=True)
            case _Role.TextAlignmentRole:
                return _alignment(index.column())
        return None


class SortedClients(QSortFilterProxyModel):
    def __init__(self, clients: ClientsModel) -> None:
        super().__init__(clients)
        self._clients, self._sought = clients, ""
        self.setSourceModel(clients)

    def seek(self, words: str) -> None:
        self._sought = words.strip().casefold()
        self.invalidate()

    def filterAcceptsRow(self, source_row: int, source_parent: Index) -> bool:
        row = self._clients.rows[source_row]
        return any(self._sought in name.casefold() for name in (row.folder, row.company or ""))

    def lessThan(self, source_left: Index, source_right: Index) -> bool:
        left, right = (self._clients.cell(i.row(), i.column()).order for i in (source_left, source_right))
        if left is None or right is None:  # what is not known comes last in either direction
            return left != right and (left is None) == (self.sortOrder() == Qt.SortOrder.DescendingOrder)
        return left < right


def _alignment(column: int) -> Qt.AlignmentFlag:
    return RIGHT if SHOWN[column] in AMOUNTS else LEFT
