"""A bug hunt: edit a grid until a solver that looks right gets it wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets

from aoclib import day10
from aoclib.grid import Cell, GridError, as_text
from aoclib.practice.exercises.catalogue import PARTS, resolved
from aoclib.practice.trials import Exercise, Function, attempt, is_grid
from aoclib.show.player import Player
from aoclib.show.scene import WHOLE, Board, Reel, Scene, is_large
from aoclib.show.views.answers import ANSWERS, Answer
from aoclib.show.views.view import View
from aoclib.wording import brief, error_text

# Short, because the suspect runs again at every key press.
SECONDS = 1.0


@dataclass(frozen=True)
class Hunt(View):
    exercise: Exercise
    suspect: Callable[[Any], Any]
    parse: Callable[[str, str], Any]
    symbols: str  # A click goes round these.
    text: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", self.parse(self.text, "the grid"))

    @property
    def tip(self) -> str:
        return "Type in the box, or click a cell to change it."

    def clicked(self, cell: Cell) -> View:
        rows, (row, col) = [list(row) for row in as_text(self.grid).split()], cell
        rows[row][col] = self.symbols[(self.symbols.find(rows[row][col]) + 1) % len(self.symbols)]
        return replace(self, text=as_text(rows).strip())

    def reels(self) -> list[Reel]:
        grid = self.grid
        if is_large(grid):
            raise GridError(f"the editor takes grids up to {WHOLE}x{WHOLE}")
        try:
            trial = attempt(Function(self.suspect), self.exercise, (grid,), SECONDS)
        except Exception as error:  # Only the reference runs unguarded.
            raise GridError(f"the exercise has no answer here: {error_text(error)}") from None
        name = getattr(self.suspect, "__name__", "the suspect")
        got, deed = brief(trial.got), f"says {brief(trial.got)}"
        if trial.run.error:
            got, deed = "crashes", f"raises {error_text(trial.run.error)}"
        elif trial.run.exceeded:
            got, deed = "hangs", "does not finish"
        sentence = f"You broke it! The right answer is {brief(trial.expected)}, but {name} {deed}."
        if trial.verdict == "passed":
            sentence = f"Both say {brief(trial.expected)}. Change the grid until they disagree."
        draw = ANSWERS.get(self.exercise.reference, lambda _: Answer([], {}))
        board, (marks, legend) = Board(grid), draw(grid)
        counters = {"right answer": brief(trial.expected), name: got}
        reel = Reel(
            title=f"Bug hunt: break {name}",
            board=board,
            scenes=[Scene(sentence, board.extent, marks, counters=counters)],
            steps=[trial],
            legend={kind: legend[kind] for kind in legend if any(m.kind == kind for m in marks)},
            result=trial.verdict != "passed",
        )
        return [reel]


def hunt(
    exercise: str | Exercise, suspect: Callable[[Any], Any], text: str | Sequence[Any]
) -> Player:
    """An editable grid, starting as `text` or rows, with the right answer beside `suspect`'s.

    The player's `.result` is True while they differ.
    """
    name, definition = resolved(exercise)
    cases = definition.cases()
    if name in PARTS:
        parse, symbols = PARTS[name].solver.parse, "." + PARTS[name].symbols
    elif all(len(case) == 1 and is_grid(case[0]) for case in cases):
        symbols = "".join(sorted(set("".join(as_text(grid) for (grid,) in cases)) - {"\n"}))
        parse = day10.parse if type(cases[0][0][0][0]) is int else rows_of
    else:
        raise ValueError("a hunt needs an exercise whose only argument is a grid")
    text = as_text(parse(text if isinstance(text, str) else as_text(text), "the grid")).strip()
    return Player(Hunt(definition, suspect, parse, symbols, text), {"text": editor})


def rows_of(text: str, source: str) -> list[str]:
    if not is_grid(rows := text.split()):
        raise GridError("it needs rows that are all of one length", source)
    return rows


def editor() -> Any:
    box = ipywidgets.Textarea(description="Grid", rows=5, layout={"width": "22em"})
    return box.add_class("aoc-editor")
