"""Two views on one slider."""

from dataclasses import dataclass

from aoclib.grid import Cell
from aoclib.show.scene import Reel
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
    def linked(self) -> bool:
        """Views of one grid take each click together; otherwise a click has no clear meaning."""
        return type(self.left) is type(self.right) and bool(self.left.grid == self.right.grid)

    def reels(self) -> list[Reel]:
        return [*self.left.reels(), *self.right.reels()]

    def clicked(self, cell: Cell) -> View:
        return (
            self.becomes(self.left.clicked(cell), self.right.clicked(cell)) if self.linked else self
        )

    def panned(self, cell: Cell) -> View:
        return (
            self.becomes(self.left.panned(cell), self.right.panned(cell)) if self.linked else self
        )

    def with_text(self, text: str, source: str) -> View:
        if not self.linked:
            return super().with_text(text, source)
        return self.becomes(self.left.with_text(text, source), self.right.with_text(text, source))

    def becomes(self, left: View, right: View) -> View:
        return self if left is self.left and right is self.right else Comparison(left, right)

    def opening_step(self, previous: int, scenes: int) -> int:
        return self.left.opening_step(previous, scenes)
