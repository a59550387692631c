"""The window's pages, in the order of their tabs. Each is imported and built when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from ui.shell.window import MainWindow


@dataclass(frozen=True)
class Page:
    name: str
    title: str  # a catalogue entry, as `file.name`
    factory: str  # `module:Class`, called with the window
    sidebar: bool = True  # False where the page is not about the loaded files, or needs the room

    def build(self, window: "MainWindow") -> QWidget:
        factory: Callable[[MainWindow], QWidget] = resolve_name(self.factory)
        return factory(window)


# fmt: off
PAGES = (
    Page("analysis", "window.page_analysis", "ui.pages.analysis.page:AnalysisPage"),
    Page("files", "files.page", "ui.pages.files.page:FilesPage"),
    Page("tax", "tax_page.title", "ui.pages.tax.page:TaxPage", sidebar=False),
    Page("ledger", "ledger_page.title", "ui.pages.ledger.page:LedgerPage", sidebar=False),
    Page("ask", "ask.page", "ui.pages.ask.page:AskPage", sidebar=False),
    Page("library", "library.page", "ui.pages.library.page:LibraryPage", sidebar=False),
    Page("clients", "batch.title", "ui.pages.clients.page:ClientsPage", sidebar=False),
    Page("rounds", "rounds.title", "ui.pages.rounds.page:RoundsPage", sidebar=False),
    Page("skills", "skills.title", "ui.pages.skills.page:SkillsPage", sidebar=False),
    Page("history", "history.title", "ui.pages.history.page:HistoryPage", sidebar=False),
)
# fmt: on
