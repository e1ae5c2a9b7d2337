"""The things that a puzzle counts, one by one: words, crosses, summits and trails."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from aoclib import day04, day10
from aoclib.common.puzzles import HEIGHT_MAP, WORD_SEARCH, Puzzle
from aoclib.generate import DIAGONAL_MOVES
from aoclib.grid import Cell


class Find(NamedTuple):
    cells: tuple[Cell, ...]  # From the first letter, the cross's centre or the trailhead.
    direction: tuple[int, ...] = ()  # Of a word.

    @property
    def start(self) -> Cell:
        return self.cells[0]

    @property
    def end(self) -> Cell:
        return self.cells[-1]


@lru_cache(maxsize=4)
def matches_of(rows: tuple[str, ...], word: str) -> tuple[day04.Match, ...]:
    """What the solver finds. It is remembered, since each click on a view asks again."""
    return tuple(day04.try_every_ray(list(rows), word, day04.directions_for(word)))


def word_at(row: int, col: int, d_row: int, d_col: int, length: int = 4) -> Find:
    cells = tuple((row + k * d_row, col + k * d_col) for k in range(length))
    return Find(cells, (d_row, d_col))


def cross_at(row: int, col: int, arms: Sequence[Cell] = DIAGONAL_MOVES) -> Find:
    tips = [(row + d_row, col + d_col) for d_row, d_col in arms]
    return Find(((row, col), *tips))


def words(grid: day04.Grid) -> list[Find]:
    return [word_at(*match) for match in matches_of(tuple(grid), "XMAS")]


def crosses(grid: day04.Grid) -> list[Find]:
    return [cross_at(*centre) for centre in day04.find_crosses(grid)]


def trails(grid: day10.Grid) -> list[Find]:
    paths: list[tuple[Cell, ...]] = [(start,) for start in day10.trailheads(grid)]
    for _ in range(9):
        paths = [(*path, up) for path in paths for up in day10.uphill_neighbors(grid, path[-1])]
    return [Find(path) for path in paths]


def summits(grid: day10.Grid) -> list[Find]:
    """One trail for each summit that a trailhead reaches."""
    return list({both_ends(trail): trail for trail in trails(grid)}.values())


def steps_up(grid: day10.Grid) -> list[Find]:
    steps = []
    for row, heights in enumerate(grid):
        for col, height in enumerate(heights):
            if height != day10.IMPASSABLE:
                steps += [Find(((row, col), up)) for up in day10.uphill_neighbors(grid, (row, col))]
    return steps


def are_neighbors(cell: Cell, other: Cell) -> bool:
    return abs(cell[0] - other[0]) <= 1 and abs(cell[1] - other[1]) <= 1


def jumps_in(path: Find) -> int:
    """How often a false word or trail goes from one edge of the grid to another."""
    return sum(not are_neighbors(*step) for step in pairwise(path.cells))


def both_ends(find: Find) -> object:
    return find.start, find.end


def all_cells(find: Find) -> object:
    return find.cells


class Counted(NamedTuple):
    """One kind of thing that is counted."""

    puzzle: Puzzle
    finds: Callable[[Any], list[Find]]
    identity: Callable[[Find], object] = all_cells  # What makes two finds the same one.


WORDS = Counted(WORD_SEARCH, words)
CROSSES = Counted(WORD_SEARCH, crosses)
SUMMITS = Counted(HEIGHT_MAP, summits, both_ends)
TRAILS = Counted(HEIGHT_MAP, trails)
STEPS = Counted(HEIGHT_MAP, steps_up)


def drawn_for(counted: Counted, grid: Any) -> list[Find]:
    """The finds to draw on a grid. Every way to a summit is shown, though it counts once."""
    return trails(grid) if counted is SUMMITS else counted.finds(grid)
