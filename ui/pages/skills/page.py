"""The Skills page: the list, the editor, and the preview."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QSplitter

from core.base.notices import JupanError
from core.base.text import join, tr, verbatim
from ui.pages.skills.draft import Draft, Origin
from ui.pages.skills.listing import SkillList
from ui.pages.skills.open_drafts import NO_CLIENT, NOTE, OpenDrafts
from ui.pages.skills.sheet import Sheet, finish_syllable
from ui.pages.skills.side_pane import SidePane
from ui.widgets.controls import button, label, pane_footer, pane_header, stacked

if TYPE_CHECKING:
    from ui.shell.window import MainWindow

_NEW_SKILL = "---\nname: new\nnode: {node}\npriority: 30\nversion: 1\nenabled: true\n---\n"


class SkillsPage(QSplitter):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._window, look = window, window.look
        self._has_chosen = False
        self.desk = OpenDrafts(window)
        self.listing = SkillList(window, self.desk)
        self.sheet = Sheet(window, self.desk, self.desk.open(NOTE, Origin(tier="analysis")))
        self.side = SidePane(window, self.desk)
        self.both_languages = QCheckBox()
        look.bind(self.both_languages.setText, "skills.both_languages")
        self.warnings = label(look, role="problem")
        self.warnings.setContentsMargins(12, 4, 12, 4)
        self.new_button = button(look, "skills.new", self._new, "quiet")
        self.duplicate_button = button(look, "skills.duplicate", self._duplicate, "quiet")
        self.delete_button = button(look, "skills.delete", self._delete, "quiet")
        self.revert_button = button(look, "skills.revert", self._revert, "quiet")
        self.run_status = label(look, role="muted")
        self.run_button = button(look, "run_again", self._run_again, "primary")
        self.cancel_button = button(look, "cancel", window.run.cancel, "large")

        header = pane_header(look, "skills.title", self.new_button, self.duplicate_button, self.delete_button)
        footer = pane_footer(self.both_languages, None, self.revert_button)
        self.addWidget(stacked(header, self.listing, self.warnings, footer, stretch=self.listing))
        self.addWidget(self.sheet)
        self.addWidget(stacked(self.side, pane_footer(self.run_status, self.cancel_button, self.run_button)))
        self.setSizes([2100, 4000, 3900])
        window.remember("skills_splitter", self.saveState, self.restoreState)
        window.close_guards.append(self._may_close)

        self.listing.currentItemChanged.connect(self._choose)
        self.sheet.checked.connect(self._show_state)
        self.sheet.saved.connect(self._list)
        self.sheet.conflict_found.connect(lambda: self.side.setCurrentWidget(self.side.differences))
        self.sheet.section_entered.connect(self.side.preview.turn_to)
        for signal in (window.prompts.changed, look.changed, self.both_languages.toggled):
            signal.connect(self._reload)
        for signal in (window.session.changed, window.analysis_changed):
            signal.connect(self._show_state)
        window.sidebar.note.textChanged.connect(self._follow_note)
        self._follow_note()
        self._reload()

    def open_for(self, node: str, finding: str = "") -> None:
        """The node's own skill, at its advice on the finding; a new one if it has none."""
        language = self._window.look.language
        skills = [s for s in self.desk.registry.skills.values() if s.header.node == node]
        own = [skill for skill in skills if skill.header.language in (None, language)]
        if own:
            best = min(own, key=lambda s: (not s.header.enabled, not s.about(finding), s.header.priority))
            self._open(best.path, Origin(best.place))
        else:
            self._new(node)
        self.sheet.go_to_advice(finding)
        self.side.setCurrentWidget(self.side.preview)
        self.side.preview.turn_to([finding] if finding else [])

    def showEvent(self, event: QShowEvent) -> None:
        self._show_state()

    def _follow_note(self) -> None:
        note = self.desk.drafts[NOTE]
        if note.document.toPlainText() != (text := self._window.sidebar.note.toPlainText()):
            note.set_text(text)
            note.document.clearUndoRedoStacks()  # the earlier text may have been another client's

    def _reload(self) -> None:
        self.desk.follow_files()
        self._list()
        current = self.sheet.draft.file.path
        if self._window.prompts.is_current and not (self._has_chosen and current in self.listing.entries):
            self._open_nearest(self.sheet.title.text())
        self.sheet.check()

    def _open_nearest(self, title: str) -> None:
        """In place of a file that has gone: the one that now holds its skill, or else the first."""
        entries = [entry for entry in self.listing.entries.values() if entry.group != "broken"]
        same = [entry for entry in entries if entry.title == title and self._has_chosen]
        entry = (same or entries)[0]
        self._open(entry.path, entry.origin)

    def _list(self) -> None:
        self.listing.fill(self.sheet.draft.file.path, both_languages=self.both_languages.isChecked())
        missing = [n.message for n in self.desk.registry.notices if n.code == "prompts.no_skill_folder"]
        self.warnings.setText(join(missing, "\n")[self._window.look.language])
        self.warnings.setVisible(bool(missing))

    def _choose(self) -> None:
        if entry := self.listing.current:
            self._open(entry.path, entry.origin)

    def _open(self, path: Path, origin: Origin) -> None:
        try:
            if path == NO_CLIENT:
                self._window.tell(tr("skills.needs_client"))
            else:
                self._show(self.desk.open(path, origin))
        except JupanError as error:
            self._window.show_problem(error.message)
        self.listing.mark(self.sheet.draft.file.path)

    def _show(self, draft: Draft) -> None:
        self._has_chosen = True
        self.sheet.show_draft(draft)

    def _show_state(self) -> None:
        window, draft, say = self._window, self.sheet.draft, self._window.look.say
        if not self.isVisible():
            return
        is_skill, busy, stale = not draft.origin.tier, window.run.is_busy, window.session.stale.total()
        self.duplicate_button.setEnabled(is_skill)
        self.delete_button.setEnabled(is_skill and draft.origin.place != "bundled")
        self.revert_button.setEnabled(bool(self._overrides_of_bundled()))
        self.run_button.setText(
            say("skills.save_and_run" if draft.is_unsaved else "run_again" if window.analysis else "analyze")
        )
        self.run_button.setEnabled(bool(window.sidebar.files))
        self.run_button.setVisible(not busy)
        self.cancel_button.setVisible(busy)
        if busy:
            self.run_status.setText(say("status_analyzing"))
        elif stale:
            self.run_status.setText(say("stale", count=stale))
        else:
            self.run_status.setText("" if window.sidebar.files else say("skills.no_files"))
        self.listing.viewport().update()
        self.side.show_draft(draft)

    def _new(self, node: str = "") -> None:
        group = self.listing.current.group if self.listing.current else ""
        node = node or (group if group in self._window.backend.sources.nodes else "analyst")
        self._start(self.desk.create("my-skill", _NEW_SKILL.format(node=node)))

    def _duplicate(self) -> None:
        finish_syllable()
        self._start(self.desk.create(f"{self.sheet.title.text()}-copy", self.sheet.draft.text))

    def _start(self, draft: Draft) -> None:
        self._show(draft)
        self._list()
        self.sheet.editor.go_to_line(draft.document.blockCount())

    def _delete(self) -> None:
        self._remove([self.sheet.draft.file.path], "delete")

    def _overrides_of_bundled(self) -> list[Path]:
        versions = self.desk.versions(self.sheet.draft)
        return [file.path for file in versions[1:]] if versions and versions[0].place == "bundled" else []

    def _revert(self) -> None:
        self._remove(self._overrides_of_bundled(), "revert")

    def _remove(self, paths: list[Path], action: str) -> None:
        def remove() -> None:
            try:
                self.desk.delete(paths)
            except JupanError as error:
                self._window.show_problem(error.message)

        files = join((verbatim(str(path)) for path in paths), "\n")
        self._window.dialogs.confirm(tr(f"skills.ask_{action}", files=files), f"skills.{action}", remove)

    def _run_again(self) -> None:
        if self.sheet.save():
            self._window.prompts.when_current(self._window.session.run_again)

    def _may_close(self) -> bool:
        finish_syllable()
        unsaved = self.desk.unsaved
        if unsaved:
            self._window.show_page("skills")
            self._show(unsaved[0])
            self._list()
            names = ", ".join(draft.file.path.name for draft in unsaved)
            self._window.dialogs.confirm(
                tr("skills.ask_quit", files=names), "skills.quit", self._window.close_now
            )
        return not unsaved
