"""One printed number, followed from grid to grid."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import StatisticsError, correlation
from typing import NamedTuple

from aoclib.practice.programs.output import HINTS, KEPT_OF_A_KIND, Printed, Slot

PARTS = 1, 2
USUAL = 0.6  # A number must be printed for this share of the grids.


def other_part(part: int) -> int:
    return 2 if part == 1 else 1


class Sample(NamedTuple):
    """One run that ended well: what was printed, and what is true of its grid."""

    numbers: Mapping[Slot, Printed]
    answers: Mapping[int, int]
    side: int
    counts: Sequence[int]  # Of each symbol.


class Column:
    """One slot, over all the samples. The largest grid comes last."""

    def __init__(self, slot: Slot, samples: Sequence[Sample]) -> None:
        self.slot = slot
        self.samples = [sample for sample in samples if slot in sample.numbers]
        self.values = [sample.numbers[slot].value for sample in self.samples]
        self.printed = self.samples[-1].numbers[slot]
        self.varies = len(set(self.values)) > 1
        self.is_whole = all(isinstance(value, int) for value in self.values)
        # A log has a line for each row, say, or for each trailhead.
        repeats = {sample.numbers[slot].repeats for sample in self.samples}
        self.is_in_a_log = len(repeats) > 1 or self.printed.repeats > KEPT_OF_A_KIND

    def right_on(self, part: int) -> list[Sample]:
        return [s for s in self.samples if s.numbers[self.slot].value == s.answers[part]]

    def is_right(self, part: int) -> bool:
        """On every grid or, since a program may have a fixed size, on all the largest."""
        right = self.right_on(part)
        largest = [sample for sample in self.samples if sample.side == self.samples[-1].side]
        needed = largest if len(largest) > 1 else self.samples
        return self.varies and all(sample in right for sample in needed)

    def is_often_right(self, part: int) -> bool:
        """On a third of the grids, and with three different answers, is more than luck."""
        answers = [sample.answers[part] for sample in self.right_on(part)]
        return len(answers) >= len(self.samples) / 3 and len(set(answers) - {0}) >= 3

    def likeness(self, part: int) -> float:
        """How closely it rises and falls with a part's answers, on all but the largest grids."""
        small = [sample for sample in self.samples if sample.side < self.samples[-1].side]
        values = [sample.numbers[self.slot].value for sample in small]
        try:
            return correlation(values, [sample.answers[part] for sample in small])
        except StatisticsError:  # There are too few, or they are all the same.
            return -abs(self.values[-1] - self.samples[-1].answers[part])

    @property
    def is_a_fact(self) -> bool:
        """Such as the number of trailheads, or anything that depends only on the grid's size."""
        counts_of_each_symbol = zip(*(sample.counts for sample in self.samples), strict=True)
        if tuple(self.values) in counts_of_each_symbol:
            return True
        sides = [sample.side for sample in self.samples]
        has_one_value_a_side = len(set(zip(sides, self.values, strict=True))) == len(set(sides))
        sides_repeat = len(sides) > len(set(sides)) + 2
        return self.varies and sides_repeat and has_one_value_a_side

    @property
    def hint(self) -> int | None:
        """The part that a heading above it suggests, or else the words near it."""
        if self.printed.heading:
            return self.printed.heading
        for words in self.printed.words, self.printed.line:
            parts = [part for part in PARTS if HINTS[part].search(words)]
            if len(parts) == 1:
                return parts[0]
        return None

    def is_called(self, names: str) -> bool:
        return bool(re.search(rf"\b(?:{names})", self.printed.words, re.IGNORECASE))

    def comes_before(self, other: "Column") -> bool:
        return self.printed.order < other.printed.order

    def is_the_sum_of(self, columns: Sequence["Column"]) -> bool:
        """As when words are counted across, down and diagonally, and then added up."""
        others = [column.values for column in columns if column is not self]
        return len(others) > 1 and [sum(some) for some in zip(*others, strict=False)] == self.values


def columns_of(samples: Sequence[Sample]) -> list[Column]:
    """In the order in which they are printed."""
    seen = Counter(slot for sample in samples for slot in sample.numbers)
    usual = [slot for slot in samples[-1].numbers if seen[slot] >= USUAL * len(samples)]
    return sorted((Column(slot, samples) for slot in usual), key=lambda c: c.printed.order)
