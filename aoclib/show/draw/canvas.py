"""A sheet for text, shapes and boards. Positions are in points, from the top left.

`figure` draws it with matplotlib, and `image` as SVG.
"""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from aoclib.show.draw.board import ground, letters, rulers
from aoclib.show.draw.layout import COORDINATES, layers
from aoclib.show.draw.shapes import Shape, merged
from aoclib.show.scene import Board, Mark, Window

Area = tuple[float, float, float, float]  # Left, top, width and height.
Font = Literal["plain", "bold", "code"]

# The room that one character needs, as a share of the font's size.
ADVANCE: dict[Font, float] = {"plain": 0.54, "bold": 0.62, "code": 0.602}


class Placement(NamedTuple):
    """Where the corner of a window goes, and how many points there are to a cell."""

    part: str  # Names the shapes in an SVG file.
    window: Window
    x: float
    y: float
    scale: float


class Canvas:
    """Drawn on from the top down."""

    width: float

    def write(
        self, x: float, y: float, text: str, size: float, ink: str = "ink", font: Font = "plain"
    ) -> None:
        """One line of text, standing on `y`."""
        raise NotImplementedError

    def shapes(self, shapes: Iterable[Shape], placement: Placement, clip: bool = False) -> None:
        raise NotImplementedError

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

    def board(self, board: Board, window: Window, marks: Sequence[Mark], area: Area) -> float:
        """Draw the board centred in the area's width, and give the y below it."""
        x, y, width, height = area
        scale = min(width / (window.cols + 1), height / (window.rows + 1), 58)
        left = x + (width - scale * (window.cols - 0.9)) / 2
        placement = Placement("board", window, left, y + 0.9 * scale, scale)
        under, over = layers(marks)
        shapes = [*ground(board, window), *merged(under), *letters(board, window), *merged(over)]
        self.shapes(rulers(board, window), placement)
        self.shapes(shapes, placement, clip=True)
        return placement.y + window.rows * scale
