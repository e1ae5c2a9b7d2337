"""Pictures of no search: a grid with marks, rings that someone has grown, and Day 4's rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aoclib import day04
from aoclib.grid import Cell, GridError
from aoclib.record.columns import plain
from aoclib.record.rays import record_crosses
from aoclib.require import place_fault, plain_place, require_list
from aoclib.show.board import Board
from aoclib.show.draw.palette import shade_of
from aoclib.show.marks import Layer, Mark, layer, layers_of
from aoclib.show.reel import Reel
from aoclib.show.views.any_grid import board_of, distance_layers
from aoclib.show.views.crosses import diagonal_marks
from aoclib.show.views.view import View
from aoclib.wording import brief, count

LONGEST_LABEL = 5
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

    def reels(self) -> list[Reel]:
        reel = Reel(
            title=self.title,
            board=self.board,
            layers=self.layers,
            sentences=plain(self.sentences),
            focus=self.focus,
            steps=list(self.sentences),
            legend=self.legend,
            poster=len(self.sentences) // 3,
        )
        return [reel]


def cells_among(places: Iterable[Any], grid: Any, name: str) -> list[Cell]:
    require_list(places, name, grid)
    cells = []
    for place in places:
        if fault := place_fault(place, grid):
            raise GridError(f"{name} holds {brief(place)}, which {fault}")
        cells.append(plain_place(place, grid))
    return cells


def label_for(value: object) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def marked_grid(grid: Any, given: Iterable[Cell] | Mapping[Cell, object]) -> Diagram:
    cells, board = cells_among(given, grid, "marks"), board_of(grid)
    layers = [layer("marked", list(dict.fromkeys(cells)))]
    if isinstance(given, Mapping):
        labels = {cell: label_for(given[cell]) for cell in cells}
        for cell, label in labels.items():
            if not 0 < len(label) <= LONGEST_LABEL:
                raise GridError(
                    f"the mark for {cell} is {brief(given[cell])}; "
                    f"it must be written in 1 to {LONGEST_LABEL} characters"
                )
        marks = [Mark("number", cell, label=label) for cell, label in labels.items()]
        layers = distance_layers(board, marks)
    title = f"{count(len(grid), 'row')}, {count(len(grid[0]), 'column')}"
    return Diagram(grid, board, title, layers, [""], {}, cells[:1] or None)


def grown_rings(grid: Any, given: Iterable[Iterable[Cell]]) -> Diagram:
    rings = [sorted(cells_among(ring, grid, f"ring {k}")) for k, ring in enumerate(given)]
    if not rings:
        raise GridError("there are no rings; give a list that has a set of places for each")
    layers, sentences = [], []
    for k, ring in enumerate(rings):
        colour = shade_of(k, len(rings) - 1)
        layers.append(layer("waiting", ring, colours=colour, since=k, until=k + 1))
        layers.append(layer("visited", ring, colours=colour, since=k + 1))
        sentences.append(f"Ring {k} holds {count(len(ring), 'place')}.")
    legend = {"visited": "earlier rings", "waiting": "frontier"}
    focus = [min(ring, default=(0, 0)) for ring in rings]
    return Diagram(grid, board_of(grid), "Ring by ring", layers, sentences, legend, focus)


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
