"""Which of the numbers that a program prints are its answers. In doubt, none is chosen."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from aoclib.practice.programs.columns import PARTS, Column, Sample, columns_of, other_part
from aoclib.practice.programs.output import ANSWER, TOTAL

EXAMPLE = re.compile(r"test|exampl|sample|demo|expect|beispiel|ejemplo|exempl", re.IGNORECASE)


class Choice(NamedTuple):
    answers: dict[int, Column]
    doubts: dict[int, Column]  # For a part with no answer, a number that might be it.
    guessed: bool  # The one answer is right for neither part, and went to the likelier.
    unnamed: bool  # There is one answer, and nothing but its value says which part it is for.


def labelled(columns: Sequence[Column], part: int) -> Column | None:
    """Of several under one label, the one that most plainly follows it."""
    under = [column for column in columns if column.slot.label == part]
    under = [c for c in under if c.is_right(part) or not (c.is_in_a_log or c.is_a_fact)]

    def merit(column: Column) -> tuple[object, ...]:
        printed = column.printed
        return column.is_whole, printed.is_direct, column.is_right(part), printed.order

    return max(under, key=merit, default=None)


def may_be_an_answer(column: Column) -> bool:
    if column.is_a_fact:
        return False
    if any(column.is_often_right(part) for part in PARTS):
        return True
    is_a_statistic = column.slot.pattern.count("=#") > 2  # As of a cache.
    return column.is_whole and not column.is_in_a_log and not is_a_statistic


def narrowed(columns: list[Column], part: int | None) -> list[Column]:
    """Those that have the most to say for them, as the answer to `part` or to either."""
    parts = [part] if part else PARTS
    tests: list[Callable[[Column], bool]] = [
        lambda column: column.hint in parts,
        lambda column: column.is_called(ANSWER),
        lambda column: column.is_the_sum_of(columns),
        lambda column: any(map(column.is_often_right, parts)),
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
        self.has_guessed = False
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
        if not self.answers:
            self.take_the_only_ones()
        for part in self.missing():
            if other_part(part) in self.answers:
                self.take_the_other(part, self.answers[other_part(part)])
        if len(self.answers) == 1:
            self.question_a_lone_answer()
        if self.wanted:
            self.answers.pop(other_part(self.wanted), None)
            self.doubts.pop(other_part(self.wanted), None)
        is_lone = len(self.answers) == 1
        signs = [column.slot.label or column.hint for column in self.answers.values()]
        unnamed = is_lone and not any([self.wanted, self.named, self.doubts, *signs])
        return Choice(self.answers, self.doubts, is_lone and self.has_guessed, unnamed)

    def missing(self) -> list[int]:
        return [part for part in PARTS if part not in self.answers and part not in self.doubts]

    def unused(self) -> list[Column]:
        chosen = self.answers.values()
        return [c for c in self.varying if c not in chosen and not c.printed.is_direct]

    def spare(self) -> list[Column]:
        """Numbers that may be answers, and have no label."""
        return [c for c in self.unused() if not c.slot.label and may_be_an_answer(c)]

    def are_twins(self, one: Column, other: Column) -> bool:
        """Are these the only two numbers that are printed in this way?"""
        pattern = one.slot.pattern
        alike = [c for c in self.varying if c.slot.pattern == pattern and may_be_an_answer(c)]
        return other.slot.pattern == pattern and len(alike) <= 2 and not one.is_in_a_log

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

    def take_the_only_ones(self) -> None:
        """Nothing is labelled or right, so one or two wrong answers are looked for."""
        called = [c for c in self.constants if c.hint or c.is_called(f"{ANSWER}|{TOTAL}")]
        spare = self.spare() or called[-2:]
        pair = spare if len(spare) == 2 else narrowed(spare, None)
        if len(pair) == 2 and self.are_two_answers(*pair):
            self.answers = dict(zip(PARTS, pair, strict=True))
            return
        spare = narrowed(spare, self.wanted)
        if len(spare) > 1:
            self.doubts[self.wanted or 1] = spare[-1]
        elif spare:
            [column] = spare
            told = self.wanted or self.named
            self.answers[told or column.hint or max(PARTS, key=column.likeness)] = column
            self.has_guessed = not told

    def are_two_answers(self, first: Column, second: Column) -> bool:
        if self.are_twins(first, second) or (first.hint != 2 and second.hint == 2):
            return True
        return first.is_often_right(1) and second.is_often_right(2)

    def take_the_other(self, part: int, other: Column) -> None:
        """The other part has its answer. Is one of the remaining numbers meant for this one?"""
        spare = [] if other.is_the_sum_of(self.spare()) else self.spare()
        zeros = [c for c in self.constants if c.values[0] == 0 and not c.slot.label]
        candidates = []
        for column in spare + [zero for zero in zeros if not zero.is_in_a_log]:
            is_named = column.hint == part and other.hint != part
            is_an_echo = column.values == other.values and not self.are_twins(column, other)
            is_in_order = column.comes_before(other) == (part == 1)
            if is_named or (is_in_order and not is_an_echo):
                candidates.append(column)
        candidates = narrowed(candidates, part)
        sure = [column for column in candidates if self.is_surely(part, column, other)]
        if len(sure) == 1:
            self.answers[part] = sure[0]
        elif candidates:
            self.doubts[part] = (sure or candidates)[-1]

    def is_surely(self, part: int, column: Column, other: Column) -> bool:
        if column.hint == part and other.hint != part:
            return True
        if column.is_called(ANSWER) and other.is_called(ANSWER):
            return True
        if not column.varies:
            return False
        return self.are_twins(column, other) or column.is_often_right(part) or part == self.wanted

    def question_a_lone_answer(self) -> None:
        """A right number with no label may be right by accident, or only a step on the way."""
        [(part, column)] = self.answers.items()
        if column.slot.label:
            return
        later = [c for c in self.spare() if column.comes_before(c) and c.values != column.values]
        final = [each for each in later if each.is_called(ANSWER)]
        suggested = self.named or column.hint
        if final and not column.is_called(ANSWER):
            self.answers, self.doubts = {}, {self.wanted or part: final[-1]}
        elif self.wanted == other_part(part) and not self.doubts:
            self.answers = {other_part(part): column}
        elif not self.wanted and suggested == other_part(part) and column.is_right(part):
            # The commonest Day 10 bugs give exactly the other part's answer.
            self.answers, self.doubts = {}, {other_part(part): column}
