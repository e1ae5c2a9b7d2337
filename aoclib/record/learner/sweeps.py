"""Fold a loop that does no more than go through the cells in order."""

from collections.abc import Sequence

from aoclib.common.wording import count
from aoclib.grid import Cell
from aoclib.record.learner.steps import SMALL_GRID, Fold, LineStep

FEWEST_STEPS = 24  # That are worth folding.
STEPS_AT_A_CELL = 7  # More than this is work that a learner may want to see.
LONGER_THAN_A_RAY = 5


def follows(before: Cell, cell: Cell) -> bool:
    """Is `cell` the next one, going row by row or column by column?"""
    down, across = cell[0] - before[0], cell[1] - before[1]
    return (down == 1 and across <= 0) or (across == 1 and down <= 0)


def cells_in_order(steps: Sequence[LineStep]) -> list[Cell] | None:
    """The cells that these steps touch, or None if they print or go out of order."""
    cells: list[Cell] = []
    for step in steps:
        if step.printed or any(touch.asked for touch in step.touches):
            return None
        for cell in step.fold.cells if step.fold else step.cells:
            if not cells or follows(cells[-1], cell):
                cells.append(cell)
            elif cell != cells[-1]:
                return None
    return cells


def folded(steps: Sequence[LineStep], rows: int, cols: int) -> LineStep | None:
    """One step for a whole loop, if it is a plain sweep."""
    length = sum(step.fold.steps if step.fold else 1 for step in steps)
    if length < FEWEST_STEPS or (cells := cells_in_order(steps)) is None:
        return None
    wrote = any(s.fold.wrote if s.fold else any(t.wrote for t in s.touches) for s in steps)
    # On a small grid it must come to every cell, so that no ray or turn of a search is lost.
    needed = max(LONGER_THAN_A_RAY, rows * cols if rows * cols <= SMALL_GRID else min(rows, cols))
    if len(cells) >= needed and length <= STEPS_AT_A_CELL * len(cells):
        verb = "writes to" if wrote else "reads"
        deed = (
            f"A sweep {verb} {count(len(cells), 'cell')} in order, from {cells[0]} to {cells[-1]}"
        )
    elif not cells and not any(step.tests for step in steps):
        deed = "A loop goes round without being seen to touch the grid"
    else:
        return None
    first, last = steps[0], steps[-1]
    own = [step for step in steps if step.source == first.source]
    lines = frozenset().union(*(step.fold.lines if step.fold else [step.line] for step in own))
    return LineStep(
        first.source,
        first.line,
        f"{deed}: {length:,} steps are folded into this one.",
        first.depth,
        positions=last.positions,
        rewritten=last.rewritten,
        fold=Fold(length, lines, tuple(cells), wrote),
    )
