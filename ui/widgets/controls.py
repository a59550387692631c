"""Small makers for the labels, buttons and headers that the panes share."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from core.base.paths import RESOURCES
from ui.widgets.appearance import Appearance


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


def pane_header(
    look: Appearance, name: str, *tools: QWidget, beside: QWidget | None = None, fills: bool = False
) -> QFrame:
    """The title and what stands `beside` it on the left, and the tools on the right."""
    header = frame("paneHeader")
    header.setFixedHeight(42)
    row = QHBoxLayout(header)
    row.setContentsMargins(16, 0, 10, 0)
    row.setSpacing(4)
    if name:
        row.addWidget(label(look, name, "title", wrap=False))
        row.addSpacing(8)
    if beside:
        row.addWidget(beside, fills)
    row.addStretch(not fills)
    for tool in tools:
        row.addWidget(tool)
    return header


def pane_footer(*widgets: QWidget | None) -> QFrame:
    """A label, or a None, takes the room that is left."""
    footer = frame("paneFooter")
    footer.setFixedHeight(52)
    row = QHBoxLayout(footer)
    row.setContentsMargins(12, 0, 12, 0)
    for widget in widgets:
        if widget is None:
            row.addStretch(1)
        else:
            row.addWidget(widget, isinstance(widget, QLabel))
    return footer


def stacked(*widgets: QWidget, across: bool = False, stretch: QWidget | None = None) -> QWidget:
    """One under another, or side by side, with no gap."""
    holder = QWidget()
    layout = QHBoxLayout(holder) if across else QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget, widget is stretch)
    return holder


class Banner(QFrame):
    """A tinted strip with a message and its buttons, hidden while it has nothing to say."""

    def __init__(self, look: Appearance, *buttons: QWidget, below: bool = False) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.hide()
        self.message = label(look)
        layout = QBoxLayout(
            QBoxLayout.Direction.TopToBottom if below else QBoxLayout.Direction.LeftToRight, self
        )
        layout.setContentsMargins(16, 7, 12, 7)
        layout.addWidget(self.message, 1)
        row = QHBoxLayout()
        row.addStretch()
        for each in buttons:
            row.addWidget(each)
        layout.addLayout(row)

    def tell(self, text: str, tone: Literal["warn", "bad"] = "warn") -> None:
        self.message.setText(text)
        if self.property("tone") != tone:
            self.setProperty("tone", tone)
            self.style().polish(self)
        self.setVisible(bool(text))
