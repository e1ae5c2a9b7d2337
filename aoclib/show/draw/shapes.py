"""The three kinds of shape that every picture is made of. Cell (row, col) is at x=col, y=row."""

import cmath
import math
from typing import NamedTuple

Point = tuple[float, float]

CORNER_POINTS = 8


class Style(NamedTuple):
    """How a shape is painted. Colours are named in the palette, and `width` is in cells."""

    fill: str = ""
    opacity: float = 1  # Of the fill.
    stroke: str = ""
    width: float = 0.07
    dashed: bool = False


class Outline(NamedTuple):
    """Runs of straight lines. A style with a fill makes them polygons."""

    style: Style
    runs: tuple[tuple[Point, ...], ...]


class Label(NamedTuple):
    """Where a mark's label is written. On a small screen it may grow, with its mark, to `most`."""

    colour: str
    x: float = 0
    y: float = 0
    size: float = 0.54
    most: float = 0.8
    is_optional: bool = False  # Then it is left out where even that would be too small to read.


class Fill(NamedTuple):
    """A whole cell in one colour. These lie under all other shapes, and cost one pixel each."""

    colour: str


Shape = Outline | Label | Fill


def wash(colour: str) -> Style:
    return Style(colour, 0.22)


def tint(colour: str) -> Style:
    return Style(colour, 0.17, colour, 0.055)


def ring(colour: str) -> Style:
    return Style(colour, 0.2, colour, 0.09)


def line(colour: str, width: float = 0.07) -> Style:
    return Style(stroke=colour, width=width)


def dashes(colour: str) -> Style:
    return Style(stroke=colour, width=0.06, dashed=True)


def polygon(style: Style, *corners: Point) -> Outline:
    return Outline(style, ((*corners, corners[0]),))


def box(
    style: Style, middle: Point, width: float, height: float, radius: float = 0.14, turn: float = 0
) -> Outline:
    """A rounded rectangle, turned about its middle by so many radians."""
    x, y = width / 2 - radius, height / 2 - radius
    points = []
    for quarter, corner in enumerate([(x, y), (-x, y), (-x, -y), (x, -y)]):
        for k in range(CORNER_POINTS if radius else 1):
            angle = (quarter + k / (CORNER_POINTS - 1)) * math.pi / 2
            point = (complex(*corner) + cmath.rect(radius, angle)) * cmath.rect(1, turn)
            points.append((middle[0] + point.real, middle[1] + point.imag))
    return polygon(style, *points)


def square(style: Style, side: float, middle: Point = (0, 0)) -> Outline:
    return box(style, middle, side, side, side / 6)


def disc(style: Style, size: float, middle: Point = (0, 0)) -> Outline:
    return box(style, middle, size, size, size / 2)


def capsule(style: Style, end: Point, girth: float = 0.7, start: Point = (0, 0)) -> Outline:
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    turn = math.atan2(end[1] - start[1], end[0] - start[0])
    return box(style, middle, math.dist(start, end) + girth, girth, girth / 2, turn)


def stroke(style: Style, end: Point, start: Point = (0, 0)) -> Outline:
    return Outline(style, ((start, end),))


def saltire(style: Style, arm: float, middle: Point = (0, 0)) -> Outline:
    x, y = middle
    falling = (x - arm, y - arm), (x + arm, y + arm)
    rising = (x - arm, y + arm), (x + arm, y - arm)
    return Outline(style, (falling, rising))


def link(style: Style, end: Point, head: bool, start: Point = (0, 0)) -> Outline:
    """A line between two cells that keeps clear of their letters."""
    length = math.dist(start, end) or 1
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = end[0] - 0.32 * dx, end[1] - 0.32 * dy
    shaft = (start[0] + 0.32 * dx, start[1] + 0.32 * dy), (x, y)
    left, right = [(x - 0.13 * (dx + s * dy), y - 0.13 * (dy - s * dx)) for s in (1, -1)]
    return Outline(style, (shaft, (left, (x, y), right)) if head else (shaft,))


def moved(shape: Shape, by: float = 1, shift: Point = (0, 0)) -> Shape:
    """The shape made `by` times as large, and then shifted."""

    def place(x: float, y: float) -> Point:
        return x * by + shift[0], y * by + shift[1]

    match shape:
        case Outline(style, runs):
            placed = tuple(tuple(place(*point) for point in run) for run in runs)
            return Outline(style._replace(width=style.width * by), placed)
        case Label(colour, x, y, size):
            return Label(colour, *place(x, y), size * by)
    return shape
