"""The grid on which a call failed, with what was asked of it and what went wrong."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from aoclib import day04, maze
from aoclib.common.wording import size_of
from aoclib.grid import Cell
from aoclib.practice.diagnosis.findings import Difference
from aoclib.practice.exercises.calls import asked_for
from aoclib.practice.exercises.catalogue import Task
from aoclib.practice.trials import AnyOrder, Trial
from aoclib.record.finds import CROSSES, WORDS, Counted, Find, are_neighbors, drawn_for, jumps_in
from aoclib.record.paths import is_list_of_cells, is_move
from aoclib.show.board import Board, Window, is_large
from aoclib.show.draw.image import ImageCanvas
from aoclib.show.draw.still import draw_legend
from aoclib.show.marks import Mark, layers_of
from aoclib.show.views import answers

LEGEND = {
    "missed": "missed",
    "missed-step": "missed",
    "extra": "counted in error",
    "extra-step": "counted in error",
    "lacking": "missed",
    "surplus": "should not be there",
    "wrap": "wraps round",
    "copies": "counted more than once",
}
PATH_LEGEND = {"trail": "a move", "extra-step": "no move"}
MARGIN = 3  # A ray reaches no further off the grid.
CORNER = 14  # The cells along a side of the part of a large grid that is drawn.


class Picture(NamedTuple):
    board: Board
    window: Window
    marks: list[Mark]
    caption: str
    legend: dict[str, str]

    def html(self) -> str:
        """The picture as an image, which Jupyter shows even in an untrusted notebook."""
        inner = min(392, max(196, 42 * (self.window.cols + 1)))
        canvas, layers = ImageCanvas(inner + 16), [*self.board.layers(), *layers_of(self.marks)]
        y = canvas.board(self.board, layers, 0, self.window, (8, 4, inner, 400))
        y = canvas.paragraph(8, y + 8, inner, self.caption, 12, "muted") + 6
        kinds = {mark.kind for mark in self.marks}
        if legend := {kind: meaning for kind, meaning in self.legend.items() if kind in kinds}:
            y = draw_legend(canvas, legend, 8, y, inner)
        return f"<div>{canvas.finish(y, f'The grid. {self.caption}')}</div>"


Question = tuple[list[Mark], str]  # What a call asks about, drawn and in words.


def a_cell(row: int, col: int) -> Question:
    return [Mark("asked", (row, col))], f"The cell is {(row, col)}"


def a_place(place: Cell) -> Question:
    return a_cell(*place)


def a_ray(row: int, col: int, d_row: int, d_col: int, steps: int = 3) -> Question:
    start, end = (row, col), (row + steps * d_row, col + steps * d_col)
    caption = f"From {start}, going {day04.DIRECTIONS[d_row, d_col]}"
    return [Mark("ray", start, end), Mark("current", start)], caption


def a_ring(ring: set[Cell]) -> Question:
    return [Mark("waiting", cell) for cell in ring], "The ring that it was given"


QUESTIONS: dict[str, Callable[..., Question]] = {
    "day04-bounds": a_cell,
    "day04-cross": a_cell,
    "day04-diagonal": a_cell,
    "day04-from": a_cell,
    "day04-fits": a_ray,
    "day04-letter": a_ray,
    "day04-ray": a_ray,
    "day10-highest": a_place,
    "day10-rating": a_place,
    "day10-score": a_place,
    "day10-sources": a_place,
    "day10-uphill": a_place,
    "day10-ring": a_ring,
    "day10-neighbors": a_place,
    "fire": a_place,
}


def failure_picture(task: Task | None, failure: Trial, difference: Difference) -> Picture:
    grid, *others = failure.arguments
    marks: list[Mark] = []
    caption = ""
    if is_large(grid):
        caption = f"The top left of a grid of {size_of(grid)}"
    elif task:
        if task.name in QUESTIONS:
            marks, caption = QUESTIONS[task.name](*others)
        if task.counted:
            marks = [*found_marks(task.counted, failure, difference), *marks]
        if isinstance(task.exercise.accepts, AnyOrder):
            marks += place_marks(task.exercise.accepts, failure)
        if task.name == "maze-path" and is_list_of_cells(failure.got, grid):
            marks, caption = path_marks(grid, failure.got), "The path that it gave"
        if task.part and not failure.expected:
            caption = "There is nothing to count"
    board = Board(grid, margin=MARGIN)
    window = board.area.part((0, 0), CORNER) if board.is_large else around(board.area, marks)
    legend = PATH_LEGEND if task and task.name == "maze-path" else answers.LEGEND | LEGEND
    return Picture(board, window, marks, caption, legend)


def around(area: Window, marks: list[Mark]) -> Window:
    """The grid, and as much beside it as the marks need."""
    ends = [end for mark in marks for end in (mark.cell, mark.to or mark.cell)]
    cells = [*area.corners, *((int(row), int(col)) for row, col in ends)]
    rows, cols = zip(*cells, strict=True)
    return Window(min(rows), min(cols), max(rows) - min(rows) + 1, max(cols) - min(cols) + 1)


def path_marks(walls: maze.Maze, path: list[Cell]) -> list[Mark]:
    moves = [move for move in pairwise(path) if move[0] != move[1]]
    return [Mark("trail" if is_move(walls, *move) else "extra-step", *move) for move in moves]


def place_marks(any_order: AnyOrder, failure: Trial) -> list[Mark]:
    """Where a list of neighbours is wrong, on the grid or just off it."""
    theirs = any_order.places_in(failure.got, failure.arguments)
    if theirs is None:
        return []
    extent = Board(failure.grid, margin=MARGIN).extent
    surplus = [cell for cell in extent.cells() if cell in theirs - set(failure.expected)]
    lacking = [cell for cell in failure.expected if cell not in theirs]
    return [Mark("lacking", cell) for cell in lacking] + [Mark("surplus", cell) for cell in surplus]


def found_marks(counted: Counted, failure: Trial, difference: Difference) -> list[Mark]:
    """The marks for what the call should have counted, and for what it got wrong."""
    missed = set(map(counted.identity, difference.missed))
    there = asked_for(drawn_for(counted, failure.grid), failure.arguments)
    found = [find for find in there if counted.identity(find) not in missed]
    marks = answers.answer_marks(counted, found)
    drawn = {(mark.cell, mark.to) for mark in marks if mark.kind in ("flow", "summit")}
    for kind, finds in ("missed", difference.missed), ("extra", difference.extra):
        for find in finds:
            marks += [m for m in outline(kind, counted, find) if (m.cell, m.to) not in drawn]
    for find, times in Counter(difference.repeated).items():
        cell = find.start if counted in (WORDS, CROSSES) else find.end
        marks.append(Mark("copies", cell, label=f"×{times}"))
    return list(dict.fromkeys(marks))


def fault_marks(task: Task | None, difference: Difference) -> tuple[list[Mark], dict[str, str]]:
    """What went wrong, to lie under each step of a replay, and what those marks mean."""
    marks = []
    if task and task.counted:
        for kind, finds in ("missed", difference.missed), ("extra", difference.extra):
            if finds:
                marks += [m for m in outline(kind, task.counted, finds[0]) if m.kind != "wrap"]
    return marks, {mark.kind: LEGEND[mark.kind] for mark in marks if mark.kind in LEGEND}


def outline(kind: str, counted: Counted, find: Find) -> list[Mark]:
    """A straight word or a cross as capsules, and anything else step by step."""
    if counted is CROSSES:
        centre, *tips = find.cells
        if all(are_neighbors(centre, tip) for tip in tips):
            return [Mark(kind, tips[0], tips[2]), Mark(kind, tips[1], tips[3])]
        return [Mark(kind, cell) for cell in find.cells]
    if find.direction and not jumps_in(find):
        return [Mark(kind, find.start, find.end), Mark(kind, find.start)]
    marks = []
    for here, onward in pairwise(find.cells):
        marks.append(Mark(f"{kind}-step" if are_neighbors(here, onward) else "wrap", here, onward))
    return [*marks, Mark(f"{kind}-end", find.end)]
