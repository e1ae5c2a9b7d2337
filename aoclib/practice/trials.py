"""One call of a learner's code, judged by its answer."""

import copy
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from aoclib.common.require import is_grid, place_fault
from aoclib.common.wording import brief
from aoclib.record.learner.steps import SMALL_GRID, Recording
from aoclib.running.guard import Run

Arguments = tuple[Any, ...]
Verdict = Literal[
    "passed", "wrong", "not attempted", "printed", "returned nothing", "crashed", "never finished",
    "kept state", "not judged",
]  # fmt: skip


class Exercise(NamedTuple):
    """A right solution, and the calls on which a learner's is compared with it."""

    reference: Callable[..., Any]
    arguments: Callable[[], Iterable[Any]] | Sequence[Any]  # A grid, if any, comes first in each.
    accepts: Callable[..., object] | None = None  # Given an answer and the arguments: is it right?
    name: str = ""  # For the report's headline.
    hint: str = ""  # For the report of a failure.
    allows: Callable[..., object] | None = None  # Given a shrunk call's arguments: is it fair?

    @classmethod
    def from_answers(
        cls,
        answers: Iterable[tuple[Any, Any]],
        accepts: Callable[..., object] | None = None,
        name: str = "",
        hint: str = "",
        allows: Callable[..., object] | None = None,
    ) -> "Exercise":
        """From pairs of a call and its answer, so that it holds no solution."""
        pairs = list(answers.items() if isinstance(answers, Mapping) else answers)
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            raise TypeError("give pairs, as in [(grid, 4)] or, for two arguments, [((grid, 1), 4)]")

        def look_up(*arguments: Any) -> Any:
            for call, answer in pairs:
                if is_same(arguments, [settled(each) for each in as_arguments(call)]):
                    return copy.deepcopy(answer)
            raise LookupError("it knows only the answers that it was given")

        return cls(look_up, [call for call, _ in pairs], accepts, name, hint, allows)

    def cases(self) -> list[Arguments]:
        if not callable(self.reference):
            raise TypeError("an exercise takes its reference solution first, and then the calls")
        if isinstance(self.arguments, Iterator):
            raise TypeError("a generator of calls would run out; make it a list")
        given = self.arguments() if callable(self.arguments) else self.arguments
        cases = [as_arguments(case) for case in given]
        if not cases or not all(cases):
            raise ValueError("an exercise needs a list of calls, each with at least one argument")
        return cases


def as_arguments(call: Any) -> Arguments:
    """A call as a tuple of arguments. One argument alone need not be written as a tuple."""
    return call if isinstance(call, tuple) else (call,)


@dataclass(frozen=True)
class AnyOrder:
    """As an exercise's `accepts`: the places that `reference` gives, in any order."""

    reference: Callable[..., Any]
    is_lenient: bool = False  # It lets a place be listed twice, or as its own neighbour.

    def __call__(self, answer: Any, *arguments: Any) -> bool:
        right = self.reference(*arguments)
        places = self.places_in(answer, arguments)
        return places == set(right) and (self.is_lenient or len(answer) == len(right))

    def places_in(self, answer: Any, arguments: Arguments) -> set[Any] | None:
        """The places in an answer, or None if it is no collection of places."""
        if not isinstance(answer, list | tuple | set) or any(place_fault(p, None) for p in answer):
            return None
        return set(answer) - {arguments[-1]} if self.is_lenient else set(answer)


def cell_count(value: Any) -> int:
    """The number of cells in a grid, or 0 if this is no grid."""
    return len(value) * len(value[0]) if is_grid(value) else 0


class Trial(NamedTuple):
    arguments: Arguments
    expected: Any
    run: Run
    verdict: Verdict

    @property
    def grid(self) -> Any:
        return self.arguments[0]

    @property
    def got(self) -> Any:
        return self.run.result

    @property
    def cells(self) -> int:
        return cell_count(self.grid)

    @property
    def is_small(self) -> bool:
        return self.cells <= SMALL_GRID

    @property
    def failed(self) -> bool:
        return self.verdict != "passed"

    @property
    def is_stuck(self) -> bool:
        """Was it unfinished or endless? Then another call would most likely go the same way."""
        return self.verdict in ("not attempted", "never finished")

    @property
    def way(self) -> tuple[object, ...]:
        """How it failed. Two failures are taken for the same one if this is equal."""
        are_numbers = type(self.got) is int and type(self.expected) is int
        is_high = are_numbers and self.got > self.expected
        kind_of_error = self.run.error.partition(":")[0]
        return self.verdict, is_high, kind_of_error, self.run.line


def failed(trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.failed]


def any_was_stopped(trials: Iterable[Trial]) -> bool:
    """Did any run pass a limit? Each such run takes seconds, so no more are tried."""
    return any(trial.run.exceeded for trial in trials)


class CannotJudge(Exception):
    """A program cannot be judged. The message says why not, and what to try."""


Recorder = Callable[[Arguments], Recording | None]


class Candidate(Protocol):
    """Something of a learner's that gives answers: a function, or one part of a program."""

    @property
    def name(self) -> str: ...

    @property
    def shrinking(self) -> int:
        """How many grids may be tried in search of a smaller failure."""

    @property
    def parameters(self) -> Sequence[str] | None:
        """What a function calls its arguments. A program has None."""

    @property
    def recorder(self) -> Recorder | None:
        """Records a call, if the code is Python."""

    def runs(self, calls: Sequence[Arguments]) -> Iterator[Run | None]:
        """Each call in turn, until no more are asked for. None is a run that gave no answer."""


def copied(arguments: Arguments) -> Arguments:
    """A copy of the arguments, so that a function which changes them spoils no other call."""
    grid, *others = arguments
    if type(grid) is list and is_grid(grid) and type(grid[0][0]) in (str, int):
        return [row[:] for row in grid], *copy.deepcopy(others)  # Far quicker than deepcopy.
    return copy.deepcopy(arguments)


def settled(value: Any) -> Any:
    """An answer as plain data: an array, a deque, a range or a generator becomes a list."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, deque | range | Iterator) else value


def is_same(got: Any, expected: Any) -> bool:
    """Are these equal by content? A tuple will do for a list, and a float need only be close."""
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


def agrees(got: Any, expected: Any) -> bool:
    """Is this the expected answer? Where True or False is wanted, any truth value will do."""
    try:
        return is_same(bool(got) if isinstance(expected, bool) else got, expected)
    except Exception:
        return False  # A learner's own object may refuse to be compared.


def mismatched_keys(expected: Any, got: Any) -> tuple[list[Any], list[Any], list[Any]]:
    """Of two sets or two dicts: what is lacking, what is surplus, and what has a wrong value."""
    if type(expected) is not type(got) or not isinstance(expected, set | dict):
        return [], [], []
    lacking = [key for key in expected if key not in got]
    surplus = [key for key in got if key not in expected]
    if isinstance(expected, set):
        return lacking, surplus, []
    unequal = [key for key in expected if key in got and not agrees(got[key], expected[key])]
    return lacking, surplus, unequal


def right_answer(exercise: Exercise, arguments: Arguments) -> Any:
    """The reference's answer. A slip in the exercise raises here, so no learner is blamed."""
    try:
        expected = settled(exercise.reference(*copied(arguments)))
        if exercise.accepts and not exercise.accepts(copy.deepcopy(expected), *copied(arguments)):
            raise ValueError("accepts(answer, *arguments) rejects the reference's own answer")
    except Exception as error:
        error.add_note(f"The exercise itself failed, on the arguments {brief(arguments)}.")
        if isinstance(error, TypeError) and "positional argument" in str(error):
            error.add_note("A call with several arguments must be a tuple.")
        raise
    return expected


def is_accepted(exercise: Exercise, answer: Any, arguments: Arguments, expected: Any) -> bool:
    if not exercise.accepts:
        return agrees(answer, expected)
    try:
        return bool(exercise.accepts(answer, *copied(arguments)))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return False  # It is not even the right kind of thing.


def verdict_on(exercise: Exercise, arguments: Arguments, expected: Any, run: Run) -> Verdict:
    if run.exceeded:
        return "never finished"
    if run.result is ... or run.error.startswith("NotImplementedError"):
        return "not attempted"
    if run.error:
        return "crashed"
    if is_accepted(exercise, run.result, arguments, expected):
        return "passed"
    return "not attempted" if run.gap and run.result is None else "wrong"


def judged(exercise: Exercise, arguments: Arguments, run: Run) -> Trial:
    expected = right_answer(exercise, arguments)
    return Trial(arguments, expected, run, verdict_on(exercise, arguments, expected, run))
