"""The report as one HTML page, in the subset that Qt's text view draws too. It loads nothing."""

from functools import cache

import jinja2

from core.paths import RESOURCES
from core.report.document import Document
from core.report.fonts import FONT_FAMILY
from core.report.palette import LIGHT, Palette


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template("report.html")


def to_html(document: Document, palette: Palette = LIGHT, *, for_browser: bool = True) -> str:
    return _template().render(document=document, palette=palette, font=FONT_FAMILY, for_browser=for_browser)
