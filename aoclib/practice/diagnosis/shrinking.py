"""Cut a failing grid down to one that can be followed by eye."""

import time
from collections.abc import Callable, Container, Iterator
from itertools import islice, product
from typing import Any

from aoclib.grid import Cell
from aoclib.practice.exercises.samples import LEAST_SIDE, made_puzzle_like
from aoclib.practice.trials import Trial
from aoclib.puzzles import Puzzle
from aoclib.record.finds import Counted, Find

BLANKED_UP_TO = 400  # Cells. A larger grid is only cropped.


def without(line: Any, gap: range) -> Any:
    return line[: gap.start] + line[gap.stop :]


def gaps(length: int, size: int) -> list[range]:
    """Runs of `size` indices to cut out: the ends first."""
    if not 0 < size < length:
        return []
    return [range(k, k + size) for k in (length - size, 0, *range(size, length - size, size))]


def cropped(grid: Any, square: bool) -> Iterator[Any]:
    rows, cols = len(grid), len(grid[0])
    for size in dict.fromkeys([max(rows, cols) // 2, max(rows, cols) // 5, 1]):
        if not square:
            yield from (without(grid, gap) for gap in gaps(rows, size)[:12])
            yield from ([without(line, gap) for line in grid] for gap in gaps(cols, size)[:12])
        elif rows - size >= LEAST_SIDE:
            for down, across in product(gaps(rows, size)[:3], repeat=2):
                yield [without(line, across) for line in without(grid, down)]


def keeping(grid: Any, kept: Container[Cell], blank: Any) -> Any:
    """`grid` with all other cells blank."""
    rows = [
        [cell if (r, c) in kept else blank[0] for c, cell in enumerate(line)]
        for r, line in enumerate(grid)
    ]
    return list(map("".join, rows)) if isinstance(blank, str) else rows


class Shrinker:
    """Shrinks with dots and to any shape, unless that turns the failure into another one.

    Then it keeps to squares, and fills in the dots before the code sees them.
    """

    def __init__(
        self, puzzle: Puzzle, counted: Counted, attempt: Callable[[Any], Trial], seconds: float
    ) -> None:
        self.puzzle, self.counted, self.try_as_is, self.seconds = puzzle, counted, attempt, seconds
        self.blank, self.is_strict = puzzle.blank, False
        self.bare: Any = None  # The smallest grid so far, with its dots.

    def attempt(self, grid: Any) -> Trial:
        return self.try_as_is(made_puzzle_like(self.puzzle, grid) if self.is_strict else grid)

    def shrink(self, failure: Trial, is_puzzle_like: bool) -> Trial:
        if is_puzzle_like and failure.cells > BLANKED_UP_TO:
            failure = self.descend(failure, lambda grid: cropped(grid, square=True))
        if not is_puzzle_like or self.takes_dots(failure):
            small = self.descend(failure, lambda grid: self.smaller(grid, square=False))
            if not is_puzzle_like or self.is_still_real(small):
                return small
        self.is_strict = True
        return self.descend(failure, lambda grid: self.smaller(grid, square=True))

    def passes(self, find: Find) -> bool:
        """Is the answer right with all but `find` blank?"""
        return not self.attempt(keeping(self.bare, find.cells, self.blank)).failed

    def passes_inland(self) -> bool:
        """Is the answer right once a blank border keeps everything away from the edges?"""
        rows = [self.blank * 4 + row + self.blank * 4 for row in self.bare]
        border = [self.blank * len(rows[0]) for _ in range(4)]
        return not self.attempt([*border, *rows, *border]).failed

    def takes_dots(self, failure: Trial) -> bool:
        trial = self.attempt(keeping(failure.grid, (), self.blank))
        return trial.verdict != "crashed" or way_of(trial) == way_of(failure)

    def is_still_real(self, small: Trial) -> bool:
        """Does it also fail like this once it is square again, and has no dots?"""
        grids = (
            made_puzzle_like(self.puzzle, small.grid, *way)
            for way in product([True, False], repeat=2)
        )
        return any(way_of(self.attempt(grid)) == way_of(small) for grid in grids)

    def smaller(self, grid: Any, square: bool) -> Iterator[Any]:
        cells = list(product(range(len(grid)), range(len(grid[0]))))
        filled = [(r, c) for r, c in cells if grid[r][c] != self.blank[0]]
        if len(cells) > BLANKED_UP_TO:
            yield from cropped(grid, square)
            return
        finds = self.counted.finds(grid)
        for kept in [*(f.cells for f in finds[:12]), {cell for f in finds for cell in f.cells}]:
            if kept and set(filled) - set(kept):
                yield keeping(grid, kept, self.blank)
        yield from cropped(grid, square)
        for size in dict.fromkeys([max(1, len(filled) // 4), 1]):
            for gap in gaps(len(filled), size):
                yield keeping(grid, set(without(filled, gap)), self.blank)

    def descend(self, failure: Trial, smaller: Callable[[Any], Iterator[Any]]) -> Trial:
        """The smallest trial found, in the time allowed, that fails in the same way."""
        deadline = time.monotonic() + self.seconds * (4 if failure.cells > BLANKED_UP_TO else 1)
        position, improved, self.bare = 0, False, failure.grid
        while time.monotonic() < deadline:
            # Carry on from the same position after a success: what came before will mostly fail.
            for grid in islice(smaller(self.bare), position, None):
                if time.monotonic() > deadline:
                    break
                if way_of(trial := self.attempt(grid)) == way_of(failure):
                    failure, improved, self.bare = trial, True, grid
                    break
                position += 1
            else:
                if not improved:
                    break
                position, improved = 0, False
        return failure


def way_of(trial: Trial) -> tuple[object, ...]:
    is_high = isinstance(trial.got, int) and trial.got > trial.expected
    return trial.verdict, is_high, type(trial.run.error), trial.run.error and trial.run.line
