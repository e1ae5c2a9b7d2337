"""Stops for something that the code never did: the end of the loop that might have."""

from aoclib.grid import Cell
from aoclib.practice.stops.timeline import Timeline, is_loop
from aoclib.record.learner.editing import Stop
from aoclib.record.learner.steps import LineStep


def done_with(timeline: Timeline, span: range, cell: Cell, undone: str) -> list[Stop]:
    """The end of the loop that might have done it or, with no such loop, the last test."""
    steps = timeline.steps
    here = [number for number in steps_at(timeline, cell, span) if number < len(steps) - 1]
    own = [number for number in here if steps[number].depth <= steps[span.start].depth]
    ends = [number for number in here if steps[number].last("loop end")]
    tests = [number for number in here if steps[number].last("test") and not is_loop(steps[number])]
    if own and steps[own[-1]].last("return") and set(ends).isdisjoint(own):
        candidates = own  # It may have left its loop too soon.
    else:
        candidates = ends or tests
    caption = f"Your code leaves {cell} here. It was not seen to {undone}."
    return [Stop(candidates[-1], caption)] if candidates else []


def steps_at(timeline: Timeline, cell: Cell, span: range) -> list[int]:
    """Without those in which the code has gone on to another cell, as a recursion does."""
    away: set[int] = set()
    for visit in timeline.within(span):
        if visit.hold and visit.origin == cell and timeline.is_busy(visit.cell, visit.hold.span):
            away.update(visit.hold.span)
    depth = timeline.steps[span.start].depth
    return [k for k in span if k not in away or timeline.steps[k].depth <= depth]


def never_reached(timeline: Timeline, cell: Cell, what: str) -> list[Stop]:
    """The end of the loop that came nearest to it, or of one that had no turn at all."""
    steps, caption = timeline.steps, f"Your code was not seen to come to {cell}, {what}."
    held = [(visit.cell, visit.hold) for visit in timeline.visits if visit.hold]
    if not held and cell in timeline.cells_read(timeline.span):
        return []  # It keeps its places in some way that cannot be followed.
    ends = [number for number in timeline.span if is_loop_end(steps[number])]
    for number in ends:
        end = steps[number].last("loop end")
        if end and end.values == "0 turns" and "range(" in steps[number].text:
            return [Stop(number, caption)]
    if not held:
        return []

    def distance(other: Cell) -> tuple[int, int]:
        return abs(other[0] - cell[0]), abs(other[1] - cell[1])

    near, hold = min(held, key=lambda each: distance(each[0]))
    names = hold.pair.names
    name = names[-1] if near[0] == cell[0] else names[0]
    for number in ends:
        step = steps[number]
        if number > hold.start and step.call == hold.step.call and name in step.names:
            return [Stop(number, caption)]
    return []


def is_loop_end(step: LineStep) -> bool:
    if step.text.startswith("while "):
        test = step.last("test")
        return test is not None and not test.number
    return step.last("loop end") is not None
