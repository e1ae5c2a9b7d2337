"""What a view shows, as data that the player, the stills and the exported page all draw."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from aoclib.grid import VIEW_LIMIT, Cell, GridError, check_size, text_of
from aoclib.record.tracing import Source
from aoclib.require import shape_fault

# A grid up to this size is shown whole; a larger one gets an overview and a window.
WHOLE = 20
WINDOW = 14


class Window(NamedTuple):
    """A rectangle of cells. It may reach off the grid."""

    top: int
    left: int
    rows: int
    cols: int

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.rows and 0 <= cell[1] - self.left < self.cols

    def cells(self) -> Iterator[Cell]:
        for row in range(self.top, self.top + self.rows):
            for col in range(self.left, self.left + self.cols):
                yield row, col

    def grown(self, by: int) -> "Window":
        return Window(self.top - by, self.left - by, self.rows + 2 * by, self.cols + 2 * by)

    def nearest(self, cell: Cell) -> Cell:
        """The cell of this window that is closest to `cell`."""
        row = min(max(cell[0], self.top), self.top + self.rows - 1)
        return row, min(max(cell[1], self.left), self.left + self.cols - 1)

    def part(self, centre: Cell, rows: int, cols: int) -> "Window":
        """A window inside this one, as nearly centred on `centre` as fits."""
        rows, cols = min(rows, self.rows), min(cols, self.cols)
        corners = Window(self.top, self.left, self.rows - rows + 1, self.cols - cols + 1)
        return Window(*corners.nearest((centre[0] - rows // 2, centre[1] - cols // 2)), rows, cols)


def is_large(grid: Sequence[Sequence[Any]]) -> bool:
    return max(len(grid), len(grid[0])) > WHOLE


class Board:
    """A grid of any kind, ready to draw: the text of each cell, and how dark its ground is."""

    def __init__(
        self,
        grid: Sequence[Sequence[Any]],
        margin: int = 0,
        is_map: bool = True,
        has_heights: bool = True,
    ) -> None:
        if fault := shape_fault(grid):
            raise GridError(fault)
        rows, cols = len(grid), len(grid[0])
        check_size(rows, cols, VIEW_LIMIT)
        self.text = [tuple(row if isinstance(row, str) else map(text_of, row)) for row in grid]
        self.area = Window(0, 0, rows, cols)
        self.extent = self.area.grown(margin)  # With room for what falls off the grid.
        self.is_large = is_large(grid)
        self.is_map = is_map  # If not, it is only room to draw in: no ground, no column numbers.
        self.has_rulers = True
        self.has_heights = has_heights  # Then a digit is shaded by its size.

    def rewritten(self, cells: Iterable[tuple[Cell, str]]) -> "Board":
        board = copy.copy(self)
        board.text = self.text.copy()
        for (row, col), text in cells:
            board.text[row] = (*board.text[row][:col], text, *board.text[row][col + 1 :])
        return board

    def window(self, centre: Cell = (0, 0), size: int = WINDOW) -> Window:
        """The whole board, or a readable part of a large one."""
        return self.extent.part(centre, size, size) if self.is_large else self.extent

    def following(self, window: Window, cell: Cell) -> Window:
        """`window` if it still holds `cell`, so that the picture moves no more than it must."""
        if window.holds(cell):
            return window
        # Snapping to a few positions lets steps share their drawing.
        return self.window((round(cell[0] / 6) * 6, round(cell[1] / 6) * 6))


class Mark(NamedTuple):
    """Something drawn on a cell, or from one cell to another. `shapes.py` lists the kinds."""

    kind: str
    cell: Cell
    to: Cell | None = None
    label: str = ""
    cells: tuple[Cell, ...] = ()  # All that it covers, if that is a whole patch.


class Chip(NamedTuple):
    text: str
    kind: str = "plain"


class Shelf(NamedTuple):
    """A named collection, such as the queue, as a row of chips."""

    name: str
    chips: tuple[Chip, ...]
    is_main: bool = False  # The queue or stack, which is drawn large.


class Choice(NamedTuple):
    label: str
    right: bool
    why: str  # Shown beside the label once the question is answered.
    cells: tuple[Cell, ...] = ()  # A click on any of them picks it.
    alone: bool = False  # "None of them".

    @property
    def span(self) -> tuple[Cell, Cell] | None:
        return (self.cells[0], self.cells[-1]) if self.cells else None


class Question(NamedTuple):
    """Asked at a scene, about what happens next."""

    prompt: str
    choices: tuple[Choice, ...]
    several: bool = False  # More than one choice may be right.
    elsewhere: str = "Pick from the list."  # What to say about a click on another cell.


class Pointer(NamedTuple):
    """A spot on one board that, from some step on, lights marks on the first board."""

    cell: Cell
    since: int
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Scene:
    """One picture."""

    sentence: str
    window: Window
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    counters: Mapping[str, object] = field(default_factory=dict)
    shelves: Sequence[Shelf] = ()
    source: Source | None = None
    lit: frozenset[int] = frozenset()
    overview: Sequence[Mark] = ()
    rewritten: tuple[tuple[Cell, str], ...] = ()  # Cells that differ from the reel's board.
    bare: bool = False  # Without the reel's backdrop and overview, which would tell the answer.
    stressed: str = ""  # The start of the sentence, if that is to stand out.
    numbers_lines: bool = False  # Those of the source.


class OnDemand(Sequence[Scene]):
    """A scene for each step, made when it is asked for."""

    def __init__(self, steps: Sequence[Any], make: Callable[[int, Any], Scene]) -> None:
        self.steps, self.make = steps, make

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: Any) -> Any:
        numbers = range(len(self))[index]
        if isinstance(numbers, range):
            return [self[number] for number in numbers]
        return self.make(numbers, self.steps[numbers])


@dataclass(frozen=True, kw_only=True)
class Reel:
    """The scenes of one view, in order, and what they share."""

    title: str
    board: Board
    scenes: Sequence[Scene]
    steps: Sequence[Any] = ()  # The recording behind the scenes.
    legend: Mapping[str, str] = field(default_factory=dict)  # What each kind of mark means here.
    rules: Sequence[str] = ()  # What someone who has seen no lesson needs to know.
    questions: Mapping[int, Question] = field(default_factory=dict)  # By step.
    skips: Mapping[int, int] = field(default_factory=dict)  # Where a step on leads, if not next.
    stops: Sequence[int] = ()  # The steps that matter most. The player opens at the first.
    touching: Mapping[Cell, Sequence[int]] | None = None  # The steps that a click on a cell visits.
    pointers: Sequence[Pointer] = ()
    backdrop: Sequence[Mark] = ()  # Under every scene.
    overview: Sequence[Mark] = ()
    work: str = ""  # What it cost in all, for comparing.
    result: Any = None
    poster: int = 0  # The scene that best stands for the whole reel.

    def scene(self, step: int) -> Scene:
        """A reel that is shorter than the one beside it rests on its last scene."""
        return self.scenes[min(step, len(self.scenes) - 1)]


def in_use(legend: Mapping[str, str], scenes: Iterable[Scene], *others: Mark) -> dict[str, str]:
    """The part of `legend` that some scene needs."""
    kinds = {mark.kind for scene in scenes for mark in scene.marks} | {m.kind for m in others}
    return {kind: meaning for kind, meaning in legend.items() if kind in kinds}
