"""The references of the three grid exercises that follow Day 4."""

from collections.abc import Callable

from aoclib import day04, day10

Numbers = list[list[int]]
Reader = Callable[[Numbers, int, int], object]


def largest_row_sum(grid: Numbers) -> int:
    return max(sum(row) for row in grid)


def transposed(grid: Numbers) -> Numbers:
    return [list(column) for column in zip(*grid, strict=True)]


def spiral(grid: Numbers) -> list[int]:
    """Clockwise from the top left: take the top row, turn what is left, and go on."""
    if not grid:
        return []
    top, *rest = grid
    return [*top, *spiral(transposed(rest)[::-1])]


def read_inside(grid: Numbers, row: int, col: int) -> int:
    """Nothing is alive beyond the edge."""
    return grid[row][col] if day10.in_grid(grid, (row, col)) else 0


def next_state(grid: Numbers, row: int, col: int, read: Reader = read_inside) -> int:
    around = sum(read(grid, row + d_row, col + d_col) == 1 for d_row, d_col in day04.DIRECTIONS)
    return int(around == 3 or (around == 2 and grid[row][col] == 1))


def life(grid: Numbers, read: Reader = read_inside) -> Numbers:
    """One generation."""
    rows, cols = range(len(grid)), range(len(grid[0]))
    return [[next_state(grid, row, col, read) for col in cols] for row in rows]
