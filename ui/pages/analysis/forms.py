"""The dialogs of the review: a decision, the consultant's own words, the signature, and the firm."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from core.base.areas import AREAS
from core.base.findings import SEVERITIES
from core.base.notices import JupanError
from core.base.paths import DataFolder
from core.review.signoff.faults import faults_of
from core.review.signoff.firm import Firm, Logo, load_firm, read_logo, save_firm
from core.review.signoff.records import Addition, Subject
from core.review.signoff.reviewing import ReportReview
from ui.widgets.appearance import Appearance
from ui.widgets.controls import button, label

Field = TypeVar("Field", bound=QWidget)
_FAULTS_SHOWN = 4


class Form(QDialog):
    """A refusal is shown in place, so nothing that was typed is lost."""

    def __init__(
        self, parent: QWidget, look: Appearance, title: str, verb: str, save: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(look.say(f"review.{title}"))
        self.setMinimumWidth(560)
        self._look, self._save = look, save
        self.rows = QFormLayout()
        self.problem = label(look, role="problem")
        self.save_button = button(look, f"review.{verb}", self._try, "primary")
        self.save_button.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addWidget(self.problem, 1)
        buttons.addWidget(button(look, "cancel", self.reject, "large"))
        buttons.addWidget(self.save_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 18, 20, 16)
        layout.setSpacing(14)
        layout.addLayout(self.rows)
        layout.addLayout(buttons)

    def field(self, name: str, widget: Field) -> Field:
        self.rows.addRow(self._look.say(f"review.field_{name}"), widget)
        return widget

    def writing(self, name: str, text: str, height: int = 110) -> QPlainTextEdit:
        editor = QPlainTextEdit(tabChangesFocus=True)
        editor.setPlainText(text)
        editor.setFixedHeight(height)
        return self.field(name, editor)

    def explain(self, text: str, role: str = "muted") -> None:
        line = label(self._look, role=role)
        line.setText(text)
        self.rows.addRow(line)

    def _try(self) -> None:
        try:
            self._save()
        except JupanError as error:
            self.problem.setText(error.message[self._look.language])
        else:
            self.accept()


class DecisionForm(Form):
    def __init__(
        self, parent: QWidget, look: Appearance, desk: ReportReview, subject: Subject, rule: str, verb: str
    ) -> None:
        super().__init__(parent, look, f"title_{verb}", "save" if verb == "edit" else verb, self._decide)
        self._desk, self._subject, self._rule, self._is_edit = desk, subject, rule, verb == "edit"
        title, text, action = desk.wording(subject, rule, look.language)
        self.explain(title, "title")
        if self._is_edit:
            self.text, self.action = self.writing("text", text), self.writing("action", action, 76)
            self.rows.setRowVisible(self.action, subject != "summary")
        else:
            self.explain(text, "")
        self.reason = self.field("reason", QLineEdit())
        self.explain(look.say(f"review.about_{verb}" + ("_finding" if subject == "finding" else "")))

    def _decide(self) -> None:
        desk, reason = self._desk, self.reason.text()
        if self._is_edit:
            text, action = self.text.toPlainText(), self.action.toPlainText()
            desk.decide(self._subject, self._rule, "edited", reason=reason, text=text, action=action)
        else:
            desk.decide(self._subject, self._rule, "dismissed", reason=reason)


class AdditionForm(Form):
    def __init__(
        self, parent: QWidget, look: Appearance, desk: ReportReview, earlier: Addition | None = None
    ) -> None:
        super().__init__(parent, look, "title_add", "save", self._write)
        self._desk, self._earlier = desk, earlier
        kinds = [
            (look.say("review.kind_finding", severity=look.say(f"report.severity_{s}")), s)
            for s in SEVERITIES
        ]
        self.severity = self._chooser("kind", [(look.say("review.kind_paragraph"), None), *kinds])
        areas = desk.analysis.state["review"].health
        self.area = self._chooser("area", [(AREAS[area].title[look.language], area) for area in areas])
        self.title = self.field("title", QLineEdit(earlier.title if earlier else ""))
        self.text = self.writing("text", earlier.text[look.language] if earlier else "", 130)
        self.action = self.writing("action", earlier.action if earlier else "", 64)
        self.amount = self.field("amount", QLineEdit())
        if earlier and earlier.severity:
            self.severity.setCurrentIndex(self.severity.findData(earlier.severity))
            self.area.setCurrentIndex(self.area.findData(earlier.area))
            self.amount.setText("" if earlier.amount is None else f"{earlier.amount:,}")
        self.severity.currentIndexChanged.connect(self._follow_kind)
        self._follow_kind()
        self.title.setFocus()

    def _chooser(self, name: str, items: Iterable[tuple[str, str | None]]) -> QComboBox:
        chooser = QComboBox()
        for text, value in items:
            chooser.addItem(text, value)
        return self.field(name, chooser)

    def _follow_kind(self) -> None:
        for field in (self.area, self.action, self.amount):
            self.rows.setRowVisible(field, self.severity.currentData() is not None)
        self.adjustSize()

    def _write(self) -> None:
        severity, amount = self.severity.currentData(), self.amount.text().replace(",", "").strip()
        if severity and amount and not amount.isdecimal():
            raise JupanError("signoff.bad_amount")
        self._desk.write(
            self.text.toPlainText(),
            title=self.title.text(),
            severity=severity,
            area=severity and self.area.currentData(),
            amount=int(amount[:20]) if severity and amount else None,
            action=self.action.toPlainText() if severity else "",
            replacing=self._earlier.id if self._earlier else None,
        )


class SignForm(Form):
    def __init__(self, parent: QWidget, look: Appearance, desk: ReportReview) -> None:
        super().__init__(parent, look, "title_sign", "sign_now", self._sign)
        self._desk = desk
        self.explain(look.say("review.about_sign"), "")
        if count := desk.reviewed().unreviewed:
            self.explain(look.say("review.about_unreviewed", count=count), "")
        self.acknowledged = QCheckBox(look.say("review.acknowledge"))
        if faults := [fault[look.language] for fault in faults_of(desk.analysis.state)]:
            rest = len(faults) - _FAULTS_SHOWN
            more = [look.say("report.more_cautions", count=rest)] if rest > 0 else []
            self.explain("\n".join([*faults[:_FAULTS_SHOWN], *more]), "problem")
            self.rows.addRow(self.acknowledged)
            self.save_button.setEnabled(False)
            self.acknowledged.toggled.connect(self.save_button.setEnabled)
        self.signer = self.field("signer", QLineEdit(desk.papers().firm.signer))

    def _sign(self) -> None:
        self._desk.sign(self.signer.text(), acknowledged=self.acknowledged.isChecked())


class FirmForm(Form):
    def __init__(self, parent: QWidget, look: Appearance, folder: DataFolder) -> None:
        firm = load_firm(folder)
        super().__init__(parent, look, "title_firm", "save", self._keep)
        self._folder = folder
        self.name = self.field("name", QLineEdit(firm.name))
        self.signer = self.field("signer", QLineEdit(firm.signer))
        self.contact = self.field("contact", QLineEdit(firm.contact))
        self._preview = label(look)
        self._preview.setMinimumHeight(48)
        self._clear = button(look, "review.remove", lambda: self._show_logo(None), "quiet")
        row = QHBoxLayout(self.field("logo", QWidget()))
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._preview, 1)
        row.addWidget(self._clear)
        row.addWidget(button(look, "review.choose_logo", self._choose_logo))
        self.explain(look.say("review.about_firm"))
        self._show_logo(firm.logo)

    def _choose_logo(self) -> None:
        dialog = QFileDialog(self, fileMode=QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setNameFilter("PNG, JPEG (*.png *.jpg *.jpeg *.gif *.bmp *.webp)")
        dialog.fileSelected.connect(self.take_logo)
        dialog.open()

    def take_logo(self, file: str) -> None:
        try:
            self._show_logo(read_logo(Path(file)))
        except JupanError as error:
            self.problem.setText(error.message[self._look.language])

    def _show_logo(self, logo: Logo | None) -> None:
        self._logo = logo
        picture = QPixmap.fromImage(QImage.fromData(logo.data)) if logo else QPixmap()
        if logo:
            picture.setDevicePixelRatio(max(1, logo.width / logo.fitted(220, 48)[0]))
        self._preview.setPixmap(picture)
        self._clear.setVisible(logo is not None)
        self.problem.clear()

    def _keep(self) -> None:
        name, signer, contact = (field.text() for field in (self.name, self.signer, self.contact))
        save_firm(self._folder, Firm(name=name, signer=signer, contact=contact, logo=self._logo))
