"""Parsing XML without ever following what it refers to."""

import html
import re

from lxml import etree

from core.base.files import decode
from core.base.notices import JupanError, failing_as

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_REFERENCE = re.compile(r"&(#\d{1,7};|#x[0-9a-fA-F]{1,6};|\w{1,12};)?")
_NOT_A_TAG = re.compile(r"<(?![!?]|/?[A-Za-z][\w:.-]*(?:\s+[\w:.-]+\s*=|\s*/?>))", re.ASCII)


def parse_xml(data: bytes, file: str) -> etree._Element:
    """Mends what DART leaves unescaped (`R&D`, `<당기말>`), and refuses what is cut short."""
    text = _DECLARATION.sub("", decode(data, file))
    if "<!ENTITY" in text:
        raise JupanError("filings.entities", file=file)
    text = _NOT_A_TAG.sub("&lt;", _REFERENCE.sub(_as_text, text))
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        recover=True,
        remove_comments=True,
        remove_pis=True,
    )
    with failing_as("filings.bad_xml", etree.XMLSyntaxError, ValueError, file=file):
        root = etree.fromstring(text, parser)
    if any("depth" in problem.message for problem in parser.error_log):
        raise JupanError("filings.too_deep", file=file)
    if root is None or not re.search(rf"(?:</(?:[\w.-]+:)?{re.escape(local_name(root))}\s*>)", text[-2000:]):
        raise JupanError("filings.bad_xml", file=file)
    return root


def _as_text(reference: re.Match[str]) -> str:
    return " " if reference[0] == "&cr;" else html.escape(html.unescape(reference[0]))


def local_name(element: etree._Element) -> str:
    return re.sub(r".*[}:]", "", str(element.tag))


def text_of(element: etree._Element) -> str:
    return "".join(map(str, element.itertext())).replace("&cr;", " ").strip()
