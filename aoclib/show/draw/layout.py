"""What goes where in a picture: the choices that the browser's markup and the still share."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from aoclib.record.tracing import Source
from aoclib.show.draw.shapes import BADGES
from aoclib.show.scene import Mark, Scene

COORDINATES = re.compile(r"\(-?\d+, -?\d+\)")  # Never broken across lines.
SOURCE_LINES = 16
SOURCE_COLUMNS = 62  # A longer line is wrapped.


class Layers(NamedTuple):
    """Marks lie under the letters, so that these stay readable. Only badges lie over them."""

    under: list[Mark]
    over: list[Mark]


def layers(marks: Iterable[Mark]) -> Layers:
    split = Layers([], [])
    for mark in marks:
        (split.over if mark.kind in BADGES else split.under).append(mark)
    return split


def board_share(scene: Scene) -> float:
    """The part of the width that the board takes, beside the panel."""
    return 0.44 if scene.source else 0.56


def room_for_source(scene: Scene) -> int:
    """How many lines fit under the scene's shelves."""
    return SOURCE_LINES - max(0, len(scene.shelves) - 2) * 3 // 2


def excerpt(source: Source, lit: frozenset[int], room: int) -> list[tuple[str, bool]]:
    """The lines to show, and whether each is lit. A long function is cut near the lit ones."""
    focus = max(lit, default=source.first) - source.first
    start = max(0, min(focus // 4 * 4 - 4, len(source.lines) - room))
    lines = enumerate(source.lines[start : start + room], start=source.first + start)
    return [(text, number in lit) for number, text in lines]


def caption(source: Source) -> str:
    return f"in {source.name}" if source.lines else "Python kept no source for this code."
