"""Stops for something that the code never did: the end of the loop that might have."""

from aoclib.grid import Cell
from aoclib.practice.stops.timeline import Timeline
from aoclib.record.learner.editing import Stop


def done_with(timeline: Timeline, span: range, cell: Cell, undone: str) -> list[Stop]:
    """The end of the loop that might have done it or, with no such loop, the last test."""
    steps = timeline.steps
    own = [number for number in span if steps[number].depth <= steps[span.start].depth]
    ends = [number for number in span if steps[number].last("loop end")]
    step = timeline.deciding(span)
    if steps[own[-1]].last("return") and set(ends).isdisjoint(own):
        step = own[-1]  # It may have left its loop too soon.
    elif ends:
        step = ends[-1]
    if step is None:
        return []
    return [Stop(step, f"Your code leaves {cell} here. It was not seen to {undone}.")]


def never_reached(timeline: Timeline, cell: Cell, what: str) -> list[Stop]:
    """The end of the loop that came nearest to it, or of one that had no turn at all."""
    steps, caption = timeline.steps, f"Your code was not seen to come to {cell}, {what}."
    held = [(visit.cell, visit.hold) for visit in timeline.visits if visit.hold]
    ends = [k for k in timeline.span if is_loop_end(timeline, k)]
    idle = [k for k in ends if (end := steps[k].last("loop end")) and end.values == "0 turns"]
    if idle or not held:
        return [Stop(number, caption) for number in idle[:1]]
    near, hold = min(held, key=lambda one: (abs(one[0][0] - cell[0]), abs(one[0][1] - cell[1])))
    names = hold.pair.names
    name = names[-1] if near[0] == cell[0] else names[0]
    for number in ends:
        step = steps[number]
        if number > hold.start and step.call == hold.step.call and name in step.names:
            return [Stop(number, caption)]
    return []


def is_loop_end(timeline: Timeline, number: int) -> bool:
    step = timeline.steps[number]
    if step.text.startswith("while "):
        test = step.last("test")
        return test is not None and not test.number
    return step.last("loop end") is not None
