"""Two views on one slider."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from aoclib.grid import Cell
from aoclib.show.timeline import Timeline
from aoclib.show.views.view import View


@dataclass(frozen=True)
class Comparison(View):
    left: View
    right: View

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", self.left.grid)

    @property
    def tip(self) -> str:
        return self.left.tip if self.linked else ""

    @property
    def handles(self) -> list[Cell]:
        return self.left.handles if self.linked else []

    @property
    def linked(self) -> bool:
        """Do clicks go to both sides? They do if both are the same view of one grid."""
        return type(self.left) is type(self.right) and bool(self.left.grid == self.right.grid)

    def timelines(self) -> list[Timeline]:
        return [*self.left.timelines(), *self.right.timelines()]

    def clicked(self, cell: Cell) -> View:
        return self.on_both(lambda view: view.clicked(cell))

    def brush_at(self, cell: Cell) -> str:
        return self.left.brush_at(cell)

    def painted(self, brush: str, cells: Sequence[Cell]) -> View:
        return self.on_both(lambda view: view.painted(brush, cells))

    def with_text(self, text: str, source: str) -> View:
        if not self.linked:
            return super().with_text(text, source)
        return self.on_both(lambda view: view.with_text(text, source))

    def on_both(self, change: Callable[[View], View]) -> View:
        if not self.linked:
            return self
        left, right = change(self.left), change(self.right)
        return self if left is self.left and right is self.right else Comparison(left, right)

    def opening_step(self, length: int) -> int:
        return self.left.opening_step(length)
