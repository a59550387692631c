"""The first page: the agents at work, beside the report."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSplitter

from ui.canvas.view import ZOOM_STEP
from ui.widgets import button, pane_header, stacked

if TYPE_CHECKING:
    from ui.window import MainWindow


class AnalysisPage(QSplitter):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        look, canvas = window.look, window.canvas
        zoom = (
            button(look, "minus", partial(canvas.zoom_by, 1 / ZOOM_STEP), "quiet"),
            button(look, "plus", partial(canvas.zoom_by, ZOOM_STEP), "quiet"),
            button(look, "fit", canvas.fit, "quiet"),
        )
        agents = stacked(pane_header(look, "agents", *zoom), canvas)
        agents.setMinimumWidth(300)
        self.addWidget(agents)
        self.addWidget(window.report)
        self.setSizes([4600, 5400])
        window.remember("splitter", self.saveState, self.restoreState)
