"""Let plain code in a notebook go on past a task that has not been done."""

from collections.abc import Callable
from typing import Any

from aoclib.practice.checker import check
from aoclib.practice.exercises.catalogue import task_for
from aoclib.practice.misuse import blank_helper, has_gap
from aoclib.practice.trials import Exercise


def or_ours(
    exercise: str | Exercise, function: Callable[..., Any], must_pass: bool = False
) -> Callable[..., Any]:
    """`function` or, while it has a gap, the exercise's own solution.

    Use `must_pass` where no guard will run it, since a wrong function may never end.
    """
    reference = task_for(exercise).exercise.reference
    unfinished = function.__name__ if has_gap(function) else blank_helper(function)
    if unfinished:
        reason = f'{unfinished} still has a "..."'
    elif must_pass and not check(exercise, function).passed:
        reason = f"{function.__name__} does not pass its check yet"
    else:
        return function
    print(f"{reason}, so for now our solution stands in for yours.")
    return reference
