"""When the code read or held each cell, and which cell it was looking from."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from aoclib.grid import Cell
from aoclib.record.learner.holds import Hold
from aoclib.record.learner.pairs import Reading
from aoclib.record.learner.places import Places, are_directions
from aoclib.record.learner.steps import LineStep

LONGEST_LOOK = 12  # Steps, for a cell that is read and never held.


class Visit(NamedTuple):
    step: int
    cell: Cell
    origin: Cell | None  # The last other cell that it had taken up, and still held.
    hold: Hold | None = None  # None if the cell was touched.


class Timeline:
    """Of the steps in `span`, but for those that are set `aside`."""

    def __init__(self, places: Places, span: range, aside: Sequence[range]) -> None:
        self.steps, self.span = places.recording.steps, span
        self.visits: list[Visit] = []
        self.directions: dict[Cell, list[Hold]] = defaultdict(list)
        usual, taken_up = usual_readings(places), defaultdict(list)
        for hold in places.holds:
            is_elsewhere = hold.start not in span or any(hold.start in each for each in aside)
            reading = places.readings.get(hold.holder)
            if not reading and len(hold.pair.numbers) == 2:
                reading = usual[len(hold.pair.names)]
            if is_elsewhere or not reading or is_a_limit(places, hold):
                continue
            if is_direction(places, hold):
                self.directions[reading._replace(border=0).cell(hold.pair.numbers)].append(hold)
            elif hold.holder in places.readings or not hold.pair.is_doubtful:
                taken_up[hold.start].append((reading.cell(hold.pair.numbers), hold))
        held: list[Visit] = []
        for number in span:
            while held and held[-1].hold and held[-1].hold.end <= number:
                held.pop()
            for cell, taken in in_order(self.steps[number], taken_up.get(number, [])):
                visit = Visit(number, cell, origin_of(cell, held), taken)
                # To compare a neighbour with the place that it came from is not to go back there.
                if taken or not held or held[-1].origin != cell:
                    self.visits.append(visit)
                if taken:
                    held.append(visit)

    def within(self, span: range) -> list[Visit]:
        first = bisect_left(self.visits, span.start, key=lambda visit: visit.step)
        end = bisect_left(self.visits, span.stop, key=lambda visit: visit.step)
        return self.visits[first:end]

    def cells_read(self, span: range) -> set[Cell]:
        return {visit.cell for visit in self.within(span) if not visit.hold}

    def holds_of(self, cell: Cell, span: range | None = None) -> list[Hold]:
        """Without those that lie inside another."""
        holds: list[Hold] = []
        for visit in self.visits if span is None else self.within(span):
            if visit.cell == cell and visit.hold and not (holds and visit.step < holds[-1].end):
                holds.append(visit.hold)
        return holds

    def turns_at(self, cell: Cell, span: range | None = None) -> list[range]:
        """The stretches in which the code holds the cell, and looks round from it."""
        return [hold.span for hold in self.holds_of(cell, span) if self.is_busy(cell, hold.span)]

    def innermost(self, cell: Cell, span: range) -> range:
        """The shortest hold of the cell in which the code does all its looking from there."""
        visits = self.within(span)
        looks = [visit.step for visit in visits if visit.origin == cell]
        spans = [visit.hold.span for visit in visits if visit.hold and visit.cell == cell]
        whole = [each for each in spans if looks and looks[0] in each and looks[-1] in each]
        return min(whole, key=len, default=span)

    def passes_a_filter(self, number: int) -> bool:
        """A comprehension's test that is true lets the item through."""
        step = self.steps[number]
        has_a_loop = " for " in step.text or step.text.startswith("for ")
        test = step.last("test")
        return has_a_loop and test is not None and bool(test.number)

    def headings(self, direction: Cell, span: range) -> list[range]:
        """The parts of `span` in which the code holds this direction."""
        spans = []
        for hold in self.directions.get(direction, []):
            # One that came with the cell, as an argument, goes on as the code walks away from it.
            end = hold.end if hold.start == span.start else min(hold.end, span.stop)
            spans.append(range(max(hold.start, span.start), end))
        return [each for each in spans if each]

    def is_busy(self, cell: Cell, span: range) -> bool:
        """Does the code look round from the cell, and not only back to where it came from?"""
        visits = self.within(span)
        came_from = next((visit.origin for visit in visits if visit.cell == cell), None)
        if any(visit.origin == cell and visit.cell != came_from for visit in visits):
            return True
        return any(hold.start in span for holds in self.directions.values() for hold in holds)

    def is_used(self, look: Visit) -> bool:
        """Does the code keep the cell that it looked at, or look round from it?"""
        span = self.span_of(look)
        return self.keeping(span) is not None or self.is_busy(look.cell, span)

    def span_of(self, visit: Visit) -> range:
        """The steps in which the code deals with that cell, before it moves on."""
        if visit.hold:
            return visit.hold.span
        later = range(visit.step + 1, min(visit.step + LONGEST_LOOK, self.span.stop))
        others = [v.step for v in self.within(later) if v.cell not in (visit.cell, visit.origin)]
        turns = [number for number in later if is_loop(self.steps[number])]
        return range(visit.step, min([*others, *turns, later.stop]))

    def deciding(self, span: range) -> int | None:
        """Its last test. If that only took the word of a call, the last test in that call."""
        for number in reversed(span):
            test = self.steps[number].last("test")
            is_next_turn = is_loop(self.steps[number]) and number != span.start
            if test and not is_next_turn:
                back = self.steps[number].last("back")
                if not (back and back.values == test.values):
                    return number
                inner = self.deciding(range(span.start, number))
                return number if inner is None else inner
        return None

    def keeping(self, span: range) -> int | None:
        """Its last step that puts something into a collection, or calls a method of one."""
        for number in reversed(span):
            events = self.steps[number].events
            if any(e.kind == "do" or (e.kind == "set" and "[" in e.code) for e in events):
                return None if self.steps[number].printed else number
        return None

    def last_of(self, span: range) -> int:
        """Its last step, short of those that begin the next turn of a loop."""
        return next((k for k in reversed(span) if not is_loop(self.steps[k])), span.start)


def in_order(step: LineStep, taken_up: list[tuple[Cell, Hold]]) -> list[tuple[Cell, Hold | None]]:
    """A line assigns after it reads. But arguments come first, as do a comprehension's turns."""
    is_a_turn = not is_loop(step) and any(e.kind == "set" and e.number for e in step.events)
    early = [each for each in taken_up if is_a_turn or each[1].pair in step.given]
    late = [each for each in taken_up if each not in early]
    return [*early, *((cell, None) for cell in step.cells), *late]


def is_loop(step: LineStep) -> bool:
    return step.text.startswith(("for ", "while "))


def direction_of(cell: Cell, onward: Cell) -> Cell:
    return onward[0] - cell[0], onward[1] - cell[1]


def origin_of(cell: Cell, held: Sequence[Visit]) -> Cell | None:
    return next((visit.cell for visit in reversed(held) if visit.cell != cell), None)


def is_direction(places: Places, hold: Hold) -> bool:
    items = places.ever_held[hold.holder]
    if hold.holder in places.readings or any(abs(n) > 1 for item in items for n in item):
        return False
    return are_directions(items) or hold.pair.names[0].lower().startswith(("d", "step", "way"))


def is_a_limit(places: Places, hold: Hold) -> bool:
    """As in `rows, cols = len(grid), len(grid[0])`, or the last row and column."""
    is_from_a_size = not {"len", "shape"}.isdisjoint(hold.step.names)
    is_fixed = len(places.ever_held[hold.holder]) == 1 and hold.holder not in places.readings
    is_the_size = sorted(hold.pair.numbers) == sorted(places.recording.shape)
    return is_fixed and (is_the_size or (is_from_a_size and hold.pair in hold.step.taken))


def usual_readings(places: Places) -> dict[int, Reading]:
    """For a pair in one variable, and in two. A program mostly keeps to one order."""
    votes = {1: Counter({Reading(): 0}), 2: Counter({Reading(): 0})}
    for (_, names), reading in places.readings.items():
        if names and max(reading.row, reading.col) == 1:
            votes[1 if isinstance(names, str) else len(names)][reading] += 1
    return {size: counted.most_common(1)[0][0] for size, counted in votes.items()}
