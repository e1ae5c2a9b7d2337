"""Try a function or a script on an exercise, and decide what to tell its author."""

import os
from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from typing import Any

from aoclib.grid import FilePath, as_text, is_file_name
from aoclib.practice.diagnosis.mending import mending_edit
from aoclib.practice.examination import Evidence, Examiner, gather
from aoclib.practice.exercises.catalogue import EXERCISES, HELPERS, PARTS, Task, task_for
from aoclib.practice.findings import plain_report, report_on
from aoclib.practice.functions import Function
from aoclib.practice.misuse import blank_helper, has_gap, is_blank, is_their_function, misuse
from aoclib.practice.remembering import judged_afresh, way_to_forget
from aoclib.practice.report import Report
from aoclib.practice.trials import Exercise, Verdict, right_answer
from aoclib.puzzles import Puzzle
from aoclib.running.references import globals_named_by, within_reach
from aoclib.running.stand_ins import UNFINISHED
from aoclib.running.state import State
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
        state = State(function)
        with state.borrowed():
            report = check_function(task, Function(function, state), own)
        if is_their_function(function) and not task.is_a_teachers:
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


def check_script(exercise: str, path: FilePath, given: Any) -> Report:
    if IN_BROWSER:
        note = "A browser cannot run a script. Paste its function into a cell, and check that."
        return Report(exercise, "not judged", notes=[note])
    from aoclib.practice.programs import command, judging, project  # They need processes.

    puzzle, part = PARTS[exercise]
    own = None
    if is_a_path(given):
        own = project.input_in(given, puzzle)
    elif given is not None:
        own = project.Input("your input", own_grid(puzzle, given))
    [report] = judging.check_program(puzzle, command.script(path), part, own)
    return report


def check_function(task: Task, candidate: Function, own: Any) -> Report:
    if is_blank(candidate.function):
        return not_attempted(task, candidate)
    candidate.state.restore()  # This empties its caches, so that a replay can start as it did.
    examiner = Examiner(task, candidate)
    evidence = gather(examiner, own)
    if all(trial.expected is None for trial in evidence.trials) and is_silent(task.exercise):
        raise ValueError(
            "the exercise's reference returns None for every call; does it only print?"
        )
    if not evidence.failures:
        return report_on(examiner, evidence)
    if (report := unfinished(examiner, candidate, evidence)) is not None:
        return report
    if forget := way_to_forget(task, candidate, evidence.failures):
        return judged_afresh(task, replace(candidate, before_each_grid=forget), evidence, own)
    if advice := misuse(candidate, evidence.trials):
        failure = evidence.failures[0]
        report = plain_report(examiner, evidence, failure.verdict)
        return replace(report, failure=failure, notes=advice)
    report = report_on(examiner, evidence)
    if report.failure and (edit := mending_edit(examiner, candidate.function, evidence)):
        hint = f"I tried {edit.new} instead, and then every answer was right."
        return replace(report, mistake=f"in your code, {edit.cause}", hint=hint)
    if helper := faulty_helper(examiner, candidate, report):
        blame = (
            f"Look at {helper} first: with a right one in its place, the call below is right too. "
            f'Run check("{HELPERS[helper]}", {helper}).'
        )
        return replace(report, opening=[blame, *report.opening])
    return report


def not_attempted(task: Task, candidate: Function) -> Report:
    todo = 'Replace each "..."' if has_gap(candidate.function) else "Write its body,"
    note = f"The function is not finished yet. {todo} and run the cell again."
    return Report(task.title, "not attempted", notes=[note])


def is_silent(exercise: Exercise) -> bool:
    return all(right_answer(exercise, case) is None for case in exercise.cases())


def unfinished(examiner: Examiner, candidate: Function, evidence: Evidence) -> Report | None:
    name, first = examiner.task.title, evidence.failures[0]
    if helper := blank_helper(candidate.function):
        note = f'It calls {helper}, which still has a "..." in it. Finish that one first.'
        return Report(name, "not attempted", notes=[note])
    if has_gap(candidate.function) or evidence.failures[-1].verdict == "not attempted":
        return not_attempted(examiner.task, candidate)
    if all(t.got is None and t.verdict in ("wrong", "passed") for t in evidence.trials):
        verdict: Verdict = "printed" if first.run.printed.strip() else "returned nothing"
        return replace(plain_report(examiner, evidence, verdict), failure=first)
    return None


def faulty_helper(examiner: Examiner, candidate: Function, report: Report) -> str | None:
    """One of the lessons' helpers, if the failure goes away with ours in the place of theirs."""
    if not report.failure or report.failure.run.exceeded:
        return None
    for caller in filter(is_their_function, within_reach(candidate.function)):
        for name, helper in globals_named_by(caller).items():
            if name in HELPERS and helper is not candidate.function:
                caller.__globals__[name] = EXERCISES[HELPERS[name]].reference
                try:
                    [again] = examiner.attempt([report.failure.arguments])
                finally:
                    caller.__globals__[name] = helper
                if not again.failed:
                    return name
    return None
