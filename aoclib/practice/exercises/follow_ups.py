"""The references of the three grid exercises that follow Day 4."""

from aoclib import day04, day10

Numbers = list[list[int]]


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


def next_state(grid: Numbers, row: int, col: int) -> int:
    """A cell's state in the next generation. Nothing is alive beyond the edge."""
    beside = [(row + d_row, col + d_col) for d_row, d_col in day04.DIRECTIONS]
    around = sum(grid[r][c] for r, c in beside if day10.in_grid(grid, (r, c)))
    return int(around == 3 or (around == 2 and grid[row][col] == 1))


def life(grid: Numbers) -> Numbers:
    """The grid after one generation of the Game of Life."""
    rows, cols = range(len(grid)), range(len(grid[0]))
    return [[next_state(grid, row, col) for col in cols] for row in rows]
