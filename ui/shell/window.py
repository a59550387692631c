"""The main window: tabs across the top, the client's files on the left, and one page."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QSettings, QSize, QUrl, Signal
from PySide6.QtGui import QCloseEvent, QDesktopServices, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QWidget,
)

from core.agents.task_graph import TaskGraph
from core.agents.topology import node_title
from core.base.notices import JupanError
from core.base.paths import RESOURCES
from core.base.samples import sample_files
from core.base.text import Text, tr
from ui.backend import Backend
from ui.jobs import Job
from ui.loading import load_engine, load_model
from ui.pages.analysis.report_pane import ReportPane
from ui.prompt_watch import PromptWatch
from ui.session import Session
from ui.shell.menus import Menus
from ui.shell.model_setup import ModelSetup
from ui.shell.navigation import Navigation
from ui.shell.sidebar import Sidebar
from ui.widgets.appearance import Appearance
from ui.widgets.canvas.view import Canvas
from ui.widgets.controls import app_icon, label, stacked
from ui.widgets.dialogs import INPUT_SUFFIXES, Dialogs

if TYPE_CHECKING:
    from core.runs.analysis import Analysis
    from ui.pages.analysis.page import AnalysisPage
    from ui.pages.skills.page import SkillsPage

LAYOUT_FORMAT = 1


class MainWindow(QMainWindow):
    closed = Signal()  # the owner then awaits `shut_down`
    analysis_changed = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self.backend = backend
        self.look = Appearance(self, backend.settings)
        self.tasks = TaskGraph()
        self.request_fields: dict[str, object] = {}  # of the next `RunRequest`, until the files change
        self._jobs: list[Job] = []
        self._remembered: dict[str, Callable[[], QByteArray]] = {}
        self.run, self.saving, self.loading = self.new_job(), self.new_job(), self.new_job()
        self._opening, self._preloading = self.new_job(), self.new_job()
        self.close_guards: list[Callable[[], bool]] = []  # one that returns False keeps the window open
        self.prompts = PromptWatch(self, backend, self.new_job())
        self.sidebar = Sidebar(self.look)
        self.canvas = Canvas(self.tasks, self.look)
        self.report = ReportPane(self)
        self.model_setup = ModelSetup(self, backend, self.look)
        self.session = Session(self)
        self.navigation = Navigation(self)
        self.menus = Menus(self)
        self.status = label(self.look, role="muted", wrap=False)
        self._status = tr("window.status_idle")
        self._layout = QSettings(str(backend.folder.window_layout), QSettings.Format.IniFormat, self)
        self.dialogs = Dialogs(self, self.look, self._layout)

        self.look.bind(self.setWindowTitle, "name")
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self._arrange()
        self._connect()
        self._refresh()

    def _arrange(self) -> None:
        body = stacked(self.sidebar, self.navigation.stack, across=True)
        self.setCentralWidget(stacked(self.navigation, body))
        self._privacy = label(self.look, role="muted", wrap=False)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(12, 0, 12, 0)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self._privacy)

        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        self.remember("geometry", self.saveGeometry, self.restoreGeometry)
        self.show_page("analysis")

    def remember(
        self, key: str, save: Callable[[], QByteArray], restore: Callable[[QByteArray], object]
    ) -> None:
        """Keeps a part of the layout from one launch to the next."""
        if isinstance(saved := self._layout.value(key), QByteArray):
            restore(saved)
        self._remembered[key] = save

    def page(self, name: str) -> QWidget:
        return self.navigation.page(name)

    def show_page(self, name: str) -> QWidget:
        return self.navigation.show_page(name)

    def new_job(self) -> Job:
        """Its failures are shown, and it is stopped when the window closes."""
        job = Job(self)
        job.failed.connect(self.show_problem)
        self._jobs.append(job)
        return job

    @property
    def is_busy(self) -> bool:
        return any(job.is_busy for job in self.findChildren(Job))

    @property
    def analysis(self) -> "Analysis | None":
        """The one on show. It may still be in progress, or be an error report without a client."""
        return self.report.analysis

    def show_analysis(self, analysis: "Analysis | None") -> None:
        self.report.show_analysis(analysis)
        self.analysis_changed.emit()

    def _connect(self) -> None:
        sidebar, report = self.sidebar, self.report
        sidebar.open_button.clicked.connect(self.choose_files)
        sidebar.samples_button.setMenu(self.menus.samples)
        sidebar.model_button.clicked.connect(self.model_setup.present)
        sidebar.analyze_button.clicked.connect(self.menus.actions["analyze"].trigger)
        sidebar.cancel_button.clicked.connect(self.run.cancel)
        self.model_setup.model_ready.connect(self.prompts.reload)
        report.welcome.sample_chosen.connect(self.open_sample)
        report.welcome.setup_wanted.connect(self.model_setup.present)
        report.anyway_button.clicked.connect(self._analyze_anyway)
        for signal in (self.run.busy_changed, self.model_setup.model_ready, self.look.changed):
            signal.connect(self._refresh)
        self.tasks.listeners.append(self._show_status)

    def _refresh(self) -> None:
        busy, has_files, model = self.run.is_busy, bool(self.sidebar.files), self.backend.settings.model
        self.sidebar.set_busy(busy)
        self.sidebar.set_model(model)
        self.report.welcome.show_step(has_files=has_files, busy=busy, has_model=model is not None)
        self.menus.enable(busy=busy, has_files=has_files, can_export=self.report.can_export)
        self._show_status()
        self._privacy.setText(
            self.look.say("privacy", host=self.backend.host) if model else self.look.say("privacy_no_model")
        )

    def _show_status(self) -> None:
        parts = [self._status[self.look.language]]
        for node, task in self.tasks.tasks.items():
            if task.status == "running" and task.progress is not None:
                parts.append(f"{(task.doing or node_title(node))[self.look.language]} {task.progress:.0%}")
        self.status.setText("  ".join(parts))

    def tell(self, status: Text) -> None:
        self._status = status
        self._refresh()

    def add_files(self, files: Iterable[Path]) -> None:
        """A client's own files replace a sample's, and a folder stands for the files in it."""
        kept = [file for file in self.sidebar.files if not file.is_relative_to(RESOURCES)]
        for file in files:
            kept += (
                sorted(f for f in file.glob("[!~.]*") if f.suffix.casefold() in INPUT_SUFFIXES)
                if file.is_dir()
                else [file]
            )
        self.sidebar.set_files(kept)
        self._expect_a_run()

    def open_sample(self, name: str) -> None:
        self.sidebar.set_files(sample_files(name))
        self._expect_a_run()

    def choose_files(self) -> None:
        self.dialogs.choose_files(self.add_files)
        self._expect_a_run()

    def analyze(self, *, rules_only: bool = False, allow_unbalanced: bool = False) -> None:
        self.canvas.setFocus()  # or the focus would leap from the disabled button to whichever is next
        self.session.analyze(rules_only=rules_only, allow_unbalanced=allow_unbalanced)

    def _analyze_anyway(self) -> None:
        if analysis := self.analysis:
            self.analyze(rules_only=analysis.state["request"].mode == "rules_only", allow_unbalanced=True)

    def open_run(self, run_id: str) -> None:
        """From the store alone. `run` is busy until it is on show."""
        self.session.open_run(run_id)
        self.show_page("analysis")

    def inspect(self, node: str) -> None:
        cast("AnalysisPage", self.show_page("analysis")).inspect(node)

    def edit_skill(self, node: str, finding: str = "") -> None:
        self.prompts.when_current(
            partial(cast("SkillsPage", self.show_page("skills")).open_for, node, finding)
        )

    def load(self) -> None:
        self.loading.start(partial(load_engine, self))

    def _expect_a_run(self) -> None:
        self._preloading.start(partial(load_model, self))

    def show_settings(self) -> None:
        self._opening.start(self._show_settings)

    async def _show_settings(self) -> None:
        await self.backend.engine()  # which imports the model client, as the dialog does
        from ui.shell.settings_dialog import SettingsDialog

        (self.findChild(SettingsDialog) or SettingsDialog(self)).present()

    def change_setting(self, name: str, value: str) -> None:
        self.change_settings(**{name: value})

    def change_settings(self, **changes: object) -> bool:
        try:
            self.backend.change_settings(**changes)
        except JupanError as error:
            self.show_problem(error.message)
            return False
        finally:
            self.look.apply(self.backend.settings)
        self.prompts.reload()
        return True

    def show_data_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self.backend.folder.root)))

    def show_about(self) -> None:
        self.dialogs.tell(tr("window.about_text", version=version("jupan")))

    def show_problem(self, message: Text) -> None:
        self.tell(tr("window.status_problem"))
        self.dialogs.tell(message, is_problem=True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.run.is_busy and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_files(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())

    def close_now(self) -> None:
        self.close_guards.clear()
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(may_close() for may_close in self.close_guards):
            event.ignore()
            return
        self._layout.setValue("format", LAYOUT_FORMAT)
        for key, save in self._remembered.items():
            self._layout.setValue(key, save())
        self._layout.sync()
        super().closeEvent(event)
        self.closed.emit()

    async def shut_down(self) -> None:
        """Ends all that the window started. An export is allowed to finish."""
        self.prompts.stop()
        self.run.cancel()
        await self.saving.wait()
        for job in (*self._jobs, self.model_setup.job, self.model_setup.listing):
            await job.stop()
        await self.backend.close()
