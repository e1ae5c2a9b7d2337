"""The steps of a replay, with each sweep over the grid folded into one."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from aoclib.grid import Cell
from aoclib.record.learner.grids import Touch
from aoclib.record.learner.variables import Positions
from aoclib.record.tracing import Source

# A run of this many lines that do no more than move through the cells in order is a sweep.
SWEEP = 24

CodeLine = tuple[str, int]  # A line: its function's name, and its number.


class LineStep(NamedTuple):
    """One line, or a sweep, and the state after it."""

    source: Source = Source("")
    line: int = 0
    touches: tuple[Touch, ...] = ()
    printed: str = ""
    depth: int = 0
    variables: Mapping[str, str] = {}
    positions: Mapping[str, Positions] = {}
    rewritten: Mapping[Cell, str] = {}  # The cells that no longer hold what they did.
    sweep: "Sweep | None" = None
    sentence: str = ""

    @property
    def current(self) -> Cell | None:
        """The cell that this step read last."""
        return next((t.cell for t in reversed(self.touches) if t.cell and not t.wrote), None)

    @property
    def code_line(self) -> CodeLine:
        return self.source.name, self.line


@dataclass
class Sweep:
    code_lines: set[CodeLine] = field(default_factory=set)
    lines: int = 0
    cells: dict[Cell, None] = field(default_factory=dict)  # In the order of their first touch.
    wrote: bool = False
    last: tuple[Touch, ...] = ()

    def take(self, step: LineStep) -> None:
        self.code_lines.add(step.code_line)
        self.lines += 1
        for touch in step.touches:
            self.wrote |= touch.wrote
            if touch.cell:
                self.cells[touch.cell], self.last = None, (touch,)


def follows(before: Cell, cell: Cell) -> bool:
    """Is `cell` the next one, going row by row or column by column?"""
    down, across = cell[0] - before[0], cell[1] - before[1]
    return (down == 1 and across <= 0) or (across == 1 and down <= 0)


class Steps:
    """Collects steps. `complete` fills in the variables, which only a step that is kept needs."""

    def __init__(self, complete: Callable[[LineStep], LineStep]) -> None:
        self.complete = complete
        self.kept: list[LineStep] = []
        self.completed = 0  # Steps that were later folded included.
        self.start_run()

    def start_run(self) -> None:
        self.run = len(self.kept)  # The steps from here on may yet prove to be a sweep.
        self.sweep: Sweep | None = None
        self.cell: Cell | None = None
        self.stay = self.last_stay = 0  # How many lines have run at this cell, and at the last.

    def add(self, step: LineStep, is_searching: bool) -> None:
        if is_searching or step.printed or not self.only_moves_on(step):
            self.keep(step)
            self.start_run()
        elif self.sweep and step.code_line in self.sweep.code_lines:
            self.fold(self.sweep, self.run)
            self.sweep.take(step)
        else:
            self.keep(step)
            self.look_for_sweep()

    def only_moves_on(self, step: LineStep) -> bool:
        self.stay += 1
        for touch in step.touches:
            if touch.asked or not touch.cell:
                return False
            if self.cell and touch.cell != self.cell:
                # A ray also goes from cell to cell, but far faster than the scan that sent it.
                if not follows(self.cell, touch.cell) or self.stay * 3 + 6 < self.last_stay:
                    return False
                self.stay, self.last_stay = 0, self.stay
            self.cell = touch.cell
        return True

    def keep(self, step: LineStep) -> None:
        self.kept.append(step := self.complete(step))
        self.completed += 1
        if self.sweep and len(self.kept) == self.run + 1:
            self.end_sweep(self.sweep, step)

    def end_sweep(self, sweep: Sweep, after: LineStep) -> None:
        folded = self.kept[self.run - 1]
        rewritten = after.rewritten if sweep.wrote else folded.rewritten
        self.kept[self.run - 1] = folded._replace(touches=sweep.last, rewritten=rewritten)

    def look_for_sweep(self) -> None:
        if len(self.kept) - self.run < SWEEP:
            return
        times = Counter(step.code_line for step in self.kept[self.run :])
        first = next(
            (k for k in range(self.run, len(self.kept)) if times[self.kept[k].code_line] > 1), None
        )
        if first is None or max(times.values()) < 3:
            return  # Many lines, but no loop.
        self.sweep = Sweep(code_lines=set(times))
        folded = self.kept[first]._replace(sweep=self.sweep, variables={})
        self.fold(self.sweep, first)
        self.kept.append(folded)
        self.run = len(self.kept)

    def fold(self, sweep: Sweep, start: int) -> None:
        for step in self.kept[start:]:
            sweep.take(step)
        del self.kept[start:]
