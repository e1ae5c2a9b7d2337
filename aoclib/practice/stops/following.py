"""How far the code followed a trail, look by look, and what it did at each."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from aoclib.grid import Cell
from aoclib.practice.stops.timeline import Timeline, Visit
from aoclib.record.learner.holds import Hold
from aoclib.record.learner.sweeps import TAKING


class Search(NamedTuple):
    """How far the code followed a trail, from one end."""

    cells: Sequence[Cell]
    span: range
    looks: list[Visit]  # At each next cell, from the one before.


def looks_at(timeline: Timeline, cell: Cell, origin: Cell, span: range) -> list[Visit]:
    """Without those that are part of another, such as the read of a cell that is held."""
    looks: list[Visit] = []
    for visit in timeline.within(span):
        is_part = looks and looks[-1].hold and visit.step < looks[-1].hold.end
        if (visit.cell, visit.origin) == (cell, origin) and not is_part:
            looks.append(visit)
    return looks


def turn_at(timeline: Timeline, cell: Cell, step: int, span: range) -> range:
    """The steps around `step` in which the code stands on `cell`."""
    holds = timeline.holds_of(cell, range(span.start + 1, step + 1))
    return holds[-1].span if holds and step in holds[-1].span else span


def followed(timeline: Timeline, cells: Sequence[Cell], span: range) -> Search:
    looks: list[Visit] = []
    for here, onward in pairwise(cells):
        since = looks[-1].step if looks else span.start
        found = looks_at(timeline, onward, here, range(since, span.stop))
        if not found:
            break
        # A helper may list the neighbours first, and then it is the last look that counts.
        turn = turn_at(timeline, here, found[0].step, span)
        looks.append(found[0] if turn is span else [v for v in found if v.step in turn][-1])
    return Search(cells, span, looks)


def best_search(timeline: Timeline, cells: Sequence[Cell], late: bool) -> Search | None:
    """It may go down from the summit. Of several, as for two parts, `late` picks the last."""
    searches = []
    for way in cells, cells[::-1]:
        starts = [turn.start for turn in timeline.turns_at(way[0])]
        spans = [range(start, end) for start, end in pairwise([*starts, timeline.span.stop])]
        found = [followed(timeline, way, span) for span in (spans[::-1] if late else spans)]
        under_way = [search for search in found if len(search.looks) > 1]
        if under_way:
            searches.append(under_way[0])
        elif way is cells:
            searches += found
    return max(searches, key=lambda search: len(search.looks), default=None)


def gathered(timeline: Timeline, cells: Sequence[Cell]) -> list[Visit]:
    """The looks from each cell at the one before it, after the code has been at the first."""
    turns = timeline.turns_at(cells[0])
    since = turns[0].start if turns else timeline.span.start
    looks: list[Visit] = []
    for before, here in pairwise(cells):
        found = looks_at(timeline, before, here, range(since, timeline.span.stop))
        if not found or was_led_to(timeline, here, found[0].step):
            break
        looks.append(found[0])
        since = found[0].step
    return looks


def was_led_to(timeline: Timeline, cell: Cell, step: int) -> bool:
    """Is the code at the cell because a search brought it there, and not a scan?"""
    for visit in timeline.visits:
        if visit.cell == cell and visit.hold and step in visit.hold.span:
            return visit.origin is not None or is_taken_out(visit.hold)
    return False


def is_dropped(timeline: Timeline, look: Visit) -> bool:
    """Does the look end in a test that fails, with nothing done about the cell?"""
    step = timeline.deciding(timeline.span_of(look))
    test = None if step is None else timeline.steps[step].last("test")
    return test is not None and not test.number and not timeline.is_used(look)


def is_taken_out(hold: Hold) -> bool:
    """Of a queue or a stack."""
    return not TAKING.isdisjoint(hold.step.names)


def last_dealing(timeline: Timeline, search: Search) -> range:
    """The last look or, if the cell is afterwards taken up for its own sake, that."""
    look = search.looks[-1]
    span = timeline.span_of(look)
    for hold in timeline.holds_of(look.cell, range(span.stop, search.span.stop)):
        if is_taken_out(hold):
            return hold.span
    return span


def before_going_on(timeline: Timeline, cell: Cell, span: range) -> range:
    """The part of `span` before the code looks round from the cell."""
    onward = (visit.step for visit in timeline.within(span) if visit.origin == cell)
    return range(span.start, next(onward, span.stop))


def first_choice(timeline: Timeline, look: Visit) -> int:
    """What the code does about the cell, before it looks on from there."""
    span = before_going_on(timeline, look.cell, timeline.span_of(look))
    for step in timeline.keeping(span), timeline.deciding(span):
        if step is not None:
            return step
    return look.step
