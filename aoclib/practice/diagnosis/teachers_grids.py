"""Shrink a failing grid of a teacher's exercise, of whose rules we know next to nothing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import Any

from aoclib.common.require import is_grid
from aoclib.practice.diagnosis.shrinking import cropped, descend, emptier
from aoclib.practice.examination import Examiner
from aoclib.practice.trials import Arguments, Trial, right_answer
from aoclib.running.guard import run_guarded

ATTEMPTS = 400
PATIENCE = 5  # Seconds in all. nbgrader gives no marks to a cell that takes over 30.
BLANKS = ".", 0
SECONDS = 1  # For the reference, which may never end on a grid that it was not written for.


def trimmed(examiner: Examiner, failure: Trial) -> Trial:
    """A smaller grid that the exercise allows, on which the code fails in the same way."""
    task, exercise = examiner.task, examiner.task.exercise
    if not (task.is_a_grid(failure.grid) and is_plain_grid(failure.grid)):
        return failure
    calls = [call for call in exercise.cases() if is_plain_grid(call[0])]
    allows = exercise.allows or like_the_grids_of(calls)
    symbols = {symbol for call in calls for row in call[0] for symbol in row}
    blank = next((blank for blank in BLANKS if blank in symbols), None)
    deadline = monotonic() + PATIENCE

    def has_an_answer(arguments: Arguments) -> bool:
        return bool(allows(*arguments)) and right_answer(exercise, arguments) is not None

    def fails_alike(grid: Any) -> Trial | None:
        arguments = grid, *failure.arguments[1:]
        if examiner.is_late or monotonic() > deadline:
            return None
        run = run_guarded(lambda: has_an_answer(arguments), SECONDS)
        if run.exceeded:
            examiner.give_up()
        return examiner.fails_like(failure, [arguments]) if run.result else None

    def options(grid: Any) -> Iterator[Any]:
        yield from cropped(grid, stays_square=False)
        if len(grid) == len(grid[0]):
            yield from cropped(grid, stays_square=True)
        if blank is not None:
            yield from emptier(grid, blank if isinstance(grid[0], str) else [blank])

    return descend(failure, options, fails_alike, ATTEMPTS)


def is_plain_grid(value: Any) -> bool:
    """Is this a list of strings, or of lists of letters or whole numbers?"""
    if not is_grid(value) or not all(isinstance(row, str | list) for row in value):
        return False
    return all(type(cell) in (str, int) for row in value for cell in row)


def like_the_grids_of(calls: Sequence[Arguments]) -> Callable[..., bool]:
    """An `allows` that keeps whatever all the exercise's grids share, as it may be a rule."""
    shared = set.intersection(*(traits_of(call[0]) for call in calls))

    def allows(grid: Any, *others: Any) -> bool:
        # Any other argument but a word may be a place on the grid, which a cut would move.
        return all(isinstance(other, str) for other in others) and shared <= traits_of(grid)

    return allows


def traits_of(grid: Any) -> set[tuple[str, object]]:
    traits: set[tuple[str, object]] = set()
    for symbol, times in Counter(cell for row in grid for cell in row).items():
        traits.add(("holds", symbol))
        if times == 1:
            traits.add(("holds just one", symbol))
    edge = {*grid[0], *grid[-1], *(row[0] for row in grid), *(row[-1] for row in grid)}
    if len(edge) == 1:
        traits.add(("is framed by", edge.pop()))
    if len(grid) == len(grid[0]):
        traits.add(("is square", True))
    if min(len(grid), len(grid[0])) > 1:
        traits.add(("is more than a line", True))
    return traits
