"""Follow each printed number from run to run, to see whether it could be an answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from aoclib.practice.programs.printout import Line, Printout, Slot, wording_of

PARTS = 1, 2
PLAIN = re.compile(r"\W*<(one|two)>[^\w#]*#[^\w#]*")  # The wording of "Part 1: 123".
MOST_IN_A_LINE = 20  # A line with more numbers is data, such as a printed grid.
LOG_ENDS = -1, -2, -3, 0, 1  # Of the many lines of a log, only these may hold an answer.


class Sample(NamedTuple):
    """The runs on one of several grids of the same size, with that grid's right answers."""

    runs: list[Printout]
    answers: Mapping[int, int]

    def is_steady(self, slot: Slot) -> bool:
        """Did every run on this grid print the same there?"""
        return len({run.value(slot) for run in self.runs}) == 1


class Column(NamedTuple):
    """One printed number, followed over all the samples like a column of a table."""

    slot: Slot
    line: Line  # On the first grid.
    value: float  # Likewise.
    right_for: list[int]  # The parts whose answer it is on every grid.
    is_candidate: bool  # It changes with the grid, and not between two runs on one grid.
    is_in_a_log: bool  # How many such lines there are changes with the grid.

    @property
    def order(self) -> tuple[int, int]:
        return self.line.position, self.slot.nth

    @property
    def is_plain(self) -> bool:
        return bool(PLAIN.fullmatch(wording_of(self.line.text)))


def columns_of(samples: Sequence[Sample], smaller: Sequence[Printout]) -> Iterator[Column]:
    """A column for each printed number. Runs on `smaller` grids show which lines are logs."""
    runs = [sample.runs[0] for sample in samples]
    answers = {part: [sample.answers[part] for sample in samples] for part in PARTS}
    for shape, lines in runs[0].lines.items():
        if shape.count("#") > MOST_IN_A_LINE or not all(run.count(shape) for run in runs):
            continue
        is_a_log = any(run.count(shape) != len(lines) for run in [*runs, *smaller])
        indices: Sequence[int] = range(-len(lines), 0)
        if is_a_log:
            indices = [index for index in LOG_ENDS if abs(index) < len(lines)]
        for index in indices:
            for nth, value in enumerate(lines[index].numbers):
                slot = Slot(shape, index, nth)
                values = [run.value(slot) for run in runs]
                right_for = [part for part in PARTS if values == answers[part]]
                changes = len(set(values)) > 1 or len(samples) == 1
                is_steady = all(sample.is_steady(slot) for sample in samples)
                yield Column(slot, lines[index], value, right_for, changes and is_steady, is_a_log)
