"""Find the first step at which a faulty run and the mended run differ, for a replay to open at."""

from collections.abc import Callable
from dataclasses import replace

from aoclib.practice.functions import Function
from aoclib.practice.trials import Arguments
from aoclib.record.learner.steps import LineStep, Recording
from aoclib.running.rebuilding import Edit


def facts(step: LineStep) -> object:
    """What a step did, to compare. Its tests are left out, as an edit may only reword them."""
    return step.source.name, step.line, step.touches, step.outcomes


def divergence_recorder(faulty: Function, edit: Edit) -> Callable[[Arguments], Recording]:
    def record(arguments: Arguments) -> Recording:
        recording = faulty.record(arguments, folds=False)
        mended = replace(faulty, edit=edit).record(arguments, folds=False)
        pairs = enumerate(zip(recording.steps[:-1], mended.steps[:-1], strict=False))
        first = next((k for k, (ours, other) in pairs if facts(ours) != facts(other)), None)
        if first is None:
            return recording
        caption = f"This is the first step that goes differently when line {edit.line} is mended."
        return recording._replace(stops={first: caption})

    return record
