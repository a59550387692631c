"""The dialog for the firm's name, signer and logo, which head every report."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import (
    QLineEdit,
    QWidget,
)

from core.base.notices import JupanError
from core.base.paths import DataFolder
from core.review.signoff.firm import Firm, Logo, read_logo
from core.store.reviews import load_firm, save_firm
from ui.widgets.appearance import Appearance
from ui.widgets.boxes import across, frame
from ui.widgets.controls import button, label
from ui.widgets.dialogs import choose_file
from ui.widgets.form import Form

_PICTURES = "PNG, JPEG (*.png *.jpg *.jpeg *.gif *.bmp *.webp)"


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
        choose = button(look, "review.choose_logo", partial(choose_file, self, self._take_logo, _PICTURES))
        self.field("logo", frame("", across(self._preview, self._clear, choose, grow=self._preview)))
        self.explain(look.say("review.about_firm"))
        self._show_logo(firm.logo)

    def _take_logo(self, file: Path) -> None:
        try:
            self._show_logo(read_logo(file))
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
