"""The stretch of a script's run that works out one answer, without its examples and other parts."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from aoclib.record.learner.holds import names_set
from aoclib.record.learner.steps import LineStep, Recording

WORTH_FOLDING = 40  # Steps.


def stages_of(steps: Sequence[LineStep], span: range) -> list[range]:
    """The outermost statements, each with its loops and calls. A `main` is taken apart too."""
    depth = min(steps[number].depth for number in span)
    outer = [number for number in span if steps[number].depth == depth]
    lines = [steps[number].line for number in outer]
    highest_so_far = list(accumulate(lines, max))
    lowest_to_come = list(accumulate(reversed(lines), min))[::-1]
    cuts = [outer[k] for k in range(1, len(outer)) if lowest_to_come[k] > highest_so_far[k - 1]]
    stages = [range(start, end) for start, end in pairwise([span.start, *cuts, span.stop])]
    working = [stage for stage in stages if is_work(steps, stage)]
    if len(working) == 1:
        [main] = working
        inner = [number for number in main if steps[number].depth > depth]
        if inner and len(inner) == inner[-1] + 1 - inner[0]:
            body, index = range(inner[0], inner[-1] + 1), stages.index(main)
            before, after = range(main.start, body.start), range(body.stop, main.stop)
            stages[index : index + 1] = filter(None, [before, *stages_of(steps, body), after])
    return stages


def is_work(steps: Sequence[LineStep], stage: range) -> bool:
    """To read the grid and test nothing is only to parse or copy it."""
    inside = steps[stage.start : stage.stop]
    return any(step.touches for step in inside) and any(step.last("test") for step in inside)


def stages_that_give(
    steps: Sequence[LineStep], stages: Sequence[range], answer: str
) -> list[range]:
    """Those that set a name to `answer` once and for all, as `two = part2(grid)` does."""
    giving = []
    for stage in stages:
        last = steps[stage[-1]]
        for name in [e.code for e in last.events if e.kind == "set" and e.values == answer]:
            same_call = (step for step in steps if step.call == last.call)
            if sum(name in names_set(step) for step in same_call) == 1:
                giving.append(stage)
    return giving


def part_of(recording: Recording, part: int | None, answer: str) -> tuple[range, list[range]]:
    """The steps that lead to the answer, and the stretches that have nothing to do with it."""
    steps, last = recording.steps, len(recording.steps) - 1
    end = last if recording.answer_at is None else recording.answer_at
    if not recording.is_script or not end:
        return range(end + 1), []
    stages = stages_of(steps, range(end + 1))
    working = [stage for stage in stages if is_work(steps, stage)]
    if part and len(working) > 1 and (giving := stages_that_give(steps, working, answer)):
        own = giving[-1 if part == 2 else 0]
        asides = [range(own.start), range(own.stop, end), range(end + 1, last)]
        return own, [span for span in asides if len(span) >= WORTH_FOLDING]
    start = 0
    if part == 2 and len(working) > 1:
        prints = [k for k in range(working[0].start, working[-1].start) if steps[k].printed.strip()]
        start = prints[-1] + 1 if prints else 0
    elsewhere = [
        stage
        for stage in stages
        if working and start <= stage.start < working[-1].start
        if not any(steps[number].touches for number in stage)
    ]
    asides = [range(start), *elsewhere, range(end + 1, last)]
    return range(start, end + 1), [span for span in asides if len(span) >= WORTH_FOLDING]
