"""Try a function or a program on an exercise, and decide what to tell its author."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from typing import Any

from aoclib.grid import FilePath, as_text
from aoclib.practice.examination import Examination
from aoclib.practice.exercises.catalogue import EXERCISES, PARTS, resolved
from aoclib.practice.misuse import blank_helper, has_gap, is_blank, misuse
from aoclib.practice.programs.program import Program, ProgramPart, script
from aoclib.practice.report import Report
from aoclib.practice.trials import (
    CannotJudge,
    Exercise,
    Function,
    Trial,
)
from aoclib.record.learner.recorder import SMALL_GRID
from aoclib.running import state


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the traceback."""
        return [str(self)]


def check(
    exercise: str | Exercise, function: Callable[..., Any] | FilePath, grid: Any = None
) -> Report:
    """Judge a function, or the Python script in a file, by its answers. `grid` is tried too."""
    exercise, definition = resolved(exercise)
    is_script = isinstance(function, str | PathLike)
    if not callable(function) and not is_script:
        raise TypeError(
            f"pass the function itself, as in check({exercise!r}, solve); do not call it"
        )
    if (is_script or grid is not None) and exercise not in PARTS:
        raise ValueError(f"a script or a grid of your own needs one of {', '.join(PARTS)}")
    if grid is not None:
        solver = PARTS[exercise].solver
        grid = solver.parse(grid if isinstance(grid, str | PathLike) else as_text(grid))
    try:
        if isinstance(function, str | PathLike):
            program = Program(PARTS[exercise], script(function))
            return check_program(program, int(exercise[-1]), grid)[0]
        return check_function(exercise, definition, Function(function), grid)
    except CannotJudge as reason:
        return Report(exercise, Function(check), [], None, "not judged", notes=[str(reason)])
    except KeyboardInterrupt:
        pass
    raise Interrupted("The check was interrupted.")


def check_program(program: Program, part: int | None, grid: Any) -> list[Report]:
    """A report for each part that the program answers, or for `part`."""
    names = {n: f"day{program.puzzle.day:02}-part{n}" for n in (1, 2)}
    reports = []
    try:
        with program:
            for number in program.find_answers(part):
                name, candidate = names[number], ProgramPart(program, number)
                report = Examination(name, EXERCISES[name], candidate, grid).report()
                reports.append(replace(report, notes=[*report.notes, *program.notes(number)]))
    except CannotJudge as reason:
        name = names[part] if part else f"day{program.puzzle.day:02}"
        return [Report(name, ProgramPart(program, 0), [], None, "not judged", notes=[str(reason)])]
    return reports


def check_function(exercise: str, definition: Exercise, candidate: Function, grid: Any) -> Report:
    if is_blank(candidate.function):
        return Report(exercise, candidate, [], None, "not attempted")
    forget = state.snapshot(candidate.function)
    examination = Examination(exercise, definition, candidate, grid)
    trials, failures = examination.trials, examination.failures
    if all(trial.expected is None for trial in trials) and len(trials) == len(definition.cases()):
        raise ValueError(
            "the exercise's reference returns None for every call; does it only print?"
        )
    if not failures:
        return examination.report()
    if helper := blank_helper(candidate.function):
        note = f"It calls {helper}, which still has a `...` in it. Finish that one first."
        return Report(exercise, candidate, trials, None, "not attempted", notes=[note])
    if has_gap(candidate.function) or any(trial.verdict == "not attempted" for trial in failures):
        return Report(exercise, candidate, trials, None, "not attempted")
    if all(trial.got is None and trial.verdict in ("wrong", "passed") for trial in trials):
        verdict: Any = "printed" if failures[0].run.printed.strip() else "returned nothing"
        return Report(exercise, candidate, trials, failures[0], verdict)
    if again := differs_when_fresh(examination, candidate, forget):
        return without_state(
            Examination(exercise, definition, candidate, grid), examination, *again
        )
    if advice := misuse(definition, candidate, trials):
        return Report(exercise, candidate, trials, failures[0], failures[0].verdict, notes=advice)
    return examination.report()


def differs_when_fresh(
    examination: Examination, candidate: Function, forget: Callable[[], None]
) -> tuple[Trial, Trial] | None:
    """A failure, and the same call once the function has forgotten all earlier ones.

    If they differ it goes on forgetting before each call. If none do, it gets its state back.
    """
    remember, candidate.before_each = state.snapshot(candidate.function), forget
    for failure in examination.failures[:12]:
        if failure.verdict != "never finished" and failure.cells <= SMALL_GRID:
            again = examination.attempt(failure.arguments)
            if (
                again.verdict != failure.verdict
                or type(again.got) is int
                and again.got != failure.got
            ):
                return failure, again
    remember()
    candidate.before_each = lambda: None
    return None


def without_state(fresh: Examination, stale: Examination, failure: Trial, again: Trial) -> Report:
    report = fresh.report()
    assert isinstance(candidate := fresh.candidate, Function)
    candidate.before_each()
    note = (
        "Something outlives a call, so one grid's answer depends on the grids before it. Perhaps "
        "it is a global, a default argument or a cache. The check has put that back as it was."
    )
    if fresh.failures:
        return replace(report, notes=[*report.notes, note])
    earlier = [trial.arguments for trial in stale.trials[: stale.trials.index(failure)]]
    return replace(
        report,
        failure=failure,
        verdict="kept state",
        is_unusual=True,
        earlier=earlier,
        notes=[note],
    )
