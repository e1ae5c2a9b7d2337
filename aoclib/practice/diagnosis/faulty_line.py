"""Find the faulty line, by trying small edits until every answer is right."""

import ast
import builtins
import linecache
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import FunctionType
from typing import Any

from aoclib.practice.diagnosis.edits import Editor, edits_by
from aoclib.practice.diagnosis.findings import Fault
from aoclib.practice.examination import Evidence, Examiner, gather, small_grids
from aoclib.practice.functions import Function, answer_to
from aoclib.practice.trials import Arguments, Trial, cell_count, right_answer, verdict_on
from aoclib.running.authorship import is_learners, is_library
from aoclib.running.copying import names_in
from aoclib.running.guard import Run, run_guarded
from aoclib.running.limits import Limit
from aoclib.running.rebuilding import Edit, Statement, codes_in, lines_of, origin_of, statements_in

# The budget is counted, so that a busy machine finds the same line.
MOST_EDITS = 1200
MOST_TURNS = 3_000_000
SECONDS_FOR_A_CALL = 0.1  # Hundreds of times what a right one takes.
FULL_CHECKS = 3
CONSTANTS = int, str, list, tuple, set, dict
FEWEST_CALLS = 5  # Almost any code can be bent to fit fewer.
# An edit of code that names one of these might change the wrong file.
REACHES_FILES = {"open", "Path", "pathlib", "os", "shutil", "subprocess", "save", "savetxt"}


def constant_in(statement: Statement, names: dict[str, Any]) -> dict[str, Any]:
    """{name: value} if the statement assigns a constant, calling nothing but `range`."""
    match statement.tree().body:
        case [ast.Assign([ast.Name(name)], value)]:
            called = {ast.unparse(n.func) for n in ast.walk(value) if isinstance(n, ast.Call)}
            if called <= {"range"}:
                return {name: eval(ast.unparse(value), dict(names))}
    return {}


def statement_that_sets(name: str, function: FunctionType) -> Statement | None:
    """The statement that gives a global its present value, in the latest cell that has one."""
    names = function.__globals__
    for filename in [function.__code__.co_filename, *reversed(linecache.cache)]:
        lines = () if is_library(filename) else lines_of(filename)
        if any(line.startswith(f"{name} =") for line in lines):
            with suppress(Exception):
                for statement in statements_in(Statement(filename, 1, lines)):
                    is_named = statement.lines[0].startswith(f"{name} =")
                    if is_named and constant_in(statement, names) == {name: names[name]}:
                        return statement
    return None


class Mender:
    def __init__(self, candidate: Function, evidence: Evidence, failure: Trial) -> None:
        self.candidate, self.evidence, self.turns_left = candidate, evidence, MOST_TURNS
        self.functions = [
            each for each in candidate.meter.copy.found(FunctionType) if is_learners(each.__code__)
        ]
        self.constants: dict[Statement, dict[str, Any]] = {}  # The globals that each one is among.
        self.calls = self.small_calls()
        self.telling = [(failure.arguments, failure.expected)]  # Each has refuted some edit.
        self.failed_run = Run() if failure.run.exceeded else failure.run

    def small_calls(self) -> list[tuple[Arguments, Any]]:
        """The calls to try each edit on, with their right answers."""
        task, trials = self.candidate.task, self.evidence.trials
        calls = task.exercise.cases()[len(trials) :] if self.evidence.untried else []
        if task.part:
            trials = [trial for trial in trials if trial.failed and trial.is_small][:12]
            calls = [(grid,) for grid in small_grids(task.part.puzzle, 12)]
        known = [(trial.arguments, trial.expected) for trial in trials]
        return known + [(call, right_answer(task.exercise, call)) for call in calls]

    def editors(self) -> Iterator[Editor]:
        """An editor for the function and each helper, and then for each constant that they use."""
        for function in self.functions:
            if origin := origin_of(function.__code__, function.__code__.co_filename):
                codes = list(codes_in(function.__code__))
                lines = {line for code in codes for *_, line in code.co_lines() if line}
                local = {name for code in codes for name in code.co_varnames + code.co_cellvars}
                not_variables = {*function.__globals__, *vars(builtins)} - local
                yield Editor(origin.statement, lines, not_variables)
        for function in self.functions:
            for name in names_in(function.__code__):
                if isinstance(function.__globals__.get(name), CONSTANTS):
                    statement = statement_that_sets(name, function)
                    if statement and statement not in self.constants:
                        self.constants[statement] = function.__globals__
                        yield Editor(statement, statement.numbers, function.__globals__)

    def mended_by(self, edit: Edit) -> Function | None:
        """The function with this edit, if it then gives the right answer to every small call."""
        try:
            if edit.statement in self.constants:
                values = constant_in(edit.result, self.constants[edit.statement])
                edit = edit._replace(constants=values)
            mended = replace(self.candidate, edit=edit)
        except Exception:
            return None  # The edit is not even Python.
        self.turns_left -= mended.meter.copy.size
        for number, (call, expected) in enumerate([*self.telling, *self.calls]):
            # Many edits make an endless loop, so the first calls allow little more than they need.
            turns = 2000 + 200 * cell_count(call[0]) + 3 * self.failed_run.turns
            turns *= 1 if number < len(self.telling) else 10
            limit = Limit(turns, SECONDS_FOR_A_CALL + 3 * self.failed_run.seconds)
            run = mended.meter_for(call).run_unguarded(partial(answer_to, call), limit)
            self.turns_left -= run.turns
            if verdict_on(mended.task.exercise, call, expected, run) != "passed":
                if number >= len(self.telling):
                    self.telling.append((call, expected))
                return None
        return replace(mended)  # A new copy, which these calls have not touched.

    def promising(self) -> Iterator[tuple[Function, str]]:
        for edit, why in edits_by(list(self.editors()))[:MOST_EDITS]:
            if self.turns_left < 0:
                return
            if mended := self.mended_by(edit):
                yield mended, why

    def fault(self, own: Any) -> Fault | None:
        names = {name for function in self.functions for name in names_in(function.__code__)}
        task, promising = self.candidate.task, self.promising()
        if names & REACHES_FILES or (task.is_a_teachers and len(self.calls) < FEWEST_CALLS):
            return None
        for _ in range(FULL_CHECKS):
            if not (found := run_guarded(lambda: next(promising, None)).result):
                break
            mended, why = found
            after = gather(Examiner(task, mended), own)
            is_right_for_the_puzzle = after.assumed and not self.evidence.limitation
            if not after.slow and (not after.failures or is_right_for_the_puzzle):
                return Fault(mended.edit, why, is_whole=not after.failures)
            self.telling += [(trial.arguments, trial.expected) for trial in after.failures[:1]]
        return None
