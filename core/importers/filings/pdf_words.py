"""Opening a PDF, and its words line by line."""

import logging
import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import TYPE_CHECKING, Any

import pypdfium2

from core.base.notices import JupanError
from core.importers.sheets.grid import tidy
from core.importers.sheets.workbooks import PasswordNeededError

if TYPE_CHECKING:
    from pdfplumber.page import Page

MAX_PAGES = 2000

PDFIUM = threading.Lock()  # it is not thread-safe
_WRONG_PASSWORD = 4
logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns of harmless faults in most real files


@dataclass(frozen=True)
class Word:
    text: str
    left: float
    right: float
    middle: float  # from the top of the page
    size: float

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


Words = list[Word]  # of one line, from the left


def skim(data: bytes, file: str, passwords: Sequence[str]) -> tuple[list[str], str]:
    """Each page's text without its layout, which is quick, and the password that opened the file."""
    with PDFIUM:
        for password in ("", *passwords):
            try:
                with pypdfium2.PdfDocument(data, password=password) as document:
                    if len(document) > MAX_PAGES:
                        raise JupanError("filings.too_many_pages", file=file, limit=MAX_PAGES)
                    return [page.get_textpage().get_text_range() for page in document], password
            except pypdfium2.PdfiumError as error:
                if error.err_code != _WRONG_PASSWORD:
                    raise JupanError("filings.bad_pdf", file=file) from error
    raise PasswordNeededError(file, passwords)


def lines_of(page: "Page") -> list[Words]:
    if not page.chars:
        return []
    _name_unmapped(page.chars)
    usual = median(char["height"] for char in page.chars)
    # Watermarks are slanted or huge, and some printers make bold by printing twice.
    plain = page.filter(
        lambda char: (
            char["object_type"] == "char"
            and abs(char["matrix"][1]) <= abs(char["matrix"][0]) / 20
            and char["height"] < usual * 3
        )
    ).dedupe_chars()
    words = [
        Word(tidy(w["text"]), w["x0"], w["x1"], (w["top"] + w["bottom"]) / 2, w["bottom"] - w["top"])
        for w in plain.extract_words(x_tolerance_ratio=0.2)
    ]
    page.close()
    return in_lines(word for word in words if word.text)


def _name_unmapped(chars: list[dict[str, Any]]) -> None:
    """A glyph that the font gives no character is a space if it parts words. Any other may be a minus."""
    texts = [char["text"] for char in chars]
    spaces = {
        text
        for before, text, after in zip(texts, texts[1:], texts[2:], strict=False)
        if text.startswith("(cid:") and all(side.isalpha() or side == text for side in (before, after))
    }
    for char in chars:
        if char["text"].startswith("(cid:"):
            char["text"] = " " if char["text"] in spaces else "\N{REPLACEMENT CHARACTER}"


def in_lines(words: Iterable[Word]) -> list[Words]:
    lines: list[Words] = []
    for word in sorted(words, key=lambda word: word.middle):
        if lines and word.middle - lines[-1][0].middle < word.size * 0.45:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [_with_signs(sorted(line, key=lambda word: word.left)) for line in lines]


def _with_signs(line: Words) -> Words:
    """`△ 1,234` and `( 1,234 )` are one amount. A dash may be a zero, so it must stand close."""
    words: Words = []
    for word in line:
        last = words[-1] if words else None
        opens = last and re.fullmatch(r"[△▲(₩]|\(-\)", last.text) and re.fullmatch(r"[\d,]+\)?", word.text)
        minus = (
            last and last.text == "-" and word.text[0].isdigit() and word.left - last.right < word.size * 0.4
        )
        if last and (opens or minus or word.text == ")"):
            words[-1] = joined([last, word], "")
        else:
            words.append(word)
    return words


def joined(words: Words, separator: str = " ") -> Word:
    first = words[0]
    return Word(
        separator.join(word.text for word in words), first.left, words[-1].right, first.middle, first.size
    )


def phrases(line: Words) -> Words:
    """Words that stand close together, or are the spaced-out letters of one word."""
    groups: list[Words] = []
    for word in line:
        last = groups[-1][-1] if groups else None
        if last and (word.left - last.right < word.size * 0.8 or _spell_one_word(groups[-1], word)):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [joined(group) for group in groups]


def _spell_one_word(group: Words, word: Word) -> bool:
    return all(re.fullmatch("[가-힣]", letter.text) for letter in (group[-1], word))
