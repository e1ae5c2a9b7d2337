"""What is recorded of a learner's code: one step for each line that does something."""

from collections.abc import Mapping
from typing import NamedTuple

from aoclib.grid import Cell
from aoclib.record.learner.pairs import Numbers
from aoclib.record.tracing import Source
from aoclib.running.guard import Run

SMALL_GRID = 400  # Cells.
PADDING = "padding"  # The value of a touch that lands in a border of the code's own.


class Touch(NamedTuple):
    """One read or write."""

    cell: Cell | None  # Where it landed; None if it missed the grid.
    value: object = None
    asked: tuple[int, int | None] | None = None  # Where it meant to go, if that is elsewhere.
    wrote: bool = False


class Test(NamedTuple):
    """A comparison, or a value that was asked whether it is true."""

    code: str  # Such as "0 < row".
    values: str  # Such as "0 < 0".
    is_true: bool


class Positions(NamedTuple):
    """A list, deque, set or dict that may hold places. A long one is cut, but for its `size`."""

    items: tuple[Numbers, ...] = ()
    size: int = 0
    amounts: tuple[int, ...] = ()  # If it is a dict of whole numbers, its values.
    cells: tuple[Cell, ...] = ()  # Once it is known which cells the items stand for.
    owner: str = ""  # The function whose variable it is.
    labels: tuple[str, ...] = ()  # The first few items, in short.


class Fold(NamedTuple):
    """A loop that is shown as one step."""

    steps: int
    lines: frozenset[int]  # Those of the loop's own function.
    cells: tuple[Cell, ...]  # In order.
    wrote: bool


class LineStep(NamedTuple):
    """One line, or a fold, and the state after it. A call cuts its line into two steps."""

    source: Source = Source("")
    line: int = 0
    sentence: str = ""
    depth: int = 0
    touches: tuple[Touch, ...] = ()
    tests: tuple[Test, ...] = ()
    outcomes: tuple[str, ...] = ()  # Which way it went, and what it set, called or returned.
    printed: str = ""
    variables: Mapping[str, str] = {}
    positions: Mapping[str, Positions] = {}
    rewritten: Mapping[Cell, str] = {}  # The cells that no longer hold what they did.
    fold: Fold | None = None

    @property
    def current(self) -> Cell | None:
        """The cell that this step read last."""
        return next((t.cell for t in reversed(self.touches) if t.cell and not t.wrote), None)

    @property
    def text(self) -> str:
        return self.source.line(self.line).strip()

    @property
    def cells(self) -> list[Cell]:
        """The cells that this step touched, or asked for off the grid."""
        cells = []
        for touch in self.touches:
            if touch.asked and touch.asked[1] is not None:
                cells.append((touch.asked[0], touch.asked[1]))
            if touch.cell:
                cells.append(touch.cell)
        return cells


class Recording(NamedTuple):
    steps: list[LineStep]  # The last of them is how the run ended.
    run: Run
    stops: Mapping[int, str] = {}  # The steps that bear on a failure, each with a caption.
    cut_short: str = ""  # Why the steps stop before the run did, if they do.
