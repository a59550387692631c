"""The text of DOCX and HWPX files. Both are zipped XML, and both name their parts p, t, tbl, tr and tc."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree

from core.base.notices import JupanError

MAX_XML_MB = 50

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Formatting, running heads, deleted text, and the second copy that a text box carries for old programs.
_SKIPPED = {"pPr", "header", "footer", "del", "moveFrom", "Fallback", "hiddenComment"}
_SPACING = {"tab": " ", "fwSpace": " ", "nbSpace": " ", "br": "\n", "cr": "\n", "lineBreak": "\n"}


def office_text(data: bytes, file: str) -> str:
    """The file's text, with # before each heading and | between the cells of a table."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts, styles = _parts(archive, file), "word/styles.xml"
            wanted = [entry for entry in archive.infolist() if entry.filename in (*parts, styles)]
            if sum(entry.file_size for entry in wanted) > MAX_XML_MB * 2**20:
                raise JupanError("library.too_large", file=file, limit=f"{MAX_XML_MB} MB")
            headings = _heading_styles(_xml(archive, styles, file)) if styles in archive.namelist() else set()
            return "\n\n".join(
                block for part in parts for block in _blocks(_xml(archive, part, file), headings)
            )
    except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, RuntimeError, EOFError) as error:
        raise JupanError("library.damaged", file=file) from error


def _parts(archive: zipfile.ZipFile, file: str) -> list[str]:
    names = archive.namelist()
    if word := [name for name in names if re.fullmatch(r"word/document\d*\.xml", name)]:
        return word + [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in names]
    sections = [name for name in names if re.fullmatch(r"Contents/section\d+\.xml", name)]
    if not sections:
        raise JupanError("library.wrong_kind", file=file)
    if "META-INF/manifest.xml" in names:
        with archive.open("META-INF/manifest.xml") as manifest:
            if b"encryption-data" in manifest.read(2**20):
                raise JupanError("library.password", file=file)
    return sorted(sections, key=lambda name: (len(name), name))


def _xml(archive: zipfile.ZipFile, name: str, file: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(archive.read(name), parser)
    # Neither program writes a DTD, and with its entities left unresolved, words would be missing.
    if root.getroottree().docinfo.internalDTD is not None:
        raise JupanError("library.entities", file=file)
    return root


def _heading_styles(styles: etree._Element) -> set[str]:
    """The ids of the heading styles. Korean Word gives them numbers as ids, so they are found by name."""
    return {
        style.get(f"{_WORD}styleId", "")
        for style in styles.iter(f"{_WORD}style")
        for name in style.iter(f"{_WORD}name")
        if re.fullmatch(r"(?i)heading \d|title", name.get(f"{_WORD}val", ""))
    }


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _blocks(element: etree._Element, headings: set[str]) -> Iterator[str]:
    for child in element:
        if _name(child) == "tbl":
            rows = (row for row in child if _name(row) == "tr")
            yield "\n".join(
                " | ".join(" ".join(_blocks(cell, set())) for cell in row if _name(cell) == "tc")
                for row in rows
            )
        elif _name(child) == "p":
            style = child.find(f"{_WORD}pPr/{_WORD}pStyle")
            is_heading = style is not None and style.get(f"{_WORD}val") in headings
            if text := "".join(_words(child)).strip():
                yield f"# {text}" if is_heading else text
            yield from _blocks(child, headings)  # tables, text boxes and notes that the paragraph anchors
        elif _name(child) not in _SKIPPED:
            yield from _blocks(child, headings)


def _words(element: etree._Element) -> Iterator[str]:
    for child in element:
        name = _name(child)
        if name == "t":
            yield child.text or ""
            for mark in child:
                yield _SPACING.get(_name(mark), "") + (mark.tail or "")
        elif name in _SPACING:
            yield _SPACING[name]
        elif name not in (*_SKIPPED, "p", "tbl"):
            yield from _words(child)
