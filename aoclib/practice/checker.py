"""Try a function on an exercise and decide what to tell its author."""

from collections.abc import Callable, Sequence
from typing import Any

from aoclib.practice import kept_state
from aoclib.practice.causes import diagnose
from aoclib.practice.exercises import PARTS, exercise_named
from aoclib.practice.report import Report
from aoclib.practice.shrink import shrink
from aoclib.practice.trials import Trial, attempt

# While shrinking, a call that takes this long is given up on.
BRIEFLY = 0.25


def check(exercise: str, function: Callable[..., Any]) -> Report:
    """Judge `function` by its answers on many small grids."""
    reference, arguments = exercise_named(exercise)
    if not callable(function):
        raise TypeError(
            f"pass the function itself, as in check({exercise!r}, solve); do not call it"
        )
    forget = kept_state.snapshot(function)
    trials = []
    for case in arguments():
        trials.append(attempt(function, reference, case))
        if trials[-1].verdict in ("not attempted", "never finished"):
            break
    report = explain(exercise, function, trials, forget)
    forget()  # So that checking again gives the same report.
    return report


def explain(
    exercise: str, function: Callable[..., Any], trials: Sequence[Trial], forget: Callable[[], None]
) -> Report:
    reference = exercise_named(exercise).reference
    failures = [trial for trial in trials if trial.verdict != "passed"]
    if not failures:
        return Report(exercise, function, trials, None)
    if all(t.verdict == "wrong" and t.got is None for t in trials):
        return Report(exercise, function, trials, failures[0]._replace(verdict="not attempted"))
    if trials[-1].verdict == "not attempted":
        return Report(exercise, function, trials, trials[-1])

    def try_grid(grid: Any) -> Trial:
        return attempt(function, reference, (grid,), BRIEFLY)

    if trials[-1].verdict == "never finished":
        # Each try costs its whole time limit, and the grids come smallest first anyway.
        small = len(trials[-1].grid) * len(trials[-1].grid[0]) <= 40 or exercise not in PARTS
        return Report(
            exercise,
            function,
            trials,
            trials[-1] if small else shrink(trials[-1], try_grid, PARTS[exercise].blank),
        )

    for failure in failures[:20]:
        for afresh in False, True:
            if afresh:
                forget()
            again = attempt(function, reference, failure.arguments, BRIEFLY)
            if {again.verdict, failure.verdict} <= {"passed", "wrong"} and differ(again, failure):
                return Report(
                    exercise, function, trials, failure._replace(verdict="kept state"), again=again
                )
    if exercise not in PARTS:
        return Report(exercise, function, trials, failures[0])

    mistake = diagnose(exercise, trials, lambda grid: try_grid(grid).verdict == "passed")
    if mistake and mistake.models:  # Show the answer that it gets wrong, not a crash beside it.
        failures = [trial for trial in failures if trial.verdict == "wrong"]
    return Report(
        exercise, function, trials, shrink(failures[0], try_grid, PARTS[exercise].blank), mistake
    )


def differ(first: Trial, second: Trial) -> bool:
    return isinstance(first.got, int | list) and bool(first.got != second.got)
