"""Rich text for Qt's text view, built so that plain strings are always escaped."""

import html
import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from PySide6.QtWidgets import QTextBrowser

from core.report.palette import Palette

_LONGEST_DIFF = 3000  # words; the matcher is quadratic


class Html(str):
    """Text that is markup already. Joining or formatting it gives a plain `str`, which is escaped again."""

    __slots__ = ()


def joined(parts: Iterable[str]) -> Html:
    return Html("".join(p if isinstance(p, Html) else html.escape(p).replace("\n", "<br>") for p in parts))


def tag(name: str, /, *children: str, **attributes: str | int) -> Html:
    written = "".join(f' {key}="{html.escape(str(value))}"' for key, value in attributes.items())
    return Html(f"<{name}{written}>{joined(children)}</{name}>")


def coloured(colour: str, *children: str, bold: bool = False) -> Html:
    return tag("span", *children, style=f"color: {colour}; font-weight: {700 if bold else 400}")


def line(*children: str, above: int = 3) -> Html:
    return tag("p", *children, style=f"margin-top: {above}px; margin-bottom: 0; white-space: pre-wrap")


def caption(palette: Palette, text: str, above: int = 3) -> Html:
    return line(tag("span", text, style=f"color: {palette.muted}; font-size: 12px"), above=above)


def heading(text: str, above: int = 16) -> Html:
    return line(tag("span", text, style="font-size: 14px; font-weight: 700"), above=above)


def card(ink: str, tint: str, *children: str) -> Html:
    """A tinted block with a coloured edge."""
    cells = tag("td", width=3, bgcolor=ink), tag("td", *children, bgcolor=tint, style="padding: 3px 10px 7px")
    return tag("table", tag("tr", *cells), width="100%", cellspacing=0, style="margin-top: 6px")


def table(palette: Palette, widths: Iterable[int], rows: Iterable[Iterable[str]]) -> Html:
    """A table with a rule under each row. `widths` are in percent."""
    style, shares = f"padding: 4px 10px 4px 0; border-bottom: 1px solid {palette.border}", list(widths)
    lines = (
        tag("tr", *(tag("td", cell, width=f"{w}%", style=style) for w, cell in zip(shares, row, strict=True)))
        for row in rows
    )
    return tag(
        "table", *lines, width="100%", cellspacing=0, style="border-collapse: collapse; margin-top: 4px"
    )


def with_differences(palette: Palette, before: str, after: str) -> tuple[Html, Html]:
    """Both texts. Words that only one has are struck out in the first, and underlined in the second."""
    old, new = re.findall(r"\S+|\s+", before), re.findall(r"\S+|\s+", after)
    matcher = SequenceMatcher(str.isspace, old, new, autojunk=False)
    if max(len(old), len(new)) > _LONGEST_DIFF or matcher.ratio() < 0.4:  # marks all over would say nothing
        return joined([before]), joined([after])
    removed = f"background: {palette.tones['bad'][1]}; text-decoration: line-through"
    added = f"background: {palette.tones['good'][1]}; text-decoration: underline"
    left, right = [], []
    for change, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        same = change == "equal"
        left.append(tag("span", *old[old_from:old_to], style="" if same else removed))
        right.append(tag("span", *new[new_from:new_to], style="" if same else added))
    return joined(left), joined(right)


class Reader(QTextBrowser):
    """A view of rich text that keeps its scroll position when its content is refreshed."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self._shown = ""

    def show_parts(self, parts: Iterable[str], *, from_top: bool = False) -> None:
        content = joined(parts)
        if content == self._shown:
            return
        self._shown, reading_at = content, 0 if from_top else self.verticalScrollBar().value()
        self.setHtml(tag("body", content))
        self.document().setDocumentMargin(14)
        self.document().size()  # lays the whole text out, so that the scroll range is final
        self.verticalScrollBar().setValue(reading_at)
