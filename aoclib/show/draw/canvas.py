"""Text, shapes and boards on a matplotlib figure. Positions are in points, from the top left."""

import io
import textwrap
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from aoclib.show.draw.board import ground, letters, rulers
from aoclib.show.draw.layout import (
    COORDINATES,
    layers,
)
from aoclib.show.draw.palette import LIGHT, STYLES
from aoclib.show.draw.shapes import Box, Lines, Shape, Text, merged
from aoclib.show.scene import Board, Mark, Window

Area = tuple[float, float, float, float]  # Left, top, width and height.

MONO = "DejaVu Sans Mono"
MONO_ADVANCE = 0.602


class Still(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def render(self, file_format: str) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format=file_format, dpi=200 if file_format == "png" else "figure")
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi="figure", facecolor="white")
        return buffer.getvalue()

    def __repr__(self) -> str:
        return f"<Figure: {self.get_label()}>"


class Spot(NamedTuple):
    """Where the corner of a window goes, and how many points there are to a cell."""

    part: str  # Names the shapes in an SVG file.
    window: Window
    x: float
    y: float
    scale: float


class Canvas:
    """A figure to draw on from the top down."""

    def __init__(self, label: str, width: float) -> None:
        self.width = width
        self.figure = Still(dpi=72, facecolor="white")
        self.figure.set_label(label)
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()

    def finish(self, height: float) -> Still:
        self.figure.set_size_inches(self.width / 72, height / 72)
        self.axes.set(xlim=(0, self.width), ylim=(height, 0))
        return self.figure

    def write(
        self, x: float, y: float, text: str, size: float = 13, ink: str = "ink", **style: Any
    ) -> None:
        style = {"va": "top", "color": LIGHT[ink], "parse_math": False, **style}
        self.axes.text(x, y, text, size=size, **style)

    def paragraph(
        self, x: float, y: float, width: float, text: str, size: float, **style: Any
    ) -> float:
        """Write wrapped text, and give the y below it."""
        text = COORDINATES.sub(lambda cell: cell[0].replace(" ", "\xa0"), text)
        lines = textwrap.wrap(text, int(width / (size * (0.62 if "weight" in style else 0.54))))
        for index, line in enumerate(lines):
            self.write(x, y + (index * 1.35 + 0.9) * size, line, size, va="baseline", **style)
        return y + len(lines) * size * 1.35

    def shapes(self, shapes: Iterable[Shape], spot: Spot, clip: bool = False) -> None:
        part, window, x, y, scale = spot
        place = (
            Affine2D().translate(0.5 - window.left, 0.5 - window.top).scale(scale).translate(x, y)
        )
        transform = place + self.axes.transData
        corner = window.left - 0.6, window.top - 0.6
        edge = Rectangle(corner, window.cols + 0.2, window.rows + 0.2, transform=transform)
        for name, group in groupby(shapes, key=lambda shape: shape.style):
            style = STYLES[name]
            collection = PathCollection(
                [path for shape in group for path in paths_of(shape)],
                facecolors=[(LIGHT[style.fill], style.opacity)] if style.fill else "none",
                edgecolors=LIGHT.get(style.stroke, "none"),
                linewidths=style.width * scale,
                linestyles=[(0, (1.7, 2.2))] if style.dashed else "solid",
                capstyle="round",
                joinstyle="round",
                transform=transform,
                gid=f"{part} {name}",
            )
            self.axes.add_collection(collection, autolim=False)
            if clip:
                collection.set_clip_path(edge)

    def board(self, board: Board, window: Window, marks: Iterable[Mark], area: Area) -> float:
        """Draw the board centred in the area's width, and give the y below it."""
        x, y, width, height = area
        scale = min(width / (window.cols + 1), height / (window.rows + 1), 58)
        left = x + (width - scale * (window.cols - 0.9)) / 2
        spot, (under, over) = Spot("board", window, left, y + 0.9 * scale, scale), layers(marks)
        shapes = [*ground(board, window), *merged(under), *letters(board, window), *merged(over)]
        self.shapes(rulers(board, window), spot)
        self.shapes(shapes, spot, clip=True)
        return spot.y + window.rows * scale


def paths_of(shape: Shape) -> list[Path]:
    match shape:
        case Box(_, x, y, width, height, radius, angle):
            return [
                rounded(width, height, radius).transformed(
                    Affine2D().rotate_deg(angle).translate(x, y)
                )
            ]
        case Lines(_, runs):
            codes = [
                code for run in runs for code in [Path.MOVETO] + [Path.LINETO] * (len(run) - 1)
            ]
            return [Path([point for run in runs for point in run], codes)]
        case Text(_, x, y, pieces, size):
            return [
                glyphs(text).transformed(Affine2D().scale(size, -size).translate(x + k, y))
                for k, text in enumerate(pieces)
                if text.strip()
            ]


@cache
def rounded(width: float, height: float, radius: float) -> Path:
    x, y = width / 2 - radius, height / 2 - radius
    arcs = [
        Path.arc(90 * quarter, 90 * quarter + 90).transformed(
            Affine2D().scale(radius).translate(*centre)
        )
        for quarter, centre in enumerate([(x, y), (-x, y), (-x, -y), (x, -y)])
    ]
    joined = Path.make_compound_path(*arcs)
    codes = [Path.LINETO if code == Path.MOVETO else code for code in np.asarray(joined.codes)]
    return Path(np.vstack([joined.vertices, (0, 0)]), [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])


@cache
def glyphs(text: str) -> Path:
    """The outline of `text` about its centre. A Text artist for each cell is far slower."""
    font = FontProperties(family=MONO, weight="bold")
    outline = TextPath((0, 0), text.replace("$", r"\$"), size=1, prop=font)
    return outline.transformed(Affine2D().translate(-MONO_ADVANCE * len(text) / 2, -0.36))
