"""Marks for homework, in the form that an nbgrader test cell gives them."""

import os
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from aoclib.practice.checker import check
from aoclib.practice.report import Report
from aoclib.practice.trials import Exercise

POINTS_IN_THIS_CELL: list[float] = []


class NotRightYet(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the traceback, and so does `nbgrader validate`."""
        return [str(self)]


def mark(
    exercise: Exercise | Callable[[], Exercise],
    function: Callable[..., Any],
    points: float | None = None,
) -> float | None:
    """Show the report on `function`, and raise an error unless it passes.

    With `points`, give the share of them that it earned, and raise only if that is none.
    In place of an exercise you can pass a function that makes one: see `made_in_private`.
    """
    report = report_for(exercise, function)
    # With no widget, since a page of feedback could not show one.
    display({"text/plain": repr(report), "text/html": report.html()}, raw=True)  # type: ignore[no-untyped-call]
    if not report.passed and (points is None or not report.share):
        # `nbgrader validate` shows only the error, and a notebook has just shown the report.
        is_validating = os.environ.get("NBGRADER_EXECUTION") == "validate"
        raise NotRightYet(repr(report) if is_validating else report.headline)
    if points is None:
        return None
    earned = points if report.passed else min(points, round(points * report.share, 4))
    complain_if_points_are_lost(earned, is_all=report.passed)
    return earned


def report_for(exercise: Exercise | Callable[[], Exercise], function: Callable[..., Any]) -> Report:
    if isinstance(exercise, Exercise):
        return check(exercise, function)
    if not isinstance(exercise, FunctionType) or exercise.__code__.co_argcount:
        raise TypeError("pass an Exercise, or a function that returns one, and then the answer")
    try:
        return check(made_in_private(exercise), function)
    except NameError as error:
        error.add_note(f"{exercise.__name__} sees none of the notebook's names: put all inside it.")
        raise


def complain_if_points_are_lost(points: float, is_all: bool) -> None:
    """After this cell, complain unless its last value is the points, as nbgrader needs."""
    if not (shell := get_ipython()):
        return
    POINTS_IN_THIS_CELL.append(points)

    def after_the_cell(outcome: Any) -> None:
        shell.events.unregister("post_run_cell", after_the_cell)
        given = POINTS_IN_THIS_CELL.copy()
        POINTS_IN_THIS_CELL.clear()
        if not outcome.success:
            return
        ends_in_a_number = isinstance(outcome.result, int | float)
        if not ends_in_a_number and not is_all:
            print("The points were lost: mark(...) must be the cell's last line.", file=sys.stderr)
        elif ends_in_a_number and any(given[:-1]) and outcome.result == given[-1]:
            advice = "Give each mark(...) a cell of its own, or add them up on the last line."
            print(f"The points of all but the last mark(...) were lost. {advice}", file=sys.stderr)

    shell.events.register("post_run_cell", after_the_cell)


def made_in_private(make: FunctionType) -> Exercise:
    """Keep the teacher's names and the student's apart, though they are in one notebook.

    `make` sees none of the notebook's variables, so a student's `min = 0` cannot spoil it. Its own
    name is taken out of the notebook, so the student's code cannot ask it for the reference.
    """
    notebook = make.__globals__
    if notebook.get(make.__name__) is make:
        del notebook[make.__name__]
    apart = FunctionType(make.__code__, {"__name__": make.__name__}, closure=make.__closure__)
    exercise = apart()
    if not isinstance(exercise, Exercise):
        raise TypeError(f"{make.__name__} must return an Exercise")
    return exercise
