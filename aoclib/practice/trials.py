"""One call of a learner's function, judged by its answer."""

from collections.abc import Callable, Iterator
from numbers import Number
from typing import Any, Literal, NamedTuple

from aoclib.record.learner.guard import SECONDS, Run, run_guarded

Verdict = Literal[
    "passed", "wrong", "not attempted", "printed", "crashed", "never finished", "kept state"
]


class Trial(NamedTuple):
    arguments: tuple[Any, ...]
    expected: Any
    got: Any
    verdict: Verdict
    run: Run

    @property
    def grid(self) -> Any:
        return self.arguments[0]


def plain(value: Any) -> Any:
    """`value` in built-in lists and numbers, so that it is judged by content and not by type."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, list | tuple | Iterator):
        return [plain(item) for item in value]
    return value


def attempt(
    function: Callable[..., Any],
    reference: Callable[..., Any],
    arguments: tuple[Any, ...],
    seconds: float = SECONDS,
) -> Trial:
    grid, *others = arguments
    copy = [row[:] for row in grid]
    run = run_guarded(lambda: plain(function(copy, *others)), seconds)
    expected = reference(*arguments)
    return Trial(arguments, expected, run.result, judge(run, expected), run)


def judge(run: Run, expected: Any) -> Verdict:
    if run.timed_out:
        return "never finished"
    if run.result is ... or isinstance(run.error, NotImplementedError):
        return "not attempted"
    if run.error is not None:
        return "crashed"
    if run.result is None and run.printed.strip():
        return "printed"
    return "passed" if isinstance(run.result, Number | list) and run.result == expected else "wrong"
