"""The replay of a failed call, with stops for whatever its report marks."""

from collections import defaultdict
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
from aoclib.practice.trials import Trial, mismatched_keys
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
        stops = marked(timeline, counted, failure, difference, late) if counted else []
        stops = stops or unequal(timeline, failure) or wrapping(timeline)
        first = min((stop.step for stop in stops), default=span.start)
        with_tally = isinstance(failure.expected, int) or not stops
        stops += [stop for stop in answering(recording, failure, with_tally) if stop.step >= first]
    first_at: dict[int, Stop] = {}
    for stop in stops:
        if not steps[stop.step].is_skimmed:
            first_at.setdefault(stop.step, stop)
    linked = [with_origins(steps, first_at[number]) for number in sorted(first_at)]
    if linked and recording.is_script:
        linked[0] = with_its_input(steps, linked[0])
    return edited(places, linked, asides)


def marked(
    timeline: Timeline, counted: Counted, failure: Trial, difference: Difference, late: bool
) -> list[Stop]:
    """For the first find of each kind that the report marks."""
    grid, is_letters = failure.grid, counted in (WORDS, CROSSES)
    noun = counted.noun if is_letters else "trail"
    letter_stops = words.cross_stops if counted is CROSSES else words.word_stops
    stops: list[Stop] = []

    missed, what = difference.missed[:1], f"the missed {noun}"
    if not any(difference) and type(failure.got) is int and failure.got < failure.expected:
        there = asked_for(counted.finds(grid), failure.arguments)  # One of them is missed.
        missed, what = (there if len(there) <= 3 else []), f"a {noun}"
    elif not any(difference) and counted in (SUMMITS, TRAILS):
        stops += trails.straying_stops(timeline, grid)
    for find in missed:
        if is_letters:
            stops += letter_stops(timeline, find.cells, what, late)
        else:
            stops += trails.missed_stops(timeline, grid, find.cells, what, late)
    if difference.extra:
        find, what = difference.extra[0], f"the {noun} that is counted in error"
        if wraps := wrapping(timeline, find):
            stops += wraps
        elif is_letters:
            stops += letter_stops(timeline, find.cells, what, late)
        else:
            stops += trails.extra_stops(timeline, grid, find.cells, what, late)
    if difference.repeated:
        find, what = difference.repeated[0], f"the {noun} that is counted more than once"
        if is_letters:
            stops += letter_stops(timeline, find.cells, what, late=True)
        else:
            stops += trails.meeting_stops(timeline, grid, find.cells, late)
    return stops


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


def unequal(timeline: Timeline, failure: Trial) -> list[Stop]:
    """For a set or dict of places, one that is missing and one that is wrong."""
    got, stops = failure.got, []
    lacking, surplus, misnumbered = mismatched_keys(failure.expected, got)
    for cell in filter(is_cell, lacking):
        if beside := [other for other in cardinal_neighbors(cell) if other in got]:
            stops += trails.lacking_stops(timeline, cell, beside[0])
            break
    if wrong := [key for key in surplus + misnumbered if is_cell(key)]:
        stops += entering(timeline, wrong[0], got[wrong[0]] if isinstance(got, dict) else None)
    return stops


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
    caption = "Your code gives its answer here."
    if isinstance(failure.expected, int):
        caption = f"Your code gives its answer here, which should be {brief(failure.expected)}."
    tally = tally_stops(steps, number) if with_tally else []
    return [*tally, Stop(number, caption)]
