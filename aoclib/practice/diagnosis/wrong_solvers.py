"""Solvers that are wrong on purpose, each in a way that learners often are.

Each gives what it counts, and not only how many, so that a report can point at the difference.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from aoclib import day04, day10
from aoclib.generate import DIAGONAL_MOVES, STRAIGHT_MOVES
from aoclib.grid import Cell
from aoclib.practice.exercises.calls import cells, cells_with
from aoclib.practice.exercises.follow_ups import Numbers, next_state
from aoclib.record.finds import Counted, Find, cross_at, summits, word_at, words

ALL_MOVES = list(day04.DIRECTIONS)
MAS = ("MAS", "SAM")

# The lowest row and column that a bounds check lets through: (0, 0) is right.
ANY = -99
TORUS = (-100, -100)  # Every edge wraps, as with % or np.roll.
WRAPS = [(ANY, ANY), (ANY, 0), (0, ANY), (-1, -1), (-1, 0), (0, -1), TORUS]
# The rows are joined into one long line, so the end of each runs on into the next.
RUN_ON = (-101, -101)


def cell_read(grid: Any, row: int, col: int, lowest: Cell = (0, 0)) -> Cell | None:
    """The cell that is read, as Python indexes, or None if the bounds check or Python refuses."""
    rows, cols = len(grid), len(grid[0])
    if lowest == RUN_ON:
        index = row * cols + col
        return divmod(index, cols) if 0 <= index < rows * cols else None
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


def cells_holding(grid: day04.Grid, letter: str) -> list[Cell]:
    """A dot stands for any letter."""
    return list(cells(grid)) if letter == "." else cells_with(grid, letter)


def rays(grid: day04.Grid, pattern: str = "XMAS", lowest: Cell = (0, 0)) -> list[Find]:
    """A dot in `pattern` stands for any letter."""

    def spells(row: int, col: int, d_row: int, d_col: int) -> bool:
        for k in range(1, len(pattern)):
            letter = peek(grid, row + k * d_row, col + k * d_col, lowest)
            if not letter or pattern[k] not in (letter, "."):
                return False
        return True

    return [
        as_read(grid, word_at(*start, *move, len(pattern)), lowest)
        for start in cells_holding(grid, pattern[0])
        for move in ALL_MOVES
        if spells(*start, *move)
    ]


def regex_words(grid: day04.Grid, axes: int) -> list[Find]:
    """Overlaps are lost along the first `axes` of rows, columns and the two kinds of diagonal."""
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
    """The same for all words on one row, column or diagonal, whichever way they go."""
    row, col = word.start
    d_row, d_col = word.direction
    d_row, d_col = max((d_row, d_col), (-d_row, -d_col))
    return d_row, d_col, row * d_col - col * d_row


def bent_words(grid: day04.Grid, moves: Sequence[Cell], same: slice) -> list[Find]:
    """Paths count once if they have the `same` part."""
    paths: list[tuple[Cell, ...]] = [(start,) for start in cells_holding(grid, "X")]
    for letter in "MAS":
        longer = []
        for path in paths:
            row, col = path[-1]
            longer += [(*path, (row + d_row, col + d_col)) for d_row, d_col in moves]
        paths = [path for path in longer if peek(grid, *path[-1]) == letter]
    different = {path[same]: path for path in paths}
    return [Find(path) for path in different.values()]


def crosses(
    grid: day04.Grid, times: Callable[..., int], lowest: Cell = (0, 0), centre: str = "A"
) -> list[Find]:
    """`times` is given the two diagonals, the row and the column through one centre."""
    found = []
    for row, col in cells_holding(grid, centre):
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
    """Day 10 with its rules as settings."""

    # "arrivals" counts a summit before `seen` is tested. "indices" is like "summits", but
    # takes index -1 and the last index for two places.
    counts: Literal["trails", "summits", "indices", "arrivals", "trailheads", "steps"]
    moves: Sequence[Cell] = tuple(STRAIGHT_MOVES)
    rises: Sequence[int] = (1,)
    bottom: int = 0
    top: int = 9
    lowest: Cell = (0, 0)
    shares_seen: bool = False  # One `seen` for all trailheads.
    may_start: Callable[[Any, Cell], bool] = lambda grid, cell: True
    may_enter: Callable[[Any, Cell, Cell], bool] = lambda grid, cell, move: True
    chooses: Callable[[list[Cell]], list[Cell]] = list  # Of the moves that lead up from a place.

    def __call__(self, grid: day10.Grid) -> list[Find]:
        found: list[Find] = []
        seen: set[Cell] = set()
        for row, col in cells(grid):
            start, height = (row, col), grid[row][col]
            if self.counts == "steps" and height != day10.IMPASSABLE:
                found += [Find((start, cell)) for cell in self.onward(grid, start)]
            elif height == self.bottom and self.may_start(grid, start):
                climbed = list(self.climb(grid, start, seen if self.shares_seen else {start}))
                found += climbed[:1] if self.counts == "trailheads" else climbed
        return [as_read(grid, find, self.lowest) for find in found]

    def onward(self, grid: day10.Grid, place: Cell) -> list[Cell]:
        row, col = place
        here, upward = peek(grid, row, col, self.lowest), []
        for move in self.moves:
            cell = row + move[0], col + move[1]
            there = peek(grid, *cell, self.lowest)
            is_way_up = there not in ("", day10.IMPASSABLE) and there - here in self.rises
            if is_way_up and self.may_enter(grid, cell, move):
                upward.append(move)
        return [(row + d_row, col + d_col) for d_row, d_col in self.chooses(upward)]

    def climb(self, grid: day10.Grid, start: Cell, seen: set[Cell]) -> Iterator[Find]:
        paths: list[tuple[Cell, ...]] = [(start,)]
        for path in paths:  # The list grows as it is read, like a queue.
            for cell in self.onward(grid, path[-1]):
                is_top = peek(grid, *cell, self.lowest) == self.top
                key = cell if self.counts == "indices" else landing(grid, cell, self.lowest)
                counts_again = self.counts == "trails" or (self.counts == "arrivals" and is_top)
                if key in seen and not counts_again:
                    continue
                seen.add(key)
                if is_top:
                    yield Find((*path, cell))
                else:
                    paths.append((*path, cell))


def summits_known_by(grid: day10.Grid, key: Callable[[int, int], object]) -> list[Find]:
    """Each trailhead's summits, of which those with one `key` are taken for one."""
    return list({(trail.start, key(*trail.end)): trail for trail in summits(grid)}.values())


def is_first_way_in(order: Sequence[Cell], grid: day10.Grid, cell: Cell, move: Cell) -> bool:
    """Of the moves that could climb into `cell`, is this the first in `order`?"""
    row, col = cell
    ways_in = (way for way in order if peek(grid, row - way[0], col - way[1]) == grid[row][col] - 1)
    return move == next(ways_in, None)


def running_totals(counted: Counted, key: Callable[[Find], object], grid: day10.Grid) -> int:
    """After each trailhead, all that has been found so far is added to the total again."""
    from_each = defaultdict(set)
    for find in counted.finds(grid):
        from_each[find.start].add(key(find))
    so_far: set[object] = set()
    total = 0
    for start in day10.trailheads(grid):
        so_far |= from_each[start]
        total += len(so_far)
    return total


def life_in_place(grid: Numbers) -> Numbers:
    grid = [row[:] for row in grid]
    for row, col in cells(grid):
        grid[row][col] = next_state(grid, row, col)
    return grid
