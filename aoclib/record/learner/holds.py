"""For how long the code holds each pair of numbers, such as the place that it is looking from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aoclib.record.learner.steps import LineStep, Pair

Holder = tuple[str, tuple[str, ...]]  # A function, and one or two of its variables.


@dataclass(eq=False)
class Hold:
    """It lasts until its variables change, its loop or call ends, or an older pair changes."""

    pair: Pair
    step: LineStep  # The one that took it up.
    start: int
    end: int  # The first step that is no longer part of it.

    @property
    def holder(self) -> Holder:
        return self.step.source.name, self.pair.names

    @property
    def span(self) -> range:
        return range(self.start, self.end)


class Holding:
    """Follows the steps in order."""

    def __init__(self, steps: Sequence[LineStep]) -> None:
        self.steps = steps
        self.all: list[Hold] = []
        self.open: list[Hold] = []  # The oldest first.

    def follow(self) -> Iterator[LineStep]:
        """Gives each step at its start, before what it takes up is open."""
        for number, step in enumerate(self.steps):
            ended = step.last("loop end")
            while self.open and is_over(self.open[-1], step, ended.number if ended else number):
                self.open.pop().end = number
            for pair in step.given:
                self.take(pair, number)
            yield step
            for pair in step.taken:
                if not self.is_half_made(pair, number):
                    self.take(pair, number)

    def of_call(self, call: int) -> Iterator[Hold]:
        for hold in reversed(self.open):
            if hold.step.call != call:
                return
            yield hold

    def is_half_made(self, pair: Pair, number: int) -> bool:
        """As after `row = ...`, when `col = ...` comes next."""
        if number + 1 == len(self.steps):
            return False
        step, after = self.steps[number], self.steps[number + 1]
        is_taken_again = after.call == step.call and any(p.names == pair.names for p in after.taken)
        this_half = names_set(step) & set(pair.names)
        return is_taken_again and names_set(after).isdisjoint(this_half)

    def take(self, pair: Pair, number: int) -> None:
        step = self.steps[number]
        old = next((h for h in self.of_call(step.call) if h.pair.names == pair.names), None)
        if old:
            for hold in list(self.of_call(step.call)):
                if hold is old or old.start < hold.start < number:
                    hold.end = number
                    self.open.remove(hold)
        self.open.append(Hold(pair, step, number, len(self.steps)))
        self.all.append(self.open[-1])


def is_over(hold: Hold, step: LineStep, loop_began: int) -> bool:
    if hold.step.call == step.call:
        return hold.start >= loop_began
    return hold.step.depth >= step.depth


def names_set(step: LineStep) -> set[str]:
    return {event.code for event in step.events if event.kind == "set"}
