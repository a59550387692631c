"""The text editor, with line numbers, marks on the lines that have errors, and a bar to find text."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from ui.widgets.appearance import Appearance, font
from ui.widgets.boxes import across
from ui.widgets.controls import button, label
from ui.widgets.tables import RIGHT

_GUTTER = 40


class Editor(QPlainTextEdit):
    def __init__(self, look: Appearance) -> None:
        super().__init__(tabChangesFocus=True)  # YAML forbids tabs
        self.setObjectName("editor")
        self._look = look
        self.error_lines: list[int] = []
        self._gutter = _Gutter(self)
        self.setViewportMargins(_GUTTER, 0, 0, 0)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.updateRequest.connect(self._gutter.repaint_soon)
        look.bind(self.setAccessibleName, "skills.editor")

    def mark_errors(self, lines: list[int]) -> None:
        self.error_lines, marks = lines, []
        ink, tint = self._look.palette.tones["bad"]
        for number in lines:
            style = QTextCharFormat()
            style.setBackground(QColor(tint))
            style.setUnderlineColor(QColor(ink))
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            cursor = QTextCursor(self.document().findBlockByNumber(number - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = cursor, style
            marks.append(mark)
        self.setExtraSelections(marks)
        self._gutter.update()

    def go_to_line(self, number: int) -> None:
        cursor = QTextCursor(self.document().findBlockByNumber(min(number, self.blockCount()) - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        self.setTextCursor(cursor)
        self.centerCursor()
        self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._gutter.setGeometry(0, self.viewport().y(), _GUTTER, self.viewport().height())

    def paint_line_numbers(self, painter: QPainter) -> None:
        colours, block = self._look.palette, self.firstVisibleBlock()
        while block.isValid():
            top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
            if top > self.height():
                break
            row = QRectF(0, top, _GUTTER - 6, self.cursorRect(QTextCursor(block)).height())
            is_wrong = block.blockNumber() + 1 in self.error_lines
            painter.setFont(font(11, bold=is_wrong))
            painter.setPen(QColor(colours.tones["bad"][0] if is_wrong else colours.muted))
            painter.drawText(row, RIGHT, str(block.blockNumber() + 1))
            if is_wrong:
                painter.drawText(QPointF(6, row.center().y() + 4), "●")
            block = block.next()


class _Gutter(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor

    def repaint_soon(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._editor.paint_line_numbers(painter)


class FindBar(QFrame):
    def __init__(self, editor: Editor, look: Appearance) -> None:
        super().__init__()
        self.setObjectName("paneHeader")
        self.hide()
        self._editor, self._look = editor, look
        self.query = QLineEdit()
        self.tally = label(look, role="muted", wrap=False)
        look.bind(self.query.setPlaceholderText, "skills.find")
        tools = (
            button(look, "skills.find_previous", lambda: self.step(backward=True), "quiet"),
            button(look, "skills.find_next", self.step, "quiet"),
            button(look, "close", self._close, "quiet"),
        )
        self.setLayout(across(self.query, self.tally, *tools, grow=self.query, margins=(16, 6, 10, 6)))
        self.query.textEdited.connect(self._find_in_place)

    def present(self) -> None:
        self.query.setText(self._editor.textCursor().selectedText() or self.query.text())
        self.query.selectAll()
        self.show()
        self.query.setFocus()

    def _find_in_place(self) -> None:
        cursor = self._editor.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self._editor.setTextCursor(cursor)
        self.step()

    def step(self, *, backward: bool = False) -> None:
        """Selects the next match, and wraps around at the end of the text."""
        document, query = self._editor.document(), self.query.text()
        flags = QTextDocument.FindFlag.FindBackward if backward else QTextDocument.FindFlag(0)
        found = document.find(query, self._editor.textCursor(), flags)
        if found.isNull():
            found = document.find(query, document.characterCount() - 1 if backward else 0, flags)
        if not found.isNull():
            self._editor.setTextCursor(found)
        count = self._editor.toPlainText().casefold().count(query.casefold())
        self.tally.setText(self._look.say("skills.matches", count=count) if query else "")

    def _close(self) -> None:
        self.hide()
        self._editor.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(backward=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)
