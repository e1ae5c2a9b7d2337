"""The quickest linear Day 10 solver we found, to show what the readable one gives up.

It sorts the cells by height, so that each level touches only its own cells.
"""

import numpy as np

from aoclib import fast
from aoclib.grid import HEIGHTS

ROW, COL = np.divmod(np.arange(400), 20)
BIT = (ROW + COL) // 2 % 10 * 10 + (ROW - COL) // 2 % 10
BITS = np.zeros((400, 2), np.uint64)
BITS[np.arange(400), BIT // 64] = 1 << (BIT % 64)
DIGITS = np.arange(ord("0"), ord("9") + 2, dtype=np.uint8)


def day10(text):
    cells, down = fast.flatten(text, HEIGHTS)
    order = cells.argsort(kind="stable")
    cuts = cells.take(order).searchsorted(DIGITS).tolist()
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    neighbors = rank.take(order + np.array([[-down], [-1], [1], [down]]), mode="clip")
    bits, trails = np.zeros((len(cells), 2), np.uint64), np.zeros(len(cells), np.int64)
    above = slice(cuts[9], cuts[10])
    row, col = np.divmod(order[above] - fast.border(down), down)
    bits[above], trails[above] = BITS.take(row % 20 * 20 + col % 20, axis=0), 1
    for height in range(8, -1, -1):
        here = slice(cuts[height], cuts[height + 1])
        around = neighbors[:, here].copy()
        np.bitwise_or.reduce(bits.take(around, axis=0), out=bits[here])
        np.add.reduce(trails.take(around), out=trails[here])
        bits[above] = trails[above] = 0
        above = here
    return int(np.bitwise_count(bits[above]).sum()), int(trails[above].sum())
