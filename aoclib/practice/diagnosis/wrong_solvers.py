"""Solvers that are wrong on purpose, each in a way that learners often are.

Each gives what it counts, and not only how many, so that a report can point at the difference.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from aoclib import day04, day10
from aoclib.generate import DIAGONAL_MOVES, STRAIGHT_MOVES
from aoclib.grid import Cell
from aoclib.practice.exercises.lesson_tasks import cells
from aoclib.record.finds import Find, cross_at, word_at, words

AROUND = list(day04.DIRECTIONS)
MAS = ("MAS", "SAM")

# The lowest row and column that a bounds check lets through: (0, 0) is right.
ANY = -99
TORUS = (-100, -100)  # Every edge wraps, as with % or np.roll.
WRAPS = [(ANY, ANY), (ANY, 0), (0, ANY), (-1, -1), (-1, 0), (0, -1), TORUS]


def peek(grid: Any, row: int, col: int, lowest: Cell = (0, 0)) -> Any:
    """The cell, as Python indexes it, or "" where the bounds check or Python says no."""
    rows, cols = len(grid), len(grid[0])
    if lowest == TORUS:
        return grid[row % rows][col % cols]
    inside = max(lowest[0], -rows) <= row < rows and max(lowest[1], -cols) <= col < cols
    return grid[row][col] if inside else ""


def wrapped(grid: Any, find: Find) -> Find:
    return find._replace(cells=tuple((r % len(grid), c % len(grid[0])) for r, c in find.cells))


def starts_of(grid: day04.Grid, letter: str) -> list[Cell]:
    return [(r, c) for r, c in cells(grid) if letter in (grid[r][c], ".")]


def rays(grid: day04.Grid, pattern: str = "XMAS", lowest: Cell = (0, 0)) -> list[Find]:
    """A dot in `pattern` stands for any letter."""
    found = []
    for row, col in starts_of(grid, pattern[0]):
        for d_row, d_col in AROUND:
            read = (
                peek(grid, row + k * d_row, col + k * d_col, lowest) for k in range(len(pattern))
            )
            if all(
                letter and wanted in (letter, ".")
                for letter, wanted in zip(read, pattern, strict=True)
            ):
                found.append(wrapped(grid, word_at(row, col, d_row, d_col, len(pattern))))
    return found


def lines_of(grid: day04.Grid) -> Iterator[tuple[int, list[Cell]]]:
    """The rows, the columns and the two kinds of diagonal, numbered 0 to 3."""
    lines = defaultdict(list)
    for row, col in cells(grid):
        for line in enumerate((row, col, row - col, row + col)):
            lines[line].append((row, col))
    return ((axis, line) for (axis, _), line in lines.items())


def regex_words(grid: day04.Grid, axes: int) -> list[Find]:
    """Overlaps are lost along the first `axes` kinds of line."""
    kept = set()
    for axis, line in lines_of(grid):
        text = "".join(grid[row][col] for row, col in line)
        for match in re.finditer("XMAS|SAMX" if axis < axes else "(?=XMAS|SAMX)", text):
            kept.add(frozenset(line[match.start() : match.start() + 4]))
    return [word for word in words(grid) if frozenset(word.cells) in kept]


def one_word_for_each(grid: day04.Grid, group: Callable[[Find], object]) -> list[Find]:
    return list({group(word): word for word in reversed(words(grid))}.values())


def line_of(word: Find) -> object:
    (row, col), (d_row, d_col) = (
        word.cells[0],
        max(word.direction, (-word.direction[0], -word.direction[1])),
    )
    return d_row, d_col, row * d_col - col * d_row


def bent_words(grid: day04.Grid, moves: Sequence[Cell], same: slice) -> list[Find]:
    """Paths count once if they have the `same` part."""
    paths: list[tuple[Cell, ...]] = [(start,) for start in starts_of(grid, "X")]
    for letter in "MAS":
        onward = [
            (*p, (p[-1][0] + d_row, p[-1][1] + d_col)) for p in paths for d_row, d_col in moves
        ]
        paths = [path for path in onward if peek(grid, *path[-1]) == letter]
    return [Find(path) for path in {path[same]: path for path in paths}.values()]


def crosses(
    grid: day04.Grid, tally: Callable[..., int], lowest: Cell = (0, 0), centre: str = "A"
) -> list[Find]:
    """`tally` is given the two diagonals, the row and the column through one centre."""
    found = []
    for row, col in starts_of(grid, centre):
        lines = [
            "A".join(peek(grid, row + k * d_row, col + k * d_col, lowest) for k in (-1, 1))
            for d_row, d_col in ((1, 1), (1, -1), (0, 1), (1, 0))
        ]
        arms = STRAIGHT_MOVES if both(*lines[2:]) and not both(*lines) else DIAGONAL_MOVES
        found += [wrapped(grid, cross_at(row, col, arms))] * tally(*lines)
    return found


def both(first: str, second: str, *_: str) -> bool:
    return first in MAS and second in MAS


@dataclass(frozen=True)
class Climber:
    """Day 10 with its rules as settings.

    `counted` is "trails", "summits", "indices" (summits, but -1 is not the last index),
    "arrivals" (a summit is counted before `seen` is tested), "trailheads" or "steps".
    """

    counted: str
    moves: Sequence[Cell] = tuple(STRAIGHT_MOVES)
    rises: Sequence[int] = (1,)
    bottom: int = 0
    top: int = 9
    lowest: Cell = (0, 0)
    shared: bool = False  # One `seen` for all trailheads.
    may_start: Callable[[Any, Cell], bool] = lambda grid, cell: True
    may_enter: Callable[[Any, Cell, Cell], bool] = lambda grid, cell, move: True

    def __call__(self, grid: day10.Grid) -> list[Find]:
        if self.counted == "steps":
            places = [cell for cell in cells(grid) if peek(grid, *cell) >= 0]
            return [wrapped(grid, Find((a, b))) for a in places for b in self.onward(grid, a)]
        seen: set[Cell] = set()
        found = []
        for start in cells(grid):
            if peek(grid, *start) == self.bottom and self.may_start(grid, start):
                climbed = list(self.climb(grid, start, seen if self.shared else {start}))
                found += climbed[:1] if self.counted == "trailheads" else climbed
        return found

    def onward(self, grid: day10.Grid, place: Cell) -> Iterator[Cell]:
        for move in self.moves:
            cell = place[0] + move[0], place[1] + move[1]
            height = peek(grid, *cell, self.lowest)
            is_way_up = (
                height not in ("", -1) and height - peek(grid, *place, self.lowest) in self.rises
            )
            if is_way_up and self.may_enter(grid, cell, move):
                yield cell

    def climb(self, grid: day10.Grid, start: Cell, seen: set[Cell]) -> Iterator[Find]:
        paths: list[tuple[Cell, ...]] = [(start,)]
        for path in paths:
            for cell in self.onward(grid, path[-1]):
                is_top = peek(grid, *cell, self.lowest) == self.top
                name = (
                    (cell[0] % len(grid), cell[1] % len(grid[0]))
                    if self.counted == "summits"
                    else cell
                )
                if self.counted != "trails" and (self.counted, is_top) != ("arrivals", True):
                    if name in seen:
                        continue
                    seen.add(name)
                if is_top:
                    yield wrapped(grid, Find((*path, cell)))
                else:
                    paths.append((*path, cell))


def life(grid: list[list[int]], in_place: bool = False, lowest: Cell = (0, 0)) -> list[list[int]]:
    now = [row[:] for row in grid]
    future = now if in_place else [row[:] for row in grid]
    for row, col in cells(grid):
        around = sum(peek(now, row + d_row, col + d_col, lowest) == 1 for d_row, d_col in AROUND)
        future[row][col] = int(around == 3 or (around == 2 and now[row][col] == 1))
    return future
