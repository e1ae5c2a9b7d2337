"""A canvas as an HTML image, which is what a saved notebook keeps of a live picture.

It takes milliseconds, needs no matplotlib, and follows the page's theme. Jupyter strips SVG from
a notebook that it does not trust, but leaves an image alone.
"""

import re
import struct
import zlib
from base64 import b64encode
from collections.abc import Iterable
from html import escape

import numpy as np

from aoclib.record.columns import Array, Coded, coded
from aoclib.show.draw import svg
from aoclib.show.draw.canvas import NOT_IN_XML, Canvas, Font, Placement, Stamping
from aoclib.show.draw.palette import COLOURS, channels
from aoclib.show.draw.shapes import Label
from aoclib.show.draw.svg import units

STYLE = (
    'svg>text{white-space:pre;font-family:"DejaVu Sans",Helvetica,Arial,sans-serif}'
    "svg>.bold{font-weight:700}svg>.code{font-family:var(--mono)}"
    "image{image-rendering:pixelated}.dark{display:none}"
    "@media(prefers-color-scheme:dark){.dark{display:inline}}"
)


class ImageCanvas(Canvas):
    def __init__(self, width: float) -> None:
        self.width = width
        self.parts: list[str] = []
        self.outlines: dict[str, int] = {}  # Each is written once, and then used by its number.

    def write(
        self, x: float, y: float, text: str, size: float, ink: str = "ink", font: Font = "plain"
    ) -> None:
        look = f'class="{font}" font-size="{size:.1f}" style="fill:var(--{ink})"'
        self.parts.append(f'<text x="{x:.1f}" y="{y:.1f}" {look}>{escape(text)}</text>')

    def stamp(self, stampings: Iterable[Stamping], placement: Placement) -> None:
        groups = []
        for kind, shape, points, labels in stampings:
            if isinstance(shape, Label):
                texts = ((x, y, label) for (x, y), label in zip(points, labels, strict=True))
                drawing = svg.text_group(shape, texts)
            else:
                name = self.outlines.setdefault(svg.element(shape), len(self.outlines))
                uses = (f'<use href="#{name}" x="{units(x)}" y="{units(y)}"/>' for x, y in points)
                drawing = "".join(uses)
            groups.append(f'<g class="{kind}">{drawing}</g>')
        self.place("".join(groups), placement)

    def fill(self, colours: Coded[str], placement: Placement) -> None:
        top, left, rows, cols = placement.window
        area = f'x="{units(left - 0.5)}" y="{units(top - 0.5)}"'
        area += f' width="{units(cols)}" height="{units(rows)}"'
        pixels = coded(colours.table).take(colours.codes)  # With each colour only once.
        for theme, name in enumerate(["light", "dark"]):
            palette = np.array([channels(COLOURS[colour][theme]) for colour in pixels.table])
            data = b64encode(as_png(palette, pixels.codes)).decode()
            image = f'<image class="{name}" {area} href="data:image/png;base64,{data}"/>'
            self.place(image, placement)

    def place(self, drawing: str, placement: Placement) -> None:
        part, (top, left, rows, cols), x, y, scale, overhang = placement
        edge = overhang or 0
        width, height = cols + 2 * edge, rows + 2 * edge
        view = " ".join(map(units, (left - 0.5 - edge, top - 0.5 - edge, width, height)))
        self.parts.append(
            f'<svg class="{part}" x="{x - edge * scale:.1f}" y="{y - edge * scale:.1f}" '
            f'width="{width * scale:.1f}" height="{height * scale:.1f}" viewBox="{view}" '
            f'overflow="{"hidden" if overhang else "visible"}">{drawing}</svg>'
        )

    def finish(self, height: float, description: str) -> str:
        """The <img> element."""
        defined = "".join(f'<g id="{name}">{path}</g>' for path, name in self.outlines.items())
        drawing = (
            f'<defs>{defined}</defs><rect width="100%" height="100%" style="fill:var(--paper)"/>'
            + "".join(self.parts)
        )
        used = sorted(set(re.findall(r"var\(--([\w-]+)", drawing)) & COLOURS.keys())
        document = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width:.0f}" '
            f'height="{height:.0f}" viewBox="0 0 {self.width:.0f} {height:.0f}">'
            f"<style>:root{{{svg.colour_rules(0, used)};--mono:{svg.MONO}}}{STYLE}"
            f"@media(prefers-color-scheme:dark){{:root{{{svg.colour_rules(1, used)}}}}}</style>"
            f"{drawing}</svg>"
        )
        data = b64encode(NOT_IN_XML.sub("\ufffd", document).encode()).decode()
        source = f"data:image/svg+xml;base64,{data}"
        look = 'loading="lazy" style="max-width:100%"'
        return f'<img alt="{escape(description)}" {look} src="{source}">'


def as_png(palette: Array, pixels: Array) -> bytes:
    """A PNG with a palette of up to 256 colours. A browser's Python has no Pillow to make it."""

    def chunk(name: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    rows, cols = pixels.shape
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", cols, rows, 8, 3, 0, 0, 0),
        b"PLTE": palette.tobytes(),
        b"IDAT": zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels.astype("u1")), 1),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(name, data) for name, data in chunks.items())
