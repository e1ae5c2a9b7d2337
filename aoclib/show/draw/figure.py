"""A canvas as a matplotlib figure, for files and for paper."""

import io
from collections.abc import Iterable
from functools import cache
from itertools import groupby

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from aoclib.show.draw.canvas import ADVANCE, Canvas, Font, Placement
from aoclib.show.draw.palette import LIGHT, STYLES
from aoclib.show.draw.shapes import Box, Lines, Shape, Text

MONO = "DejaVu Sans Mono"


class Still(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    background = "white"

    def render(self, file_format: str) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format=file_format, dpi=200 if file_format == "png" else "figure")
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi="figure", facecolor=self.background)
        return buffer.getvalue()

    def __repr__(self) -> str:
        return f"<Figure: {self.get_label()}>"


class FigureCanvas(Canvas):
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
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        ink: str = "ink",
        font: Font = "plain",
        align: str = "left",
    ) -> None:
        family = MONO if font == "code" else "DejaVu Sans"
        weight = "bold" if font == "bold" else "normal"
        face = FontProperties(family=family, weight=weight, size=size)
        self.axes.text(x, y, text, font=face, color=LIGHT[ink], ha=align, parse_math=False)

    def shapes(self, shapes: Iterable[Shape], placement: Placement, clip: bool = False) -> None:
        part, window, x, y, scale = placement
        from_corner = Affine2D().translate(0.5 - window.left, 0.5 - window.top)
        transform = from_corner.scale(scale).translate(x, y) + self.axes.transData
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


def paths_of(shape: Shape) -> list[Path]:
    match shape:
        case Box(_, x, y, width, height, radius, angle):
            place = Affine2D().rotate_deg(angle).translate(x, y)
            return [rounded(width, height, radius).transformed(place)]
        case Lines(_, runs):
            codes = []
            for run in runs:
                codes += [Path.MOVETO] + [Path.LINETO] * (len(run) - 1)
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
    arcs = []
    for quarter, centre in enumerate([(x, y), (-x, y), (-x, -y), (x, -y)]):
        arc = Path.arc(90 * quarter, 90 * quarter + 90)
        arcs.append(arc.transformed(Affine2D().scale(radius).translate(*centre)))
    joined = Path.make_compound_path(*arcs)
    codes = [Path.LINETO if code == Path.MOVETO else code for code in np.asarray(joined.codes)]
    return Path(np.vstack([joined.vertices, (0, 0)]), [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])


@cache
def glyphs(text: str) -> Path:
    """The outline of `text` about its centre. A Text artist for each cell is far slower."""
    font = FontProperties(family=MONO, weight="bold")
    outline = TextPath((0, 0), text.replace("$", r"\$"), size=1, prop=font)
    return outline.transformed(Affine2D().translate(-ADVANCE["code"] * len(text) / 2, -0.36))
