"""A canvas as an HTML image, which is what a saved notebook keeps of a live picture.

It takes milliseconds and needs no matplotlib. Jupyter strips SVG from a notebook that it does
not trust, but leaves an image alone.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape

from aoclib.show.draw import assets, svg
from aoclib.show.draw.canvas import Canvas, Font, Placement
from aoclib.show.draw.palette import LIGHT, STYLES
from aoclib.show.draw.shapes import Shape

FONTS = (
    'svg.aoc>text{white-space:pre;font-family:"DejaVu Sans",Helvetica,Arial,sans-serif}'
    "svg.aoc>.bold{font-weight:700}svg.aoc>.code{font-family:var(--mono)}"
)
SVG_DATA = "data:image/svg+xml;base64,"
# A learner's text may hold these, and one would spoil the whole image.
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class ImageCanvas(Canvas):
    def __init__(self, width: float) -> None:
        self.width = width
        self.parts: list[str] = []

    def write(
        self, x: float, y: float, text: str, size: float, ink: str = "ink", font: Font = "plain"
    ) -> None:
        look = f'class="{font}" font-size="{size:.1f}" fill="{LIGHT[ink]}"'
        self.parts.append(f'<text x="{x:.1f}" y="{y:.1f}" {look}>{escape(text)}</text>')

    def shapes(self, shapes: Iterable[Shape], placement: Placement, clip: bool = False) -> None:
        _, window, x, y, scale = placement
        left = x + (0.5 - window.left) * scale
        top = y + (0.5 - window.top) * scale
        place = f"translate({left:.1f} {top:.1f}) scale({scale / svg.UNIT:.4f})"
        opening = svg.clipping(window) if clip else '<svg overflow="visible">'
        self.parts.append(f'<g transform="{place}">{opening}{svg.draw(shapes)}</svg></g>')

    def finish(self, height: float, description: str) -> str:
        """The <img> element."""
        drawing = "".join(self.parts)
        styles = [name for name in STYLES if f'class="{name}"' in drawing]
        document = (
            '<svg xmlns="http://www.w3.org/2000/svg" class="aoc" '
            f'width="{self.width:.0f}" height="{height:.0f}" '
            f'viewBox="0 0 {self.width:.0f} {height:.0f}">'
            f"<style>{assets.drawing_style(styles)}{FONTS}</style>"
            f'<rect width="100%" height="100%" fill="#fff"/>{drawing}</svg>'
        )
        data = b64encode(NOT_IN_XML.sub("\ufffd", document).encode()).decode()
        return f'<img alt="{escape(description)}" loading="lazy" src="{SVG_DATA}{data}">'
