"""The calls that an exercise makes on one grid: a single one, or one for each of some cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from aoclib import day04, day10
from aoclib.grid import Cell
from aoclib.practice.trials import Arguments
from aoclib.record.finds import Find

Calls = Callable[[Any], list[Arguments]]


def cells(grid: Any, margin: int = 0) -> Iterator[Cell]:
    return product(range(-margin, len(grid) + margin), range(-margin, len(grid[0]) + margin))


def cells_with(grid: Any, symbol: object) -> list[Cell]:
    return [(row, col) for row, col in cells(grid) if grid[row][col] == symbol]


def is_inside(grid: Any, row: int, col: int) -> bool:
    return day10.in_grid(grid, (row, col))


def whole(grid: Any) -> list[Arguments]:
    return [(grid,)]


def each(grids: Iterable[Any], calls: Calls = whole) -> list[Arguments]:
    return [arguments for grid in grids for arguments in calls(grid)]


def in_and_around(grid: Any) -> list[Arguments]:
    return [(grid, *cell) for cell in cells(grid, margin=2)]


def rays(grid: day04.Grid) -> list[Arguments]:
    starts = cells_with(grid, "X")
    if (0, 0) not in starts:
        starts.append((0, 0))  # A ray need not start on an X.
    return [(grid, *start, *direction) for start in starts for direction in day04.DIRECTIONS]


def at_each_a(grid: day04.Grid) -> list[Arguments]:
    return [(grid, *cell) for cell in cells_with(grid, "A")]


def at_each_place(grid: day10.Grid) -> list[Arguments]:
    return [(grid, cell) for cell in cells(grid) if day10.height_at(grid, cell) != day10.IMPASSABLE]


def at_each_trailhead(grid: day10.Grid) -> list[Arguments]:
    return [(grid, cell) for cell in cells_with(grid, 0)]


def at_each_summit(grid: day10.Grid) -> list[Arguments]:
    return [(grid, cell) for cell in cells_with(grid, 9)]


def asked_for(finds: Sequence[Find], arguments: Arguments) -> list[Find]:
    """The finds that one call is about: all, or those from its cell and in its direction."""
    _, *where = arguments
    if not where:
        return list(finds)
    start = where[0] if len(where) == 1 else tuple(where)
    return [find for find in finds if (*find.start, *find.direction) == start]
