"""How marks look, as three kinds of shape. Cell (row, col) is at x=col, y=row."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from aoclib.grid import Cell
from aoclib.show.draw.palette import HUES
from aoclib.show.scene import Mark, Window

Point = tuple[float, float]


class Box(NamedTuple):
    """A rounded rectangle about its centre; also circles, diamonds and capsules."""

    style: str
    x: float
    y: float
    width: float
    height: float
    radius: float = 0.12
    angle: float = 0


class Lines(NamedTuple):
    """Runs of straight lines; a style with a fill makes them polygons."""

    style: str
    runs: tuple[tuple[Point, ...], ...]


class Text(NamedTuple):
    """Pieces of text, each centred one cell to the right of the one before."""

    style: str
    x: float
    y: float
    pieces: tuple[str, ...]
    size: float = 0.54


Shape = Box | Lines | Text

# These sit in a cell's corner, over everything. All others go under the letters.
BADGES = {"copies", "count", "wrong", "mask"}
BADGE_TEXT = 0.33
# These go from one cell to another.
ARROWS = {"flow", "wrap", "missed-step"}
LINKS = {"leaves", "trail", "route", "extra-step"}
CAPSULES = {"word", "faint", "match", "mismatch", "missed", "extra"}


def disc(style: str, x: float, y: float, size: float) -> Box:
    return Box(style, x, y, size, size, size / 2)


def square(x: float, y: float) -> tuple[Point, ...]:
    """The corners of a whole cell."""
    return (x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)


def saltire(style: str, x: float, y: float, arm: float) -> Lines:
    falling = (x - arm, y - arm), (x + arm, y + arm)
    rising = (x - arm, y + arm), (x + arm, y - arm)
    return Lines(style, (falling, rising))


def capsule(style: str, start: Point, end: Point, girth: float = 0.7) -> Box:
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return Box(style, x, y, math.dist(start, end) + girth, girth, girth / 2, angle)


def link(style: str, start: Point, end: Point, head: bool) -> Lines:
    """A line between two cells that keeps clear of their letters."""
    length = math.dist(start, end) or 1
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = end[0] - 0.32 * dx, end[1] - 0.32 * dy
    shaft = (start[0] + 0.32 * dx, start[1] + 0.32 * dy), (x, y)
    left, right = [(x - 0.13 * (dx + s * dy), y - 0.13 * (dy - s * dx)) for s in (1, -1)]
    return Lines(style, (shaft, (left, (x, y), right)) if head else (shaft,))


def badge(colour: str, x: float, y: float, label: str) -> list[Shape]:
    width = max(0.42, 0.1 + 0.21 * len(label))
    x += 0.55 - width / 2
    return [
        Box(colour, x, y - 0.39, width, 0.4, 0.2),
        Text("paper", x, y - 0.39, (label,), BADGE_TEXT),
    ]


def axis_hue(start: Cell, end: Cell) -> str:
    """Words along one axis share a colour, which keeps crossing words apart."""
    d_row, d_col = end[0] - start[0], end[1] - start[1]
    across, down, falling, rising = HUES
    if d_row == 0:
        return across
    if d_col == 0:
        return down
    return falling if d_row * d_col > 0 else rising


@lru_cache(maxsize=20_000)
def shapes_of(mark: Mark) -> list[Shape]:
    """Every kind of mark. Each differs from those it appears with in shape as well as colour."""
    y, x = mark.cell
    to = mark.to or mark.cell
    start, end = (x, y), (to[1], to[0])
    match mark.kind:
        case "current":
            return [Box("current", (x + end[0]) / 2, y, 0.86 + end[0] - x, 0.86)]
        case "skipped":
            return [Box("purple-wash", x, y, 0.86, 0.86), Box("purple-dashes", x, y, 0.86, 0.86)]
        case "waiting":
            return [capsule("paper", start, end, 0.78), capsule("blue-ring", start, end, 0.78)]
        case "visited":
            return [Box("blue-wash", x, y, 0.94, 0.94), disc("blue", x - 0.33, y + 0.33, 0.15)]
        case "written":
            return [Box("green-ring", x, y, 0.86, 0.86, 0)]
        case "missed":
            return [capsule("red-wash", start, end, 0.72), capsule("red-dashes", start, end, 0.72)]
        case "missed-step":
            return [link("trail", start, end, head=True)]
        case "missed-end" | "lacking":
            return [Box("red-wash", x, y, 0.8, 0.8), Box("red-dashes", x, y, 0.8, 0.8)]
        case "extra":
            return [capsule("purple-ring", start, end, 0.72)]
        case "extra-step":
            return [link("purple-bar", start, end, head=False)]
        case "extra-end" | "surplus":
            return [disc("purple-ring", x, y, 0.8)]
        case "ray":
            return [capsule("ink-dashes", start, end, 0.9)]
        case "ray-start":
            return [disc("current", x, y, 0.74)]
        case "node":
            return [capsule("paper", start, end, 0.78), capsule("blue-wash", start, end, 0.78)]
        case "branch" | "route":
            style = "trail" if mark.kind == "route" else "muted-line"
            return [Lines(style, (((x, y + 0.39), (end[0], end[1] - 0.39)),))]
        case "pointed":
            return [capsule("purple-ring", start, end, 0.8)]
        case "name":
            lines = mark.label.split("\n")
            top = y - 0.17 * (len(lines) - 1)
            return [Text("ink", x, top + 0.34 * k, (line,), 0.3) for k, line in enumerate(lines)]
        case "more" if mark.label:
            return [Text("purple", x - 0.4, y, (mark.label,), 0.4)]
        case "more":
            return [Text("purple", x, y, ("+n",), 0.7)]  # For the legend.
        case "number" if mark.label:
            return [Text("ink", x, y, (mark.label,), min(0.44, 1.4 / len(mark.label)))]
        case "number":
            return [Text("ink", x, y, ("3",), 0.7)]
        case "direction":
            tip = x + 1.35 * (end[0] - x), y + 1.35 * (end[1] - y)
            return [link(f"{axis_hue(mark.cell, to)}-line", start, tip, head=True)]
        case "pair":
            return [Text("ink", x, y, (mark.label,), 0.22)]
        case "recent":
            return [Box("orange-wash", x, y, 0.86, 0.86)]
        case "summit":
            corners = (x, y - 0.46), (x + 0.46, y + 0.38), (x - 0.46, y + 0.38), (x, y - 0.46)
            return [Lines("green-tint", (corners,))]
        case "trailhead":
            return [Box("muted-line", x, y, 0.62, 0.62, 0.06, 45)]
        case "asked":
            return [Box("ink-dashes", x, y, 0.96, 0.96)]
        case "picked":
            return [capsule("purple-ring", start, end, 0.84)]
        case "picked-right":
            return [capsule("green-ring", start, end, 0.84)]
        case "picked-wrong":
            return [capsule("red-dashes", start, end, 0.84)]
        case "trail":
            return [link("trail", start, end, head=False)]
        case "flow":
            return [link("blue-line", start, end, head=True)]
        case "wrap":
            # Along the cells' edges, so as not to strike out the letters that it passes.
            dx, dy = (0, 0.44) if y == end[1] else (0.44, 0)
            return [link("purple-line", (x + dx, y + dy), (end[0] + dx, end[1] + dy), head=True)]
        case "word":
            hue = axis_hue(mark.cell, to)
            return [capsule(f"{hue}-tint", start, end, 0.6), disc(f"{hue}-ring", x, y, 0.82)]
        case "faint":
            return [capsule("faint", start, end, 0.6)]
        case "match":
            return [capsule("green-tint", start, end)]
        case "mismatch":
            return [capsule("red-dashes", start, end)]
        case "leaves":
            return [link("muted-dashes", start, end, head=False), saltire("muted-line", *end, 0.17)]
        case "off":
            return [Box("red-dashes", x, y, 0.86, 0.86), saltire("red-line", x, y, 0.17)]
        case "cross":
            diagonals = [((x - 1, y - side), (x + 1, y + side)) for side in (1, -1)]
            return [capsule("green-wash", *ends, 0.55) for ends in diagonals]
        case "centre":
            return [capsule("green-tint", start, end, 0.78)]
        case "wrong":
            corner = x + 0.34, y - 0.34
            return [disc("red", *corner, 0.38), saltire("paper-line", *corner, 0.07)]
        case "copies":
            return badge("purple", x, y, mark.label or "×2")
        case "count":
            return badge("blue", x, y, mark.label or "3")
        case "mask":
            return badge("purple", x, y, mark.label or "M")
        # A learner's collections get a corner each, so that a cell can be in all of them.
        case "corner-0":
            return [disc("blue", x - 0.32, y - 0.32, 0.26)]
        case "corner-1":
            return [Box("green", x + 0.32, y + 0.32, 0.24, 0.24, 0)]
        case "corner-2":
            return [Box("purple", x + 0.32, y - 0.32, 0.21, 0.21, 0, 45)]
        case "corner-3":
            return [saltire("ink-line", x - 0.32, y + 0.32, 0.08)]
        case "thread":
            return [Lines(f"{axis_hue(mark.cell, to)}-thread", ((start, end),))]
        case "patch":
            return [Lines("patch", tuple(square(col, row) for row, col in mark.cells))]
        case "track":
            return [Lines("track", ((start, end),))]
        case "dot":
            return [Lines("dot", (((x, y), (x + 0.1, y)),))]
        case "spot":
            return [disc("blue", x, y, min(1.5, 0.7 + 0.2 * math.log2(int(mark.label or 1))))]
    raise ValueError(f"there is no mark of kind {mark.kind!r}")


def sample(kind: str) -> tuple[Window, list[Shape]]:
    """A mark as its legend shows it."""
    is_long = kind in ARROWS | LINKS | CAPSULES
    shapes = shapes_of(Mark(kind, (0, 0), (0, 1) if is_long else None))
    if kind in ARROWS or kind == "extra-step":
        shapes = [link(shapes[0].style, (-0.5, 0), (1.5, 0), head=kind in ARROWS)]
    if kind in BADGES:
        return Window(0, 0, 1, 1), [enlarged(shape) for shape in shapes]
    if kind.startswith("corner"):
        shapes = [Box("ground-3", 0, 0, 0.94, 0.94), *shapes]
    return Window(0, 0, 1, 2 if is_long else 1), shapes


def enlarged(shape: Shape, by: float = 2.1) -> Shape:
    """Part of a badge, filling a whole cell."""
    if isinstance(shape, Lines):
        return saltire(shape.style, 0, 0, 0.07 * by)
    if isinstance(shape, Text):
        return shape._replace(x=0, y=0, size=shape.size * by)
    return Box(shape.style, 0, 0, shape.width * by, shape.height * by, shape.radius * by)


def merged(marks: Iterable[Mark]) -> list[Shape]:
    """The shapes of many marks, with all lines of one style joined into one shape."""
    runs: dict[str, list[tuple[Point, ...]]] = defaultdict(list)
    others: list[Shape] = []
    for mark in marks:
        for shape in shapes_of(mark):
            if isinstance(shape, Lines):
                runs[shape.style] += shape.runs
            else:
                others.append(shape)
    joined = (Lines(style, tuple(lines)) for style, lines in runs.items())
    return sorted([*others, *joined], key=lambda shape: isinstance(shape, Text))
