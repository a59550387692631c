"""A chart as a picture: SVG for HTML and PDF, and PNG for Word and Excel."""

import io
from html import escape

from core.report.document import Chart
from core.report.drawing import TYPE_SIZE, Box, Line, Shape, draw
from core.report.fonts import FONT_FAMILY, FONT_FILES
from core.report.palette import LIGHT

PNG_SCALE = 3  # 288 dpi


def to_svg(chart: Chart, *, standalone: bool = False) -> str:
    """A `standalone` picture is a file of its own. Any other is put in a page, and takes that page's font."""
    drawing = draw(chart, LIGHT)
    own = f' xmlns="http://www.w3.org/2000/svg" font-family="{FONT_FAMILY}"' if standalone else ""
    return (
        f'<svg{own} viewBox="-1 0 {drawing.width + 2} {drawing.height}" font-size="{TYPE_SIZE}" role="img" '
        f'aria-label="{escape(chart.title)}">{"".join(map(_element, drawing.shapes))}</svg>'
    )


def _element(shape: Shape) -> str:
    if isinstance(shape, Box):
        return (
            f'<rect x="{shape.x:.1f}" y="{shape.y:.1f}" width="{shape.width:.1f}" '
            f'height="{shape.height:.1f}" fill="{shape.fill}" stroke="{shape.edge}" stroke-width="0.8"/>'
        )
    if isinstance(shape, Line):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
        return (
            f'<polyline points="{points}" fill="none" stroke="{shape.colour}" stroke-width="{shape.width}"/>'
        )
    return (
        f'<text x="{shape.x:.1f}" y="{shape.y:.1f}" fill="{shape.colour}" text-anchor="{shape.anchor}" '
        f'font-weight="{700 if shape.bold else 400}">{escape(shape.text)}</text>'
    )


def to_png(chart: Chart) -> io.BytesIO:
    from PIL import Image, ImageDraw, ImageFont

    drawing, k = draw(chart, LIGHT), PNG_SCALE
    regular, bold = (ImageFont.truetype(file, TYPE_SIZE * k) for file in FONT_FILES)
    picture = Image.new("RGB", (round(drawing.width * k), round(drawing.height * k)), LIGHT.surface)
    pen = ImageDraw.Draw(picture)
    for shape in drawing.shapes:
        if isinstance(shape, Box):
            corners = (shape.x * k, shape.y * k, (shape.x + shape.width) * k, (shape.y + shape.height) * k)
            pen.rectangle(corners, shape.fill, shape.edge, 2)
        elif isinstance(shape, Line):
            pen.line([(x * k, y * k) for x, y in shape.points], shape.colour, round(shape.width * k))
        else:
            anchor = {"start": "ls", "middle": "ms", "end": "rs"}[shape.anchor]
            pen.text(
                (shape.x * k, shape.y * k), shape.text, shape.colour, bold if shape.bold else regular, anchor
            )
    output = io.BytesIO()
    picture.save(output, "PNG", dpi=(96 * k, 96 * k), compress_level=3)
    output.seek(0)
    return output
