"""What the consultant does with the report on show: trace, review, sign, export and print."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from core.base.notices import JupanError
from core.base.text import join, tr
from core.base.threads import in_thread
from core.report.document import Citation, Document
from core.report.export import export
from core.store.exports import Exports
from ui.widgets.report.markup import Choice

# The review and the printer are imported on use: the window's first paint needs neither.
if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

    from core.agents.request import RunRequest
    from core.review.signoff.reviewing import ReportReview
    from ui.pages.analysis.forms import Form
    from ui.pages.library.page import LibraryPage
    from ui.shell.window import MainWindow
    from ui.widgets.report.sources import SourceDialog


class ReportActions:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.sources: SourceDialog | None = None

    def trace(self, document: Document, key: str) -> None:
        from ui.widgets.report.sources import SourceDialog

        if analysis := self._window.analysis:
            self.sources = self.sources or SourceDialog(self._window)
            self.sources.show_figure(analysis, document, key)

    def open_article(self, cited: Citation) -> None:
        cast("LibraryPage", self._window.page("library")).open_article(
            cited.law, cited.article, cited.paragraph
        )

    def choose(self, choice: Choice) -> None:
        from ui.pages.analysis.forms import DecisionForm

        subject, key, verb = choice.about.subject, choice.about.key, choice.verb
        if subject == "addition":
            self._choose_for_addition(key, verb)
        elif verb == "accept":
            self._change(lambda desk: desk.decide(subject, key, "accepted"))
        elif verb == "undo":
            self._change(lambda desk: desk.undo(subject, key))
        else:
            self._ask(lambda desk: DecisionForm(self._window, self._window.look, desk, subject, key, verb))

    def _choose_for_addition(self, key: str, verb: str) -> None:
        from ui.pages.analysis.forms import AdditionForm

        if verb == "accept":
            self._change(lambda desk: desk.accept_addition(key))
        elif verb == "edit":
            self._ask(lambda desk: AdditionForm(self._window, self._window.look, desk, desk.addition(key)))
        else:
            remove = partial(self._change, lambda desk: desk.remove_addition(key))
            self._window.dialogs.confirm(tr("review.confirm_remove"), "review.remove", remove)

    def add(self) -> None:
        from ui.pages.analysis.forms import AdditionForm

        self._ask(lambda desk: AdditionForm(self._window, self._window.look, desk))

    def sign(self) -> None:
        self._at_desk(self._sign)

    def _sign(self, desk: "ReportReview") -> None:
        from ui.pages.analysis.forms import SignForm

        window = self._window
        if outdated := desk.outdated():
            problem = tr("signoff.outdated", changes=join(outdated, "; "))
            again = partial(self.analyze_again, desk.analysis.state["request"])
            window.dialogs.confirm(problem, "review.analyze_again", again)
        elif window.report.has_other_answers:
            window.dialogs.confirm(
                tr("review.answers_pending"), "review.go_to_tax", partial(window.show_page, "tax")
            )
        else:
            self._open(SignForm(window, window.look, desk))

    def analyze_again(self, request: "RunRequest") -> None:
        """As that run was made, but from its inputs as they are now."""
        window = self._window
        window.request_fields.pop("corrections", None)  # they are remembered, with any made since
        window.request_fields |= request.model_dump(include={"company", "year"}, exclude_none=True)
        window.analyze(rules_only=request.mode == "rules_only", allow_unbalanced=request.allow_unbalanced)

    def withdraw(self) -> None:
        withdraw = partial(self._change, lambda desk: desk.withdraw_signature())
        self._window.dialogs.confirm(tr("review.confirm_withdraw"), "review.withdraw", withdraw)

    def edit_firm(self) -> None:
        from ui.pages.analysis.forms import FirmForm

        window = self._window
        try:
            self._open(FirmForm(window, window.look, window.backend.folder))
        except JupanError as error:
            window.show_problem(error.message)

    def _at_desk(self, work: Callable[["ReportReview"], object]) -> None:
        from core.review.signoff.reviewing import ReportReview

        if analysis := self._window.analysis:
            try:
                work(ReportReview(self._window.backend.folder, analysis))
            except JupanError as error:
                self._window.show_problem(error.message)

    def _change(self, change: Callable[["ReportReview"], object]) -> None:
        self._at_desk(change)
        self._window.report.review_changed.emit()

    def _ask(self, form: Callable[["ReportReview"], "Form"]) -> None:
        self._at_desk(lambda desk: self._open(form(desk)))

    def _open(self, form: "Form") -> None:
        form.accepted.connect(self._window.report.review_changed)
        form.open()

    def export(self) -> None:
        window = self._window
        if (analysis := window.analysis) and (document := window.report.document):
            exports = Exports(window.backend.folder, analysis.state["request"].files)
            save = partial(self._save_as, window.report.composer(analysis), exports)
            window.dialogs.choose_destination(document.title, save)

    def _save_as(self, compose: Callable[[], Document], exports: Exports, path: Path) -> None:
        window = self._window

        async def save(*, confirmed: bool) -> None:
            window.tell(tr("review.saving", file=path.name))
            await in_thread(lambda: export(compose(), path, exports, confirmed=confirmed))
            window.tell(tr("report.saved", file=path.name))

        try:
            objection = exports.objection(path)
        except JupanError as error:
            window.show_problem(error.message)
            return
        start = partial(window.saving.start, partial(save, confirmed=objection is not None))
        if objection:
            window.dialogs.confirm(tr("exports.ask", reason=objection), "exports.replace", start)
        else:
            start()

    def print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog

        from ui.pages.analysis.printing import new_printer

        if document := self._window.report.document:
            printer = new_printer(document.title)
            dialog = QPrintDialog(printer, self._window)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.finished.connect(lambda is_accepted: self.print_on(printer) if is_accepted else None)
            QDialog.open(dialog)  # its own `open` wants a slot by name

    def print_on(self, printer: "QPrinter") -> None:
        window = self._window
        if window.analysis:
            window.saving.start(partial(self._print, window.report.composer(window.analysis), printer))

    async def _print(self, compose: Callable[[], Document], printer: "QPrinter") -> None:
        from ui.pages.analysis.printing import print_document

        self._window.tell(tr("review.printing"))
        await in_thread(lambda: print_document(compose(), printer))
        self._window.tell(tr("review.printed"))
