"""The Clients page: run every client of a folder, and open any one's analysis."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QProgressBar,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from core.base.notices import JupanError, gravest_first
from core.base.text import Text, join, tr
from core.base.threads import in_thread
from core.runs.batch.board import Board
from core.runs.batch.output import TABLE_FILE, check_output
from core.runs.batch.request import BatchRequest
from core.runs.batch.runner import Batch
from core.store.exports import Exports
from ui.pages.clients.details import details
from ui.pages.clients.table import ClientsTable
from ui.session import Session
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import Split, centred, stacked
from ui.widgets.controls import Banner, button, label, pane_footer, pane_header
from ui.widgets.dialogs import choose_folder
from ui.widgets.markup import Reader

DEFAULT_OUT = "Jupan reports"  # inside the clients' folder
_TICK_MS = 1000  # the time left counts down between two clients too


class ClientsPage(QStackedWidget):
    def __init__(self, session: Session, look: Appearance) -> None:
        super().__init__()
        self._session, self._look = session, look
        self.request: BatchRequest | None = None
        self.batch: Batch | None = None  # the one at work
        self._outcome: Text | None = None
        self._problem: Text | None = None
        self.job, self.listing = session.new_job(), session.new_job()
        self.table, self.details, self.banner = ClientsTable(look), Reader(), Banner(look)
        self.search = QLineEdit(clearButtonEnabled=True)
        self.commentary = QCheckBox()
        self.commentary.setChecked(True)
        self.bar = QProgressBar(textVisible=False)
        self.state, self._place, self._name = (
            label(look, role=role, wrap=False) for role in ("", "muted", "title")
        )
        self.buttons = {
            "choose_root": button(look, "batch.choose_root", self._ask_root, "quiet"),
            "choose_out": button(look, "batch.choose_out", self._ask_out, "quiet"),
            "open_table": button(look, "batch.open_table", self._open_table, "quiet"),
            "open_run": button(look, "batch.open_run", self._open_run, "quiet"),
            "open_report": button(look, "batch.open_report", self._open_report, "quiet"),
            "stop": button(look, "batch.stop", self.job.cancel, "large"),
            "run": button(look, "batch.run", partial(self.job.start, self._run), "primary"),
        }
        look.bind(self.search.setPlaceholderText, "batch.search")
        look.bind(self.commentary.setText, "batch.with_commentary")
        self.addWidget(self._empty())
        self.addWidget(self._panes())
        self.setAcceptDrops(True)

        self._clock = QTimer(self, interval=_TICK_MS)
        self._clock.timeout.connect(self._refresh)
        self.search.textChanged.connect(self.table.sorted.seek)
        self.table.activated.connect(self.buttons["open_run"].click)
        self.table.selectionModel().selectionChanged.connect(self._refresh)
        for signal in (self.job.busy_changed, session.run.busy_changed):
            signal.connect(self._refresh)
        look.changed.connect(self._refresh)
        look.changed.connect(self.table.fit_columns)
        session.layout.remember("clients_folders", self._folders, self._restore_folders)
        self._refresh()

    def _empty(self) -> QWidget:
        look = self._look
        about = label(look, "batch.empty")
        about.setAlignment(Qt.AlignmentFlag.AlignCenter)
        about.setFixedSize(520, 80)
        title = label(look, "batch.empty_title", "headline", wrap=False)
        return centred(title, about, button(look, "batch.choose_root", self._ask_root, "primary"))

    def _panes(self) -> QWidget:
        look, buttons = self._look, self.buttons
        self.search.setFixedWidth(180)
        self.bar.setFixedWidth(240)
        for long in (self._place, self._name, self.state):  # a long path or name must not widen the window
            long.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tools = (self.search, buttons["choose_root"], buttons["choose_out"], buttons["open_table"])
        header = pane_header(look, "batch.title", *tools, beside=self._place, fills=True)
        chosen = pane_header(
            look, "", buttons["open_run"], buttons["open_report"], beside=self._name, fills=True
        )
        panes = Split(vertical=True).fill([6600, 3400], self.table, stacked(chosen, self.details))
        footer = pane_footer(self.state, self.bar, self.commentary, buttons["stop"], buttons["run"])
        return stacked(header, self.banner, panes, footer, grow=panes)

    def _folders(self) -> QByteArray:
        places = (self.request.root, self.request.out) if self.request else ()
        return QByteArray(b"\0".join(map(os.fsencode, places)))

    def _restore_folders(self, saved: QByteArray) -> None:
        root, _, out = os.fsdecode(bytes(saved.data())).partition("\0")
        if root and out:
            self.request = BatchRequest(root=Path(root), out=Path(out))

    def _ask_root(self) -> None:
        choose_folder(self, self.choose)

    def _ask_out(self) -> None:
        if request := self.request:
            choose_folder(self, partial(self.choose, request.root))

    def choose(self, root: Path, out: Path | None = None) -> None:
        """Takes the clients' folder and the reports' folder. If either is unusable, the earlier ones stay."""

        def checked() -> tuple[BatchRequest, Board]:
            known = self.request if self.request and self.request.root == root.resolve() else None
            reports = out or (known.out if known else root / DEFAULT_OUT)
            request = BatchRequest(root=root.resolve(), out=reports.resolve())
            check_output(request)
            return request, Board(self._session.backend.folder, request.root, request.out)

        async def take() -> None:
            self.request, board = await in_thread(checked)
            self._outcome = self._problem = None
            self._show(board)

        self.listing.start(take)

    def showEvent(self, event: QShowEvent) -> None:
        """Reloads the table: the command line may have run a batch, or History may have deleted a run."""
        if self.request and not self.job.is_busy:
            self.listing.start(partial(self._reload, self.request))

    async def _reload(self, request: BatchRequest) -> None:
        try:
            board = await in_thread(lambda: Board(self._session.backend.folder, request.root, request.out))
        except JupanError as error:  # such as a network drive that is not there today
            self._outcome, self._problem = None, error.message
            self.table.clients.show({})
            self._refresh()
        else:
            self._problem = self._problem if self._outcome else None
            self._show(board)

    async def _run(self) -> None:
        await self.listing.wait()
        if self.request is None:
            return
        backend, request = self._session.backend, self.request
        options = backend.options().model_copy(update={"model": None})
        if self.commentary.isChecked():
            options = await backend.approved_options()
        request = request.model_copy(update={"language": self._look.language})
        self._outcome = self._problem = None
        self.batch = batch = await in_thread(
            partial(Batch, backend.folder, request, options, backend.installed_models)
        )
        batch.on_change = lambda finished: self._show(batch.board, refit=finished is not None)
        self._clock.start()
        self._outcome = tr("batch.stopped")
        try:
            await batch.run()
            self._outcome = batch.summary
        except JupanError:
            self._outcome = None
            raise
        finally:
            self._clock.stop()
            self.batch = None
            self._problem = join((n.message for n in gravest_first(batch.notices)), " ")
            self._show(batch.board)

    def _show(self, board: Board, *, refit: bool = True) -> None:
        progress = self.batch.progress if self.batch else None
        self.table.clients.show(board.rows, progress.at_work if progress else ())
        self._refresh()
        if refit:
            self.table.fit_columns()

    def _refresh(self) -> None:
        session, request, busy = self._session, self.request, self.job.is_busy
        self.setCurrentIndex(request is not None)
        if request is None:
            return
        look, row = self._look, self.table.selected
        progress = self.batch.progress if self.batch else None
        self._place.setText(f"{request.root}  →  {request.out.name}")
        self.banner.tell(self._problem[look.language] if self._problem else "")
        self.state.setText((progress.in_words if progress else self._standing())[look.language])
        self.bar.setVisible(busy)
        self.bar.setRange(0, progress.total if progress else 0)
        self.bar.setValue(progress.done if progress else 0)
        self.commentary.setVisible(not busy and session.backend.settings.model is not None)
        self.buttons["stop"].setVisible(busy)
        self.buttons["run"].setVisible(not busy)
        for name, enabled in {
            "choose_root": not busy,
            "choose_out": not busy,
            "open_table": any(row.status != "waiting" for row in self.table.clients.rows),
            "open_run": bool(row and row.run_id) and not session.run.is_busy,
            "open_report": bool(row and row.report),
        }.items():
            self.buttons[name].setEnabled(enabled)
        names = dict.fromkeys(filter(None, (row.folder, row.company))) if row else None
        self._name.setText(" · ".join(names) if names else "")
        self.details.show_parts(details(look, row) if row else [look.say("batch.select_hint")])

    def _standing(self) -> Text:
        if self.job.is_busy:
            return tr("batch.checking")
        rows = self.table.clients.rows
        return self._outcome or tr("batch.count", total=len(rows), high=sum(r.risk == "high" for r in rows))

    def _open_run(self) -> None:
        if (row := self.table.selected) and row.run_id:
            self._session.open_run(row.run_id)
            self._session.show_page("analysis")

    def _open_report(self) -> None:
        if (row := self.table.selected) and row.report:
            self._open_file(Path(row.report))

    def _open_table(self) -> None:
        if self.request:
            self._open_file(Exports(self._session.backend.folder).place_for(self.request.out / TABLE_FILE))

    def _open_file(self, path: Path) -> None:
        if not (path.is_file() and QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))):
            self._session.show_problem(tr("batch.not_opened", file=str(path)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if not self.job.is_busy and len(urls) == 1 and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.choose(Path(event.mimeData().urls()[0].toLocalFile()))
