"""What a puzzle counts, drawn on its grid as the lessons draw it."""

from collections.abc import Sequence
from itertools import pairwise

from aoclib.record.finds import CROSSES, STEPS, WORDS, Counted, Find
from aoclib.show.marks import Mark

LEGEND = {
    "word": "a word",
    "centre": "a cross",
    "start": "trailhead",
    "flow": "a step up",
    "summit": "summit reached",
}


def answer_marks(counted: Counted, finds: Sequence[Find]) -> list[Mark]:
    if counted is WORDS:
        return [Mark("word", word.start, word.end) for word in finds]
    if counted is CROSSES:
        return [Mark(kind, cross.start) for kind in ("cross", "centre") for cross in finds]
    steps = [Mark("flow", *step) for trail in finds for step in pairwise(trail.cells)]
    if counted is STEPS:
        return steps
    summits = [Mark("summit", trail.end) for trail in finds]
    trailheads = [Mark("start", trail.start) for trail in finds]
    return list(dict.fromkeys([*summits, *steps, *trailheads]))  # Trails share cells.
