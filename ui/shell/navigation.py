"""The bar of tabs across the top of the window, and the pages under it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QStackedWidget, QTabBar, QWidget

from core.base.text import tr
from ui.shell.page_list import PAGES
from ui.widgets.controls import app_icon, label

if TYPE_CHECKING:
    from ui.shell.window import MainWindow


class Navigation(QFrame):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self.setObjectName("navigation")
        self.setFixedHeight(40)
        self._window = window
        self._names = [page.name for page in PAGES]
        self._built: dict[str, QWidget] = {}
        self.stack = QStackedWidget()
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setCursor(Qt.CursorShape.PointingHandCursor)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for _ in PAGES:
            self.tabs.addTab("")
        icon = QLabel()
        icon.setPixmap(app_icon().pixmap(24, 24))

        row = QHBoxLayout(self)
        row.setContentsMargins(16, 0, 10, 0)
        row.setSpacing(8)
        row.addWidget(icon)
        row.addWidget(label(window.look, "name", "brand", wrap=False))
        row.addSpacing(20)
        row.addWidget(self.tabs, 1, Qt.AlignmentFlag.AlignBottom)
        self.tabs.currentChanged.connect(lambda index: self.show_page(self._names[index]))
        window.look.changed.connect(self._translate)
        self._translate()

    @property
    def current(self) -> str:
        return self._names[self.tabs.currentIndex()]

    def page(self, name: str) -> QWidget:
        if name not in self._built:
            self._built[name] = PAGES[self._names.index(name)].build(self._window)
            self.stack.addWidget(self._built[name])
        return self._built[name]

    def show_page(self, name: str) -> QWidget:
        page, index = self.page(name), self._names.index(name)
        self.tabs.setCurrentIndex(index)
        self._window.sidebar.setVisible(PAGES[index].sidebar)
        self.stack.setCurrentWidget(page)
        return page

    def _translate(self) -> None:
        for index, page in enumerate(PAGES):
            self.tabs.setTabText(index, tr(page.title)[self._window.look.language])
