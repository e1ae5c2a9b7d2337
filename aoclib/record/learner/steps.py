"""What is recorded of a learner's code: one step for each line that does something."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from aoclib.grid import Cell
from aoclib.record.learner.pairs import Numbers
from aoclib.record.learner.touches import Touch
from aoclib.record.tracing import Source
from aoclib.running.guard import Run

SMALL_GRID = 400  # Cells.

CodeLine = tuple[str, int]  # A line: its function's name, and its number.
Kind = Literal[
    "test", "set", "do", "call", "back", "return", "yield", "loop end", "raise", "constant",
    "default",
]  # fmt: skip


class Event(NamedTuple):
    """Something that a line did, besides touching the grid.

    kind       code             values      number
    test       0 < row          0 < 0       1 if it was true
    set        total            3           1 if it is a loop's own variable
    do         seen.add(place)  seen.add((1, 2))
    call       inside           inside(grid, 0, 3)
    back       inside           False
    return     inside           False       (and yield likewise)
    loop end   range(4)         4 turns     the step at which it began
    raise      KeyError: 3
    constant   WORD             'XMAS'      (and default likewise; they ran before the call)
    """

    kind: Kind
    code: str
    values: str = ""
    number: int = 0


class Pair(NamedTuple):
    """Numbers that may be a place or a direction, in one variable or in two."""

    names: tuple[str, ...]
    numbers: Numbers
    is_only_added: bool = False  # Its function uses it in nothing but arithmetic.
    is_doubtful: bool = False  # Its names do not say that it is a row and a column.


class Positions(NamedTuple):
    """A list, deque, set or dict that may hold places. A long one is cut, but for its `size`."""

    items: tuple[Numbers, ...] = ()
    size: int = 0
    amounts: tuple[int, ...] = ()  # If it is a dict of whole numbers, its values.
    cells: tuple[Cell, ...] = ()  # Once it is known which cells the items stand for.
    owner: str = ""  # The function whose variable it is.
    labels: tuple[str, ...] = ()  # The first few items, in short.


class Fold(NamedTuple):
    """Many lines that are shown as one step."""

    is_sweep: bool
    lines: int
    code_lines: frozenset[CodeLine]
    cells: tuple[Cell, ...]  # In the order of their first touch.
    wrote: bool
    called: tuple[str, ...]


class LineStep(NamedTuple):
    """One line, or a fold, and the state after it. A call cuts its line into two steps."""

    source: Source = Source("")
    line: int = 0
    touches: tuple[Touch, ...] = ()
    depth: int = 0
    call: int = 0  # The calls of the learner's functions are numbered as they begin.
    events: tuple[Event, ...] = ()
    printed: str = ""
    names: frozenset[str] = frozenset()  # Those on its line, and other names for its collections.
    given: tuple[Pair, ...] = ()  # As arguments, if this is the first step of a call.
    taken: tuple[Pair, ...] = ()  # By this line's assignments.
    variables: Mapping[str, str] = {}
    positions: Mapping[str, Positions] = {}
    rewritten: Mapping[Cell, str] = {}  # The cells that no longer hold what they did.
    is_skimmed: bool = False  # Deep in a sweep, where only the touches are noted.
    fold: Fold | None = None
    sentence: str = ""

    @property
    def current(self) -> Cell | None:
        """The cell that this step read last."""
        return next((t.cell for t in reversed(self.touches) if t.cell and not t.wrote), None)

    @property
    def code_line(self) -> CodeLine:
        return self.source.name, self.line

    @property
    def text(self) -> str:
        return self.source.line(self.line).strip()

    @property
    def keyword(self) -> str:
        """The first word of its line."""
        return self.text.partition(" ")[0]

    @property
    def cells(self) -> list[Cell]:
        """Those that it touched, or asked for in vain."""
        cells = []
        for touch in self.touches:
            if touch.asked and touch.asked[1] is not None:
                cells.append((touch.asked[0], touch.asked[1]))
            if touch.cell:
                cells.append(touch.cell)
        return cells

    def last(self, kind: Kind) -> Event | None:
        for event in reversed(self.events):
            if event.kind == kind:
                return event
        return None


class Recording(NamedTuple):
    """A run as the recorder saw it, with nothing folded."""

    steps: list[LineStep]  # The last of them is how the run ended.
    run: Run
    shape: tuple[int, int]
    borders: frozenset[int]  # The widths of any padding that the code put round the grid.
    grid_names: frozenset[tuple[str, str]]  # The functions and names of the grid's forms.
    cut_short: str = ""  # Why the steps skip to the end, if they do.
    is_script: bool = False
    answer_at: int | None = None  # The step at which a script prints the answer in question.

    @property
    def is_small(self) -> bool:
        return self.shape[0] * self.shape[1] <= SMALL_GRID
