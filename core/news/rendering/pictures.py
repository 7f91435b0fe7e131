"""A chart's shapes as an SVG that needs no script, and as a PNG for word processors."""

import io
from contextlib import suppress
from functools import cache
from html import escape

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from core.io.word_documents import xml_text
from core.news.rendering.charts import HEIGHT, WIDTH, ChartText, Dot, Shape, Stroke, shapes
from core.news.report import Chart

_SCALE = 4
"""Pillow does not smooth lines, so the picture is drawn this large and then halved."""
_FONTS = ("NotoSans-Regular.ttf", "segoeui.ttf", "Arial.ttf", "DejaVuSans.ttf")
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def chart_svg(chart: Chart) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'font-family="sans-serif" fill="currentColor"><title>{escape(xml_text(chart.title))}'
        f"</title>{''.join(map(_element, shapes(chart)))}</svg>"
    )


def _element(shape: Shape) -> str:
    match shape:
        case Stroke(points, colour, width, dashes):
            return (
                f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" fill="none" '
                f'stroke="{colour}" stroke-width="{width}" '
                f'stroke-dasharray="{" ".join(map(str, dashes)) or "none"}"/>'
            )
        case Dot((x, y), colour, radius):
            return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'
    x, y = shape.place
    style = f'text-anchor="{shape.anchor}" font-size="{shape.size}"'
    return f'<text x="{x}" y="{y}" {style}>{escape(xml_text(shape.text))}</text>'


def chart_png(chart: Chart) -> bytes:
    image = Image.new("RGB", (WIDTH * _SCALE, HEIGHT * _SCALE), "white")
    canvas = ImageDraw.Draw(image, "RGBA")
    for shape in shapes(chart):
        match shape:
            case Stroke(_, colour, width):
                for dash in _dashes(shape):
                    canvas.line(dash, colour, round(width * _SCALE), joint="curve")
            case Dot((x, y), colour, radius):
                canvas.circle((x * _SCALE, y * _SCALE), radius * _SCALE, colour)
            case ChartText((x, y), text, anchor, size):
                place = x * _SCALE, y * _SCALE
                canvas.text(place, xml_text(text), "black", _font(size), _ANCHORS[anchor])
    image.reduce(2).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def _dashes(stroke: Stroke) -> list[list[float]]:
    """The stretches of a stroke that are drawn, each as x, y, x, y… in the picture's pixels."""
    points = np.array(stroke.points)
    if stroke.dashes:
        along = np.cumsum([0, *np.hypot(*np.diff(points, axis=0).T)])
        ends = np.cumsum([0, *np.tile(stroke.dashes, int(along[-1] / sum(stroke.dashes)) + 1)])
        points = np.column_stack([np.interp(ends[:-1], along, axis) for axis in points.T])
    stretches: list[list[float]] = (
        (points * _SCALE).reshape(-1, 4 if stroke.dashes else points.size).tolist()
    )
    return stretches


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """One of the machine's own, since Pillow's lacks accented letters."""
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size * _SCALE)
    return ImageFont.load_default(size * _SCALE)
