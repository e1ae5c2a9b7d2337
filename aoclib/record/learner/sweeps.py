"""Loops that do no more than go through the cells in order, and so can be folded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from aoclib.grid import Cell
from aoclib.record.learner.steps import SMALL_GRID, CodeLine, LineStep

SWEEP = 24  # The fewest steps that are worth folding.
BLIND_SWEEP = 100  # On a large grid, the same for a loop that tests things and touches no cell.
REPEATS = 3  # A line that runs this often is in a loop.
TESTS_AT_A_CELL = 3  # More than this is work that a learner may want to see.
LONGER_THAN_A_RAY = 5
# A line that takes from a queue or a stack is part of a search, whatever it reads.
TAKING = {"pop", "popleft", "heappop"}


def follows(before: Cell, cell: Cell) -> bool:
    """Is `cell` the next one, going row by row or column by column?"""
    down, across = cell[0] - before[0], cell[1] - before[1]
    return (down == 1 and across <= 0) or (across == 1 and down <= 0)


def is_searching(step: LineStep) -> bool:
    call = step.last("call")
    is_recursion = call is not None and call.code == step.source.name
    return is_recursion or not TAKING.isdisjoint(step.names)


class Stretch:
    """The latest steps, for as far back as they have only moved on from cell to cell."""

    def __init__(self, is_small: bool) -> None:
        self.is_small = is_small
        self.times: Counter[CodeLine] = Counter()
        self.length = 0
        self.cell: Cell | None = None
        self.tests = 0  # At this cell.

    def covers(self, line: CodeLine) -> bool:
        """Is this one more line of a loop that is already long?"""
        is_long = self.length >= (SWEEP if self.cell or self.is_small else BLIND_SWEEP)
        return is_long and self.times[line] >= REPEATS

    def goes_on_with(self, step: LineStep) -> bool:
        if step.printed or is_searching(step):
            return False
        for touch in step.touches:
            if touch.asked or not touch.cell:
                return False
            if touch.cell != self.cell:
                if self.cell and not follows(self.cell, touch.cell):
                    return False
                self.cell, self.tests = touch.cell, 0
        if (self.cell or self.is_small) and step.last("test"):
            self.tests += 1
        self.times[step.code_line] += 1
        self.length += 1
        return self.tests <= TESTS_AT_A_CELL


def sweeps_in(steps: Sequence[LineStep], cells: int) -> Iterator[range]:
    """The steps that may be folded, on a grid of this many cells."""
    is_small = cells <= SMALL_GRID
    stretch, start = Stretch(is_small), 0
    for number, step in enumerate(steps):
        if number < len(steps) - 1 and stretch.goes_on_with(step):
            continue
        looped = [k for k in range(start, number) if stretch.covers(steps[k].code_line)]
        sweep = range(looped[0], looped[-1] + 1) if looped else range(0)
        if is_small:
            sweep = without_what_follows(steps, sweep)
            is_foldable = len(sweep) >= SWEEP and has_no_ray([steps[k] for k in sweep], cells)
        else:
            is_foldable = len(sweep) >= REPEATS
        if is_foldable:
            yield sweep
        stretch, start = Stretch(is_small), number + 1


def without_what_follows(steps: Sequence[LineStep], sweep: range) -> range:
    """After its last cell, a line that is new to it begins something else."""
    touching = [number for number in sweep if steps[number].touches]
    if not touching:
        return sweep
    lines = {steps[number].code_line for number in range(sweep.start, touching[-1] + 1)}
    later = (k for k in range(touching[-1], sweep.stop) if steps[k].code_line not in lines)
    return range(sweep.start, next(later, sweep.stop))


def has_no_ray(steps: Sequence[LineStep], cells: int) -> bool:
    """A ray breaks the order, so there was none if every cell came in turn, or if none did."""
    touched = {touch.cell for step in steps for touch in step.touches}
    if not touched:
        return not any(step.last("test") for step in steps)
    # The step that ends one stretch, by going back to the first cell, is not in the next.
    return len(touched) >= max(cells - 1, LONGER_THAN_A_RAY)
