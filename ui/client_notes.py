"""The note and the passwords, which are given for one client and must not reach the next."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from core.agents.request import RunRequest
from core.base.text import tr
from core.base.threads import in_thread

if TYPE_CHECKING:
    from core.runs.analysis import Analysis
    from ui.shell.window import MainWindow


class ClientNotes:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._files: set[Path] = set()  # those on the list when the note was last edited or used
        self._analysed: Analysis | None = None  # the last run that the note as it stands is about
        self._locked: dict[str, set[Path]] = {}  # the files that each password was typed for
        window.sidebar.files_changed.connect(self._follow_files)
        window.sidebar.note.textChanged.connect(self._note_edited)
        window.analysis_changed.connect(self._follow_analysis)

    def add_password(self, password: str, locked: Iterable[Path]) -> None:
        """It is kept for as long as one of these files is on the list."""
        self._locked.setdefault(password, set()).update(locked)
        self._window.backend.passwords[:] = self._locked

    async def checked(self, request: RunRequest, shown: "Analysis | None") -> RunRequest:
        """Without its note, if that was written for another client than the files now turn out to be.

        The list alone cannot tell: one file can hold many companies, and an export can take another's path.
        """
        earlier, backend = self._analysed, self._window.backend
        if not request.note or earlier is None:
            return request

        def is_same() -> bool:
            from core.runs.same_client import has_same_files, is_same_client

            # A correction takes the report off show, so one that is still there has had none.
            return (shown is earlier and has_same_files(earlier.state, request)) or is_same_client(
                earlier.state, request, backend.folder, tuple(backend.passwords)
            )

        if await in_thread(is_same):
            return request
        self._window.sidebar.note.clear()
        self._window.dialogs.tell(tr("register.note_dropped"))
        return request.model_copy(update={"note": ""})

    def _follow_files(self) -> None:
        files = set(self._window.sidebar.files)
        self._locked = {password: locked for password, locked in self._locked.items() if locked & files}
        self._window.backend.passwords[:] = self._locked
        if not files or (self._files and not files & self._files):
            self._window.sidebar.note.clear()
            self._analysed = None
            self._files = files
        self._files = self._files or files

    def _note_edited(self) -> None:
        self._files, self._analysed = set(self._window.sidebar.files), None
        self._follow_analysis()

    def _follow_analysis(self) -> None:
        if (analysis := self._window.analysis) and "client" in analysis.state:
            self._files, self._analysed = set(self._window.sidebar.files), analysis
