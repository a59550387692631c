"""The strip above the canvas that offers the next step: Resume, or Run again."""

from typing import TYPE_CHECKING

from ui.widgets.controls import Banner, button

if TYPE_CHECKING:
    from ui.shell.window import MainWindow


class RunBanner(Banner):
    def __init__(self, window: "MainWindow") -> None:
        self.resume_button = button(window.look, "resume", self._resume)
        self.again_button = button(window.look, "run_again", window.session.run_again)
        super().__init__(window.look, self.resume_button, self.again_button)
        self._window = window
        window.session.changed.connect(self._refresh)
        window.look.changed.connect(self._refresh)

    def _resume(self) -> None:
        if run := self._window.session.unfinished:
            self._window.session.resume(run.id)

    def _refresh(self) -> None:
        session, say, run = self._window.session, self._window.look.say, self._window.session.unfinished
        self.resume_button.setVisible(run is not None and not session.stale)
        self.again_button.setVisible(bool(session.stale))
        if self._window.run.is_busy:
            self.tell("")
        elif session.stale:
            self.tell(say("stale", count=session.stale.total()))
        else:
            self.tell(say(f"unfinished_{run.status}", **run.cells()) if run else "")
