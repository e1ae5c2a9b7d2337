"""What to say about each step of a replay. Code is set between backticks."""

from collections.abc import Sequence
from itertools import groupby

from aoclib.common.wording import brief, count, listed
from aoclib.record.learner.steps import PADDING, Test, Touch
from aoclib.running.guard import Run

LISTED = 5
LONGEST_CODE = 56
HIDDEN = "No single cell was seen to be read, and any work on whole rows is hidden."

Event = Touch | Test | str  # Text is a whole sentence.


class Aside(str):
    """A sentence that is no outcome of its step: two runs may word it differently, and agree."""


def code(text: str) -> str:
    text = text.replace("`", "'")
    return f"`{text}`" if len(text) <= LONGEST_CODE else f"`{text[: LONGEST_CODE - 1]}…`"


def narrate(events: Sequence[Event]) -> str:
    """The caption of a step, which tells its events in the order in which they happened."""
    tests = [event for event in events if isinstance(event, Test)]
    told = []
    for _, group in groupby(events, type):
        alike = list(group)
        if touches := [event for event in alike if isinstance(event, Touch)]:
            told += touches_told(touches)
        elif some := [event for event in alike if isinstance(event, Test)]:
            told += tests_told(some, last=tests[-1])
        else:
            told += map(str, alike)
    return " ".join(told)


def touches_told(touches: Sequence[Touch]) -> list[str]:
    told = []
    for verb, wrote in ("reads", False), ("writes", True):
        values = {t.cell: t.value for t in touches if t.wrote == wrote and not t.asked}
        if len(values) > LISTED:
            first, *_, last = values
            told.append(f"It {verb} {count(len(values), 'cell')}, first {first} and last {last}.")
        elif values:
            told.append(f"It {verb} {listed(f'{c}: {brief(v)}' for c, v in values.items())}.")
    if strays := [touch for touch in touches if touch.asked]:
        told.append(astray(next((touch for touch in strays if touch.cell), strays[-1])))
    return told


def astray(touch: Touch) -> str:
    assert touch.asked
    if touch.cell:
        return (
            f"It asks for {touch.asked}. A negative index counts from the far edge, "
            f"so that wraps round to {touch.cell}: {brief(touch.value)}."
        )
    if touch.value == PADDING:
        return f"It comes to its own padding at {touch.asked}, off the grid."
    row, col = touch.asked
    asked = f"row {row}" if col is None else touch.asked
    return f"It asks for {asked}, which is off the grid."


def tests_told(tests: Sequence[Test], last: Test) -> list[str]:
    """Sentences for some tests. The step's `last` one settles it, so it is told in full."""
    told = []
    earlier = [test for test in tests[-LISTED:] if test is not last]
    for truth, alike in groupby(earlier, truth_of):
        values = [code(test.values if " " in test.values else test.code) for test in alike]
        told.append(f"{listed(values)} {'is' if len(values) == 1 else 'are'} {truth}.")
    if tests[-1] is last:
        told.append(test_in_full(last))
    return told


def truth_of(test: Test) -> str:
    return "true" if test.is_true else "false"


def test_in_full(test: Test) -> str:
    truth, is_a_comparison = truth_of(test), " " in test.code
    if test.values.lower() == truth:
        return f"{code(test.code)} is {truth}."
    verb = "is" if is_a_comparison else "counts as"
    if test.values == test.code:
        return f"{code(test.code)} {verb} {truth}."
    return f"{code(test.code)} is {code(test.values)}, which {verb} {truth}."


def ending(run: Run, is_small: bool) -> str:
    if run.exceeded == "waiting":
        return "Stopped: it was waiting for something that never came."
    if run.exceeded == "memory":
        return "Stopped: it ran out of memory."
    if run.loop and is_small:
        return f"Stopped: the loop {code(run.loop)} was still going round."
    if run.exceeded:
        advice = "On a grid this small, that suggests an endless loop"
        return f"Stopped: it ran for too long. {advice if is_small else 'Try a smaller grid'}."
    if run.error:
        return f"It crashes with {run.error.rstrip('.')}."
    return f"It returns {brief(run.result)}."
