"""Solvers that are wrong on purpose, each in a way that learners often are."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from aoclib import day04, day10
from aoclib.generate import SIDES
from aoclib.grid import Cell
from aoclib.practice.exercises import cells

AROUND = list(day04.DIRECTIONS)
MAS = ("MAS", "SAM")

# The lowest row and column that a bounds check lets through: (0, 0) is right.
ANY = -99
WRAPS = [(ANY, ANY), (ANY, 0), (0, ANY), (-1, -1)]


def peek(grid: Any, row: int, col: int, lowest: Cell = (0, 0)) -> Any:
    """The cell, as Python indexes it, or "" where the bounds check or Python says no."""
    rows, cols = len(grid), len(grid[0])
    inside = max(lowest[0], -rows) <= row < rows and max(lowest[1], -cols) <= col < cols
    return grid[row][col] if inside else ""


def starts_of(grid: day04.Grid, letter: str) -> list[Cell]:
    return [(row, col) for row, col in cells(grid) if grid[row][col] == letter]


def wrapped_words(grid: day04.Grid, lowest: Cell) -> int:
    return sum(
        all(peek(grid, row + k * d_row, col + k * d_col, lowest) == "XMAS"[k] for k in (1, 2, 3))
        for row, col in starts_of(grid, "X")
        for d_row, d_col in AROUND
    )


def regex_words(grid: day04.Grid, axes: int) -> int:
    """Overlaps are lost along the first `axes` of: rows, columns and the two diagonals."""
    lines: dict[Cell, str] = defaultdict(str)
    for row, col in cells(grid):
        for line in enumerate((row, col, row - col, row + col)):
            lines[line] += grid[row][col]
    return sum(
        len(re.findall("XMAS|SAMX" if axis < axes else "(?=XMAS|SAMX)", text))
        for (axis, _), text in lines.items()
    )


def bent_words(grid: day04.Grid, moves: Sequence[Cell], tally: Callable[[list[Cell]], int]) -> int:
    """`tally` is given the last cell of every path from one X."""
    total = 0
    for start in starts_of(grid, "X"):
        ends = [start]
        for letter in "MAS":
            onward = [(row + d_row, col + d_col) for row, col in ends for d_row, d_col in moves]
            ends = [cell for cell in onward if peek(grid, *cell) == letter]
        total += tally(ends)
    return total


def crosses(grid: day04.Grid, tally: Callable[..., int], lowest: Cell = (0, 0)) -> int:
    """`tally` is given the two diagonals, the row and the column through one A."""
    total = 0
    for row, col in starts_of(grid, "A"):
        lines = [
            "A".join(peek(grid, row + k * d_row, col + k * d_col, lowest) for k in (-1, 1))
            for d_row, d_col in ((1, 1), (1, -1), (0, 1), (1, 0))
        ]
        total += tally(*lines)
    return total


def both(first: str, second: str, *_: str) -> bool:
    return first in MAS and second in MAS


def climb(
    grid: day10.Grid,
    counted: str,
    moves: Sequence[Cell] = SIDES,
    lowest: Cell = (0, 0),
    shared: bool = False,
) -> int:
    """Day 10 with its rules as settings.

    `counted` is "trails", "summits", "indices" (summits, but -1 is not the last index) or
    "arrivals" (a summit is counted before `seen` is tested). `shared` keeps one `seen` for all.
    """
    seen: set[Cell] = set()
    total = 0
    for start in day10.trailheads(grid):
        level = [start]
        seen = seen if shared else set()
        for height in range(1, 10):
            onward = [(row + d_row, col + d_col) for row, col in level for d_row, d_col in moves]
            level = [cell for cell in onward if peek(grid, *cell, lowest) == height]
            if counted == "summits":
                level = [(row % len(grid), col % len(grid[0])) for row, col in level]
            if counted != "trails" and (counted, height) != ("arrivals", 9):
                level = list(set(level) - seen)
                seen.update(level)
        total += len(level)
    return total
