"""Solvers that are wrong on purpose, each in a way that learners often are.

Each gives what it counts, and not only how many, so that a report can point at the difference.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from aoclib import climbs, day04, day10, maze
from aoclib.generate import DIAGONAL_MOVES, STRAIGHT_MOVES
from aoclib.grid import Cell
from aoclib.practice.exercises.calls import cells, cells_with
from aoclib.record.finds import Find, cross_at, word_at, words

ALL_MOVES = list(day04.DIRECTIONS)
MAS = ("MAS", "SAM")

# The lowest row and column that a bounds check lets through: (0, 0) is right.
ANY = -99
TORUS = (-100, -100)  # Every edge wraps, as with % or np.roll.
WRAPS = [(ANY, ANY), (ANY, 0), (0, ANY), (-1, -1), (-1, 0), (0, -1), TORUS]


def cell_read(grid: Any, row: int, col: int, lowest: Cell = (0, 0)) -> Cell | None:
    """The cell that is read, as Python indexes, or None if the bounds check or Python refuses."""
    rows, cols = len(grid), len(grid[0])
    is_let_through = max(lowest[0], -rows) <= row < rows and max(lowest[1], -cols) <= col < cols
    return (row % rows, col % cols) if is_let_through or lowest == TORUS else None


def peek(grid: Any, row: int, col: int, lowest: Cell = (0, 0)) -> Any:
    """What is in that cell, or "" if none is read."""
    cell = cell_read(grid, row, col, lowest)
    return grid[cell[0]][cell[1]] if cell else ""


def landing(grid: Any, cell: Cell, lowest: Cell) -> Cell:
    """The cell on the grid that `cell` stands for, if there is one."""
    return cell_read(grid, *cell, lowest) or cell


def as_read(grid: Any, find: Find, lowest: Cell) -> Find:
    return find._replace(cells=tuple(landing(grid, cell, lowest) for cell in find.cells))


def rays(grid: day04.Grid, lowest: Cell) -> list[Find]:
    tried = (word_at(*start, *move) for start in cells_with(grid, "X") for move in ALL_MOVES)
    return [
        as_read(grid, ray, lowest)
        for ray in tried
        if all(peek(grid, *cell, lowest) == "XMAS"[k] for k, cell in enumerate(ray.cells))
    ]


def regex_words(grid: day04.Grid, axes: int) -> list[Find]:
    """The words that a regular expression finds, losing overlaps along the first `axes` axes."""
    lines = defaultdict(list)
    for row, col in cells(grid):
        for axis, number in enumerate([row, col, row - col, row + col]):
            lines[axis, number].append((row, col))
    kept = set()
    for (axis, _), line in lines.items():
        text = "".join(grid[row][col] for row, col in line)
        for match in re.finditer("XMAS|SAMX" if axis < axes else "(?=XMAS|SAMX)", text):
            kept.add(frozenset(line[match.start() : match.start() + 4]))
    return [word for word in words(grid) if frozenset(word.cells) in kept]


def one_word_for_each(grid: day04.Grid, group: Callable[[Find], object]) -> list[Find]:
    firsts: dict[object, Find] = {}
    for word in words(grid):
        firsts.setdefault(group(word), word)
    return list(firsts.values())


def line_of(word: Find) -> object:
    """A key that is the same for all words on one row, column or diagonal, either way round."""
    row, col = word.start
    d_row, d_col = word.direction
    d_row, d_col = max((d_row, d_col), (-d_row, -d_col))
    return d_row, d_col, row * d_col - col * d_row


def bent_words(grid: day04.Grid, moves: Sequence[Cell], same: slice) -> list[Find]:
    """Words that may bend. Paths count once if this `same` slice of them is equal."""
    paths: list[tuple[Cell, ...]] = [(start,) for start in cells_with(grid, "X")]
    for letter in "MAS":
        longer = []
        for path in paths:
            row, col = path[-1]
            longer += [(*path, (row + d_row, col + d_col)) for d_row, d_col in moves]
        paths = [path for path in longer if peek(grid, *path[-1]) == letter]
    different = {path[same]: path for path in paths}
    return [Find(path) for path in different.values()]


def crosses(grid: day04.Grid, times: Callable[..., int], lowest: Cell = (0, 0)) -> list[Find]:
    """Each A as often as `times` says, given its two diagonals, its row and its column."""
    found = []
    for row, col in cells_with(grid, "A"):
        lines = []
        for d_row, d_col in (1, 1), (1, -1), (0, 1), (1, 0):
            before = peek(grid, row - d_row, col - d_col, lowest)
            lines.append(before + "A" + peek(grid, row + d_row, col + d_col, lowest))
        if count := times(*lines):
            is_a_plus = both(*lines[2:]) and not both(*lines)
            cross = cross_at(row, col, STRAIGHT_MOVES if is_a_plus else DIAGONAL_MOVES)
            found += [as_read(grid, cross, lowest)] * count
    return found


def both(first: str, second: str, *_: str) -> bool:
    return first in MAS and second in MAS


@dataclass(frozen=True)
class Climber:
    """A Day 10 solver whose rules are settings, so that any of them can be wrong."""

    # "trails" or "summits". Or "arrivals", which counts a summit before `seen` is tested; or
    # "indices", which is like "summits", but takes index -1 and the last index for two places.
    counts: str
    moves: Sequence[Cell] = tuple(STRAIGHT_MOVES)
    rises: Sequence[int] = (1,)
    lowest: Cell = (0, 0)
    shares_seen: bool = False  # One `seen` for all trailheads.

    def __call__(self, grid: day10.Grid) -> list[Find]:
        found: list[Find] = []
        seen: set[Cell] = set()
        for start in cells_with(grid, 0):
            found += self.climb(grid, start, seen if self.shares_seen else {start})
        return [as_read(grid, find, self.lowest) for find in found]

    def climb(self, grid: day10.Grid, start: Cell, seen: set[Cell]) -> Iterator[Find]:
        paths: list[tuple[Cell, ...]] = [(start,)]
        for path in paths:  # The list grows as it is read, like a queue.
            (row, col), here = path[-1], peek(grid, *path[-1], self.lowest)
            for cell in [(row + d_row, col + d_col) for d_row, d_col in self.moves]:
                there = peek(grid, *cell, self.lowest)
                if there == "" or there - here not in self.rises:
                    continue
                key = cell if self.counts == "indices" else landing(grid, cell, self.lowest)
                counts_again = self.counts == "trails" or (self.counts == "arrivals" and there == 9)
                if counts_again or key not in seen:
                    seen.add(key)
                    if there == 9:
                        yield Find((*path, cell))
                    else:
                        paths.append((*path, cell))


def turns_for_height(memory: bool, less: int, grid: day10.Grid, start: Cell) -> int:
    levels = climbs.trails_by_level(grid, [start])
    return sum(len(level) if memory else level.total() for level in levels) - less


def turns_for_distances(
    moves: Sequence[Cell], first_turn: int, as_it_leaves: bool, walls: maze.Maze
) -> dict[Cell, int]:
    """Distances that are really the turn of the loop in which a place joins, or leaves."""
    start = maze.locate(walls, "S")
    numbers, queue, turn = {start: 0}, deque([start]), first_turn
    while queue:
        row, col = place = queue.popleft()
        if as_it_leaves:
            numbers[place] = turn
        for d_row, d_col in moves:
            neighbor = row + d_row, col + d_col
            if neighbor not in numbers and neighbor in maze.open_neighbors(walls, place):
                numbers[neighbor] = turn
                queue.append(neighbor)
        turn += 1
    return numbers
