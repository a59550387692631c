"""The window's language and colours, which every widget follows as they change."""

from collections.abc import Callable
from functools import cache, partial
from string import Template
from typing import Any

import shiboken6
from PySide6.QtCore import QLibraryInfo, QObject, Qt, QTranslator, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from core.base.paths import RESOURCES
from core.base.preferences import Settings
from core.base.text import Language, Text, tr
from core.report.fonts import FONT_FAMILY, FONT_FILES
from core.report.palette import DARK, LIGHT, Palette


@cache
def _install_style() -> None:
    for file in FONT_FILES:
        QFontDatabase.addApplicationFont(file)
    QApplication.setStyle("Fusion")
    QApplication.setFont(font(13))


def font(pixels: int, *, bold: bool = False) -> QFont:
    chosen = QFont(FONT_FAMILY)
    chosen.setPixelSize(pixels)
    chosen.setBold(bold)
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return chosen


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window)
        _install_style()
        self._window = window
        self._bound: list[tuple[QObject, Callable[[str], object], str]] = []
        self._qt_translator = QTranslator(self)  # for Qt's own buttons and dialogs
        self.apply(settings)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def apply(self, settings: Settings) -> None:
        self._settings = settings
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        is_dark = system_is_dark if settings.theme == "system" else settings.theme == "dark"
        self.palette: Palette = DARK if is_dark else LIGHT
        self.language: Language = settings.active_language
        QApplication.removeTranslator(self._qt_translator)
        if self._qt_translator.load(
            f"qtbase_{self.language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            QApplication.installTranslator(self._qt_translator)
        QApplication.setPalette(_qt_palette(self.palette))
        sheet = Template((RESOURCES / "templates" / "window.qss").read_text(encoding="utf-8"))
        tones = {str(name): ink for name, (ink, _) in self.palette.tones.items()}
        tints = {f"{name}_tint": tint for name, (_, tint) in self.palette.tones.items()}
        icons = (RESOURCES / "icons").as_posix()
        styles = sheet.substitute(vars(self.palette) | tones | tints, tint=tints["info_tint"], icons=icons)
        if styles != self._window.styleSheet():  # setting it restyles every widget, even with the same text
            self._window.setStyleSheet(styles)
        self._bound = [bound for bound in self._bound if shiboken6.isValid(bound[0])]  # dialogs come and go
        for _, setter, name in self._bound:
            setter(self.say(name))
        self.changed.emit()

    def _follow_system(self) -> None:
        self.apply(self._settings)

    def say(self, name: str, /, **values: Text | str | int) -> str:
        """A catalogue entry in the current language. `name` is in window.toml, or is written `file.name`."""
        return tr(name if "." in name else f"window.{name}", **values)[self.language]

    def about(self, node: str) -> str:
        return self.say(f"about_{'analyst' if node.startswith('analyst') else node}")

    def bind(self, setter: Callable[[str], object], name: str) -> None:
        """Calls a widget's `setter` with the catalogue entry now, and whenever the language changes."""
        setter(self.say(name))
        method: Any = setter.func if isinstance(setter, partial) else setter
        self._bound.append((method.__self__, setter, name))


def _qt_palette(colours: Palette) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.raised), QColor(colours.window))
    for roles, colour in (
        ((role.Base, role.ToolTipBase), colours.surface),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight, role.Link, role.Accent), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette
