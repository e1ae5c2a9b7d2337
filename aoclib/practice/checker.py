"""Try a function or a script on an exercise, and decide what to tell its author."""

import os
from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from types import FunctionType
from typing import Any

from aoclib.common.puzzles import Puzzle
from aoclib.grid import FilePath, as_text, is_file_name
from aoclib.practice.diagnosis.explanation import plain_report, report_on
from aoclib.practice.diagnosis.faulty_line import Mender
from aoclib.practice.divergence import divergence_recorder
from aoclib.practice.examination import Evidence, Examiner, gather
from aoclib.practice.exercises.catalogue import PARTS, task_for
from aoclib.practice.functions import Function
from aoclib.practice.kept_state import (
    KEPT_STATE,
    after_the_calls_on_its_grid,
    right_only_afresh,
    starting_afresh,
)
from aoclib.practice.misuse import is_blank, misuse
from aoclib.practice.report import Report
from aoclib.practice.trials import Exercise, Verdict, right_answer
from aoclib.running.guard import Gap
from aoclib.running.stand_ins import UNFINISHED
from aoclib.running.stopping import IN_BROWSER


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the traceback."""
        return [str(self)]


def check(
    exercise: str | Exercise, function: Callable[..., Any] | FilePath, grid: Any = None
) -> Report:
    """Judge a function, or a Python script or notebook, by its answers. `grid` is tried too."""
    task = task_for(exercise)
    is_script = isinstance(function, str | PathLike)
    if not callable(function) and not is_script:
        first = "exercise" if task.is_a_teachers else repr(task.name)
        raise TypeError(f"pass the function itself, as in check({first}, solve); do not call it")
    if (is_script or grid is not None) and not task.part:
        raise ValueError(f"a script or a grid of your own needs one of {', '.join(PARTS)}")
    try:
        if isinstance(function, str | PathLike):
            return check_script(task.name, function, grid)
        own = own_grid(task.part.puzzle, grid) if task.part and grid is not None else None
        report = check_function(Function.for_task(task, function), own)
        if isinstance(function, FunctionType) and not task.is_a_teachers:
            UNFINISHED.pop(function, None)
            if report.verdict == "not attempted":
                UNFINISHED[function] = task.exercise.reference
        return report
    except KeyboardInterrupt:
        pass  # Ours is raised below, so that it is not chained to this one.
    raise Interrupted("The check was interrupted.")


def is_a_path(given: Any) -> bool:
    if isinstance(given, str):
        return is_file_name(given) or os.path.isfile(given)  # noqa: PTH113 (never raises)
    return isinstance(given, PathLike)


def own_grid(puzzle: Puzzle, given: Any) -> Any:
    if is_a_path(given):
        return puzzle.solver.load(given)
    return puzzle.solver.parse(given if isinstance(given, str) else as_text(given))


def or_ours(
    exercise: str | Exercise, function: Callable[..., Any], must_pass: bool = False
) -> Callable[..., Any]:
    """`function` or, while it is unfinished, the exercise's own solution.

    Use `must_pass` where no guard will run it, since a wrong function may never end.
    """
    report = check(exercise, function)
    if report.verdict == "not attempted":
        reason = f"{report.name} is not finished yet"
    elif must_pass and not report.passed:
        reason = f"{report.name} does not pass its check yet"
    else:
        return function
    print(f"{reason}, so for now our solution stands in for yours.")
    return task_for(exercise).exercise.reference


def check_script(exercise: str, path: FilePath, given: Any) -> Report:
    if IN_BROWSER:
        note = "A browser cannot run a script. Paste its function into a cell, and check that."
        return Report(exercise, "not judged", notes=[note])
    from aoclib.practice.programs import command, inputs, judging  # They need processes.

    puzzle, part = PARTS[exercise]
    own = None
    if is_a_path(given):
        own = inputs.input_in(given, puzzle)
    elif given is not None:
        grid = own_grid(puzzle, given)
        own = inputs.Input("your input", grid, inputs.saved(grid))
    [report] = judging.check_program(puzzle, command.script(path), part, own)
    return report


def check_function(candidate: Function, own: Any) -> Report:
    task = candidate.task
    examiner = Examiner(task, candidate)
    evidence = gather(examiner, own)
    if all(trial.expected is None for trial in evidence.trials) and is_silent(task.exercise):
        raise ValueError(
            "the exercise's reference returns None for every call; does it only print?"
        )
    if not evidence.failures:
        return report_on(examiner, evidence)
    first = evidence.failures[0]
    gap = next((trial.run.gap for trial in evidence.trials if trial.run.gap), None)
    if evidence.failures[-1].verdict == "not attempted" or is_blank(candidate.original):
        return not_attempted(candidate, evidence, gap)
    # A gap that was left in by accident does not hide a slip elsewhere.
    if gap and not Mender(candidate, evidence, first).fault(own):
        return not_attempted(candidate, evidence, gap)
    if all(t.got is None and t.verdict in ("wrong", "passed") for t in evidence.trials):
        verdict: Verdict = "printed" if first.run.printed.strip() else "returned nothing"
        return replace(plain_report(examiner, evidence, verdict), failure=first)
    if afresh := starting_afresh(candidate, evidence.failures):
        examiner = Examiner(task, afresh)
        stale, evidence = evidence, gather(examiner, own)
        report = report_on(examiner, evidence)
        if report.passed:
            return right_only_afresh(report, candidate, stale)
        return with_its_fault(report.with_note(KEPT_STATE), afresh, evidence, own)
    if advice := misuse(candidate, evidence.trials):
        return replace(plain_report(examiner, evidence, first.verdict), failure=first, notes=advice)
    return with_its_fault(report_on(examiner, evidence), candidate, evidence, own)


def is_silent(exercise: Exercise) -> bool:
    return all(right_answer(exercise, case) is None for case in exercise.cases())


def not_attempted(candidate: Function, evidence: Evidence, gap: Gap | None) -> Report:
    note = "The function is not finished yet. Write its body, and run the cell again."
    if gap:
        is_a_helper = gap.function.isidentifier() and gap.function != candidate.name
        whose = f"It calls {gap.function}, which" if is_a_helper else "The function"
        note = (
            f"{whose} is not finished yet: it came to the {gap.text} on line {gap.line}. "
            "Put your code in its place, and run the cell again. If that part is done, delete it."
        )
    report = plain_report(Examiner(candidate.task, candidate), evidence, "not attempted")
    return replace(report, notes=[note])


def with_its_fault(report: Report, candidate: Function, evidence: Evidence, own: Any) -> Report:
    if not (failure := report.failure):
        return report
    if candidate.starts_afresh:
        candidate = after_the_calls_on_its_grid(candidate, failure)
        report = replace(report, recorder=candidate.record, calls_before=len(candidate.earlier))
    if not (fault := Mender(candidate, evidence, failure).fault(own)):
        return report
    report = replace(report, fault=fault, recorder=divergence_recorder(candidate, fault.edit))
    if fault.why and not candidate.task.is_a_teachers:
        return replace(report, mistake=f"in your code, {fault.why}", is_inferred=False, hint=None)
    return report
