"""Marks as a legend shows them."""

from typing import NamedTuple

from aoclib.show.draw.looks import BADGES, look
from aoclib.show.draw.shapes import Outline, Shape, Style, box, line, link, moved, square, stroke

ARROWS = {"flow", "wrap", "missed-step"}
LINKS = {"leaves", "trail", "route", "extra-step", "stream", "dead-end"}
CAPSULES = {"word", "faint", "match", "mismatch", "missed", "extra"}


class Sample(NamedTuple):
    cols: int
    shapes: list[Shape]
    label: str = ""


def sample(kind: str) -> Sample:
    if kind.startswith("group-"):
        return Sample(1, [square(Style(kind, 1, "ink"), 0.85)])
    label = {"copies": "×2", "mask": "M", "more": "+n"}.get(kind, "3")
    is_long = kind in ARROWS | LINKS | CAPSULES
    shapes = look(kind, (int(is_long), 0), len(label), "")
    if kind == "visited":
        ramp = [box(Style(f"far-{k * 7}"), (k / 2 - 0.25, 0), 0.5, 0.8, 0) for k in range(4)]
        return Sample(2, list(ramp))
    if kind == "matched":
        shapes = [square(Style("far-4"), 0.6)]
    elif kind == "route":
        shapes = [stroke(line("outline", 0.34), (1, 0)), stroke(line("yellow", 0.22), (1, 0))]
    elif kind in ARROWS | {"extra-step", "dead-end"} and isinstance(shapes[0], Outline):
        shapes = [link(shapes[0].style, (1.5, 0), head=kind in ARROWS, start=(-0.5, 0))]
    elif kind in BADGES or kind == "wrong":
        shapes = [moved(shape, 2, (-0.65, 0.75)) for shape in shapes]
    elif kind in ("number", "more"):
        shapes = [moved(shape, 1.7) for shape in shapes]
    elif kind.startswith(("corner", "returning")):
        shapes = [square(Style("floor", 1, "faded", 0.03), 0.94), *shapes]
    return Sample(2 if is_long else 1, shapes, label)
