"""A layer as a few stamps and the cells to put them on, which is how it is drawn everywhere."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from aoclib.record.columns import Array
from aoclib.show.board import Window
from aoclib.show.draw.looks import far_look, look
from aoclib.show.draw.shapes import Point, Shape
from aoclib.show.marks import Layer

NEAR = 17  # Pixels to a cell. With fewer, a large board is drawn as from far, with no letters.
# The kinds that must lie under others, from the bottom up. The rest come at the dots.
STACKING = [
    "ground", "visited", "group", "shadow", "tiles", "mud", "recent", "faint", "dead-end", "branch",
    "stream", "returning", "trail", "route", "node", "waiting", "cheaper", "start", "goal",
    "summit", "centre", "cut", "current", "marked", ..., "faded", "letter", "number", "name",
    "copies", "count", "mask", "wrong",
]  # fmt: skip


class Stamp(NamedTuple):
    """The look of a mark at cell (0, 0). A whole layer needs only a few, moved to its cells."""

    near: list[Shape]
    far: list[Shape]


def in_stacking_order(layers: Iterable[Layer]) -> list[Layer]:
    def level(layer: Layer) -> int:
        return STACKING.index(layer.kind if layer.kind in STACKING else ...)

    return sorted(filter(len, layers), key=level)


def stamps_of(layer: Layer, board: Window) -> tuple[list[Stamp], Array]:
    """The different looks in a layer, and which of them each mark has."""
    offsets = np.round(100 * (layer.to - layer.cells)).astype(np.int64)
    lengths = np.array(list(map(len, layer.labels.table)))[layer.labels.codes]
    _, colours = np.unique(layer.colours.table, return_inverse=True)
    # One number for all that decides a look, since NumPy is quick to find the different numbers.
    looks = offsets @ (10**12, 10**6) + lengths * 1000 + colours[layer.colours.codes]
    _, examples, which = np.unique(looks, return_index=True, return_inverse=True)
    bold = max(board.rows, board.cols) / 100
    stamps = []
    for index in examples.tolist():
        mark, (d_row, d_col) = layer[index], offsets[index].tolist()
        end = d_col / 100, d_row / 100
        stamps.append(stamp(mark.kind, end, len(mark.label), mark.colour, bold))
    return stamps, which


@lru_cache(maxsize=4096)
def stamp(kind: str, end: Point, letters: int, colour: str, bold: float) -> Stamp:
    return Stamp(look(kind, end, letters, colour), far_look(kind, end, colour, bold))
