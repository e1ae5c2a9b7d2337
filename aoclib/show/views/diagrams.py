"""A diagram is a picture of no search. Two of them give Day 4's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aoclib import day04
from aoclib.grid import Cell
from aoclib.record.columns import plain
from aoclib.record.rays import record_crosses
from aoclib.show.board import Board
from aoclib.show.marks import Layer, Mark, layers_of
from aoclib.show.timeline import Timeline
from aoclib.show.views.any_grid import board_of
from aoclib.show.views.crosses import diagonal_marks
from aoclib.show.views.view import View

PATTERNS = [
    "M.M.S.S..M.S",
    ".A...A....A.",
    "S.S.M.M..S.M",
    "............",
    "S.M.M.S...M.",
    ".A...A...MAS",
    "S.M.M.S...S.",
]


@dataclass(frozen=True)
class Diagram(View):
    grid: Any
    board: Board
    title: str
    layers: Sequence[Layer]
    sentences: Sequence[str]  # One for each step.
    legend: Mapping[str, str]
    focus: Sequence[Cell] | None = None
    poster: int = 0

    def timelines(self) -> list[Timeline]:
        timeline = Timeline(
            title=self.title,
            board=self.board,
            layers=self.layers,
            sentences=plain(self.sentences),
            focus=self.focus,
            steps=list(self.sentences),
            legend=self.legend,
            poster=self.poster,
        )
        return [timeline]


def eight_directions() -> Diagram:
    middle = 1, 1
    marks = [Mark("current", middle)]
    for d_row, d_col in day04.DIRECTIONS:
        marks.append(Mark("direction", middle, (1 + d_row, 1 + d_col)))
        marks.append(Mark("pair", (1 + 2 * d_row, 1 + 2 * d_col), None, f"({d_row},{d_col})"))
    sentence = "Each pair says what one step that way adds to the row, and to the column."
    board = Board(["   "] * 3, margin=1)
    board.has_rulers = False  # The pairs stand round it, in place of row and column numbers.
    return Diagram(["..."] * 3, board, "The eight directions", layers_of(marks), [sentence], {})


def four_crosses() -> Diagram:
    board = board_of(PATTERNS)
    crosses = record_crosses(PATTERNS, board.area.cells())
    marks = [mark for cross in crosses for mark in diagonal_marks(cross, board)]
    sentence = "The four on the left are crosses. The two on the right are not."
    legend = {"match": "MAS, one way or the other", "mismatch": "not MAS"}
    return Diagram(PATTERNS, board, "What counts as a cross", layers_of(marks), [sentence], legend)
