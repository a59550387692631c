"""Under a firm's document: whether the client on show may have it quoted, and the button that changes it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from core.base.notices import JupanError
from core.base.text import tr
from core.library.library import Library
from core.library.texts import Entry
from core.store.attachments import attached_to
from ui.session import Session
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import down
from ui.widgets.controls import button, label, pane_footer

if TYPE_CHECKING:
    from core.books.client import Client


class AttachmentBar(QWidget):
    def __init__(
        self, session: Session, look: Appearance, library: Library, shown: Callable[[], Entry | None]
    ) -> None:
        super().__init__()
        self._session, self._look, self._library, self._shown = session, look, library, shown
        self._is_attached = False
        self.state = label(self._look, role="muted")
        self.attach_button = button(self._look, "library.attach", self._change)
        self.detach_button = button(self._look, "library.detach", self._change)
        self.setLayout(down(pane_footer(self.state, self.attach_button, self.detach_button)))
        for signal in (session.analysis_changed, session.run.busy_changed, self._look.changed):
            signal.connect(self.refresh)

    @property
    def _client(self) -> "Client | None":
        client = self._session.client
        return client if client and client.id else None

    def refresh(self) -> None:
        entry, client, say = self._shown(), self._client, self._look.say
        self.setVisible(entry is not None and entry.kind == "document")
        self._is_attached = False
        if entry and client:
            with suppress(JupanError):  # the reader says why the library cannot be read
                self._is_attached = entry.name in attached_to(self._library.folder, client.id)
        wording = "library.is_attached" if self._is_attached else "library.is_not_attached"
        self.state.setText(
            say(wording, client=str(client.identity)) if client else say("library.attach_needs_client")
        )
        self.attach_button.setVisible(not self._is_attached)
        self.detach_button.setVisible(self._is_attached)
        for tool in (self.attach_button, self.detach_button):
            tool.setEnabled(client is not None and not self._session.run.is_busy)

    def _change(self) -> None:
        session, entry, client = self._session, self._shown(), self._client
        if entry is None or client is None or client.id is None or session.analysis is None:
            return
        with session.showing_problems():
            self._library.attach(client.id, [entry.name], detach=self._is_attached)
            if self._is_attached:
                session.open_run(session.analysis.run_id)  # which leaves its quotations out of the draft
            else:
                session.tell(tr("library.now_attached", name=entry.name))
            self.refresh()
