"""A bug hunt: edit a grid until a solver that looks right gets it wrong."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from aoclib.common.require import place_fault
from aoclib.common.wording import brief
from aoclib.grid import Cell, GridError, as_text
from aoclib.record.columns import plain
from aoclib.record.finds import Counted, drawn_for
from aoclib.running.guard import Run
from aoclib.show.board import SMALL, Board, is_large
from aoclib.show.marks import Mark, layers_of
from aoclib.show.timeline import Timeline
from aoclib.show.views.answers import LEGEND, answer_marks
from aoclib.show.views.any_grid import board_of
from aoclib.show.views.view import View

ROUTE_LEGEND = {"start": "start", "goal": "goal", "trail": "a best route"}


class Round(NamedTuple):
    """The suspect, tried on one grid."""

    expected: Any
    run: Run
    is_broken: bool


@dataclass(frozen=True)
class Hunt(View):
    suspect: str  # Its name.
    play: Callable[[Any], Round]
    counted: Counted | None
    route: Callable[[Any], list[Cell]] | None  # The one that gives the right answer.
    parse: Callable[[str, str], Any]
    symbols: str  # A click goes round these.
    text: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", self.parse(self.text, "the grid"))

    @property
    def tip(self) -> str:
        return "Type in the box, or click a cell to change it."

    def clicked(self, cell: Cell) -> View:
        if place_fault(cell, self.grid):
            return self  # The file that keeps the grid now holds a smaller one.
        row, col = cell
        rows = [list(letters) for letters in as_text(self.grid).split()]
        following = self.symbols.find(rows[row][col]) + 1
        rows[row][col] = self.symbols[following % len(self.symbols)]
        return replace(self, text=as_text(rows).strip())

    def with_text(self, text: str, source: str) -> View:
        is_the_same = self.parse(text, source) == self.grid
        return self if is_the_same else replace(self, text=text.strip())

    def timelines(self) -> list[Timeline]:
        if is_large(self.grid):
            raise GridError(f"the editor takes grids up to {SMALL}x{SMALL}")
        played = self.play(self.grid)
        board = board_of(self.grid) if self.route else Board(self.grid)  # A road needs no dot.
        right = brief(played.expected)
        answer, deed = what_it_did(played.run)
        if played.is_broken:
            sentence = f"You broke it! The right answer is {right}, but {self.suspect} {deed}."
        else:
            sentence = f"Both say {right}. Change the grid until they disagree."
        timeline = Timeline(
            title=f"Bug hunt: break {self.suspect}",
            board=board,
            layers=layers_of(self.marks()),
            sentences=plain([sentence]),
            counters={"right answer": [right], self.suspect: [answer]},
            stressed={0: sentence} if played.is_broken else {},
            steps=[played],
            legend=ROUTE_LEGEND if self.route else LEGEND,
            result=played.is_broken,
        )
        return [timeline]

    def marks(self) -> list[Mark]:
        if self.route:
            route = self.route(self.grid)
            moves = [Mark("trail", *move) for move in pairwise(route)]
            return [Mark("start", route[0]), Mark("goal", route[-1]), *moves]
        if not self.counted:
            return []
        return answer_marks(self.counted, drawn_for(self.counted, self.grid))


def what_it_did(run: Run) -> tuple[str, str]:
    """What the suspect did, in a word for its counter and in a phrase for the sentence."""
    if run.error:
        return "crashes", f"raises {run.error}"
    if run.exceeded:
        return "hangs", "does not finish"
    return brief(run.result), f"says {brief(run.result)}"
