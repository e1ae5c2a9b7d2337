"""A grid of any kind, ready to draw: its ground and its letters."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from aoclib.common.require import shape_fault
from aoclib.grid import VIEW_LIMIT, Cell, GridError, check_size, text_of
from aoclib.record.columns import NEVER, Array, Coded, coded
from aoclib.show.marks import Layer, layer

SMALL = 20  # A board with a longer side than this has a magnifier.
HEIGHTS = set("0123456789")
GROUNDS = {"#": "wall", "~": "mud"}
WRITTEN_AS = {"#": "", "~": "", " ": "", ".": "·"}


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

    @property
    def corners(self) -> tuple[Cell, Cell]:
        """The top left cell, and the bottom right one."""
        return (self.top, self.left), (self.top + self.rows - 1, self.left + self.cols - 1)

    def grown(self, by: int) -> "Window":
        return Window(self.top - by, self.left - by, self.rows + 2 * by, self.cols + 2 * by)

    def nearest(self, cell: Cell) -> Cell:
        """The cell of this window that is closest to `cell`."""
        row = min(max(cell[0], self.top), self.top + self.rows - 1)
        return row, min(max(cell[1], self.left), self.left + self.cols - 1)

    def part(self, centre: Cell, side: int) -> "Window":
        """A square inside this window, as nearly centred on `centre` as fits."""
        rows, cols = min(side, self.rows), min(side, self.cols)
        corners = Window(self.top, self.left, self.rows - rows + 1, self.cols - cols + 1)
        return Window(*corners.nearest((centre[0] - rows // 2, centre[1] - cols // 2)), rows, cols)


def is_large(grid: Sequence[Sequence[Any]]) -> bool:
    return max(len(grid), len(grid[0])) > SMALL


class Board:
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
        self.text = [tuple(row if is_text(row) else map(text_of, row)) for row in grid]
        self.area = Window(0, 0, rows, cols)
        self.extent = self.area.grown(margin)  # With room for what falls off the grid.
        self.is_large = is_large(grid)
        self.is_map = is_map  # If not, it is only room to draw in: no ground, no column numbers.
        self.has_rulers = True
        self.has_heights = has_heights  # Then a digit is coloured by its size.
        self.is_faint = False  # For a map whose own pattern would drown what is drawn on it.
        self.tints: dict[str, str] = {}  # The colours of some symbols' cells.
        self.magnified = 9  # The cells along a side of the magnifier.

    @cached_property
    def cells(self) -> Array:
        """Every cell, row by row."""
        return np.indices((self.area.rows, self.area.cols)).reshape(2, -1).T

    @cached_property
    def symbols(self) -> Coded[str]:
        """The text of each of `cells`."""
        return coded(chain.from_iterable(self.text))

    def index_of(self, cells: Any) -> Array:
        """Where some cells are in `cells`."""
        index: Array = np.reshape(cells, (-1, 2)).astype(int) @ (self.area.cols, 1)
        return index

    def among(self, cells: Iterable[Cell]) -> Array:
        """For each of the board's `cells`, is it one of these?"""
        return np.isin(np.arange(len(self.cells)), self.index_of(list(set(cells))))

    def ground_of(self, text: str) -> str:
        """The name of the colour of a cell that holds this text."""
        if self.has_heights and text in HEIGHTS:
            return f"{'faint-' if self.is_faint else ''}height-{text}"
        return GROUNDS.get(text) or self.tints.get(text, "floor")

    def letters(self, kind: str, chosen: Any = True, since: Any = 0, until: Any = NEVER) -> Layer:
        """The letters of the `chosen` cells.

        The last three have one value, or one for each cell.
        """
        labels = self.symbols.map(written)
        has_text = np.array(list(map(bool, labels.table)))[labels.codes]
        some = np.flatnonzero(has_text & chosen)
        since, until = (np.broadcast_to(steps, len(labels))[some] for steps in (since, until))
        return layer(kind, self.cells[some], labels=labels.take(some), since=since, until=until)

    def layers(self, letters_until: Any = NEVER) -> list[Layer]:
        if not self.is_map:
            return []
        ground = layer("ground", self.cells, colours=self.symbols.map(self.ground_of))
        layers = [ground, self.letters("letter", until=letters_until)]
        if not any(map(str.isalpha, self.symbols.table)) or " " in self.symbols.table:
            layers.append(layer("tiles", *self.area.corners))  # Letters alone need no lines.
        if "~" in self.symbols.table:
            layers.append(
                layer("mud", self.cells[self.symbols.codes == self.symbols.table.index("~")])
            )
        if self.has_heights and HEIGHTS & set(self.symbols.table):
            layers += self.shadows()
        return layers

    def shadows(self) -> list[Layer]:
        """Shadows where the ground drops, as if the light came from the top left."""
        levels = np.array([int(text) if text in HEIGHTS else np.nan for text in self.symbols.table])
        heights = levels[self.symbols.codes].reshape(self.area.rows, self.area.cols)
        layers = []
        for axis, away in enumerate([(1, 0), (0, 1)]):
            drops = -np.diff(heights, axis=axis, prepend=np.nan).ravel()
            lower = np.flatnonzero(drops > 0)
            lengths = 0.04 + 0.022 * drops[lower, None]
            layers.append(layer("shadow", self.cells[lower], self.cells[lower] + lengths * away))
        return layers


def is_text(row: Sequence[Any]) -> bool:
    return set(map(type, row)) == {str}


def written(text: str) -> str:
    return WRITTEN_AS.get(text, text)
