"""Parts of a grid that code is apt to leave out, each with its name."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from aoclib.grid import Cell

# For each side: its words, the move towards it, and how far a cell is from it.
SIDES: dict[str, tuple[str, Cell, Callable[[Any, Cell], int]]] = {
    "top": ("first row", (-1, 0), lambda grid, cell: cell[0]),
    "bottom": ("last row", (1, 0), lambda grid, cell: len(grid) - 1 - cell[0]),
    "left": ("first column", (0, -1), lambda grid, cell: cell[1]),
    "right": ("last column", (0, 1), lambda grid, cell: len(grid[0]) - 1 - cell[1]),
}
TOGETHER = [
    ("top", "left"),
    ("bottom", "right"),
    ("top", "bottom"),
    ("left", "right"),
    tuple(SIDES),
]


class Edge(NamedTuple):
    sides: tuple[str, ...]
    depth: int = 1

    def holds(self, grid: Any, cell: Cell) -> bool:
        return any(SIDES[side][2](grid, cell) < self.depth for side in self.sides)

    def is_ahead(self, grid: Any, cell: Cell, move: Cell) -> bool:
        """Does `move` come to `cell` head-on?"""
        return any(Edge((s,)).holds(grid, cell) and SIDES[s][1] == move for s in self.sides)

    def __str__(self) -> str:
        if len(self.sides) == 4:
            return "the border" if self.depth == 1 else f"the outer {self.depth} rows or columns"
        names = [SIDES[side][0] for side in self.sides]
        if self.depth > 1:
            names = [name.replace(" ", f" {self.depth} ") + "s" for name in names]
        return " or ".join(f"the {name}" for name in names)


def edges(deepest: int = 1) -> Iterator[Edge]:
    for depth in range(1, deepest + 1):
        yield from (Edge(sides, depth) for sides in [*((side,) for side in SIDES), *TOGETHER])
