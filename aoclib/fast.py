"""Both puzzles in NumPy: whole arrays at a time, in place of loops over cells.

The grid stays one flat array of bytes with its newlines in it. A step in any direction is then
a fixed offset, and a step off the side lands on a newline, which matches nothing.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aoclib.grid import HEIGHTS, LETTERS, Alphabet, tidy

Array = NDArray[Any]

BATCH = 500  # Trailheads at a time, so that the arrays stay small.
CROWD = 4000  # In a longer frontier, equal entries are merged.


def border(down: int) -> int:
    """How many bytes to pad the grid with: enough for three diagonal steps off it."""
    return 3 * (down + 1)


def flatten(text: str, alphabet: Alphabet, source: str = "") -> tuple[Array, int]:
    """The grid as bytes between two borders of newlines, and the offset of one step down."""
    block = tidy(text, alphabet, source)
    down = block.index("\n") + 1
    guard = "\n" * border(down)
    return np.frombuffer((guard + block + guard).encode("ascii", "replace"), np.uint8), down


def shifted(array: Array, offset: int, down: int) -> Array:
    """For every cell between the borders, what lies `offset` further on. Nothing is copied."""
    edge = border(down)
    return array[edge + offset : len(array) - edge + offset]


def letter_masks(cells: Array) -> list[Array]:
    """Where the Xs, the Ms, the As and the Ss are."""
    return [cells == letter for letter in b"XMAS"]


def word_starts(masks: list[Array], step: int, down: int) -> Array:
    """The cells from which each mask's letter in turn lies one `step` further on."""
    starts = shifted(masks[0], 0, down).copy()
    for k in range(1, len(masks)):
        starts &= shifted(masks[k], k * step, down)
    return starts


def day04(text: str, source: str = "") -> tuple[int, int]:
    """The number of words and the number of crosses."""
    cells, down = flatten(text, LETTERS, source)
    x, m, a, s = letter_masks(cells)

    words = 0
    for step in (1, -1, down, -down, down + 1, -down - 1, down - 1, -down + 1):
        words += int(np.count_nonzero(word_starts([x, m, a, s], step, down)))

    centres = shifted(a, 0, down)
    for step in (down + 1, down - 1):
        mas = shifted(m, -step, down) & shifted(s, step, down)
        sam = shifted(s, -step, down) & shifted(m, step, down)
        centres = centres & (mas | sam)
    return words, int(np.count_nonzero(centres))


def day10(text: str, source: str = "") -> tuple[int, int]:
    """The sum of the scores and the sum of the ratings, a whole frontier at a time."""
    cells, down = flatten(text, HEIGHTS, source)
    moves = np.array([[-down], [1], [down], [-1]])
    trailheads = np.flatnonzero(cells == ord("0"))
    scores = ratings = 0
    for first in range(0, len(trailheads), BATCH):
        heads = places = trailheads[first : first + BATCH]
        trails = np.ones_like(heads)
        for height in b"123456789":
            onward = (places + moves).ravel()  # All the moves north, then east, south and west.
            uphill = (cells.take(onward) == height).nonzero()[0]
            places = onward.take(uphill)
            heads, trails = heads.take(uphill, mode="wrap"), trails.take(uphill, mode="wrap")
            if len(places) > CROWD:
                heads, places, trails = merged(heads, places, trails)
        pairs = np.sort(as_one_number(heads, places))
        scores += len(pairs) - int(np.count_nonzero(pairs[1:] == pairs[:-1]))
        ratings += int(trails.sum())
    return scores, ratings


def as_one_number(heads: Array, places: Array) -> Array:
    """Each pair of trailhead and place as one 64-bit number, so that pairs can be sorted."""
    pairs: Array = heads.astype(np.int64, copy=False) << 32 | places
    return pairs


def merged(heads: Array, places: Array, trails: Array) -> tuple[Array, Array, Array]:
    """One entry for each pair of trailhead and place, with their trails added up."""
    pairs = as_one_number(heads, places)
    order = pairs.argsort(kind="stable")
    firsts = np.diff(pairs[order], prepend=-1).nonzero()[0]
    return heads[order[firsts]], places[order[firsts]], np.add.reduceat(trails[order], firsts)
