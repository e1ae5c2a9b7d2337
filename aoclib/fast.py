"""Both puzzles in NumPy: whole arrays at a time, in place of loops over cells.

The grid stays one flat array of bytes with its newlines in it. A step in any direction is then
a fixed offset, and a step off the side lands on a newline, which matches nothing.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aoclib.grid import HEIGHTS, LETTERS, Alphabet, tidy

Array = NDArray[Any]


def border(down: int) -> int:
    """Room for the longest reach off the grid: three diagonal steps."""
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


def summit_bits(is_summit: Array, down: int) -> Array:
    """Two 64-bit words for each cell, with one bit set if the cell is a summit.

    The summits that one cell can reach lie in a diamond of 10 by 10. Numbering them along the
    diagonals, modulo 10, gives any two in such a diamond different bits.
    """
    summits = np.flatnonzero(is_summit)
    row, col = np.divmod(summits - border(down), down)
    bit = (row + col) // 2 % 10 * 10 + (row - col) // 2 % 10
    bits = np.zeros((2, len(is_summit)), np.uint64)
    bits[bit // 64, summits] = 1 << (bit % 64)
    return bits


def pull(values: Array, combine: np.ufunc, here: Array, down: int) -> None:
    """Give the cells in `here` their four neighbours' values, combined. Clear all the others."""
    # North with west is the same pairing as east with south, so one pass serves for both.
    pairs = combine(values[..., : 1 - down], values[..., down - 1 :])
    combine(pairs[..., : -down - 1], pairs[..., down + 1 :], out=values[..., down:-down])
    values *= here


def day10(text: str, source: str = "") -> tuple[int, int]:
    """The sum of the scores and the sum of the ratings, worked out from the summits down."""
    cells, down = flatten(text, HEIGHTS, source)
    is_summit = cells == ord("9")
    summits = summit_bits(is_summit, down)  # Which summits each cell leads to.
    trails = is_summit.astype(np.uint16)  # By how many trails: fewer than 4 * 3**8.
    for height in b"876543210":
        here = cells == height
        pull(summits, np.bitwise_or, here, down)
        pull(trails, np.add, here, down)
    return int(np.bitwise_count(summits).sum()), int(trails.sum())
