"""The table of clients, with its columns fitted to the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTableView

from core.runs.batch.rows import Row
from ui.pages.clients.model import SHOWN, ClientsModel, SortedClients
from ui.widgets.appearance import Appearance
from ui.widgets.tables import RowsView

_WORDY = ("folder", "since_last_run", "since_signed", "deadline", "missing")  # may be cut short; no amount is
_LEAST_WIDTH = 96


class ClientsTable(RowsView):
    def __init__(self, look: Appearance) -> None:
        super().__init__(28)
        self.clients = ClientsModel(look, self)
        self.sorted = SortedClients(self.clients)
        self.setModel(self.sorted)
        self.setSortingEnabled(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setStretchLastSection(True)
        self.sortByColumn(SHOWN.index("risk"), Qt.SortOrder.DescendingOrder)
        self._wanted: list[int] = []
        look.bind(self.setAccessibleName, "batch.title")

    @property
    def selected(self) -> Row | None:
        chosen = self.selectionModel().selectedRows()
        return self.clients.rows[self.sorted.mapToSource(chosen[0]).row()] if chosen else None

    def fit_columns(self) -> None:
        header = self.horizontalHeader()
        self.clients.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(SHOWN) - 1)
        self._wanted = [
            max(self.sizeHintForColumn(column) + 2, header.sectionSizeHint(column))
            for column in range(len(SHOWN))
        ]
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """Fits the columns to the window by narrowing the widest columns of text."""

        def widths(cap: int) -> list[int]:
            return [
                min(w, cap) if name in _WORDY else w for name, w in zip(SHOWN, self._wanted, strict=False)
            ]

        room = self.viewport().width()
        cap = next((cap for cap in range(400, _LEAST_WIDTH, -2) if sum(widths(cap)) <= room), _LEAST_WIDTH)
        for column, width in enumerate(widths(cap)):
            self.setColumnWidth(column, width)
