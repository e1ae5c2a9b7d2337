"""What a view shows, as data that the player, the stills and the exported page all draw.

Nothing is listed step by step that can be given once, with the steps at which it comes and goes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from aoclib.grid import Cell
from aoclib.record.columns import NEVER, Array, Coded, Texts, filled, plain
from aoclib.record.tracing import Source
from aoclib.show.board import Board, Window
from aoclib.show.marks import Layer


class Chip(NamedTuple):
    text: str
    kind: str = "plain"
    colour: str = ""


class Shelf(NamedTuple):
    """A named collection, as a row of chips."""

    name: str
    chips: tuple[Chip, ...]
    is_main: bool = False  # The queue or stack, which is drawn large.


@dataclass(frozen=True, kw_only=True)
class ChangingShelf:
    """A shelf whose chips come and go, such as a queue. Each field from `labels` on is by entry."""

    name: str
    order: Array  # The entries, from left to right.
    ends: tuple[int, int]  # Of a long row, how many chips are shown from the left and the right.
    front: str = ""  # What the left end is called, if this is the queue or stack.
    empty: str = "empty"
    labels: Texts
    kinds: Coded[str]
    colours: Coded[str]
    since: Array
    until: Array

    def __getitem__(self, step: int) -> Shelf:
        is_held = (self.since <= step) & (step < self.until)
        entries = self.order[is_held[self.order]].tolist()
        head, tail = self.ends
        if not entries:
            chips = [Chip(self.empty, "gap")]
        elif len(entries) > head + 1 + tail:
            gap = Chip(f"{len(entries) - head - tail:,} more", "gap")
            chips = [*map(self.chip, entries[:head]), gap, *map(self.chip, entries[-tail:])]
        else:
            chips = list(map(self.chip, entries))
        if entries and self.front:
            chips.insert(0, Chip(self.front, "end"))
        return Shelf(self.name, tuple(chips), is_main=bool(self.front))

    def chip(self, entry: int) -> Chip:
        return Chip(self.labels[entry], self.kinds[entry], self.colours[entry])


class Code(NamedTuple):
    """A function, with the lines that ran in one step."""

    source: Source
    lit: frozenset[int] = frozenset()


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
    """Asked at a step, about what happens next. A browser stores the answer under its `repr`."""

    prompt: str
    choices: tuple[Choice, ...]
    several: bool = False  # More than one choice may be right.
    elsewhere: str = "Pick from the list."  # What to say about a click on another cell.


@dataclass(frozen=True, kw_only=True)
class Timeline:
    """All the steps of one picture. From `sentences` to `scroll`, a field has a value a step."""

    title: str
    board: Board
    layers: Sequence[Layer] = ()
    letters_until: Any = NEVER  # The step at which the board's letters go: one, or one a cell.
    sentences: Texts
    counters: Mapping[str, Any] = field(default_factory=dict)  # All numbers, or all texts.
    shelves: Sequence[Coded[Shelf] | ChangingShelf] = ()
    code: Coded[Code] | None = None
    focus: Any = None  # The cell in the middle of the magnifier.
    scroll: Array | None = None  # The top row, if the marks go on below the board.
    numbers_lines: bool = False  # Those of the code.
    stressed: Mapping[int, str] = field(default_factory=dict)  # The start of a step's sentence.
    steps: Sequence[Any] = ()  # The recording behind it.
    legend: Mapping[str, str] = field(default_factory=dict)  # What each kind of mark means here.
    rules: Sequence[str] = ()  # What someone who has seen no lesson needs to know.
    questions: Mapping[int, Question] = field(default_factory=dict)  # By step.
    stops: Sequence[int] = ()  # The steps that matter most. The player opens at the first.
    rings: Sequence[int] = ()  # The steps at which the frontier is one whole ring.
    touching: Mapping[Cell, Sequence[int]] | None = None  # The steps that a click on a cell visits.
    work: str = ""  # What it cost in all, for comparing.
    result: Any = None
    poster: int = 0  # The step that best stands for the whole timeline.

    def __len__(self) -> int:
        return len(self.sentences)

    def own_step(self, step: int) -> int:
        """The step to show: one that is shorter than its neighbour stays on its last step."""
        return min(step, len(self) - 1)

    @cached_property
    def all_layers(self) -> list[Layer]:
        return [*self.board.layers(self.letters_until), *self.layers]

    @cached_property
    def counter_texts(self) -> dict[str, Texts]:
        return {
            name: plain(values) if isinstance(values[0], str) else filled("{n}", n=values)
            for name, values in self.counters.items()
        }

    def window_at(self, step: int) -> Window:
        extent = self.board.extent
        return extent if self.scroll is None else extent._replace(top=int(self.scroll[step]))

    def magnified_at(self, step: int) -> Window:
        row, col = (0, 0) if self.focus is None else self.focus[step]
        return self.board.extent.part((int(row), int(col)), self.board.magnified)

    def first_step_of(self, kind: str) -> int:
        """The first step that shows a kind of mark. A group goes by the name of its colour."""
        if kind.startswith("group-"):
            return min(layer.in_colour(kind).first_step for layer in self.layers)
        return min((layer.first_step for layer in self.layers if layer.kind == kind), default=NEVER)
