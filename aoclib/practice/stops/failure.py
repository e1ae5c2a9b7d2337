"""The replay of a failed call, with stops for whatever its report marks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from aoclib.day10 import cardinal_neighbors
from aoclib.grid import Cell
from aoclib.practice.diagnosis.theory import Difference, asked_for
from aoclib.practice.exercises.catalogue import Task
from aoclib.practice.stops import trails, words
from aoclib.practice.stops.following import is_taken_out
from aoclib.practice.stops.parts import part_of
from aoclib.practice.stops.timeline import Timeline
from aoclib.practice.stops.values import tally_stops, with_its_input, with_origins
from aoclib.practice.trials import Trial, agrees
from aoclib.record.finds import CROSSES, SUMMITS, TRAILS, WORDS, Counted, Find, jumps_in
from aoclib.record.learner.editing import Replay, Stop, edited
from aoclib.record.learner.holds import Holder
from aoclib.record.learner.places import Places
from aoclib.record.learner.steps import Recording
from aoclib.wording import brief

ENDLESSLY = 5  # A cell that is taken up this often is being gone round.


def replay_of_failure(
    recording: Recording, task: Task | None, failure: Trial, difference: Difference
) -> Replay:
    places, steps, run = Places(recording), recording.steps, recording.run
    counted = task.counted if task else None
    part = task.part.number if task and task.part else None
    span, asides = part_of(recording, part, brief(failure.got))
    timeline = Timeline(places, span, asides)
    if run.exceeded or run.error.startswith("RecursionError"):
        stops = [*circling(timeline), Stop(len(steps) - 1, "")]
    elif run.error:
        stops = [Stop(len(steps) - 1, "")]
    else:
        late = recording.is_script and part == 2
        stops = list(marked(timeline, counted, failure, difference, late))
        stops = stops or list(unequal(timeline, failure)) or wrapping(timeline)
        first = min((stop.step for stop in stops), default=span.start)
        with_tally = isinstance(failure.expected, int) or not stops
        stops += [stop for stop in answering(recording, failure, with_tally) if stop.step >= first]
    first_at = {stop.step: stop for stop in reversed(stops) if not steps[stop.step].is_skimmed}
    linked = [with_origins(steps, first_at[number]) for number in sorted(first_at)]
    if linked and recording.is_script:
        linked[0] = with_its_input(steps, linked[0])
    return edited(places, linked, asides)


def marked(
    timeline: Timeline, counted: Counted | None, failure: Trial, difference: Difference, late: bool
) -> Iterator[Stop]:
    if not counted:
        return
    grid, noun = failure.grid, counted.noun if counted in (WORDS, CROSSES) else "trail"
    missed = [(find, f"the missed {noun}") for find in difference.missed[:1]]
    if not any(difference) and type(failure.got) is int and failure.got < failure.expected:
        there = asked_for(counted.finds(grid), failure.arguments)  # One of them is missed.
        missed = [(find, f"a {noun}") for find in there] if len(there) <= 3 else []
    elif not any(difference) and counted in (SUMMITS, TRAILS):
        yield from trails.straying_stops(timeline, grid)
    for find, what in missed:
        if counted in (WORDS, CROSSES):
            yield from letter_stops(timeline, counted, find, what, late)
        else:
            yield from trails.missed_stops(timeline, grid, find.cells, what, late)
    for find in difference.extra[:1]:
        what = f"the {noun} that is counted in error"
        if wraps := wrapping(timeline, find):
            yield from wraps
        elif counted in (WORDS, CROSSES):
            yield from letter_stops(timeline, counted, find, what, late)
        else:
            yield from trails.extra_stops(timeline, grid, find.cells, what, late)
    for find in difference.repeated[:1]:
        if counted in (WORDS, CROSSES):
            what = f"the {noun} that is counted more than once"
            yield from letter_stops(timeline, counted, find, what, late=True)
        else:
            yield from trails.meeting_stops(timeline, grid, find.cells, late)


def letter_stops(
    timeline: Timeline, counted: Counted, find: Find, what: str, late: bool
) -> list[Stop]:
    if counted is CROSSES:
        return words.cross_stops(timeline, find.cells, what, late)
    return words.word_stops(timeline, find.cells, what, late) if len(find.cells) > 1 else []


def wrapping(timeline: Timeline, find: Find | None = None) -> list[Stop]:
    """The first read off the edge that lands on `find`, best while its start is held, or on any."""
    if find and not jumps_in(find):
        return []
    spans = [hold.span for hold in timeline.holds_of(find.start)] if find else []
    for span in *spans, timeline.span:
        for number in span:
            for touch in timeline.steps[number].touches:
                if touch.asked and touch.cell and (not find or touch.cell in find.cells):
                    return [Stop(number, "Your code reads off the edge here.")]
    return []


def unequal(timeline: Timeline, failure: Trial) -> Iterator[Stop]:
    """For a set or dict of places, one that is missing and one that is wrong."""
    expected, got = failure.expected, failure.got
    if type(expected) is not type(got) or not isinstance(expected, set | dict):
        return
    lacking = [key for key in expected if key not in got and is_cell(key)]
    edges = [
        (cell, beside) for cell in lacking for beside in cardinal_neighbors(cell) if beside in got
    ]
    for cell, beside in edges[:1]:
        yield from trails.lacking_stops(timeline, cell, beside)
    wrong = [key for key in got if key not in expected]
    if isinstance(expected, dict):
        wrong += [key for key in expected if key in got and not agrees(got[key], expected[key])]
    for cell in list(filter(is_cell, wrong))[:1]:
        yield from entering(timeline, cell, got[cell] if isinstance(got, dict) else None)


def is_cell(value: Any) -> bool:
    return type(value) is tuple and [type(part) for part in value] == [int, int]


def entering(timeline: Timeline, cell: Cell, amount: object) -> list[Stop]:
    for number in timeline.span:
        for name, held in timeline.steps[number].positions.items():
            if cell not in held.items:
                continue
            if amount is None:
                return [Stop(number, f"Your code puts {cell} in `{name}` here.")]
            if held.amounts and held.amounts[held.items.index(cell)] == amount:
                return [Stop(number, f"Your code gives {cell} the number {amount} here.")]
    return []


def circling(timeline: Timeline) -> list[Stop]:
    """The first place that the code looks round from again and again, or else a line."""
    turns: dict[tuple[Holder, Cell], list[int]] = defaultdict(list)
    for visit in timeline.visits:
        if not visit.hold:
            continue
        if is_taken_out(visit.hold) or timeline.is_busy(visit.cell, visit.hold.span):
            starts = turns[visit.hold.holder, visit.cell]
            starts.append(visit.step)
            if len(starts) == ENDLESSLY:
                caption = f"Your code is back at {visit.cell}, and keeps coming back."
                return [Stop(starts[1], caption)]
    steps = timeline.steps
    alike = [k for k in timeline.span[:-1] if steps[k].code_line == steps[-1].code_line]
    if len(alike) < ENDLESSLY:
        return []
    return [Stop(alike[1], "This line comes round again, and keeps doing so.")]


def answering(recording: Recording, failure: Trial, with_tally: bool) -> list[Stop]:
    """The line that gives the answer, and the one that built it up."""
    steps = recording.steps
    number = recording.answer_at if recording.is_script else len(steps) - 2
    if number is None or number < 0 or (recording.cut_short and not recording.is_script):
        return [Stop(len(steps) - 1, "")]
    caption = f"Your code gives its answer here, which should be {brief(failure.expected)}."
    if not isinstance(failure.expected, int):
        caption = "Your code gives its answer here."
    tally = tally_stops(steps, number) if with_tally else []
    return [*tally, Stop(number, caption)]
