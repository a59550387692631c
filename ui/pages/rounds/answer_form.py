"""The dialog for what the client answered to a request."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from ui.session import Session
from ui.widgets.appearance import Appearance
from ui.widgets.form import Form

if TYPE_CHECKING:
    from core.review.record import RunRecord


class AnswerForm(Form):
    def __init__(
        self, parent: QWidget, look: Appearance, session: Session, record: "RunRecord", rule: str
    ) -> None:
        super().__init__(
            parent,
            look,
            "title_answer",
            "go_on",
            lambda: session.supply_answer(rule, self.text.toPlainText()),
        )
        if request := record.inquiries[rule].request:
            self.explain(request.text[look.language], "")
        self.text = self.writing("answer", record.request.answers.get(rule, ""))
        self.explain(look.say("review.about_answer"))
