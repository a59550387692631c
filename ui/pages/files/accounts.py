"""The trial balance, with where each account was placed and a way to place it elsewhere."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from core.books.corrections import AUTOMATIC
from ui.pages.files.tables import Table
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import across, down
from ui.widgets.controls import button, label

if TYPE_CHECKING:
    from core.importers.summary import AccountRow

_COLUMNS = ("account", "opening", "debit", "credit", "balance", "placed", "basis")


class AccountsPane(QWidget):
    corrected = Signal(dict)  # targets, by account

    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self._look = look
        self._rows: list[AccountRow] = []
        self.table = Table(look, "files.tab_accounts")
        self.table.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.setMaximumWidth(220)
        look.bind(self.search.setPlaceholderText, "files.find_account")
        self.target = QComboBox(maxVisibleItems=24)
        self.target.setMinimumWidth(220)
        look.bind(self.target.setAccessibleName, "files.place_in")
        self.apply_button = button(look, "files.apply", self._apply)

        caption = label(look, "files.place_in", "muted", wrap=False)
        tools = across(
            self.search, None, caption, self.target, self.apply_button, margins=(16, 8, 16, 8), gap=6
        )
        self.setLayout(down(tools, self.table, gap=0))
        self.search.textChanged.connect(self._filter)
        self.table.itemSelectionChanged.connect(self._offer_targets)
        self._offer_targets()

    def show_accounts(self, rows: Sequence["AccountRow"]) -> None:
        from core.importers.correcting import target_name

        say, language = self._look.say, self._look.language
        self.table.begin([say(f"files.column_{name}") for name in _COLUMNS], range(1, 5))
        self._rows = sorted(
            rows, key=lambda row: (row.target is not None, row.target is None and -abs(row.amount))
        )
        for row in self._rows:
            trial = row.trial
            moved = (trial.opening * row.sign, trial.debit, trial.credit) if trial else (0, 0, 0)
            placed = target_name(row.target)[language] if row.target else f"? {say('files.unmapped')}"
            cells = [
                row.title,
                *(f"{amount:,}" if amount else "" for amount in moved),
                f"{row.amount:,}",
                placed,
            ]
            basis = say(f"files.basis_{row.basis}") if row.target else ""
            self.table.add([*cells, basis], None if row.target else "bad", toned=5)
        self._filter()

    def _selected(self) -> list["AccountRow"]:
        return [self._rows[self.table.indexOfTopLevelItem(item)] for item in self.table.selectedItems()]

    def _filter(self) -> None:
        wanted = "".join(self.search.text().casefold().split())
        for index, row in enumerate(self._rows):
            self.table.setRowHidden(
                index, self.table.rootIndex(), wanted not in "".join(row.title.casefold().split())
            )

    def _offer_targets(self) -> None:
        selected = self._selected()
        self.target.clear()
        for widget in (self.target, self.apply_button):
            widget.setEnabled(bool(selected))
        if not selected:
            return
        from core.books.classify import TARGETS
        from core.importers.correcting import STATEMENT_TARGETS, target_name

        for target in (AUTOMATIC, *(TARGETS if selected[0].trial else STATEMENT_TARGETS)):
            self.target.addItem(target_name(target)[self._look.language], target)
        self.target.setCurrentIndex(max(0, self.target.findData(selected[0].target)))

    def _apply(self) -> None:
        self.corrected.emit({row.key: self.target.currentData() for row in self._selected()})
