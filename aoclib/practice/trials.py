"""One call of a learner's function, judged by its answer."""

import copy
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from aoclib.record.learner.recorder import Replay, record_function
from aoclib.running.guard import SECONDS, Run, run_guarded
from aoclib.wording import brief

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
    """A right solution, and the calls on which a learner's is compared with it."""

    reference: Callable[..., Any]
    arguments: Callable[[], Iterable[Any]] | Sequence[Any]  # A grid, if any, comes first in each.
    accepts: Callable[..., object] | None = None  # Given an answer and the arguments: is it right?

    def cases(self) -> list[Arguments]:
        if not callable(self.reference):
            raise TypeError("an exercise takes its reference solution first, and then the calls")
        if isinstance(self.arguments, Iterator):
            raise TypeError("a generator of calls would run out; make it a list")
        given = self.arguments() if callable(self.arguments) else self.arguments
        cases = [case if isinstance(case, tuple) else (case,) for case in given]
        if not cases or not all(cases):
            raise ValueError("an exercise needs a list of calls, each with at least one argument")
        return cases


class Trial(NamedTuple):
    arguments: Arguments
    expected: Any
    got: Any
    verdict: Verdict
    run: Run
    allows_others: bool = False  # `expected` is only one of the right answers.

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
        given = copied(arguments)
        return run_guarded(lambda: settled(self.function(*given)), seconds)

    def record(self, arguments: Arguments, earlier: Sequence[Arguments] = ()) -> Replay:
        self.before_each()
        for case in earlier:
            Function(self.function).run(case, SECONDS)
        replay = record_function(self.function, *arguments)
        self.before_each()
        return replay


def copied(arguments: Arguments) -> Arguments:
    """So that a function which changes its arguments spoils no other call."""
    grid, *others = arguments
    if type(grid) is list and is_grid(grid) and type(grid[0][0]) in (str, int):
        return [row[:] for row in grid], *copy.deepcopy(others)  # Far quicker than deepcopy.
    return copy.deepcopy(arguments)


def settled(value: Any) -> Any:
    """Arrays as lists, and generators run to their end while the guard is still on."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, deque | range | Iterator) else value


def is_same(got: Any, expected: Any) -> bool:
    """By content: a tuple will do for a list, and a float need only be close."""
    got = got.tolist() if hasattr(got, "tolist") else got
    if isinstance(expected, list | tuple):
        is_alike = isinstance(got, list | tuple | deque) and len(got) == len(expected)
        return is_alike and all(map(is_same, got, expected))
    if isinstance(expected, Mapping):
        is_alike = isinstance(got, Mapping) and got.keys() == expected.keys()
        return is_alike and all(is_same(got[key], expected[key]) for key in expected)
    if isinstance(expected, float) and isinstance(got, int | float):
        return math.isclose(got, expected, abs_tol=1e-12)
    return (got == expected) is True


def attempt(
    candidate: Candidate, exercise: Exercise, arguments: Arguments, seconds: float = SECONDS
) -> Trial:
    expected = right_answer(exercise, arguments)
    run = candidate.run(arguments, seconds)
    verdict = judge(run, expected)
    if exercise.accepts and verdict in ("passed", "wrong"):
        verdict = "passed" if is_accepted(exercise.accepts, run.result, arguments) else "wrong"
    return Trial(arguments, expected, run.result, verdict, run, bool(exercise.accepts))


def right_answer(exercise: Exercise, arguments: Arguments) -> Any:
    """A slip in the exercise raises here, so that no learner is blamed for it."""
    try:
        expected = settled(exercise.reference(*copied(arguments)))
        if exercise.accepts and not exercise.accepts(copy.deepcopy(expected), *copied(arguments)):
            raise ValueError("accepts(answer, *arguments) rejects the reference's own answer")
    except Exception as error:
        error.add_note(
            f"The exercise itself failed, on the arguments {brief(arguments)}. "
            "A call with several arguments must be a tuple."
        )
        raise
    return expected


def is_accepted(accepts: Callable[..., object], answer: Any, arguments: Arguments) -> bool:
    try:
        return bool(accepts(answer, *copied(arguments)))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return False  # It is not even the right kind of thing.


def judge(run: Run, expected: Any) -> Verdict:
    if run.exceeded:
        return "never finished"
    if run.result is ... or type(run.error) is NotImplementedError:
        return "not attempted"
    if run.error is not None:
        return "crashed"
    got = bool(run.result) if isinstance(expected, bool) else run.result
    return "passed" if is_same(got, expected) else "wrong"
