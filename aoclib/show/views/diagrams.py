"""Pictures of no search: a grid with marks, rings that someone has grown, and Day 4's rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aoclib import day04
from aoclib.grid import Cell, GridError
from aoclib.record.rays import record_crosses
from aoclib.require import place_fault, plain_place, require_list
from aoclib.show.scene import Mark, Reel, Scene, in_use
from aoclib.show.views.any_grid import board_of, number_marks
from aoclib.show.views.crosses import diagonal_marks
from aoclib.show.views.view import Panning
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
class Diagram(Panning):
    title: str
    frames: Sequence[tuple[str, list[Mark]]]  # A sentence and its marks, for each step.
    legend: Mapping[str, str]
    is_a_sketch: bool = False  # Then labels stand round it, in place of row and column numbers.

    def reels(self) -> list[Reel]:
        board = board_of(self.grid)
        window = board.window(self.centre)
        if self.is_a_sketch:
            window, board.has_rulers = window.grown(1), False
        scenes = []
        for sentence, marks in self.frames:
            shown = [mark for mark in marks if window.holds(mark.cell)]
            dots = [Mark("dot", mark.cell) for mark in marks if mark.kind != "visited"]
            scenes.append(Scene(sentence, window, shown, overview=dots if board.is_large else ()))
        reel = Reel(
            title=self.title,
            board=board,
            scenes=scenes,
            steps=[sentence for sentence, _ in self.frames],
            legend=in_use(self.legend, scenes),
            poster=len(scenes) // 3,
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
    cells = cells_among(given, grid, "marks")
    marks = [Mark("current", cell) for cell in dict.fromkeys(cells)]
    if isinstance(given, Mapping):
        labels = {cell: label_for(given[cell]) for cell in cells}
        for cell, label in labels.items():
            if not 0 < len(label) <= LONGEST_LABEL:
                raise GridError(
                    f"the mark for {cell} is {brief(given[cell])}; "
                    f"it must be written in 1 to {LONGEST_LABEL} characters"
                )
        marks = number_marks(board_of(grid), labels)
    title = f"{count(len(grid), 'row')}, {count(len(grid[0]), 'column')}"
    return Diagram(grid, title, [("", marks)], {}, centre=cells[0] if cells else (0, 0))


def grown_rings(grid: Any, given: Iterable[Iterable[Cell]]) -> Diagram:
    rings = [sorted(cells_among(ring, grid, f"ring {k}")) for k, ring in enumerate(given)]
    if not rings:
        raise GridError("there are no rings; give a list that has a set of places for each")
    frames = []
    earlier: dict[Cell, Mark] = {}
    for number, ring in enumerate(rings):
        marks = [*earlier.values(), *(Mark("waiting", cell) for cell in ring)]
        frames.append((f"Ring {number} holds {count(len(ring), 'place')}.", marks))
        earlier |= {cell: Mark("visited", cell) for cell in ring}
    legend = {"waiting": "frontier", "visited": "earlier rings"}
    return Diagram(grid, "Ring by ring", frames, legend, centre=min(rings[0], default=(0, 0)))


def eight_directions() -> Diagram:
    middle = 1, 1
    marks = [Mark("current", middle)]
    for d_row, d_col in day04.DIRECTIONS:
        marks.append(Mark("direction", middle, (1 + d_row, 1 + d_col)))
        marks.append(Mark("pair", (1 + 2 * d_row, 1 + 2 * d_col), None, f"({d_row},{d_col})"))
    sentence = "Each pair says what one step that way adds to the row, and to the column."
    return Diagram(["..."] * 3, "The eight directions", [(sentence, marks)], {}, is_a_sketch=True)


def four_crosses() -> Diagram:
    board = board_of(PATTERNS)
    crosses = record_crosses(PATTERNS, board.area.cells())
    marks = [mark for cross in crosses for mark in diagonal_marks(cross, board)]
    sentence = "The four on the left are crosses. The two on the right are not."
    legend = {"match": "MAS, one way or the other", "mismatch": "not MAS"}
    return Diagram(PATTERNS, "What counts as a cross", [(sentence, marks)], legend)
