"""What every view can do."""

from collections.abc import Sequence
from typing import Any

from aoclib.grid import Cell
from aoclib.show.timeline import Timeline


class View:
    """The settings of a picture. A view never changes; a click gives another one."""

    grid: Any

    @property
    def tip(self) -> str:
        """A line that says what a click does, or "" if it does nothing."""
        return ""

    @property
    def handles(self) -> list[Cell]:
        """The cells that can be dragged. A view that has some is painted on, and not clicked."""
        return []

    def timelines(self) -> list[Timeline]:
        raise NotImplementedError

    def clicked(self, cell: Cell) -> "View":
        return self

    def brush_at(self, cell: Cell) -> str:
        """What a stroke paints if it begins here."""
        return ""

    def painted(self, brush: str, cells: Sequence[Cell]) -> "View":
        return self

    def with_text(self, text: str, source: str) -> "View":
        """This view of the grid in a file that keeps it."""
        raise ValueError("only a maze, two views of one maze, or a hunt can be kept in a file")

    def opening_step(self, length: int) -> int:
        """The step to show when this view takes over from another."""
        return 0
