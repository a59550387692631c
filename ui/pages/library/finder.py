"""The search box over its results. With no question, it lists the library's texts, or the contents of one."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QStackedWidget

from core.base.text import Text, join, tr, verbatim
from core.library.boxes import prose_of
from core.library.laws import citation, law_name
from core.library.search import MAX_QUESTION, Hit, Results
from core.library.texts import Entry, Provision, without_amendment_marks
from ui.pages.library.lists import Row, Rows
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import across, down
from ui.widgets.controls import button, label

_TYPING_PAUSE = 250  # milliseconds
_SNIPPET = 200  # characters


class Finder(QFrame):
    asked = Signal()
    chosen = Signal(object)  # a Hit, a Note, a Provision, or the Named article that the library lacks

    def __init__(self, look: Appearance) -> None:
        super().__init__()
        self.setObjectName("surface")
        self._look = look
        self._caption = verbatim("")
        self.question = QLineEdit(clearButtonEnabled=True, maxLength=MAX_QUESTION)
        look.bind(self.question.setPlaceholderText, "library.ask")
        look.bind(self.question.setAccessibleName, "library.ask")
        self.caption = label(look, role="muted")
        self.texts, self.found = Rows(look, "library.page", 1), Rows(look, "library.results", 2)
        self.all_button = button(look, "library.all_texts", self.show_texts, "quiet")
        self.contents_button = button(look, "library.contents", role="quiet")
        self.remove_button = button(look, "library.remove", role="quiet")
        self._lists = QStackedWidget()
        self._lists.addWidget(self.texts)
        self._lists.addWidget(self.found)

        buttons = self.all_button, self.contents_button, self.remove_button
        tools = across(self.caption, *buttons, grow=self.caption)
        for tool in buttons:
            tools.setAlignment(tool, Qt.AlignmentFlag.AlignTop)
        self.setLayout(down(self.question, tools, self._lists, grow=self._lists, margins=(12, 12, 12, 12)))

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._ask)
        self.question.textChanged.connect(lambda: self._pause.start())  # noqa: PLW0108 - drops the text
        self.question.returnPressed.connect(self._ask)
        self.found.currentRowChanged.connect(self._choose)
        self.found.itemClicked.connect(self._choose)
        self.texts.currentRowChanged.connect(self._refresh)
        look.changed.connect(self._refresh)

    @property
    def entry(self) -> Entry | None:
        return chosen if isinstance(chosen := self.texts.chosen, Entry) else None

    def set_entries(self, entries: Sequence[Entry]) -> None:
        in_order = sorted(
            entries, key=lambda e: (e.kind != "document", e.name.replace("시행규칙", "시행령2"))
        )
        self.texts.show_rows([(law_name(entry.name), entry.summary, entry) for entry in in_order])
        if not self.question.text().strip():
            self.show_texts()

    def show_texts(self) -> None:
        self.question.clear()
        self._pause.stop()
        self._turn_to(self.texts, tr("library.held", count=self.texts.count()))

    def show_contents(self, entry: Entry, provisions: Sequence[Provision]) -> None:
        self.found.show_rows([(verbatim(f"{p.article} {p.title}"), _snippet(p.text), p) for p in provisions])
        self._turn_to(self.found, law_name(entry.name))
        self.found.setCurrentRow(0)

    def show_results(self, results: Results) -> None:
        rows: list[Row] = [
            (citation(*named), tr("library.quote_law_missing"), named) for named in results.missing
        ]
        rows += map(_row_of, results.hits)
        rows += [(tr("library.note"), note.why, note) for note in results.notes]
        self.found.show_rows(rows)
        notices = [notice.message for notice in results.notices if notice.level != "info"]
        tally = tr("library.found", count=len(rows)) if rows else tr("library.nothing_found")
        self._turn_to(self.found, join(notices, " ") if notices else tally)
        self.found.setCurrentRow(0)

    def _ask(self) -> None:
        self._pause.stop()
        if self.question.text().strip():
            self.asked.emit()
        else:
            self.show_texts()

    def _choose(self) -> None:
        if self.found.chosen:
            self.chosen.emit(self.found.chosen)

    def _turn_to(self, rows: Rows, caption: Text) -> None:
        self._lists.setCurrentWidget(rows)
        self._caption = caption
        self._refresh()

    def _refresh(self) -> None:
        is_listing = self._lists.currentWidget() is self.texts
        self.caption.setText(self._caption[self._look.language])
        self.all_button.setVisible(not is_listing)
        for tool in (self.contents_button, self.remove_button):
            tool.setVisible(is_listing)
            tool.setEnabled(self.entry is not None)


def _row_of(hit: Hit) -> Row:
    return (
        join([citation(*hit.provision.key), verbatim(hit.provision.title)], "  "),
        _snippet(hit.excerpt),
        hit,
    )


def _snippet(text: str) -> Text:
    return verbatim(" ".join(without_amendment_marks(prose_of(text[: 5 * _SNIPPET])).split())[:_SNIPPET])
