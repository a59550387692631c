"""The window's pages, in the order of their tabs. Each is imported and built when it is first shown."""

from dataclasses import dataclass

from ui.requests import ShowArticle, ShowNode, ShowSkill


@dataclass(frozen=True)
class Page:
    name: str
    title: str  # a catalogue entry, as `file.name`
    widget: str  # a class in `ui.pages.<name>.page`, which is called with the session and the appearance
    sidebar: bool = False  # whether the list of files stands beside it
    takes: tuple[type, ...] = ()  # the requests that turn to it, and are passed to its `take` method


PAGES = (
    Page("analysis", "window.page_analysis", "AnalysisPage", sidebar=True, takes=(ShowNode,)),
    Page("files", "files.page", "FilesPage", sidebar=True),
    Page("tax", "tax_page.title", "TaxPage"),
    Page("ledger", "ledger_page.title", "LedgerPage"),
    Page("ask", "ask.page", "AskPage"),
    Page("library", "library.page", "LibraryPage", takes=(ShowArticle,)),
    Page("clients", "batch.title", "ClientsPage"),
    Page("rounds", "rounds.title", "RoundsPage"),
    Page("skills", "skills.title", "SkillsPage", takes=(ShowSkill,)),
    Page("history", "history.title", "HistoryPage"),
)
