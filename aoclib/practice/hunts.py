"""Set up a bug hunt for an exercise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets

from aoclib import day10
from aoclib.common.require import is_grid
from aoclib.common.wording import error_text
from aoclib.grid import GridError, as_text
from aoclib.practice.exercises.catalogue import task_for
from aoclib.practice.exercises.cost_tasks import ROUTES
from aoclib.practice.functions import Function
from aoclib.practice.trials import Exercise, judged
from aoclib.running.limits import BRIEF
from aoclib.show.player import Player
from aoclib.show.views.hunt import Hunt, Round

Parser = Callable[[str, str], Any]


def hunt(
    exercise: str | Exercise, suspect: Callable[[Any], Any], text: str | Sequence[Any]
) -> Player:
    """An editable grid, starting as `text` or rows, with the right answer beside `suspect`'s.

    The player's `.result` is True while they differ.
    """
    task = task_for(exercise)
    candidate = Function.for_task(task, suspect)
    cases = task.exercise.cases()
    if task.part:
        parse, symbols = for_typing(task.part.puzzle.solver.parse), "." + task.part.puzzle.symbols
    elif all(len(case) == 1 and is_grid(case[0]) for case in cases):
        grids = [grid for (grid,) in cases]
        symbols = "".join(sorted(set("".join(map(as_text, grids))) - {"\n"}))
        holds_numbers = type(grids[0][0][0]) is int
        parse = for_typing(day10.parse) if holds_numbers else rows_of
    else:
        raise ValueError("a hunt needs an exercise whose only argument is a grid")

    def play(grid: Any) -> Round:
        run = replace(candidate).run((grid,), BRIEF)  # A new copy, which remembers nothing.
        try:
            trial = judged(task.exercise, (grid,), run)
        except Exception as error:
            cause = error if isinstance(error, ValueError) else error_text(error)
            raise GridError(f"the exercise has no answer here: {cause}") from None
        return Round(trial.expected, run, trial.failed)

    grid = parse(text if isinstance(text, str) else as_text(text), "the grid")
    route = ROUTES.get(task.name)
    view = Hunt(candidate.name, play, task.counted, route, parse, symbols, as_text(grid).strip())
    return Player(view, {"text": editor})


def for_typing(parse: Parser) -> Parser:
    """The reader's advice on uneven rows is meant for files, and would puzzle someone typing."""

    def parse_typed(text: str, source: str) -> Any:
        try:
            return parse(text, source)
        except GridError:
            refuse_empty_or_uneven(typed_rows(text), source)
            raise

    return parse_typed


def rows_of(text: str, source: str) -> list[str]:
    rows = typed_rows(text)
    refuse_empty_or_uneven(rows, source)
    return rows


def typed_rows(text: str) -> list[str]:
    """The box spreads its letters out, so people type spaces between them."""
    return ["".join(line.split()) for line in text.splitlines() if line.strip()]


def refuse_empty_or_uneven(rows: list[str], source: str) -> None:
    if not rows:
        raise GridError("it is empty", source)
    if not is_grid(rows):
        raise GridError("it needs rows that are all of one length", source)


def editor() -> Any:
    box = ipywidgets.Textarea(description="Grid", rows=5, layout={"width": "22em"})
    return box.add_class("aoc-editor")
