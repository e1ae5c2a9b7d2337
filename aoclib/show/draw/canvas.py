"""A sheet for text, shapes and boards. Positions are in points, from the top left.

`figure` draws it with matplotlib, and `image` as SVG.
"""

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from aoclib.record.columns import Array, Coded
from aoclib.show.board import Board, Window
from aoclib.show.draw.layout import COORDINATES
from aoclib.show.draw.shapes import Fill, Label, Outline, Point, Shape
from aoclib.show.draw.stamps import NEAR, in_stacking_order, stamps_of
from aoclib.show.marks import Layer

Area = tuple[float, float, float, float]  # Left, top, width and height.
Font = Literal["plain", "bold", "code"]

# The room that one character needs, as a share of the font's size.
ADVANCE: dict[Font, float] = {"plain": 0.54, "bold": 0.62, "code": 0.602}
RULER = 24, 16  # The room for numbers at a board's left, and above it.
RULER_TEXT = 10
LARGEST_CELL = 58
# A learner's text may hold these, and one would spoil a whole SVG file.
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Placement(NamedTuple):
    """Where the corner of a window goes, and how many points there are to a cell."""

    part: str  # Names the shapes in an SVG file.
    window: Window
    x: float
    y: float
    scale: float
    overhang: float | None = None  # If given, shapes are cut off so many cells past the window.


class Stamping(NamedTuple):
    """One shape, at each of some points."""

    kind: str
    shape: Outline | Label
    points: Sequence[Point]
    labels: Sequence[str]


class Canvas:
    """What a still is drawn on, from the top down."""

    width: float

    def write(
        self, x: float, y: float, text: str, size: float, ink: str = "ink", font: Font = "plain"
    ) -> None:
        """One line of text, standing on `y`."""
        raise NotImplementedError

    def stamp(self, stampings: Iterable[Stamping], placement: Placement) -> None:
        raise NotImplementedError

    def fill(self, colours: Coded[str], placement: Placement) -> None:
        """Fill each cell of the window with its colour. The codes are given row by row."""
        raise NotImplementedError

    def shapes(self, shapes: Iterable[Shape], placement: Placement, label: str = "") -> None:
        drawn = [shape for shape in shapes if not isinstance(shape, Fill)]
        self.stamp([Stamping("shape", shape, [(0, 0)], [label]) for shape in drawn], placement)

    def paragraph(
        self,
        x: float,
        y: float,
        width: float,
        text: str,
        size: float,
        ink: str = "ink",
        font: Font = "plain",
    ) -> float:
        """Write wrapped text, and give the y below it."""
        text = COORDINATES.sub(lambda cell: cell[0].replace(" ", "\xa0"), text)
        lines = textwrap.wrap(text, int(width / (size * ADVANCE[font])))
        for index, line in enumerate(lines):
            self.write(x, y + (index * 1.35 + 0.9) * size, line, size, ink, font)
        return y + len(lines) * size * 1.35

    def board(
        self, board: Board, layers: Iterable[Layer], step: int, window: Window, area: Area
    ) -> float:
        """Draw a window of the board, centred in the area's width, and give the y below it."""
        x, y, width, height = area
        beside, above = RULER if board.has_rulers else (0, 0)
        scale = min((width - beside) / window.cols, (height - above) / window.rows, LARGEST_CELL)
        left = x + (width + beside - scale * window.cols) / 2
        is_whole = window == board.extent
        is_far = board.is_large and is_whole and scale < NEAR
        part = "board" if is_whole or not board.is_large else "magnifier"
        placement = Placement(part, window, left, y + above, scale, 6 / scale if is_far else 0.1)
        colours, stampings = drawing_of(board, layers, step, window, is_far)
        if board.is_map:
            self.fill(colours, placement)
        self.stamp(stampings, placement)
        if board.has_rulers:
            self.stamp([rulers(board, window, scale)], placement._replace(overhang=None))
        return placement.y + window.rows * scale


def drawing_of(
    board: Board, layers: Iterable[Layer], step: int, window: Window, is_far: bool
) -> tuple[Coded[str], list[Stamping]]:
    """The colour of each cell, and the shapes over them."""
    names, codes = ["paper"], np.zeros((window.rows, window.cols), int)
    stampings = []
    for layer in in_stacking_order(layers):
        shown = reaching(window, layer, layer.shown_at(step))
        stamps, which = stamps_of(layer.only(shown), board.area)
        looks = [stamp.far if is_far else stamp.near for stamp in stamps]
        # All outlines of a trail come before all its middles, or its joints would show.
        for depth in range(max(map(len, looks), default=0)):
            for number, shapes in enumerate(looks):
                marks = shown[which == number]
                match shapes[depth : depth + 1]:
                    case [Fill(colour)]:
                        rows, cols = (layer.cells[marks].astype(int) - window[:2]).T
                        codes[rows, cols] = len(names)
                        names.append(colour)
                    case [Outline() | Label() as shape]:
                        points = layer.cells[marks, ::-1].tolist()
                        labels = [layer.labels[index] for index in marks]
                        stampings.append(Stamping(layer.kind, shape, points, labels))
    return Coded(names, codes), stampings


def reaching(window: Window, layer: Layer, indices: Array) -> Array:
    """Of the marks with these indices, the ones that lie at least partly in the window."""
    first, last = window.corners
    starts, ends = layer.cells[indices], layer.to[indices]
    is_in = (np.maximum(starts, ends) > np.subtract(first, 1)) & (
        np.minimum(starts, ends) < np.add(last, 1)
    )
    chosen: Array = indices[is_in[:, 0] & is_in[:, 1]]
    return chosen


def rulers(board: Board, window: Window, scale: float) -> Stamping:
    """Row and column numbers: as many as there is room for."""
    top, left, rows, cols = window
    room = (len(str(max(top + rows, left + cols))) * ADVANCE["code"] + 0.3) * RULER_TEXT
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100) if n * scale >= room)
    beside, above = (0.5 + room / 2 / scale for room in RULER)
    down = [row for row in range(top, top + rows) if row % every == 0]
    across = [col for col in range(left, left + cols) if col % every == 0 and board.is_map]
    points = [(left - beside, row) for row in down] + [(col, top - above) for col in across]
    numbers = [str(number) for number in down + across]
    return Stamping("ruler", Label("muted", size=RULER_TEXT / scale), points, numbers)
