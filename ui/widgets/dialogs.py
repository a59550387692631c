"""File choosers. Each is shown with `open`, because `exec` would hang the other tasks on the loop.

One that is given the `layout` starts in the folder that was last used, and remembers its own.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from ui.layout import Layout

_Mode = QFileDialog.FileMode


def name_filter(title: str, suffixes: Sequence[str]) -> str:
    return f"{title} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def choose_file(parent: QWidget, on_chosen: Callable[[Path], object], *filters: str) -> None:
    _open(_dialog(parent, _Mode.ExistingFile, filters), on_chosen)


def choose_folder(parent: QWidget, on_chosen: Callable[[Path], object]) -> None:
    _open(_dialog(parent, _Mode.Directory), on_chosen)


def choose_files(
    parent: QWidget, on_chosen: Callable[[list[Path]], object], *filters: str, layout: Layout | None = None
) -> None:
    dialog = _dialog(parent, _Mode.ExistingFiles, filters, layout)
    dialog.filesSelected.connect(lambda names: on_chosen([Path(name) for name in names]))
    dialog.open()


def choose_destination(
    parent: QWidget,
    on_chosen: Callable[[Path], object],
    suggestion: str,
    suffixes: Sequence[str],
    *,
    asks_to_replace: bool = True,
    layout: Layout | None = None,
) -> None:
    filters = [name_filter(suffix[1:].upper(), [suffix]) for suffix in suffixes]
    dialog = _dialog(parent, _Mode.AnyFile, filters, layout)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not asks_to_replace)
    dialog.setDefaultSuffix(suffixes[0])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen.split()[0].lower()))
    dialog.selectFile(suggestion)
    _open(dialog, on_chosen)


def _dialog(
    parent: QWidget, mode: _Mode, filters: Sequence[str] = (), layout: Layout | None = None
) -> QFileDialog:
    dialog = QFileDialog(parent, directory=layout.last_folder if layout else "", fileMode=mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if filters:
        dialog.setNameFilters(filters)
    if layout:
        dialog.accepted.connect(lambda: layout.remember_folder(dialog.directory().path()))
    return dialog


def _open(dialog: QFileDialog, on_chosen: Callable[[Path], object]) -> None:
    dialog.fileSelected.connect(lambda name: on_chosen(Path(name)))
    dialog.open()
