"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from core.base.samples import SAMPLES
from ui.shell.page_list import PAGES
from ui.widgets.canvas.view import ZOOM_STEP

if TYPE_CHECKING:
    from ui.shell.window import MainWindow


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        canvas = window.canvas

        file = self._menu("menu_file")
        self._add(file, "new_client", lambda: window.sidebar.set_files([]), "Ctrl+N")
        self._add(file, "open_files", window.choose_files, "Ctrl+O")
        self.samples = self._menu("open_sample", file)
        for name in SAMPLES:
            self._add(self.samples, f"sample_{name}", partial(window.open_sample, name))
        file.addSeparator()
        self._add(file, "export", window.report.export_button.click, "Ctrl+E")
        self._add(file, "review.print", window.report.desk.print, "Ctrl+P")
        file.addSeparator()
        self._add(file, "review.firm", window.report.desk.edit_firm)
        self._add(file, "settings", window.show_settings, "Ctrl+,").setMenuRole(
            QAction.MenuRole.PreferencesRole
        )
        self._add(file, "data_folder", window.show_data_folder)
        file.addSeparator()
        self._add(file, "quit", window.close, "Ctrl+Q")

        analysis = self._menu("menu_analysis")
        self._add(analysis, "analyze", window.analyze, "F5", "Ctrl+Return")
        self._add(analysis, "analyze_rules", partial(window.analyze, rules_only=True), "Shift+F5")
        self._add(analysis, "cancel", window.run.cancel, "Esc")

        self._add(self._menu("menu_model"), "setup_model", window.model_setup.present)

        view = self._menu("menu_view")
        for number, page in enumerate(PAGES, 1):
            keys = [f"Ctrl+{number}"] if number < 10 else []
            self._add(view, page.title, partial(window.show_page, page.name), *keys)
        view.addSeparator()
        self._add(view, "zoom_in", partial(canvas.zoom_by, ZOOM_STEP), "Ctrl+=", "Ctrl++")
        self._add(view, "zoom_out", partial(canvas.zoom_by, 1 / ZOOM_STEP), "Ctrl+-")
        self._add(view, "zoom_fit", canvas.fit, "Ctrl+0")
        view.addSeparator()
        self._choices(view, "language", ("system", "ko", "en"))
        self._choices(view, "theme", ("system", "light", "dark"))

        self._add(self._menu("menu_help"), "about", window.show_about, "F1")

    def _menu(self, name: str, parent: QMenu | None = None) -> QMenu:
        menu = QMenu(self._window)
        (parent or self._window.menuBar()).addMenu(menu)
        self._window.look.bind(menu.setTitle, name)
        return menu

    def _add(self, menu: QMenu, name: str, on_trigger: Callable[[], object], *keys: str) -> QAction:
        action = self.actions[name] = QAction(self._window)
        self._window.look.bind(action.setText, name)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: on_trigger())  # noqa: PLW0108 - drops the `checked` argument
        menu.addAction(action)
        return action

    def _choices(self, parent: QMenu, setting: str, values: tuple[str, ...]) -> None:
        menu, group = self._menu(setting, parent), QActionGroup(self._window)
        for value in values:
            action = self._add(
                menu, f"{setting}_{value}", partial(self._window.change_setting, setting, value)
            )
            action.setCheckable(True)
            group.addAction(action)

        def follow() -> None:
            self.actions[f"{setting}_{getattr(self._window.backend.settings, setting)}"].setChecked(True)

        self._window.look.changed.connect(follow)
        follow()

    def enable(self, *, busy: bool, has_files: bool, can_export: bool) -> None:
        self.samples.setEnabled(not busy)
        for name, enabled in {
            "new_client": not busy,
            "open_files": not busy,
            "setup_model": not busy,
            "analyze": has_files and not busy,
            "analyze_rules": has_files and not busy,
            "cancel": busy,
            "export": can_export and not busy,
            "review.print": can_export and not busy,
        }.items():
            self.actions[name].setEnabled(enabled)
