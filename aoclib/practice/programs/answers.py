"""Which of the numbers that a program prints are its answers. In doubt, none is chosen."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import StatisticsError, correlation
from typing import NamedTuple

from aoclib.practice.programs.output import ANSWER, HINTS, TOTAL, Printed, Slot

PARTS = 1, 2
OFTEN = 3  # A number that is right in this many ways, and on one grid in this many, is an answer.
EXAMPLE = re.compile(r"test|exampl|sample|demo|expect|beispiel|ejemplo|exempl", re.IGNORECASE)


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
        # A line for each row, say, or for each trailhead.
        repeats = {sample.numbers[slot].repeats for sample in self.samples}
        self.is_in_a_log = len(repeats) > 1 or self.printed.repeats > 4
        self.alike = 1  # How many numbers that vary have its pattern.

    def rights(self, part: int) -> list[bool]:
        pairs = zip(self.values, self.samples, strict=True)
        return [value == sample.answers[part] for value, sample in pairs]

    def is_right(self, part: int) -> bool:
        """On every grid or, since a program may have a fixed size, on all the largest."""
        rights, side = self.rights(part), self.samples[-1].side
        largest = [right for right, s in zip(rights, self.samples, strict=True) if s.side == side]
        return self.varies and (all(rights) or (len(largest) > 1 and all(largest)))

    def is_often_right(self, part: int) -> bool:
        rights = [
            value for value, right in zip(self.values, self.rights(part), strict=True) if right
        ]
        return len(set(rights) - {0}) >= OFTEN and len(rights) >= len(self.values) / OFTEN

    def likeness(self, part: int) -> float:
        """How closely it rises and falls with a part's answers, on all but the largest grids."""
        side = self.samples[-1].side
        small = [k for k, sample in enumerate(self.samples) if sample.side < side] or [-1]
        answers = [self.samples[k].answers[part] for k in small]
        try:
            return correlation([self.values[k] for k in small], answers)
        except StatisticsError:  # There are too few, or they are all the same.
            return -abs(self.values[-1] - self.samples[-1].answers[part])

    @property
    def is_a_fact(self) -> bool:
        """Such as the number of cells, or of trailheads."""
        if tuple(self.values) in zip(*(sample.counts for sample in self.samples), strict=True):
            return True
        sides = [sample.side for sample in self.samples]
        follows_the_size = len(set(zip(sides, self.values, strict=True))) == len(set(sides))
        return self.varies and follows_the_size and len(set(sides)) < len(sides) - 2

    @property
    def hint(self) -> int | None:
        """The part that its words, or a heading above it, suggest."""
        parts = [part for part in PARTS if HINTS[part].search(self.printed.line)]
        own = [part for part in PARTS if HINTS[part].search(self.printed.words)]
        if self.printed.heading:
            return self.printed.heading
        return next((some[0] for some in (own, parts) if len(some) == 1), None)

    def is_called(self, names: str) -> bool:
        return bool(re.search(rf"\b(?:{names})", self.printed.words, re.IGNORECASE))

    def is_twin_of(self, other: "Column") -> bool:
        """Are these the only two numbers that are printed in this way?"""
        return self.slot.pattern == other.slot.pattern and self.alike <= 2 and not self.is_in_a_log

    def is_placed_for(self, part: int, other: "Column") -> bool:
        """Part 1 comes before part 2."""
        return (self.printed.order < other.printed.order) == (part == 1)


class Choice(NamedTuple):
    answers: dict[int, Column]
    doubts: dict[int, Column]  # For a part with no answer, a number that might be it.
    guessed: bool = False  # One answer that is right for neither part went to the nearer.


def columns_of(samples: Sequence[Sample]) -> list[Column]:
    """In the order in which they are printed."""
    seen = Counter(slot for sample in samples for slot in sample.numbers)
    usual = [slot for slot in samples[-1].numbers if seen[slot] >= 0.6 * len(samples)]
    columns = [Column(slot, samples) for slot in usual]
    alike = Counter(c.slot.pattern for c in columns if c.varies and c.is_whole and not c.is_a_fact)
    for column in columns:
        column.alike = alike[column.slot.pattern]
    return sorted(columns, key=lambda column: column.printed.order)


def labelled(columns: Sequence[Column], part: int) -> Column | None:
    """Of several under one label, the one that most plainly follows it."""
    under = [column for column in columns if column.slot.label == part]
    under = [c for c in under if c.is_right(part) or not (c.is_in_a_log or c.is_a_fact)]

    def merit(column: Column) -> tuple[object, ...]:
        plain = column.is_whole, column.printed.is_direct
        return column.varies, *plain, column.is_right(part), column.printed.order

    return max(under, key=merit, default=None)


def may_be_an_answer(column: Column) -> bool:
    if column.is_a_fact:
        return False
    if any(column.is_often_right(part) for part in PARTS):
        return True
    is_a_statistic = column.slot.pattern.count("=#") > 2  # As of a cache.
    return column.is_whole and not column.is_in_a_log and not is_a_statistic


def is_the_sum_of_the_others(column: Column, columns: list[Column]) -> bool:
    """As when words are counted across, down and diagonally, and then added up."""
    others = [other for other in columns if other is not column]
    sums = [sum(values) for values in zip(*(other.values for other in others), strict=False)]
    return len(others) > 1 and sums == column.values


def narrowed(columns: list[Column], part: int | None) -> list[Column]:
    """Those that have the most to say for them."""
    tests: list[Callable[[Column], bool]] = [
        lambda column: column.hint in ([part] if part else PARTS),
        lambda column: column.is_called(ANSWER),
        lambda column: is_the_sum_of_the_others(column, columns),
        lambda column: any(map(column.is_often_right, [part] if part else PARTS)),
        lambda column: column.is_called(TOTAL),
    ]
    for test in tests:
        columns = [column for column in columns if test(column)] or columns
    return columns


class Chooser:
    """A label comes first, then a number that is right, then one that nothing else explains.

    `wanted` is the part that the learner asked for, and `named` the one in the program's name.
    A number that never changes counts only if the program is known to have read the grids.
    """

    def __init__(
        self, samples: Sequence[Sample], wanted: int | None, named: int | None, has_read: bool
    ) -> None:
        self.wanted, self.named = wanted, named
        self.answers: dict[int, Column] = {}
        self.doubts: dict[int, Column] = {}
        columns = columns_of(samples)
        self.varying = [column for column in columns if column.varies]
        constants = [c for c in columns if not c.varies and not EXAMPLE.search(c.printed.line)]
        self.constants = constants if has_read else []

    def choose(self) -> Choice:
        for part in PARTS:
            if column := labelled(self.varying, part):
                self.answers[part] = column
        for part in self.missing():
            self.take_the_right_one(part)
        is_a_guess = not self.answers and self.take_the_only_ones()
        for part in self.missing():
            self.take_the_other(part)
        self.question_a_lone_answer()
        if self.wanted:
            self.answers = {p: c for p, c in self.answers.items() if p == self.wanted}
            self.doubts = {p: c for p, c in self.doubts.items() if p == self.wanted}
        return Choice(self.answers, self.doubts, is_a_guess and len(self.answers) == 1)

    def missing(self) -> list[int]:
        return [part for part in PARTS if part not in self.answers and part not in self.doubts]

    def unused(self) -> list[Column]:
        chosen = self.answers.values()
        return [c for c in self.varying if c not in chosen and not c.printed.is_direct]

    def spare(self) -> list[Column]:
        """Numbers that may be answers, and have no label."""
        return [c for c in self.unused() if not c.slot.label and may_be_an_answer(c)]

    def take_the_right_one(self, part: int) -> None:
        right = [column for column in self.unused() if column.is_right(part)]
        constant = labelled([c for c in self.constants if c.printed.is_direct], part)
        if right and constant:
            self.doubts[part] = constant
        elif right:
            right = [column for column in right if column.hint == part] or right
            self.answers[part] = right[0] if part == 1 else right[-1]
        elif constant:
            self.answers[part] = constant

    def take_the_only_ones(self) -> bool:
        """Nothing is labelled or right. Gives True if the part had to be guessed."""
        spare = self.spare()
        if len(spare) != 2:
            spare = narrowed(spare, None)
        if len(spare) == 2 and are_two_answers(*spare):
            self.answers = dict(zip(PARTS, spare, strict=True))
            return False
        spare = narrowed(spare, self.wanted)
        if not spare:
            spare = [c for c in self.constants if c.hint or c.is_called(f"{ANSWER}|{TOTAL}")][-2:]
            if len(spare) == 2 and are_two_answers(*spare):
                self.answers = dict(zip(PARTS, spare, strict=True))
                return False
        if len(spare) > 1:
            self.doubts[self.wanted or 1] = spare[-1]
        if len(spare) != 1:
            return False
        [column] = spare
        told = self.wanted or self.named or column.hint
        nearer = max(PARTS, key=column.likeness)
        self.answers[told or nearer] = column
        return not (self.wanted or self.named)

    def take_the_other(self, part: int) -> None:
        """One part has its answer. Is another of the numbers meant for this one?"""
        if not (other := self.answers.get(3 - part)):
            return
        spare, candidates = self.spare(), []
        if is_the_sum_of_the_others(other, spare):
            spare = []
        for column in spare + [c for c in self.constants if not c.slot.label]:
            is_apart = column.hint == part != other.hint or column.is_twin_of(other)
            is_an_echo = column.values == other.values and not is_apart
            is_placed = column.is_placed_for(part, other) or column.hint == part
            could_be = column.varies or (column.values[0] == 0 and not column.is_in_a_log)
            if is_placed and could_be and not is_an_echo:
                candidates.append(column)
        candidates = narrowed(candidates, part)
        sure = [column for column in candidates if self.is_surely(part, column, other)]
        if len(sure) == 1:
            self.answers[part] = sure[0]
        elif candidates:
            self.doubts[part] = (sure or candidates)[-1]

    def is_surely(self, part: int, column: Column, other: Column) -> bool:
        if column.hint == part != other.hint:
            return True
        if not column.varies:
            return column.is_called(ANSWER) and other.is_called(ANSWER)
        is_alike = column.is_twin_of(other) or (
            column.is_called(ANSWER) and other.is_called(ANSWER)
        )
        return is_alike or column.is_often_right(part) or part == self.wanted

    def question_a_lone_answer(self) -> None:
        """A right number with no label may be right by accident, or only a step on the way."""
        if len(self.answers) != 1:
            return
        [(part, column)] = self.answers.items()
        if column.slot.label:
            return
        later = [c for c in self.spare() if c.printed.order > column.printed.order]
        final = [c for c in later if c.is_called(ANSWER) and c.values != column.values]
        if final and not column.is_called(ANSWER):
            del self.answers[part]
            self.doubts = {self.wanted or part: final[-1]}
        elif self.wanted and self.wanted != part and not self.doubts:
            self.answers = {self.wanted: column}
        elif not self.wanted and (self.named or column.hint) == 3 - part and column.is_right(part):
            # The commonest Day 10 bugs give exactly the other part's answer.
            self.answers, self.doubts = {}, {3 - part: column}


def are_two_answers(first: Column, second: Column) -> bool:
    if first.is_twin_of(second) or (first.hint != 2 and second.hint == 2):
        return True
    return first.is_often_right(1) and second.is_often_right(2)
