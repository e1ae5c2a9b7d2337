"""A canvas as a matplotlib figure, for files and for paper."""

import io
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from aoclib.record.columns import Coded
from aoclib.show.draw.canvas import ADVANCE, NOT_IN_XML, Canvas, Font, Placement, Stamping
from aoclib.show.draw.palette import LIGHT, channels
from aoclib.show.draw.shapes import Label, Outline, Style
from aoclib.show.draw.svg import DASHES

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
        text = NOT_IN_XML.sub("\ufffd", text)
        self.axes.text(x, y, text, font=face, color=LIGHT[ink], ha=align, parse_math=False)

    def from_cells(self, placement: Placement) -> Transform:
        _, window, x, y, scale, _ = placement
        from_corner = Affine2D().translate(0.5 - window.left, 0.5 - window.top)
        return from_corner.scale(scale).translate(x, y) + self.axes.transData

    def stamp(self, stampings: Iterable[Stamping], placement: Placement) -> None:
        transform, (top, left, rows, cols) = self.from_cells(placement), placement.window
        for stamping in stampings:
            shape = stamping.shape
            style = shape.style if isinstance(shape, Outline) else Style(shape.colour)
            dashes = [length / style.width for length in DASHES]
            collection = PathCollection(
                paths_of(stamping),
                facecolors=[(LIGHT[style.fill], style.opacity)] if style.fill else "none",
                edgecolors=LIGHT.get(style.stroke, "none"),
                linewidths=style.width * placement.scale,
                linestyles=[(0, dashes)] if style.dashed else "solid",
                capstyle="round",
                joinstyle="round",
                transform=transform,
                gid=f"{placement.part} {stamping.kind}",
            )
            self.axes.add_collection(collection, autolim=False)
            if edge := placement.overhang:
                corner, size = (
                    (left - 0.5 - edge, top - 0.5 - edge),
                    (cols + 2 * edge, rows + 2 * edge),
                )
                collection.set_clip_path(Rectangle(corner, *size, transform=transform))

    def fill(self, colours: Coded[str], placement: Placement) -> None:
        _, window, x, y, scale, _ = placement
        palette = np.array([channels(LIGHT[colour]) for colour in colours.table])
        extent = x, x + window.cols * scale, y + window.rows * scale, y
        self.axes.imshow(palette[colours.codes], extent=extent, aspect="auto", interpolation="none")


def paths_of(stamping: Stamping) -> list[Path]:
    _, shape, points, labels = stamping
    if isinstance(shape, Label):
        size = Affine2D().scale(shape.size, -shape.size).translate(shape.x, shape.y)
        originals = [glyphs(label).transformed(size) for label in labels]
    else:
        originals = [Path.make_compound_path(*map(Path, shape.runs))] * len(points)
    pairs = zip(originals, points, strict=True)
    return [Path(np.add(path.vertices, point), path.codes) for path, point in pairs]


@cache
def glyphs(text: str) -> Path:
    """The outline of `text` about its centre. A Text artist for each cell is far slower."""
    if not text.strip():
        return Path(np.empty((0, 2)))
    font, text = FontProperties(family=MONO, weight="bold"), NOT_IN_XML.sub("\ufffd", text)
    outline = TextPath((0, 0), text.replace("$", r"\$"), size=1, prop=font)
    return outline.transformed(Affine2D().translate(-ADVANCE["code"] * len(text) / 2, -0.36))


def as_gif(stills: Iterable[Still], milliseconds: Sequence[int]) -> bytes:
    """The stills in turn, each for so long, and then from the start again."""
    pictures = [Image.open(io.BytesIO(still._repr_png_())) for still in stills]
    size = pictures[0].width, max(picture.height for picture in pictures)
    frames = [Image.new("RGB", size, "white") for _ in pictures]
    for frame, picture in zip(frames, pictures, strict=True):
        frame.paste(picture)
    buffer = io.BytesIO()
    duration = milliseconds if len(frames) > 1 else milliseconds[0]  # Pillow insists.
    frames[0].save(buffer, "gif", append_images=frames[1:], duration=duration, loop=0)
    return buffer.getvalue()
