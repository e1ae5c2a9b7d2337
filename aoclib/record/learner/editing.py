"""From a recording to its replay: what is folded, what is drawn, and what each step says."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from aoclib.record.learner.narration import conclusion, folded, narrate
from aoclib.record.learner.places import Places
from aoclib.record.learner.steps import Fold, LineStep, Recording
from aoclib.record.learner.sweeps import REPEATS, sweeps_in
from aoclib.running.guard import Run

LEAD_IN, LEAD_OUT = 60, 20  # The steps around a stop, which are never folded.
AROUND_AN_ORIGIN = 3
MOST_SHOWN = 2500


class Stop(NamedTuple):
    """A step at which the code deals with what a check found wrong."""

    step: int
    caption: str
    origins: Mapping[str, int] = {}  # The earlier steps that its values come from, by a label.


class Replay(NamedTuple):
    steps: list[LineStep]
    run: Run
    stops: Sequence[Stop] = ()


def replay_of(recording: Recording) -> Replay:
    return edited(Places(recording))


def edited(places: Places, stops: Sequence[Stop] = (), asides: Sequence[range] = ()) -> Replay:
    """`asides` are stretches that have nothing to do with the stops."""
    recording = places.recording
    captions = {stop.step: stop.caption for stop in stops}
    drawing = Drawing(places)
    shown: list[LineStep] = []
    renumbered = {}
    for span, kind in stretches(recording, stops, asides):
        if kind:
            shown.append(drawing.of(folded_step(recording.steps, span, is_sweep=kind == "sweep")))
            continue
        for number in span:
            renumbered[number] = len(shown)
            sentence = f"{captions.get(number, '')} {sentence_of(recording, number)}".strip()
            shown.append(drawing.of(recording.steps[number])._replace(sentence=sentence))
    moved = [
        Stop(renumbered[step], caption, {label: renumbered[k] for label, k in origins.items()})
        for step, caption, origins in stops
    ]
    return Replay(shown, recording.run, moved)


def sentence_of(recording: Recording, number: int) -> str:
    steps = recording.steps
    if number == len(steps) - 1:
        return conclusion(recording)
    # The last step is the line that ran next only if it is a crash that was traced.
    ends_with_next_line = steps[-1].last("raise") and not recording.cut_short
    if number == len(steps) - 2 and not ends_with_next_line:
        return narrate(steps[number], None)
    return narrate(steps[number], steps[number + 1])


def stretches(
    recording: Recording, stops: Sequence[Stop], asides: Sequence[range]
) -> Iterator[tuple[range, str]]:
    """All the steps, in stretches that are folded as a "sweep" or an "aside", or not: ""."""
    steps, (rows, cols) = recording.steps, recording.shape
    kinds = [("", 0)] * len(steps)  # With a number, to tell one fold from the next.
    for kind, spans in ("sweep", sweeps_in(steps, rows * cols)), ("aside", asides):
        for span in spans:
            kinds[span.start : span.stop] = [(kind, span.start)] * len(span)
    marked = [stop.step for stop in stops]
    unfolded = [number for number, (kind, _) in enumerate(kinds) if not kind]
    if stops and len(unfolded) > MOST_SHOWN:
        unfolded.sort(key=lambda number: distance_to(marked, number))
        for number in unfolded[MOST_SHOWN:]:
            kinds[number] = "aside", -1
    for number in kept_open(recording, stops, asides):
        if not steps[number].is_skimmed:
            kinds[number] = "", 0
    start = 0
    for (kind, _), alike in groupby(kinds):
        span = range(start, start + len(list(alike)))
        start = span.stop
        is_worth_folding = len(span) >= REPEATS or any(steps[k].is_skimmed for k in span)
        yield span, kind if is_worth_folding else ""


def distance_to(marked: Sequence[int], number: int) -> int:
    index = bisect_left(marked, number)
    return min(abs(step - number) for step in marked[max(index - 1, 0) : index + 1])


def kept_open(recording: Recording, stops: Sequence[Stop], asides: Sequence[range]) -> set[int]:
    last = len(recording.steps) - 1
    kept = {last}
    for stop in stops:
        near = range(max(stop.step - LEAD_IN, 0), min(stop.step + LEAD_OUT, last))
        kept.update(number for number in near if not any(number in span for span in asides))
        kept.add(stop.step)
        for origin in stop.origins.values():
            kept.update(range(max(origin - AROUND_AN_ORIGIN, 0), origin + AROUND_AN_ORIGIN))
    return kept


def folded_step(steps: Sequence[LineStep], span: range, is_sweep: bool) -> LineStep:
    """It stands on the outermost of its lines, with the collections as they are at its end."""
    inside = steps[span.start : span.stop]
    outermost = min(inside, key=lambda step: step.depth)
    touches = [touch for step in inside for touch in step.touches if touch.cell]
    calls = [step.last("call") for step in inside if step.call == outermost.call]
    fold = Fold(
        is_sweep,
        lines=len(inside),
        code_lines=frozenset(step.code_line for step in inside),
        cells=tuple(dict.fromkeys(touch.cell for touch in touches if touch.cell)),
        wrote=any(touch.wrote for touch in touches),
        called=tuple(dict.fromkeys(call.code for call in calls if call)),
    )
    end = next(step for step in steps[span.stop - 1 :] if not step.is_skimmed)
    return LineStep(
        outermost.source,
        outermost.line,
        depth=outermost.depth,
        positions=end.positions,
        rewritten=end.rewritten,
        fold=fold,
        sentence=folded(fold),
    )


class Drawing:
    """Gives a step the cells that its collections stand for. The others stay mere variables."""

    def __init__(self, places: Places) -> None:
        grid_names = places.recording.grid_names  # While a copy is made, it may look like places.
        self.readings = {key: r for key, r in places.readings.items() if key not in grid_names}
        self.cells = cache(lambda reading, items: tuple(map(reading.cell, items)))

    def of(self, step: LineStep) -> LineStep:
        positions = {
            name: held._replace(cells=self.cells(self.readings[held.owner, name], held.items))
            for name, held in step.positions.items()
            if (held.owner, name) in self.readings
        }
        variables = {name: text for name, text in step.variables.items() if name not in positions}
        return step._replace(positions=positions, variables=variables)
