"""Parts of a grid that code is apt to leave out, each with its name."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from aoclib.grid import Cell


class Side(NamedTuple):
    end: str  # "first" or "last".
    line: str  # "row" or "column".
    outward: Cell  # The move towards it.
    distance: Callable[[Any, Cell], int]  # Of a cell from it.

    def __str__(self) -> str:
        return f"the {self.end} {self.line}"


TOP = Side("first", "row", (-1, 0), lambda grid, cell: cell[0])
BOTTOM = Side("last", "row", (1, 0), lambda grid, cell: len(grid) - 1 - cell[0])
LEFT = Side("first", "column", (0, -1), lambda grid, cell: cell[1])
RIGHT = Side("last", "column", (0, 1), lambda grid, cell: len(grid[0]) - 1 - cell[1])
SIDES = TOP, BOTTOM, LEFT, RIGHT
TOGETHER = [(TOP, LEFT), (BOTTOM, RIGHT), (TOP, BOTTOM), (LEFT, RIGHT), SIDES]


class Edge(NamedTuple):
    """The cells within `depth` of some of the sides."""

    sides: tuple[Side, ...]
    depth: int = 1

    def holds(self, grid: Any, cell: Cell) -> bool:
        return any(side.distance(grid, cell) < self.depth for side in self.sides)

    def is_ahead(self, grid: Any, cell: Cell, move: Cell) -> bool:
        """Does `move` come to `cell` from further in?"""
        for side in self.sides:
            is_outward = side.outward[0] * move[0] + side.outward[1] * move[1] > 0
            if is_outward and side.distance(grid, cell) < self.depth:
                return True
        return False

    def __str__(self) -> str:
        if self.sides == SIDES:
            return "the border" if self.depth == 1 else f"the outer {self.depth} rows or columns"
        if self.depth == 1:
            return " or ".join(map(str, self.sides))
        return " or ".join(f"the {side.end} {self.depth} {side.line}s" for side in self.sides)


def edges(deepest: int = 1) -> Iterator[Edge]:
    for depth in range(1, deepest + 1):
        for sides in [(side,) for side in SIDES] + TOGETHER:
            yield Edge(sides, depth)
