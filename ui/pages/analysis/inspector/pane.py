"""The node inspector."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QTabWidget, QWidget

from core.agents.topology import node_title, prompted_nodes
from ui.pages.analysis.inspector.details import NodeDetails
from ui.pages.analysis.inspector.timeline import Timeline
from ui.pages.analysis.inspector.trail import trail_document
from ui.requests import ShowSkill
from ui.session import Session
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import down
from ui.widgets.controls import button, pane_header
from ui.widgets.markup import Reader
from ui.widgets.report.view import ReportView

_REFRESH_MS = 120
_TABS = ("overview", "text", "prompts")


class Inspector(QWidget):
    node_changed = Signal(str)

    def __init__(self, session: Session, look: Appearance) -> None:
        super().__init__()
        self._session, self._look = session, look
        self.node = "supervisor"
        self.nodes = QComboBox(maxVisibleItems=24)
        self.nodes.setMinimumWidth(130)
        for node in session.tasks.in_order():
            self.nodes.addItem("", node)
        look.bind(self.nodes.setAccessibleName, "inspector.node")
        self.skill_button = button(look, "edit_skill", lambda: session.show(ShowSkill(self.node)), "quiet")
        self.back_button = button(look, "back_to_report", role="quiet")
        self.readers = {name: Reader() for name in _TABS}
        self.timeline, self.trail = Timeline(session.tasks, look), ReportView(look)
        self._trail_of: tuple[object, ...] = ()
        self._pages: dict[str, QWidget] = {"trail": self.trail, **self.readers, "timeline": self.timeline}
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setObjectName("surface")
        self.tabs.tabBar().setDrawBase(False)
        for page in self._pages.values():
            self.tabs.addTab(page, "")
        header = pane_header(look, "inspector.node", self.skill_button, self.back_button, beside=self.nodes)
        self.setLayout(down(header, self.tabs, gap=0))

        # The gateway writes each token into the trace; looking at intervals keeps a fast model cheap.
        self._clock = QTimer(self, interval=_REFRESH_MS)
        self._clock.timeout.connect(self._draw)
        self.nodes.activated.connect(lambda: self.node_changed.emit(self.nodes.currentData()))
        self.trail.requested.connect(session.show)
        self.timeline.node_clicked.connect(self.node_changed)
        for signal in (self.tabs.currentChanged, session.changed, session.run.busy_changed):
            signal.connect(self._draw)
        look.changed.connect(self._translate)
        self._translate()

    def show_node(self, node: str) -> None:
        self.node = self.timeline.chosen = node
        self.nodes.setCurrentIndex(self.nodes.findData(node))
        uses_model, uses_tools = node in prompted_nodes(), node.startswith("analyst_") or node == "gather"
        self.skill_button.setVisible(uses_model)
        has_trail = self.tabs.isTabVisible(0)
        for name, is_shown in (("trail", uses_tools), ("text", uses_model), ("prompts", uses_model)):
            if not is_shown and self.tabs.currentWidget() is self._pages[name]:
                self.tabs.setCurrentWidget(self.readers["overview"])
            self.tabs.setTabVisible(self.tabs.indexOf(self._pages[name]), is_shown)
        if uses_tools and not has_trail and self.tabs.currentWidget() is self.readers["overview"]:
            self.tabs.setCurrentWidget(self.trail)
        for reader in (*self.readers.values(), self.trail):
            reader.verticalScrollBar().setValue(0)
        self._draw()

    def _translate(self) -> None:
        look = self._look
        for index in range(self.nodes.count()):
            self.nodes.setItemText(index, node_title(self.nodes.itemData(index))[look.language])
        for index, name in enumerate(self._pages):
            self.tabs.setTabText(index, look.say(f"inspector.tab_{name}"))
        self._draw()

    def _draw(self) -> None:
        session = self._session
        if not (self.isVisible() and session.run.is_busy):
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()
        if not self.isVisible():
            return
        details = NodeDetails(self.node, session.tasks, session.analysis, self._look)
        for name, parts in zip(_TABS, (details.overview, details.text, details.prompts), strict=True):
            if self.readers[name] is self.tabs.currentWidget():
                self.readers[name].show_parts(parts())
        if self.tabs.currentWidget() is self.trail:
            self._draw_trail()
        self.timeline.update()

    def _draw_trail(self) -> None:
        session, look = self._session, self._look
        record = session.analysis.record if session.analysis else None
        calls = [call for call in session.tasks.trace.tools if call.node == self.node]
        now = (self.node, [call.status for call in calls], record, look.language, look.palette)
        if now != self._trail_of:
            self._trail_of = now
            self.trail.show_document(trail_document(calls, record, look.language))

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()
