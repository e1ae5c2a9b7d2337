"""Stops for a trail: where the code leaves it, takes a false step, or meets another."""

from collections.abc import Sequence
from typing import Any

from aoclib import climbs, day10
from aoclib.grid import Cell
from aoclib.practice.stops.endings import done_with, never_reached
from aoclib.practice.stops.following import (
    Search,
    before_going_on,
    best_search,
    first_choice,
    gathered,
    is_dropped,
    is_taken_out,
    last_dealing,
    looks_at,
    turn_at,
)
from aoclib.practice.stops.timeline import Timeline, Visit, direction_of
from aoclib.record.learner.editing import Stop

LONG_TURN = 20  # Steps. The end of such a turn does not show how it began.


def missed_stops(
    timeline: Timeline, grid: Any, cells: Sequence[Cell], what: str, late: bool
) -> list[Stop]:
    search = best_search(timeline, cells, late)
    moves = [look for look in search.looks if not is_dropped(timeline, look)] if search else []
    if stops := gathering_stops(timeline, grid, cells, what, len(moves)):
        return stops
    if not search:
        starts = [visit for visit in timeline.visits if visit.cell == cells[0] and not visit.origin]
        holds = [visit.hold for visit in starts if visit.hold]
        tests = [step for hold in holds if (step := timeline.deciding(hold.span)) is not None]
        if not tests:
            return never_reached(timeline, cells[0], f"where {what} starts")
        caption = f"Your code is at {cells[0]}, where {what} starts. It is not seen to go on."
        return [Stop(tests[-1 if late else 0], caption)]
    if len(search.looks) == len(cells) - 1:
        stops = meeting_stops(timeline, grid, cells, late) or arrival_stops(timeline, search, what)
        return [*stops, *fork_stops(timeline, grid, search)]
    last_reached = search.cells[len(search.looks)]
    stops = leaving_stops(timeline, search, what)
    if stops and meeting_stops(timeline, grid, [last_reached], late):
        return [Stop(stops[0].step, f"Two trails meet at {last_reached}. {stops[0].caption}")]
    return stops


def fork_stops(timeline: Timeline, grid: Any, search: Search) -> list[Stop]:
    """In a recursion, where the answer for the second way from a fork comes back."""
    for fork in search.cells:
        looks = []
        for cell in day10.cardinal_neighbors(fork):
            if is_step_up(grid, fork, cell):
                looks += looks_at(timeline, cell, fork, search.span)[-1:]
        if len(looks) < 2:
            continue
        span = timeline.span_of(max(looks, key=lambda look: look.step))
        depth = timeline.steps[span.start].depth
        for number in reversed(span):
            step = timeline.steps[number]
            back = step.last("back")
            if step.depth == depth and back and back.code == step.source.name:
                return [Stop(number, f"Trails part at {fork}. Your code is back from the last.")]
    return []


def gathering_stops(
    timeline: Timeline, grid: Any, cells: Sequence[Cell], what: str, followed_for: int
) -> list[Stop]:
    """For code that looks back from each cell to the one before, if that fits the run better."""
    upwards, downwards = gathered(timeline, cells), gathered(timeline, cells[::-1])
    looks = max(upwards, downwards, key=len)
    if len(looks) <= followed_for + 1:
        return []
    is_upwards = looks is upwards
    joins = [look for look in looks if look.origin and ways_into(grid, look.origin, is_upwards) > 1]
    look = joins[0] if joins and len(looks) == len(cells) - 1 else looks[-1]
    assert look.origin
    turn = turn_at(timeline, look.origin, look.step, timeline.span)
    step = None if turn is timeline.span else timeline.keeping(turn)
    caption = f"Your code is at {look.origin}, on {what}, and has looked back at {look.cell}."
    return [Stop(look.step if step is None else step, caption)]


def ways_into(grid: Any, cell: Cell, is_upwards: bool) -> int:
    beside = day10.cardinal_neighbors(cell)
    if is_upwards:
        return sum(is_step_up(grid, other, cell) for other in beside)
    return sum(is_step_up(grid, cell, other) for other in beside)


def leaving_stops(timeline: Timeline, search: Search, what: str) -> list[Stop]:
    """The code came to one cell of the trail, and was not seen to look on to the next."""
    cells, span, looks = search
    here, onward = cells[len(looks)], cells[len(looks) + 1]
    turns = timeline.turns_at(here, range(looks[-1].step if looks else span.start, span.stop))
    if not turns:
        return refusal(timeline, search, what)
    for heading in timeline.headings(direction_of(here, onward), turns[0]):
        origins = {visit.origin for visit in timeline.within(heading) if visit.cell != here}
        step = timeline.deciding(heading)
        if origins <= {here} and step is not None:
            return [Stop(step, f"Your code tries the way from {here} to {onward}, in vain.")]
    turn = timeline.innermost(here, turns[0])
    stops = done_with(timeline, turn, here, f"look from it at {onward}, on {what}")
    if not looks and len(turns[0]) > LONG_TURN:
        return [Stop(turns[0].start, f"Your code is at {here}, where {what} starts."), *stops]
    return stops


def refusal(timeline: Timeline, search: Search, what: str) -> list[Stop]:
    cell, span = search.looks[-1].cell, last_dealing(timeline, search)
    test, kept = timeline.deciding(span), timeline.keeping(span)
    if test is not None and kept is None and not timeline.passes_a_filter(test):
        return [Stop(test, f"Your code turns away from {cell} here. It is on {what}.")]
    step = timeline.last_of(span) if kept is None else kept
    return [Stop(step, f"Your code has {cell}, on {what}, but is not seen to go on from it.")]


def arrival_stops(timeline: Timeline, search: Search, what: str) -> list[Stop]:
    cell, span = search.looks[-1].cell, last_dealing(timeline, search)
    read = timeline.cells_read(range(search.looks[-2:][0].step, span.stop))
    if search.cells[-2] in read and cell not in read:
        return refusal(timeline, search, what)
    step = timeline.deciding(before_going_on(timeline, cell, span))
    caption = f"Your code has come to {cell}, the end of {what}."
    return [Stop(span.start if step is None else step, caption)]


def is_step_up(grid: Any, here: Cell, onward: Cell) -> bool:
    is_passable = day10.in_grid(grid, here) and day10.height_at(grid, here) != day10.IMPASSABLE
    return is_passable and onward in day10.uphill_neighbors(grid, here)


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
        low, high = (look.origin, look.cell) if search.cells is cells else (look.cell, look.origin)
        if low and high and not is_step_up(grid, low, high):
            caption = f"Your code looks from {look.origin} to {look.cell}, a step of {what}."
            return [Stop(first_choice(timeline, look), caption)]
    return arrival_stops(timeline, search, what) if len(search.looks) == len(cells) - 1 else []


def straying_stops(timeline: Timeline, grid: Any) -> list[Stop]:
    """The first step that is not uphill, onto a cell that no trail reaches, and on from there."""
    reached = set().union(*climbs.trails_by_level(grid, day10.trailheads(grid)))
    for look in timeline.visits:
        if look.origin in reached and look.cell not in reached and timeline.is_used(look):
            later = timeline.within(range(look.step, timeline.span.stop))
            if any(visit.origin == look.cell for visit in later):
                caption = f"No trail leads to {look.cell}, but your code will go on from there."
                return [Stop(first_choice(timeline, look), caption)]
    return []


def lacking_stops(timeline: Timeline, cell: Cell, origin: Cell) -> list[Stop]:
    """For a place that is missing from an answer, beside an `origin` that is in it."""
    what = "which the answer lacks"
    if looks := looks_at(timeline, cell, origin, timeline.span):
        return [Stop(first_choice(timeline, looks[-1]), f"Your code looks at {cell}, {what}.")]
    if turns := timeline.turns_at(origin):
        return done_with(timeline, turns[0], origin, f"look at {cell}, {what}")
    caption = f"Your code has {origin}, but is not seen to look on to {cell}, {what}."
    for hold in timeline.holds_of(origin):
        if step := timeline.keeping(hold.span):
            return [Stop(step, caption)]
    return []
