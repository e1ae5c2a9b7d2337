"""What every view can do, and the two ways in which one copes with a large grid."""

from dataclasses import dataclass, field, replace
from typing import Any

from aoclib.grid import Cell
from aoclib.show.scene import Board, Reel, Window, is_large

# Recording every ray of a full-size grid takes seconds, so only this square is recorded.
RECORDED = 8


class View:
    """The settings of a picture. A view never changes; a click gives another one."""

    grid: Any

    @property
    def tip(self) -> str:
        """What a click does, if anything."""
        return ""

    def reels(self) -> list[Reel]:
        raise NotImplementedError

    def clicked(self, cell: Cell) -> "View":
        return self

    def panned(self, cell: Cell) -> "View":
        """The view after a click on the overview."""
        return self

    def with_text(self, text: str, source: str) -> "View":
        """This view of the grid in a file that keeps it."""
        raise ValueError("only a maze, or two views of one maze, can be kept in a file")

    def opening_step(self, previous: int, scenes: int) -> int:
        """The step to show when this view takes over from one that was at step `previous`."""
        return 0


@dataclass(frozen=True)
class Panning(View):
    """A view whose window is moved by a click on the overview."""

    grid: Any
    centre: Cell = field(default=(0, 0), kw_only=True)

    @property
    def tip(self) -> str:
        return "Click the overview to move the window." if is_large(self.grid) else ""

    def panned(self, cell: Cell) -> View:
        return replace(self, centre=cell)

    def opening_step(self, previous: int, scenes: int) -> int:
        return min(previous, scenes - 1)


@dataclass(frozen=True)
class Windowed(Panning):
    """A view that records only the part of a large grid that is in its window."""

    def opening_step(self, previous: int, scenes: int) -> int:
        return 0  # Another part of the grid is another recording.

    def frame(self, reach: int) -> tuple[Board, Window, Window]:
        """The board, the part of it to record, and a window with room for `reach` around that."""
        board = Board(self.grid, margin=1)
        if not board.is_large:
            return board, board.area, board.extent
        area = board.area.part(self.centre, RECORDED, RECORDED)
        middle = area.top + area.rows // 2, area.left + area.cols // 2
        return board, area, board.window(middle, RECORDED + 2 * reach)


def where(board: Board, area: Window) -> str:
    if not board.is_large:
        return "the grid"
    top, left, rows, cols = area
    return f"rows {top} to {top + rows - 1}, columns {left} to {left + cols - 1}"
