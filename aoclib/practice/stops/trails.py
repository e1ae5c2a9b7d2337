"""Stops for a trail: where the code leaves it, takes a false step, or meets another."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from aoclib import climbs, day10
from aoclib.grid import Cell
from aoclib.practice.stops.timeline import Timeline, Visit
from aoclib.practice.stops.words import done_with, never_reached
from aoclib.record.learner.editing import Stop
from aoclib.record.learner.holds import Hold
from aoclib.record.learner.sweeps import TAKING

LONG_TURN = 20  # Steps. The end of such a turn does not show how it began.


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
    """A search may also go down from the summit."""
    searches = []
    for way in cells, cells[::-1]:
        holds = timeline.holds_of(way[0])
        starts = [hold.start for hold in holds if timeline.is_busy(way[0], hold.span)]
        spans = [range(start, end) for start, end in pairwise([*starts, timeline.span.stop])]
        found = [followed(timeline, way, span) for span in (spans[::-1] if late else spans)]
        searches += [search for search in found if way is cells or len(search.looks) > 1]
    return max(searches, key=lambda search: len(search.looks), default=None)


def missed_stops(
    timeline: Timeline, grid: Any, cells: Sequence[Cell], what: str, late: bool
) -> list[Stop]:
    search = best_search(timeline, cells, late)
    if not search:
        holds = timeline.holds_of(cells[0])
        tests = [step for hold in holds if (step := timeline.deciding(hold.span)) is not None]
        if not tests:
            return never_reached(timeline, cells[0], f"where {what} starts")
        caption = f"Your code is at {cells[0]}, where {what} starts. It is not seen to go on."
        return [Stop(tests[-1 if late else 0], caption)]
    if len(search.looks) == len(cells) - 1:
        return meeting_stops(timeline, grid, cells, late) or arrival_stops(timeline, search, what)
    last_reached = search.cells[len(search.looks)]
    stops = leaving_stops(timeline, search, what)
    if stops and meeting_stops(timeline, grid, [last_reached], late):
        return [Stop(stops[0].step, f"Two trails meet at {last_reached}. {stops[0].caption}")]
    return stops


def leaving_stops(timeline: Timeline, search: Search, what: str) -> list[Stop]:
    """The code came to one cell of the trail, and was not seen to look on to the next."""
    cells, span, looks = search
    here, onward = cells[len(looks)], cells[len(looks) + 1]
    holds = timeline.holds_of(here, range(looks[-1].step if looks else span.start, span.stop))
    turns = [hold.span for hold in holds if timeline.is_busy(here, hold.span)]
    if not turns:
        return refusal(timeline, search, what)
    for heading in timeline.headings((onward[0] - here[0], onward[1] - here[1]), turns[0]):
        origins = {visit.origin for visit in timeline.within(heading) if visit.cell != here}
        step = timeline.deciding(heading)
        if origins <= {here} and step is not None:
            return [Stop(step, f"Your code tries the way from {here} to {onward}, in vain.")]
    stops = done_with(timeline, turns[0], here, f"look from it at {onward}, on {what}")
    if not looks and len(turns[0]) > LONG_TURN:
        return [Stop(turns[0].start, f"Your code is at {here}, where {what} starts."), *stops]
    return stops


def last_dealing(timeline: Timeline, search: Search) -> range:
    """The last look or, if the cell is afterwards taken up for its own sake, that."""
    look = search.looks[-1]
    span = timeline.span_of(look)
    for hold in timeline.holds_of(look.cell, range(span.stop, search.span.stop)):
        if is_taken_out(hold):
            return hold.span
    return span


def is_taken_out(hold: Hold) -> bool:
    """Of a queue or a stack."""
    return not TAKING.isdisjoint(hold.step.names)


def refusal(timeline: Timeline, search: Search, what: str) -> list[Stop]:
    cell, span = search.looks[-1].cell, last_dealing(timeline, search)
    test, kept = timeline.deciding(span), timeline.keeping(span)
    if test is not None and kept is None:
        return [Stop(test, f"Your code turns away from {cell} here. It is on {what}.")]
    step = timeline.last_of(span) if kept is None else kept
    return [Stop(step, f"Your code is at {cell}, on {what}. It is not seen to go on.")]


def arrival_stops(timeline: Timeline, search: Search, what: str) -> list[Stop]:
    cell, span = search.looks[-1].cell, last_dealing(timeline, search)
    read = timeline.cells_read(range(search.looks[-2:][0].step, span.stop))
    if search.cells[-2] in read and cell not in read:
        return refusal(timeline, search, what)
    step = timeline.deciding(before_going_on(timeline, cell, span))
    caption = f"Your code has come to {cell}, the end of {what}."
    return [Stop(span.start if step is None else step, caption)]


def before_going_on(timeline: Timeline, cell: Cell, span: range) -> range:
    """The part of `span` before the code looks round from the cell."""
    onward = (visit.step for visit in timeline.within(span) if visit.origin == cell)
    return range(span.start, next(onward, span.stop))


def is_step_up(grid: Any, here: Cell, onward: Cell) -> bool:
    if not all(0 <= row < len(grid) and 0 <= col < len(grid[0]) for row, col in (here, onward)):
        return False
    is_beside = abs(here[0] - onward[0]) + abs(here[1] - onward[1]) == 1
    height = grid[here[0]][here[1]]
    return is_beside and height >= 0 and grid[onward[0]][onward[1]] == height + 1


def meeting_stops(timeline: Timeline, grid: Any, cells: Sequence[Cell], late: bool) -> list[Stop]:
    """Where the code comes to one of `cells` by a second way."""
    for cell in cells:
        origins = {visit.origin for visit in timeline.visits if visit.cell == cell}
        arrivals = []
        for origin in filter(None, origins):
            if is_step_up(grid, origin, cell):
                looks = looks_at(timeline, cell, origin, timeline.span)
                turn = turn_at(timeline, origin, looks[-1 if late else 0].step, timeline.span)
                arrivals.append([look for look in looks if look.step in turn][-1])
        if len(arrivals) < 2:
            continue
        first, second, *_ = sorted(arrivals, key=lambda visit: visit.step)
        caption = (
            f"Two trails meet at {cell}. Your code has come to it from {first.origin}, "
            f"and now comes from {second.origin}."
        )
        return second_turn(timeline, second) or [Stop(first_choice(timeline, second), caption)]
    return []


def first_choice(timeline: Timeline, look: Visit) -> int:
    """What the code does about the cell, before it looks on from there."""
    span = before_going_on(timeline, look.cell, timeline.span_of(look))
    for step in timeline.keeping(span), timeline.deciding(span):
        if step is not None:
            return step
    return look.step


def second_turn(timeline: Timeline, look: Visit) -> list[Stop]:
    """If the cell waits in a queue twice, the code may turn away only as it takes it out."""
    turns = [hold.span for hold in timeline.holds_of(look.cell) if is_taken_out(hold)]
    for turn in turns[1:]:
        step = timeline.deciding(turn)
        if turn.start > look.step and step is not None and not timeline.is_busy(look.cell, turn):
            caption = f"Two trails meet at {look.cell}. The second time, your code goes no further."
            return [Stop(step, caption)]
    return []


def extra_stops(
    timeline: Timeline, grid: Any, cells: Sequence[Cell], what: str, late: bool
) -> list[Stop]:
    search = best_search(timeline, cells, late)
    if not search or not search.looks:
        return []
    for look in search.looks:
        ends = (look.origin, look.cell) if search.cells is cells else (look.cell, look.origin)
        if ends[0] and ends[1] and not is_step_up(grid, ends[0], ends[1]):
            caption = f"Your code looks from {look.origin} to {look.cell}, a step of {what}."
            return [Stop(first_choice(timeline, look), caption)]
    return arrival_stops(timeline, search, what) if len(search.looks) == len(cells) - 1 else []


def straying_stops(timeline: Timeline, grid: Any) -> list[Stop]:
    """The first step that is not uphill, onto a cell that no trail reaches, and on from there."""
    reached = set().union(*climbs.trails_by_level(grid, day10.trailheads(grid)))
    for look in timeline.visits:
        if look.origin in reached and look.cell not in reached:
            span = timeline.span_of(look)
            is_kept = timeline.keeping(span) is not None or timeline.is_busy(look.cell, span)
            later = timeline.within(range(look.step, timeline.span.stop))
            if is_kept and any(visit.origin == look.cell for visit in later):
                caption = f"No trail leads to {look.cell}, but your code will go on from there."
                return [Stop(first_choice(timeline, look), caption)]
    return []


def lacking_stops(timeline: Timeline, cell: Cell) -> list[Stop]:
    """For a place that is missing from an answer."""
    what = "which the answer lacks"
    row, col = cell
    beside = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
    for origin in beside:
        for look in looks_at(timeline, cell, origin, timeline.span)[-1:]:
            return [Stop(first_choice(timeline, look), f"Your code looks at {cell}, {what}.")]
    for origin in beside:
        for hold in timeline.holds_of(origin):
            if timeline.is_busy(origin, hold.span):
                return done_with(timeline, hold.span, origin, f"look at {cell}, {what}")
    return []
