"""Where the consultant says whose each 가지급금 and 가수금 is."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from ui.widgets.appearance import Appearance
from ui.widgets.boxes import down
from ui.widgets.controls import label
from ui.widgets.tables import RIGHT, Index

if TYPE_CHECKING:
    from core.rules.ledger.people import Clue

_COLUMNS = ("clue", "count", "amount", "person")
PERSON = _COLUMNS.index("person")
_OPEN_EDITORS = 30  # a combo box for each of thousands of rows would take seconds


class PeopleDialog(QDialog):
    def __init__(self, parent: QWidget, look: Appearance, clues: "list[Clue]", names: list[str]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(look.say("ledger_page.people_title"))
        self.resize(680, 420)
        self._clues = clues
        self.table = table = QTableWidget(len(clues), len(_COLUMNS))
        table.setHorizontalHeaderLabels([look.say(f"ledger_page.people_{name}") for name in _COLUMNS])
        table.setItemDelegateForColumn(PERSON, _PersonDelegate(self, names))
        table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        table.setShowGrid(False)
        table.verticalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, width in ((1, 56), (2, 130), (PERSON, 180)):
            table.setColumnWidth(column, width)
        for row, clue in enumerate(clues):
            for column, text in enumerate((clue.text, f"{clue.count:,}", f"{clue.amount:,}", clue.person)):
                table.setItem(row, column, _item(text, column))
            if row < _OPEN_EDITORS and (person := table.item(row, PERSON)):
                table.openPersistentEditor(person)

        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.setStyleSheet("* { dialogbuttonbox-buttons-have-icons: 0; }")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        advice = label(look, role="muted")
        advice.setText(look.say("ledger_page.people_help"))
        self.setLayout(down(advice, table, buttons, grow=table, margins=(11, 11, 11, 11)))

    def changes(self) -> dict[str, str]:
        model = self.table.model()
        chosen = (str(model.index(row, PERSON).data()).strip() for row in range(len(self._clues)))
        return {
            clue.text: name for clue, name in zip(self._clues, chosen, strict=True) if name != clue.person
        }


def _item(text: str, column: int) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    if column != PERSON:
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
    if _COLUMNS[column] in ("count", "amount"):
        item.setTextAlignment(RIGHT)
    return item


class _PersonDelegate(QStyledItemDelegate):
    def __init__(self, parent: QWidget, names: list[str]) -> None:
        super().__init__(parent)
        self._names = names

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = QComboBox(parent, editable=True)
        box.addItems(self._names)
        box.setEditText(str(index.data()))
        box.editTextChanged.connect(lambda: self.commitData.emit(box))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Does nothing: the editor got its text when it was made, and setting it would move the cursor."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, editor.property("currentText"))
