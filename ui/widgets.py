"""Small makers for the labels, buttons and headers that the panes share."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from core.paths import RESOURCES
from ui.appearance import Appearance


def app_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icon.svg"))


def frame(style_name: str) -> QFrame:
    made = QFrame()
    made.setObjectName(style_name)
    return made


def label(look: Appearance, name: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)  # file and model names must never be read as markup
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    if name:
        look.bind(made.setText, name)
    return made


def button(
    look: Appearance, name: str, on_click: Callable[[], object] | None = None, role: str = ""
) -> QPushButton:
    made = QPushButton()
    made.setProperty("role", role)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setAutoDefault(False)
    look.bind(made.setText, name)
    if on_click:
        made.clicked.connect(lambda: on_click())  # noqa: PLW0108 - drops the `checked` argument
    return made


def pane_header(look: Appearance, name: str, *tools: QWidget) -> QFrame:
    header = frame("paneHeader")
    header.setFixedHeight(42)
    row = QHBoxLayout(header)
    row.setContentsMargins(16, 0, 10, 0)
    row.setSpacing(4)
    row.addWidget(label(look, name, "title", wrap=False))
    row.addStretch()
    for tool in tools:
        row.addWidget(tool)
    return header


def stacked(*widgets: QWidget, across: bool = False) -> QWidget:
    """One under another, or side by side, with no gap."""
    holder = QWidget()
    layout = QHBoxLayout(holder) if across else QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget)
    return holder
