"""The bar of tabs across the top of the window, and the pages under it."""

from functools import partial
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QStackedWidget, QTabBar, QWidget

from ui.requests import Request
from ui.session import Session
from ui.shell.page_list import PAGES
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import across
from ui.widgets.controls import app_icon, label

_NAMES = [page.name for page in PAGES]


class Navigation(QFrame):
    sidebar_wanted = Signal(bool)

    def __init__(self, session: Session, look: Appearance) -> None:
        super().__init__()
        self.setObjectName("navigation")
        self.setFixedHeight(40)
        self._session, self._look = session, look
        self._built: dict[str, QWidget] = {}
        self.stack = QStackedWidget()
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setCursor(Qt.CursorShape.PointingHandCursor)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for page in PAGES:
            look.bind(partial(self.tabs.setTabText, self.tabs.addTab("")), page.title)
        icon = QLabel()
        icon.setPixmap(app_icon().pixmap(24, 24))

        name = label(look, "name", "brand", wrap=False)
        self.setLayout(
            row := across(icon, name, 20, self.tabs, grow=self.tabs, margins=(16, 0, 10, 0), gap=8)
        )
        row.setAlignment(self.tabs, Qt.AlignmentFlag.AlignBottom)
        self.tabs.currentChanged.connect(lambda index: self.show_page(_NAMES[index]))

    @property
    def current(self) -> str:
        return _NAMES[self.tabs.currentIndex()]

    def page(self, name: str) -> Any:
        """The page's widget, which is built now if it has not been."""
        if name not in self._built:
            build = resolve_name(f"ui.pages.{name}.page:{PAGES[_NAMES.index(name)].widget}")
            self._built[name] = build(self._session, self._look)
            self.stack.addWidget(self._built[name])
        return self._built[name]

    def show_page(self, name: str) -> Any:
        page, index = self.page(name), _NAMES.index(name)
        self.tabs.setCurrentIndex(index)
        self.sidebar_wanted.emit(PAGES[index].sidebar)
        self.stack.setCurrentWidget(page)
        return page

    def pass_on(self, request: Request) -> None:
        """Turns to the page that takes this kind of request, and hands it over."""
        (name,) = (page.name for page in PAGES if isinstance(request, page.takes))
        self.show_page(name).take(request)
