"""Cut a failing grid down to one that can be followed by eye."""

from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import islice, product
from typing import Any

from aoclib.grid import Cell
from aoclib.practice.diagnosis.describing import answers_of, gives
from aoclib.practice.diagnosis.findings import WrongSolver
from aoclib.practice.examination import Evidence, Examiner
from aoclib.practice.exercises import samples
from aoclib.practice.exercises.calls import cells
from aoclib.practice.trials import Trial
from aoclib.record.finds import CROSSES, Counted, Find, jumps_in

WRONG_SOLVER_ATTEMPTS = 400  # These run a wrong solver, and not the learner's code.
STARTS = 12  # Failures, of which the plainest is shrunk.
LARGE_ATTEMPTS = 60  # Each of these takes far longer.

Options = Callable[[Any], Iterator[Any]]  # From a grid, simpler ones to try.


def without(line: Any, gap: range) -> Any:
    return line[: gap.start] + line[gap.stop :]


def gaps(length: int, size: int) -> list[range]:
    """Runs of `size` indices to cut out: the ends first."""
    if not 0 < size < length:
        return []
    starts = length - size, 0, *range(size, length - size, size)
    return [range(start, start + size) for start in starts]


def cropped(grid: Any, stays_square: bool) -> Iterator[Any]:
    rows, cols = len(grid), len(grid[0])
    for size in dict.fromkeys([max(rows, cols) // 2, max(rows, cols) // 5, 1]):
        if not stays_square:
            for down in gaps(rows, size)[:12]:
                yield without(grid, down)
            for across in gaps(cols, size)[:12]:
                yield [without(line, across) for line in grid]
        elif rows - size >= samples.LEAST_SIDE:
            for down, across in product(gaps(rows, size)[:3], gaps(cols, size)[:3]):
                yield [without(line, across) for line in without(grid, down)]


def keeping(grid: Any, kept: Container[Cell], blank: Any) -> Any:
    """`grid` with all other cells blank."""
    rows = [list(line) for line in grid]
    for row, col in cells(grid):
        if (row, col) not in kept:
            rows[row][col] = blank[0]
    return ["".join(row) for row in rows] if isinstance(blank, str) else rows


def simpler(counted: Counted, stays_square: bool, grid: Any) -> Iterator[Any]:
    """Grids with less in them than `grid`, the boldest first."""
    blank = counted.puzzle.blank
    filled = filled_cells(grid, blank)
    finds = counted.finds(grid)
    all_found = {cell for find in finds for cell in find.cells}
    for kept in [*(set(find.cells) for find in finds[:6]), all_found]:
        if kept and len(kept) < len(filled):
            yield keeping(grid, kept, blank)
    yield from cropped(grid, stays_square)
    yield from emptier(grid, blank)


def filled_cells(grid: Any, blank: Any) -> list[Cell]:
    return [(row, col) for row, col in cells(grid) if grid[row][col] != blank[0]]


def emptier(grid: Any, blank: Any) -> Iterator[Any]:
    filled = filled_cells(grid, blank)
    for size in dict.fromkeys([max(1, len(filled) // 4), 1]):
        for gap in gaps(len(filled), size):
            yield keeping(grid, set(without(filled, gap)), blank)


def simplest(grid: Any, options: Options, attempt: Callable[[Any], Any], attempts: int) -> Any:
    """Take any option whose `attempt` succeeds, and go on from there, until none does.

    Gives what the last success gave. An attempt that does not succeed gives None.
    """
    best, position, has_improved = None, 0, False
    while attempts:
        # Carry on from the same position after a success: what came before will mostly fail.
        for option in islice(options(grid), position, position + attempts):
            attempts -= 1
            if result := attempt(option):
                grid, best, has_improved = option, result, True
                break
            position += 1
        else:
            if not has_improved:
                break
            position, has_improved = 0, False
    return best


def descend(
    failure: Trial, options: Options, fails_alike: Callable[[Any], Trial | None], attempts: int
) -> Trial:
    """The failure on the simplest grid that `fails_alike`."""
    return simplest(failure.grid, options, fails_alike, attempts) or failure


class Shrinker:
    """A grid of any shape, with dots in it, is the easiest to read. But code that is right for
    the puzzle may fail on one for quite another reason, so squares with no dots are tried next.
    """

    def __init__(self, examiner: Examiner, counted: Counted) -> None:
        self.examiner, self.counted, self.puzzle = examiner, counted, counted.puzzle
        self.attempts = examiner.candidate.shrinking

    def by_wrong_solver(self, failures: list[Trial], wrong_solver: WrongSolver) -> Trial:
        """Shrink with a wrong solver in place of the code, which is run only to confirm it."""
        task, identity = self.examiner.task, self.counted.identity

        def false_finds(grid: Any) -> list[Find]:
            theirs = wrong_solver(grid)
            if not isinstance(theirs, list):
                return []
            true = set(map(identity, self.counted.finds(grid)))
            return [find for find in theirs if identity(find) not in true]

        def all_finds(grid: Any) -> list[Find]:
            return false_finds(grid) + self.counted.finds(grid)

        def tangle(grid: Any) -> int:
            return min(map(self.tangle_of, false_finds(grid)), default=0)

        def attempt(has_dots: bool, grid: Any) -> Any:
            calls = task.calls(self.dressed(grid, has_dots))
            right = [task.exercise.reference(*call) for call in calls]
            would_fail = list(answers_of(wrong_solver, task, calls)) != right
            return grid if would_fail and tangle(grid) <= least_tangle else None

        wrong = [trial for trial in failures if trial.verdict == "wrong"]
        starts = [trial for trial in wrong if trial.is_small][:STARTS] or wrong[:1]
        failure = min(starts, key=lambda trial: tangle(trial.grid))
        least_tangle = tangle(failure.grid)
        counted = self.counted._replace(finds=all_finds)
        for stays_square, has_dots in (False, True), (False, False), (True, False):
            options = partial(simpler, counted, stays_square)
            grid = simplest(
                failure.grid, options, partial(attempt, has_dots), WRONG_SOLVER_ATTEMPTS
            )
            for trial in self.examiner.on_grids([self.dressed(grid or failure.grid, has_dots)]):
                if trial.verdict == "wrong" and gives(wrong_solver, task, [trial]):
                    return trial
        return failure

    def tangle_of(self, find: Find) -> int:
        """How hard a false find is to follow: how often it wraps round again, or meets itself."""
        reused = len(find.cells) - len(set(find.cells))
        return reused if self.counted is CROSSES else reused + max(0, jumps_in(find) - 1)

    def dressed(self, grid: Any, has_dots: bool) -> Any:
        return grid if has_dots else samples.without_dots(self.puzzle, grid)

    def by_trying(self, failure: Trial, evidence: Evidence) -> Trial:
        # If every grid fails alike, nothing in this one is to blame, and it need not be emptied.
        is_always = all(trial.run.error and trial.way == failure.way for trial in evidence.trials)
        if not failure.is_small or is_always:
            attempts = min(self.attempts, LARGE_ATTEMPTS)
            failure = self.descend(failure, partial(cropped, stays_square=True), attempts)
        if not failure.is_small or is_always:
            return failure
        any_shape = partial(simpler, self.counted, False)
        if evidence.assumed:
            # It must stay odd in its own way, and in no other that the code minds.
            def minded(grid: Any) -> set[str]:
                return samples.oddities(self.puzzle, grid) & set(evidence.assumed)

            def options(grid: Any) -> Iterator[Any]:
                return (each for each in any_shape(grid) if minded(each) == minded(failure.grid))

            return self.descend(failure, options, self.attempts // 3)
        if not self.examiner.task.part or samples.oddities(self.puzzle, failure.grid):
            return self.descend(failure, any_shape, self.attempts)
        if self.takes_dots(failure):
            small = self.descend(failure, any_shape, self.attempts)
            as_squares = samples.in_each_corner(self.puzzle, small.grid)
            if any(self.fails_like(small, grid) for grid in as_squares):
                return small
        squares = partial(simpler, self.counted, True)
        return self.descend(failure, squares, self.attempts, has_dots=False)

    def takes_dots(self, failure: Trial) -> bool:
        trials = self.examiner.on_grids([keeping(failure.grid, (), self.puzzle.blank)])
        return all(trial.verdict != "crashed" or trial.way == failure.way for trial in trials)

    def fails_like(self, failure: Trial, grid: Any) -> Trial | None:
        return self.examiner.fails_like(failure, self.examiner.task.calls(grid))

    def descend(
        self, failure: Trial, options: Options, attempts: int, has_dots: bool = True
    ) -> Trial:
        def fails_alike(grid: Any) -> Trial | None:
            return self.fails_like(failure, self.dressed(grid, has_dots))

        return descend(failure, options, fails_alike, attempts)
