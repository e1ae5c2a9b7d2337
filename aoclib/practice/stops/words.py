"""Stops for a word or a cross that was missed, or counted in error."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aoclib.day04 import DIRECTIONS
from aoclib.grid import Cell
from aoclib.practice.stops.endings import done_with, never_reached
from aoclib.practice.stops.timeline import Timeline, Visit, direction_of
from aoclib.record.learner.editing import Stop

# Only code that says so is taken to look for a word from its last letter.
BACKWARDS = re.compile(r"SAMX|::-1|reversed")


class Attempt(NamedTuple):
    """How far the code got along a word, from one end, while it held that end."""

    cells: Sequence[Cell]
    span: range
    has_direction: bool
    is_busy: bool
    visits: list[Visit]  # One for each letter that it came to.

    @property
    def merit(self) -> tuple[int, bool, bool]:
        return len(self.visits), self.has_direction, self.is_busy


def attempts_at(timeline: Timeline, cells: Sequence[Cell]) -> Iterator[Attempt]:
    for hold in timeline.holds_of(cells[0]):
        headings = timeline.headings(direction_of(cells[0], cells[1]), hold.span)
        for span in headings or [hold.span]:
            visits = [Visit(span.start, cells[0], None)]
            for visit in timeline.within(span):
                if visit.cell == visits[-1].cell and (visit.hold or len(visits) == 1):
                    visits[-1] = visit
                elif visit.cell in cells[len(visits) : len(visits) + 1]:
                    visits.append(visit)
            yield Attempt(cells, span, bool(headings), timeline.is_busy(cells[0], span), visits)


def word_stops(timeline: Timeline, cells: Sequence[Cell], what: str, late: bool) -> list[Stop]:
    """`what` names the word. Of two attempts that are as good, `late` picks the later."""
    if len(cells) == 1:
        return []  # A lone X that is counted has no direction to follow.
    attempts = list(attempts_at(timeline, cells))
    if late:
        attempts.reverse()
    if any(BACKWARDS.search(step.text) for step in timeline.steps):
        backwards = attempts_at(timeline, cells[::-1])
        attempts += [attempt for attempt in backwards if len(attempt.visits) > 2]
    if not attempts:
        return never_reached(timeline, cells[0], f"where {what} starts")
    cells, span, has_direction, _, visits = max(attempts, key=lambda attempt: attempt.merit)
    way = DIRECTIONS.get(direction_of(cells[0], cells[1]), "on")
    if len(visits) == 1 and not has_direction:
        stops = done_with(timeline, span, cells[0], f"look {way} from it, along {what}")
        return stops or [Stop(span.start, f"Your code is at {cells[0]}, where {what} starts.")]
    furthest = visits[-1]
    rest = range(furthest.step, span.stop) if has_direction else timeline.span_of(furthest)
    step = timeline.deciding(rest)
    if step is None:
        step = timeline.deciding(range(span.start, rest.start)) or timeline.last_of(rest)
    read = timeline.cells_read(span)
    if len(visits) == len(cells) and furthest.cell in read:
        return [Stop(step, f"Your code has read all of {what}, up to {furthest.cell}.")]
    if furthest.hold and furthest.step > span.start and furthest.cell not in read:
        return [Stop(step, f"Your code turns away from {furthest.cell} here. It is in {what}.")]
    unread = cells[min(len(visits), len(cells) - 1)]
    return [Stop(step, f"Your code gives up going {way} from {cells[0]} here, short of {unread}.")]


def cross_stops(timeline: Timeline, cells: Sequence[Cell], what: str, late: bool) -> list[Stop]:
    """The code may hold the centre, or the top left corner of a window."""
    centre, corner = cells[0], min(cells)

    def cells_read(span: range) -> int:
        return len(timeline.cells_read(span) & set(cells))

    spans = [hold.span for hold in timeline.holds_of(centre)]
    if late:
        spans.reverse()
    spans += [hold.span for hold in timeline.holds_of(corner) if cells_read(hold.span) > 3]
    if not spans:
        return never_reached(timeline, centre, f"the centre of {what}")
    span = max(spans, key=cells_read)
    if (step := timeline.deciding(span)) is None:
        return []
    return [Stop(step, f"This is your code's last test at {centre}, the centre of {what}.")]
