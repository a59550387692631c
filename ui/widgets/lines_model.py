"""Entry lines for a table view. Only the rows on screen are ever turned into text."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from ui.widgets.appearance import Appearance
from ui.widgets.tables import LEFT, RIGHT, ROOT, Index, plain_tip

if TYPE_CHECKING:
    from core.rules.ledger.browsing import Listing

COLUMNS = ("date", "voucher", "account", "debit", "credit", "party", "memo", "row")
_NUMERIC = ("debit", "credit", "row")
_BLOCK, _BLOCKS_KEPT = 200, 8


class LinesModel(QAbstractTableModel):
    def __init__(self, look: Appearance, parent: QObject) -> None:
        super().__init__(parent)
        self._look = look
        self.listing: Listing | None = None
        self._blocks: dict[int, list[dict[str, Any]]] = {}

    def show(self, listing: "Listing | None") -> None:
        self.beginResetModel()
        self.listing, self._blocks = listing, {}
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.listing.numbers) if self.listing and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self._look.say(f"ledger_page.column_{COLUMNS[section]}")
        return _alignment(section) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _alignment(index.column())
        if self.listing is None or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        ledger, column = self.listing.ledger, COLUMNS[index.column()]
        line = self._line(self.listing, index.row())
        value = line[column]
        if column == "account":
            text = ledger.accounts[value].title
        elif column in ("debit", "credit"):
            text = f"{value:,}" if value else ""
        else:
            text = str(value or "")
        if role == Qt.ItemDataRole.DisplayRole:
            return text
        return plain_tip(str(ledger.cell(line["line"])) if column in _NUMERIC else text)

    def _line(self, listing: "Listing", row: int) -> dict[str, Any]:
        block, offset = divmod(row, _BLOCK)
        if block not in self._blocks:
            if len(self._blocks) >= _BLOCKS_KEPT:
                del self._blocks[next(iter(self._blocks))]
            self._blocks[block] = listing.ledger.lines[
                listing.numbers.slice(block * _BLOCK, _BLOCK)
            ].to_dicts()
        return self._blocks[block][offset]


def _alignment(column: int) -> Qt.AlignmentFlag:
    return RIGHT if COLUMNS[column] in _NUMERIC else LEFT
