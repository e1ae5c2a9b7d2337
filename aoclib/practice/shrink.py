"""Cut a failing grid down to one that can be followed by eye."""

import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from aoclib.practice.trials import Trial

# Bounds the wait for a slow solution; ordinary ones are done long before.
SECONDS = 1.0


def smaller(grid: Any, blank: Any) -> Iterator[Any]:
    """`grid` without a row, without a column, or with one more cell blank."""
    rows, cols = range(len(grid)), range(len(grid[0]))
    if len(rows) > 1:
        yield from (grid[:row] + grid[row + 1 :] for row in rows)
    if len(cols) > 1:
        yield from ([line[:col] + line[col + 1 :] for line in grid] for col in cols)
    for row, line in enumerate(grid):
        for col in cols:
            if line[col : col + 1] != blank:
                yield [*grid[:row], line[:col] + blank + line[col + 1 :], *grid[row + 1 :]]


def shrink(failure: Trial, try_grid: Callable[[Any], Trial], blank: Any) -> Trial:
    """The smallest trial found that fails in the same way."""
    deadline = time.monotonic() + SECONDS
    way = failure.verdict, type(failure.run.error)
    position, improved = 0, False
    while time.monotonic() < deadline:
        # Carry on from the same position after a success: what came before will mostly fail again.
        grid = next(islice(smaller(failure.grid, blank), position, None), None)
        if grid is None:
            if not improved:
                break
            position, improved = 0, False
        elif ((trial := try_grid(grid)).verdict, type(trial.run.error)) == way:
            failure, improved = trial, True
        else:
            position += 1
    return failure
