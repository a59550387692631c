"""The report, as it fills in."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QStackedWidget, QTextBrowser, QVBoxLayout

from ui.appearance import Appearance
from ui.welcome import Welcome
from ui.widgets import button, pane_header

if TYPE_CHECKING:
    from core.pipeline.analysis import Analysis


class ReportPane(QFrame):
    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self.setObjectName("reportPane")
        self._look = look
        self.analysis: Analysis | None = None
        self.welcome = Welcome(look)
        self.view = QTextBrowser(openLinks=False)
        look.bind(self.view.setAccessibleName, "report")
        self.anyway_button = button(look, "analyze_anyway")
        self.export_button = button(look, "export", role="quiet")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.view)
        self.setMinimumWidth(420)

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(pane_header(look, "report", self.anyway_button, self.export_button))
        column.addWidget(self._pages)
        look.changed.connect(self._draw)
        self._draw()

    @property
    def can_export(self) -> bool:
        return self.analysis is not None and not self.analysis.in_progress

    def show_analysis(self, analysis: "Analysis | None") -> None:
        self.analysis = analysis
        self._draw()

    def _draw(self) -> None:
        analysis = self.analysis
        self.export_button.setEnabled(self.can_export)
        self.anyway_button.setVisible(analysis is not None and analysis.is_unbalanced)
        self._pages.setCurrentWidget(self.view if analysis else self.welcome)
        if analysis is None:
            self.view.clear()
            return
        from core.report.html import to_html  # keeps Jinja out of the window's start

        reading_at = self.view.verticalScrollBar().value()
        self.view.setHtml(
            to_html(analysis.document(self._look.language), self._look.palette, for_browser=False)
        )
        self.view.document().setDocumentMargin(22)
        self.view.document().size()  # lays the whole text out, so that the scroll range is final
        self.view.verticalScrollBar().setValue(reading_at)
