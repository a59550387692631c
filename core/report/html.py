"""The report as one HTML page that loads nothing. Each figure shows its formula and source on hover."""

from functools import cache, partial

import jinja2

from core.base.paths import RESOURCES
from core.report.document import Document, runs
from core.report.fonts import FONT_FAMILY
from core.report.palette import LIGHT
from core.report.pictures import to_svg
from core.report.tracing import explanation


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


def to_html(document: Document) -> str:
    return _template().render(
        document=document,
        palette=LIGHT,
        font=FONT_FAMILY,
        runs=runs,
        svg=to_svg,
        explanation=partial(explanation, document),
    )
