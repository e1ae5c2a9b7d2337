"""A scene as a matplotlib figure, from the same shapes that the player shows."""

import io
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from aoclib.show.draw import board as ground
from aoclib.show.draw.markup import COORDINATES, SOURCE_COLUMNS, caption, excerpt, room_for_source
from aoclib.show.draw.palette import LIGHT, STYLES
from aoclib.show.draw.shapes import BADGES, Box, Lines, Shape, Text, merged, sample
from aoclib.show.scene import Reel, Scene, Window

WIDTH = 860  # Positions are in points, from the top left.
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


class Sheet:
    """A figure to draw on from the top down."""

    def __init__(self, label: str, width: float = WIDTH) -> None:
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

    def shapes(
        self,
        shapes: Iterable[Shape],
        window: Window,
        x: float,
        y: float,
        scale: float,
        clip: bool = False,
        part: str = "board",
    ) -> None:
        """Draw with the corner of `window` at (x, y), and `scale` points to a cell."""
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

    def board(
        self, reel: Reel, scene: Scene, x: float, y: float, width: float, height: float
    ) -> float:
        """Draw the board centred in a width, and give the y below it."""
        window = scene.window
        scale = min(width / (window.cols + 1), height / (window.rows + 1), 58)
        corner = x + (width - scale * (window.cols - 0.9)) / 2, y + 0.9 * scale
        shapes = [
            *ground.ground(reel.board, window),
            *merged([*reel.backdrop, *(mark for mark in scene.marks if mark.kind not in BADGES)]),
            *ground.letters(reel.board, window),
            *merged(mark for mark in scene.marks if mark.kind in BADGES),
        ]
        self.shapes(ground.rulers(window), window, *corner, scale)
        self.shapes(shapes, window, *corner, scale, clip=True)
        return corner[1] + window.rows * scale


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


def draw_facts(sheet: Sheet, scene: Scene, x: float, y: float, width: float) -> float:
    counters = "    ".join(
        f"{name}\xa0{n}".replace(" ", "\xa0") for name, n in scene.counters.items()
    )
    y = sheet.paragraph(x, y, width, counters, 14) + 10
    for name, chips in scene.shelves:
        sheet.write(x, y, name, 12, family=MONO)
        left = x + max(7, len(name) + 2) * 12 * MONO_ADVANCE
        for text, kind in chips:
            length = len(text) * 11 * MONO_ADVANCE + 14
            if left + length > x + width:
                break
            rim = LIGHT[{"plain": "muted", "gap": "paper", "copies": "purple"}.get(kind, "blue")]
            box = {
                "boxstyle": "round,pad=0.3",
                "edgecolor": rim,
                "facecolor": rim if kind == "front" else "none",
                "linestyle": "--" if kind == "copies" else "-",
                "linewidth": 0.6 if kind == "plain" else 1.1,
            }
            sheet.write(
                left, y + 1, text, 11, "paper" if kind == "front" else "ink", family=MONO, bbox=box
            )
            left += length
        y += 26
    return y


def draw_source(sheet: Sheet, scene: Scene, x: float, y: float, width: float) -> float:
    if scene.source is None:
        return y
    lines = [
        (part, lit)
        for text, lit in excerpt(scene.source, scene.lit, room_for_source(scene))
        for part in textwrap.wrap(text, SOURCE_COLUMNS, subsequent_indent=" " * 8) or [""]
    ]
    longest = max((len(text) for text, _ in lines), default=1)
    size = min(12, (width - 10) / (max(longest, 1) * MONO_ADVANCE))
    sheet.write(x, y, caption(scene.source), 11, "muted", family=MONO)
    y += 18
    for text, lit in lines:
        if lit:
            for length, colour in (width, (LIGHT["orange"], 0.22)), (4, LIGHT["red"]):
                sheet.axes.add_artist(Rectangle((x, y), length, size * 1.35, facecolor=colour))
        ink = "ink" if lit else "muted"
        sheet.write(x + 8, y + size, text, size, ink, family=MONO, va="baseline")
        y += size * 1.35
    return y


def draw_overview(sheet: Sheet, reel: Reel, scene: Scene, x: float, y: float, side: float) -> float:
    board = reel.board
    marks = merged([*reel.overview, *scene.overview])
    shapes = [*ground.relief(board), *marks, *ground.outline(scene.window, board)]
    scale = side / max(board.extent.rows, board.extent.cols)
    sheet.shapes(shapes, board.extent, x, y, scale, part="overview")
    return y + board.extent.rows * scale + 6


def draw_legend(sheet: Sheet, reel: Reel, x: float, y: float, width: float) -> float:
    left = x
    for kind, meaning in reel.legend.items():
        window, shapes = sample(kind)
        text_width, _, _ = text_to_path.get_text_width_height_descent(
            meaning, FontProperties(size=12), False
        )
        length = window.cols * 19 + 18 + text_width
        if left + length > x + width:
            left, y = x, y + 23
        sheet.shapes(shapes, window, left, y, 19, part="legend")
        sheet.write(left + window.cols * 19 + 5, y + 14, meaning, 12, "muted", va="baseline")
        left += length
    return y + 29


def draw_stage(
    sheet: Sheet, reel: Reel, scene: Scene, x: float, width: float, alone: bool
) -> float:
    """Lay out one reel as the player does, and give the y below it."""
    y = sheet.paragraph(x, 10, width, reel.title, 15, weight="bold") + 4
    if alone:
        split = width * (0.44 if scene.source else 0.56)
        left, room = x + split + 16, width - split - 16
        bottom = sheet.board(reel, scene, x, y, split, 330)
        if reel.board.is_large and scene.source:
            y = max(
                draw_facts(sheet, scene, left, y, room - 110),
                draw_overview(sheet, reel, scene, left + room - 100, y, 100),
            )
        else:
            y = draw_facts(sheet, scene, left, y, room)
            if reel.board.is_large:
                y = draw_overview(sheet, reel, scene, left, y, 290)
        y = max(bottom, draw_source(sheet, scene, left, y, room)) + 10
    else:
        y = sheet.paragraph(x, y, width, reel.work, 13, ink="muted")
        y = draw_facts(sheet, scene, x, sheet.board(reel, scene, x, y, width, 250) + 10, width)
    y = sheet.paragraph(x, draw_legend(sheet, reel, x, y, width), width, scene.sentence, 14)
    if scene.question:
        y = sheet.paragraph(x, y + 6, width, scene.question.prompt, 14, weight="bold")
    return y


def still(reels: Sequence[Reel], step: int) -> Still:
    """The reels side by side, at one step."""
    sheet = Sheet(" | ".join(reel.title for reel in reels))
    width = WIDTH / len(reels)
    bottoms = [
        draw_stage(sheet, reel, reel.scene(step), index * width + 12, width - 24, len(reels) == 1)
        for index, reel in enumerate(reels)
    ]
    return sheet.finish(max(bottoms) + 10)
