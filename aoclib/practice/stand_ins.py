"""Let a lesson go on, with its pictures, past a task that has not been done."""

from collections.abc import Callable
from typing import Any

from aoclib.practice.exercises.catalogue import task_for
from aoclib.practice.misuse import blank_helper, has_gap
from aoclib.practice.trials import Exercise


def or_ours(exercise: str | Exercise, function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, right or wrong. But while it has a gap, the exercise's own solution."""
    reference = task_for(exercise).exercise.reference
    unfinished = function.__name__ if has_gap(function) else blank_helper(function)
    if not unfinished:
        return function
    print(f'{unfinished} still has a "...", so for now our solution stands in for yours.')
    return reference
