"""Reading a file into the library's form: a statute, or one of the firm's documents."""

import hashlib
import io
import logging
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from core.base.files import decode
from core.base.masking import mask
from core.base.notices import JupanError, Notice, failing_as, notice
from core.library.office import office_text
from core.library.statutes import is_statute, parse_statute
from core.library.texts import SUFFIXES, TEXT_SUFFIXES, Entry, Paragraph, Provision, Volume

MAX_FILE_MB = 20
MAX_PAGES = 500
MAX_CHARACTERS = 3_000_000

_PARAGRAPH, _SECTION = 600, 2500  # characters
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_Sections = list[tuple[str, str, list[str]]]  # number, heading, paragraphs


def read_file(path: Path, notices: list[Notice]) -> Volume:
    with failing_as("books.unreadable", OSError, file=path.name):
        if not path.is_file():
            raise JupanError("books.missing", file=str(path))
        if path.stat().st_size > MAX_FILE_MB * 2**20:
            raise JupanError("library.too_large", file=path.name, limit=f"{MAX_FILE_MB} MB")
        data = path.read_bytes()
    return read_volume(data, mask(_composed(path.name)), mask(str(path.resolve())), notices)


def read_volume(data: bytes, file: str, origin: str, notices: list[Notice]) -> Volume:
    """Reads a file's bytes, telling the format by its content. Raises `JupanError` if it cannot."""
    if b"%PDF-" in data[:1024] and not file.casefold().endswith(TEXT_SUFFIXES):
        volume = _document(file, _pages(data, file, notices))
    elif data.startswith(_ZIP):
        volume = _document(file, _sections(_composed(office_text(data, file)), file))
    elif data.startswith(_COMPOUND_FILE):
        is_locked = "EncryptedPackage".encode("utf-16-le") in data
        raise JupanError("library.password" if is_locked else "library.old_format", file=file)
    elif not file.casefold().endswith(TEXT_SUFFIXES):
        raise JupanError(
            "library.damaged" if file.casefold().endswith(SUFFIXES) else "library.wrong_kind", file=file
        )
    elif is_statute(text := _text(data, file)):
        volume = parse_statute(text, file)
    else:
        volume = _document(file, _sections(re.sub(r"\*\*(\S[^*\n]*)\*\*", r"\1", text), file))
    entry = volume.entry.model_copy(update={"origin": origin, "digest": hashlib.sha256(data).hexdigest()})
    return Volume(entry=entry, provisions=volume.provisions)


def _composed(text: str) -> str:
    """Joins Hangul that macOS spells letter by letter, and drops control characters, which break reports."""
    return unicodedata.normalize("NFC", re.sub(r"[\0-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]", " ", text))


def _text(data: bytes, file: str) -> str:
    with failing_as("library.not_text", JupanError, file=file):
        text = decode(data, file).removeprefix("\ufeff")
    if "\0" in text:
        raise JupanError("library.not_text", file=file)
    return _composed(text)


def _document(file: str, sections: _Sections) -> Volume:
    provisions = tuple(
        Provision(
            law=file, article=number, title=title, paragraphs=tuple(Paragraph(text=text) for text in texts)
        )
        for number, title, texts in sections
        if texts
    )
    if not provisions:
        raise JupanError("library.no_text", file=file)
    return Volume(entry=Entry(name=file, kind="document", provisions=len(provisions)), provisions=provisions)


def _sections(text: str, file: str) -> _Sections:
    if len(text) > MAX_CHARACTERS:
        raise JupanError("library.too_long", file=file, limit=f"{MAX_CHARACTERS:,}")
    # Before it is divided, which could cut a number in two.
    parts = re.split(r"^#{1,6}[^\S\n]+(.{1,200})$", mask(text), flags=re.MULTILINE)
    sections: _Sections = []
    title = ""
    for heading, body in zip(["", *parts[1::2]], parts[::2], strict=True):
        # A heading with nothing under it, such as the document's title, joins the next.
        title = " › ".join(filter(None, (title, heading.strip())))
        size = _SECTION
        for paragraph in _paragraphs(body):
            if size >= _SECTION:
                sections.append((f"§{len(sections) + 1}", title, []))
                size = 0
            sections[-1][2].append(paragraph)
            size += len(paragraph)
        title = "" if body.strip() else title
    return [*sections, (f"§{len(sections) + 1}", "", [title] if title else [])]


def _paragraphs(text: str) -> Iterator[str]:
    """Splits a text at blank lines, and long blocks at a sentence's end, so that quotations stay short."""
    for block in re.split(r"\n\s*\n", text):
        paragraph = ""
        for sentence in re.findall(r".*?(?:(?<!\d)[.?!]\s|\n|$)", block):
            for piece in textwrap.wrap(
                sentence, 2 * _PARAGRAPH, replace_whitespace=False, drop_whitespace=False
            ):
                paragraph += piece
                if len(paragraph) > (_PARAGRAPH if piece.rstrip().endswith(".") else 2 * _PARAGRAPH):
                    yield from filter(None, [paragraph.strip()])
                    paragraph = ""
        yield from filter(None, [paragraph.strip()])


def _pages(data: bytes, file: str, notices: list[Notice]) -> _Sections:
    import pdfplumber
    from pdfminer.pdfdocument import PDFPasswordIncorrect

    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns of every oddity in a font
    texts = []
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise JupanError("library.too_many_pages", file=file, limit=MAX_PAGES)
            for page in pdf.pages:
                texts.append(_composed(page.extract_text()))
                page.close()
    except JupanError:
        raise
    except Exception as error:  # pdfminer raises many unrelated types on a damaged file
        is_locked = any(isinstance(cause, PDFPasswordIncorrect) for cause in error.args)
        raise JupanError("library.password" if is_locked else "library.damaged", file=file) from error
    # A font with no table of its characters gives (cid:123) for each.
    texts = ["" if text.count("(cid:") * 20 > len(text) else text for text in texts]
    unread = [str(number) for number, text in enumerate(texts, 1) if not text.strip()]
    if unread and len(unread) < len(texts):
        pages = ", ".join(unread[:10]) + (", …" if len(unread) > 10 else "")
        notices.append(notice("warning", "library.pages_without_text", file=file, pages=pages))
    return [(f"p.{number}", "", list(_paragraphs(mask(text)))) for number, text in enumerate(texts, 1)]
