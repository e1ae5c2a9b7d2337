"""A bug hunt: edit a grid until a solver that looks right gets it wrong."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets

from aoclib.grid import Cell, GridError, as_text
from aoclib.practice.exercises import EXERCISES, PARTS
from aoclib.practice.trials import Function, attempt
from aoclib.record.wording import brief, error_text
from aoclib.show.player import Player
from aoclib.show.scene import WHOLE, Board, Reel, Scene, is_large
from aoclib.show.views.answers import ANSWERS
from aoclib.show.views.view import View

# Short, because the suspect runs again at every key press.
SECONDS = 1.0


@dataclass(frozen=True)
class Hunt(View):
    exercise: str
    suspect: Callable[[Any], Any]
    text: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", PARTS[self.exercise].solver.parse(self.text, "the grid"))

    @property
    def tip(self) -> str:
        return "Type in the box, or click a cell to change it."

    def clicked(self, cell: Cell) -> View:
        rows = [list(row) for row in as_text(self.grid).split()]
        cycle = "." + PARTS[self.exercise].symbols
        row, col = cell
        rows[row][col] = cycle[(cycle.find(rows[row][col]) + 1) % len(cycle)]
        return replace(self, text=as_text(rows).strip())

    def reels(self) -> list[Reel]:
        grid = self.grid
        if is_large(grid):
            raise GridError(f"the editor takes grids up to {WHOLE}x{WHOLE}")
        reference = EXERCISES[self.exercise].reference
        trial = attempt(Function(self.suspect), EXERCISES[self.exercise], (grid,), SECONDS)
        name = getattr(self.suspect, "__name__", "the suspect")
        got, deed = brief(trial.got), f"says {brief(trial.got)}"
        if trial.run.error:
            got, deed = "crashes", f"raises {error_text(trial.run.error)}"
        elif trial.run.exceeded:
            got, deed = "hangs", "does not finish"
        sentence = f"You broke it! The right answer is {trial.expected}, but {name} {deed}."
        if trial.verdict == "passed":
            sentence = f"Both say {trial.expected}. Change the grid until they disagree."
        board, (marks, legend) = Board(grid), ANSWERS[reference](grid)
        counters = {"right answer": trial.expected, name: got}
        reel = Reel(
            title=f"Bug hunt: break {name}",
            board=board,
            scenes=[Scene(sentence, board.extent, marks, counters=counters)],
            steps=[trial],
            legend={kind: legend[kind] for kind in legend if any(m.kind == kind for m in marks)},
            result=trial.verdict != "passed",
        )
        return [reel]


def hunt(exercise: str, suspect: Callable[[Any], Any], text: str) -> Player:
    """An editable grid, starting as `text`, with the right answer beside `suspect`'s.

    The player's `.result` is True while they differ.
    """
    if exercise not in PARTS:
        raise ValueError(f"a hunt needs one of {', '.join(PARTS)}")
    text = as_text(PARTS[exercise].solver.parse(text)).strip()
    return Player(Hunt(exercise, suspect, text), {"text": editor})


def editor() -> Any:
    box = ipywidgets.Textarea(description="Grid", rows=5, layout={"width": "22em"})
    return box.add_class("aoc-editor")
