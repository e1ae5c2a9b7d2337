"""One call of a learner's function, judged by its answer."""

import copy
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple

from aoclib.record.learner.guard import SECONDS, Run, run_guarded
from aoclib.record.learner.recorder import Replay, record_function

Arguments = tuple[Any, ...]
Verdict = Literal[
    "passed", "wrong", "not attempted", "printed", "returned nothing", "crashed", "never finished",
    "kept state", "not judged",
]  # fmt: skip


def is_grid(value: Any) -> bool:
    """A teacher's exercise may take anything."""
    if not isinstance(value, list | tuple) or not value:
        return False
    are_rows = all(isinstance(row, str | list | tuple) for row in value)
    return are_rows and len(set(map(len, value))) == 1 and len(value[0]) > 0


class Exercise(NamedTuple):
    reference: Callable[..., Any]
    arguments: Callable[[], Iterable[Arguments]]  # The first of each is the grid.
    accepts: Callable[..., object] | None = None  # Given an answer and the arguments: is it right?


class Trial(NamedTuple):
    arguments: Arguments
    expected: Any
    got: Any
    verdict: Verdict
    run: Run

    @property
    def grid(self) -> Any:
        return self.arguments[0]

    @property
    def cells(self) -> int:
        return len(self.grid) * len(self.grid[0]) if is_grid(self.grid) else 0

    @property
    def failed(self) -> bool:
        return self.verdict != "passed"


class CannotJudge(Exception):
    """The message says why not."""


class Candidate:
    """Something of a learner's that gives answers: a function, or a program."""

    name: str
    can_replay = True
    patience = 0.4  # Seconds to spend on gathering evidence, and again on shrinking.
    samples = 80  # How many small grids to try.

    def run(self, arguments: Arguments, seconds: float) -> Run:
        raise NotImplementedError

    def record(self, arguments: Arguments, earlier: Sequence[Arguments] = ()) -> Replay | None:
        """A replay of one call, made after the `earlier` ones."""
        return None

    def gives(self, answer: int, grid: Any) -> bool:
        return bool(self.run((grid,), SECONDS).result == answer)

    def expect(self, cases: Iterable[Arguments]) -> None:
        """These will be run soon, so any that can be run side by side may start."""


class Function(Candidate):
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.name = function, getattr(function, "__name__", "your function")
        self.before_each: Callable[[], None] = lambda: None

    def run(self, arguments: Arguments, seconds: float) -> Run:
        self.before_each()
        grid, *others = arguments
        is_rows = type(grid) is list and all(type(row) in (str, list) for row in grid)
        given = [row[:] for row in grid] if is_rows else copy.deepcopy(grid)
        others = (
            copy.deepcopy(others) if any(type(o) not in (int, tuple) for o in others) else others
        )
        return run_guarded(lambda: plain(self.function(given, *others)), seconds)

    def record(self, arguments: Arguments, earlier: Sequence[Arguments] = ()) -> Replay:
        self.before_each()
        for case in earlier:
            Function(self.function).run(case, SECONDS)
        replay = record_function(self.function, *arguments)
        self.before_each()
        return replay


def plain(value: Any) -> Any:
    """`value` in built-in lists and numbers, so that it is judged by content and not by type."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, list | tuple | deque | range | Iterator):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return set(value) if isinstance(value, Set) else value


def attempt(
    candidate: Candidate, exercise: Exercise, arguments: Arguments, seconds: float = SECONDS
) -> Trial:
    expected = plain(exercise.reference(*arguments))
    run = candidate.run(arguments, seconds)
    verdict = judge(run, expected)
    if exercise.accepts and verdict in ("passed", "wrong"):
        verdict = "passed" if is_accepted(exercise.accepts, run.result, arguments) else "wrong"
    return Trial(arguments, expected, run.result, verdict, run)


def is_accepted(accepts: Callable[..., object], answer: Any, arguments: Arguments) -> bool:
    try:
        return bool(accepts(answer, *arguments))
    except (TypeError, ValueError, LookupError, AttributeError):
        return False  # It is not even the right kind of thing.


def judge(run: Run, expected: Any) -> Verdict:
    if run.exceeded:
        return "never finished"
    if run.result is ... or type(run.error) is NotImplementedError:
        return "not attempted"
    if run.error is not None:
        return "crashed"
    got = bool(run.result) if isinstance(expected, bool) else run.result
    return "passed" if (got == expected) is True else "wrong"
