"""How each kind of mark looks, from near and from far, for the player and the stills alike."""

import math

from aoclib.show.draw.palette import HUES
from aoclib.show.draw.shapes import (
    Fill,
    Label,
    Outline,
    Point,
    Shape,
    Style,
    box,
    capsule,
    dashes,
    disc,
    line,
    link,
    moved,
    polygon,
    ring,
    saltire,
    square,
    stroke,
    tint,
    wash,
)

BADGES = {"copies": "purple", "count": "blue", "mask": "purple"}
# From far, these keep their shape and grow, these become lines, and most others are not seen.
LANDMARKS = {"current", "start", "goal", "asked", "written", "off"}
THREADS = {"match": "green", "mismatch": "red", "missed": "red", "extra": "purple"}


def axis_hue(d_row: float, d_col: float) -> str:
    """The colour of a word that runs this way. Crossing words then differ in colour."""
    across, down, falling, rising = HUES
    if d_row == 0:
        return across
    if d_col == 0:
        return down
    return falling if d_row * d_col > 0 else rising


def look(kind: str, end: Point, letters: int, colour: str) -> list[Shape]:
    """The shapes of a mark seen from near.

    It runs to `end`, and its label has so many `letters`.
    """
    x, y = end
    if kind in BADGES:
        width = max(0.42, 0.1 + 0.21 * letters)
        middle = 0.55 - width / 2, -0.39
        label = Label("paper", *middle, 0.33, min(0.5, 1.5 / max(letters, 1)), is_optional=True)
        return [box(Style(BADGES[kind]), middle, width, 0.4, 0.2), label]
    match kind:
        # The board.
        case "ground" | "visited" | "group":
            return [Fill(colour)]
        case "tiles":
            across = [((-0.5, k + 0.5), (x + 0.5, k + 0.5)) for k in range(round(y))]
            down = [((k + 0.5, -0.5), (k + 0.5, y + 0.5)) for k in range(round(x))]
            return [Outline(line("paper", 0.03), (*across, *down))]
        case "shadow":
            width, height = x or 1, y or 1
            middle = (width - 1) / 2, (height - 1) / 2
            return [box(Style("shadow", 0.2), middle, width, height, 0)]
        case "mud":
            ripple = tuple((k / 10, 0.36 + 0.035 * (-1) ** k) for k in range(-3, 4))
            return [Outline(line("muted", 0.035), (ripple,))]
        case "border":
            return [stroke(line("ink", 0.07), end)]
        case "frame":
            return [box(dashes("ink"), (x / 2, y / 2), x + 1, y + 1, 0)]
        case "letter":
            return [Label("ink", size=min(0.54, 1.4 / letters))]
        case "faded":
            return [Label("faded")]
        case "number":
            return [Label("ink", 0, 0, min(0.44, 1.15 / letters), min(0.7, 1.6 / letters), True)]
        # A search.
        case "waiting":
            return [capsule(Style(colour or "far-8", 1, "orange", 0.12), end, 0.8)]
        case "returning":
            return [disc(Style("orange"), 0.26, (-0.33, -0.33))]
        case "cheaper":
            return [capsule(Style(colour or "far-8", 1, "purple", 0.12, dashed=True), end, 0.8)]
        case "current" | "marked":
            return [box(Style("gold", 1, "ink", 0.07), (x / 2, 0), 0.86 + x, 0.86)]
        case "trail":
            return [stroke(line("gold", 0.5), end)]
        case "stream":
            return [stroke(line(colour or "far-8", 0.56), end)]
        case "dead-end":
            return [link(line("muted", 0.05), end, head=False)]
        case "start":
            return [box(Style("paper", 1, "ink", 0.06), (0, 0), 0.68, 0.68, 0.08, math.pi / 4)]
        case "summit" | "goal":
            return [polygon(Style("mint", 1, "green"), (0, -0.52), (0.5, 0.38), (-0.5, 0.38))]
        case "flow":
            return [link(line("blue"), end, head=True)]
        case "pointed":
            return [capsule(line("purple", 0.11), end, 1.0)]
        case "pointed-trail":
            return [link(line("purple", 0.14), end, head=False)]
        # Its tree.
        case "node":
            return [capsule(Style(colour or "far-8"), end, 0.78)]
        case "cut":
            return [capsule(Style("paper"), end, 0.8), capsule(dashes("purple"), end, 0.8)]
        case "branch":
            return [stroke(line("muted", 0.04), (x, y - 0.39), (0, 0.39))]
        case "route":
            ends = (x, y + 0.39), (0, -0.39)
            return [stroke(line("outline", 0.2), *ends), stroke(line("yellow", 0.14), *ends)]
        case "name":
            return [Label("ink", size=0.3, most=0.4)]
        case "more":
            return [Label("purple", size=0.4, most=0.5)]
        # Day 4.
        case "word":
            hue = colour or axis_hue(y, x)
            return [capsule(tint(hue), end, 0.6), disc(line(hue, 0.09), 0.82)]
        case "faint":
            return [capsule(line("muted", 0.02), end, 0.6)]
        case "matched":
            return []
        case "match":
            return [capsule(tint("green"), end)]
        case "mismatch":
            return [capsule(dashes("red"), end)]
        case "leaves":
            return [link(dashes("muted"), end, head=False), saltire(line("muted"), 0.17, end)]
        case "wrong":
            corner = 0.34, -0.34
            return [disc(Style("red"), 0.38, corner), saltire(line("paper"), 0.07, corner)]
        case "cross":
            return [capsule(wash("green"), (1, side), 0.55, (-1, -side)) for side in (1, -1)]
        case "centre":
            return [capsule(Style("mint", 1, "green", 0.055), end, 0.78)]
        case "candidate":
            return [disc(ring("blue"), 0.78)]
        case "direction":
            return [link(line(axis_hue(y, x)), (1.35 * x, 1.35 * y), head=True)]
        case "pair":
            return [Label("ink", size=0.22, most=0.26)]
        # A quiz.
        case "asked":
            return [square(dashes("ink"), 1.0)]
        case "picked":
            return [capsule(ring("purple"), end, 0.84)]
        case "picked-right":
            return [capsule(ring("green"), end, 0.84)]
        case "picked-wrong":
            return [capsule(dashes("red"), end, 0.84)]
        # A replay. Its collections are marked away from the top right, where a badge may be.
        case "recent":
            return [square(Style("gold", 0.3, "gold", 0.05), 0.86)]
        case "written":
            return [box(ring("green"), (0, 0), 0.86, 0.86, 0)]
        case "off":
            return [square(dashes("red"), 0.86), saltire(line("red"), 0.17)]
        case "wrap":
            # Along the cells' edges, so as not to strike out the letters that it passes.
            dx, dy = (0, 0.44) if y == 0 else (0.44, 0)
            return [link(line("purple"), (x + dx, y + dy), head=True, start=(dx, dy))]
        case "corner-0":
            return [disc(Style("orange"), 0.28, (-0.32, -0.32))]
        case "corner-1":
            return [box(Style("green"), (0.32, 0.32), 0.24, 0.24, 0)]
        case "corner-2":
            return [box(Style("purple"), (-0.32, 0.32), 0.21, 0.21, 0, math.pi / 4)]
        case "corner-3":
            return [saltire(line("ink"), 0.07, (-0.37, 0))]
        # A check's report.
        case "missed":
            return [capsule(wash("red"), end, 0.72), capsule(dashes("red"), end, 0.72)]
        case "missed-step":
            return [link(line("red", 0.13), end, head=True)]
        case "missed-end" | "lacking":
            return [square(wash("red"), 0.8), square(dashes("red"), 0.8)]
        case "extra":
            return [capsule(ring("purple"), end, 0.72)]
        case "extra-step":
            return [link(line("purple", 0.15), end, head=False)]
        case "extra-end" | "surplus":
            return [disc(ring("purple"), 0.8)]
        case "ray":
            return [capsule(dashes("ink"), end, 0.9)]
    raise ValueError(f"there is no mark of kind {kind!r}")


def far_look(kind: str, end: Point, colour: str, bold: float) -> list[Shape]:
    """The shapes of a mark seen from far. A line needs `bold` cells of width to stand out."""
    if kind in LANDMARKS:
        halo = [disc(Style("paper", 1, "ink", 0.05), 1.35)] if kind in ("start", "goal") else []
        return [moved(s, max(1.3, 2.8 * bold)) for s in [*halo, *look(kind, end, 0, colour)]]
    if kind in THREADS:
        return [stroke(line(THREADS[kind], max(0.4, bold / 2)), end)]
    match kind:
        case "ground" | "visited" | "group" | "matched":
            return [Fill(colour)]
        case "border" if bold <= 0.6:  # On a larger map they would hide the colours.
            return [stroke(line("ink", 0.12), end)]
        case "recent":
            return [Fill("gold")]
        case "candidate" | "centre":
            return [Fill("blue" if kind == "candidate" else "green")]
        case "mask":
            return [Fill("faded")]
        case "waiting" | "cheaper" | "corner-0" | "marked":
            return [disc(Style("orange"), max(0.95, 1.3 * bold))]
        case "returning":
            return [disc(Style("orange"), 0.5)]
        case "corner-1" | "corner-2" | "corner-3":
            return [Fill("far-8")]
        case "trail":
            width = max(0.36, 0.7 * bold)
            return [stroke(line("outline", 1.5 * width), end), stroke(line("yellow", width), end)]
        case "summit":
            return [polygon(Style("green"), (0, -0.65), (0.62, 0.45), (-0.62, 0.45))]
        case "stream":
            return [stroke(line(colour, 0.42), end)]
        case "dead-end":
            return [stroke(line("faded", 0.1), end)]
        case "word":
            return [stroke(line(colour or axis_hue(end[1], end[0]), 0.42), end)]
        case "frame":
            return [box(line("ink", bold / 4), (end[0] / 2, end[1] / 2), end[0] + 1, end[1] + 1, 0)]
        case "pointed" | "picked" | "picked-right" | "picked-wrong":
            return [capsule(line("purple", bold / 2), end, max(1.3, 3 * bold))]
        case "pointed-trail":
            return [stroke(line("purple", bold / 2), end)]
    return []
