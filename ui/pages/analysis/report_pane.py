"""The report, as it fills in, with the tools to review, sign, export and print it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QMenu, QStackedWidget, QVBoxLayout

from core.base.threads import in_thread
from core.report.document import EDITIONS, Document, Edition, Heading
from ui.pages.analysis.report_actions import ReportActions
from ui.pages.analysis.welcome import Welcome
from ui.widgets.controls import button, label, pane_footer, pane_header
from ui.widgets.report.view import ReportView

if TYPE_CHECKING:
    from core.runs.analysis import Analysis
    from ui.shell.window import MainWindow

_PROGRESS_MS = 200  # a run that ends sooner than this is drawn only once


class ReportPane(QFrame):
    review_changed = Signal()  # a decision, an addition, a signature or the firm was saved

    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self.setObjectName("reportPane")
        self.setMinimumWidth(420)
        self._window, self._look = window, window.look
        self.analysis: Analysis | None = None
        self.document: Document | None = None  # the one on show
        self.composing = window.new_job()
        self.has_other_answers = False  # on the Tax page, saved or not
        self._is_stale = False
        self._soon = QTimer(self, singleShot=True, interval=_PROGRESS_MS)
        self._edition: Edition = "full"
        self._monthly = False
        self.desk = ReportActions(window)
        self._build()
        self.view.figure_clicked.connect(self.desk.trace)
        self.view.citation_clicked.connect(self.desk.open_article)
        self.view.choice_clicked.connect(self.desk.choose)
        self.kinds.activated.connect(lambda index: self.choose_kind(EDITIONS[index % 2], monthly=index > 1))
        self.composing.busy_changed.connect(self._continue)
        for signal in (self._soon.timeout, self._look.changed, self.review_changed):
            signal.connect(self.refresh)
        self.refresh()

    def _build(self) -> None:
        look = self._look
        self.welcome, self.view = Welcome(look), ReportView(look)
        self.kinds = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.anyway_button = button(look, "analyze_anyway")
        self.contents_button = button(look, "review.contents", role="quiet")
        self.print_button = button(look, "review.print", self.desk.print, "quiet")
        self.export_button = button(look, "export", self.desk.export, "quiet")
        self.add_button = button(look, "review.add", self.desk.add, "quiet")
        self.sign_button = button(look, "review.sign", self.desk.sign)
        self.withdraw_button = button(look, "review.withdraw", self.desk.withdraw, "quiet")
        self.standing = label(look, role="muted")
        self.contents = QMenu(self)
        self.contents.aboutToShow.connect(self._list_contents)
        self.contents_button.setMenu(self.contents)
        look.bind(self.view.setAccessibleName, "report")
        look.bind(self.kinds.setAccessibleName, "review.edition")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.view)
        self._footer = pane_footer(self.standing, self.add_button, self.sign_button, self.withdraw_button)
        tools = (self.anyway_button, self.contents_button, self.print_button, self.export_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(pane_header(look, "report", *tools, beside=self.kinds))
        column.addWidget(self._pages)
        column.addWidget(self._footer)

    @property
    def can_export(self) -> bool:
        return self.analysis is not None and not self.analysis.in_progress

    @property
    def is_drawn(self) -> bool:
        return not (self._soon.isActive() or self.composing.is_busy) and self.view.is_whole

    def show_analysis(self, analysis: "Analysis | None") -> None:
        is_same_run = bool(analysis and self.analysis and analysis.run_id == self.analysis.run_id)
        self.analysis = analysis
        if not is_same_run:
            self.has_other_answers = False
            self._draw(None)
        if analysis is None or not analysis.in_progress:
            self.refresh()
        elif analysis.state["request"].mode != "rules_only" and not self._soon.isActive():
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        """Another page may have changed what the report was made from."""
        super().showEvent(event)
        self._enable()

    def choose_kind(self, edition: Edition, *, monthly: bool = False) -> None:
        self._edition, self._monthly = edition, monthly
        self.view.verticalScrollBar().setValue(0)
        self.refresh()

    def composer(self, analysis: "Analysis") -> Callable[[], Document]:
        """Makes the kind of report that is chosen now. It may be called in a thread."""
        monthly = self._monthly and analysis.has_months
        return partial(analysis.document, self._look.language, edition=self._edition, monthly=monthly)

    def refresh(self) -> None:
        self._soon.stop()
        analysis = self.analysis
        is_usual = analysis and self._edition == "full" and not (self._monthly and analysis.has_months)
        stored = analysis.stored_document(self._look.language) if analysis and is_usual else None
        self._is_stale = analysis is not None and stored is None
        if self._is_stale:
            self._enable()
            self._continue()
        else:
            self.composing.cancel()
            self._draw(stored)

    def _continue(self) -> None:
        if self._is_stale and self.analysis and not self.composing.is_busy:
            self._is_stale = False
            self.composing.start(partial(self._compose, self.analysis))

    async def _compose(self, analysis: "Analysis") -> None:
        document = await in_thread(self.composer(analysis))
        if self.analysis and self.analysis.run_id == analysis.run_id:
            self._draw(document)

    def _draw(self, document: Document | None) -> None:
        self.document = document
        self._pages.setCurrentWidget(self.view if document else self.welcome)
        self._enable()
        self.view.show_document(document, can_review=self._is_open)

    @property
    def _is_open(self) -> bool:
        cover = self.document.cover if self.document else None
        return bool(cover and cover.is_draft and self.can_export)

    def _enable(self) -> None:
        analysis, say = self.analysis, self._look.say
        cover = self.document.cover if self.document else None
        for tool in (self.export_button, self.print_button):
            tool.setEnabled(self.can_export)
        self.anyway_button.setVisible(analysis is not None and analysis.is_unbalanced)
        self.print_button.setVisible(cover is not None)
        self.contents_button.setVisible(cover is not None)
        self.kinds.setVisible(cover is not None)
        self.kinds.clear()
        periods = ("annual", "monthly") if analysis and analysis.has_months else ("annual",)
        self.kinds.addItems([say(f"review.{period}_{edition}") for period in periods for edition in EDITIONS])
        self.kinds.setCurrentIndex(EDITIONS.index(self._edition) + 2 * (self._monthly and len(periods) > 1))
        self._footer.setVisible(cover is not None and self.can_export)
        self.add_button.setVisible(self._is_open)
        self.sign_button.setVisible(self._is_open)
        self.withdraw_button.setVisible(not self._is_open)
        if cover:
            notes = [say("report.draft_mark") if cover.is_draft else cover.status]
            notes += [say("review.out_of_date")] * (self._is_open and self._is_out_of_date())
            notes += [say("review.unreviewed", count=cover.unreviewed)] * bool(cover.unreviewed)
            self.standing.setText(" · ".join(notes))

    def _is_out_of_date(self) -> bool:
        """The files themselves take long to check, so that waits for the click on Sign."""
        from core.review.signoff.freshness import changed_settings

        folder, analysis = self._window.backend.folder, self.analysis
        return self.has_other_answers or bool(analysis and changed_settings(folder, analysis.state))

    def _list_contents(self) -> None:
        self.contents.clear()
        self.contents.addAction(
            self._look.say("review.top"), partial(self.view.verticalScrollBar().setValue, 0)
        )
        blocks = self.document.blocks if self.document else ()
        for number, heading in enumerate(b for b in blocks if isinstance(b, Heading) and b.level == 2):
            self.contents.addAction(heading.text, partial(self.view.go_to, number))
