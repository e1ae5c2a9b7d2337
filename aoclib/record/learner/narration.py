"""What to say about each step of a replay."""

from collections.abc import Sequence

from aoclib.record.learner.grids import Touch
from aoclib.record.learner.steps import LineStep, Sweep
from aoclib.running.guard import Run
from aoclib.wording import brief, count, listed

LISTED = 4
HIDDEN = (
    "No single cell was seen to be read. Any work on whole rows or arrays, in a regular expression "
    "or on a rearranged grid is hidden."
)


def narrate(step: LineStep, before: LineStep | None) -> str:
    if step.sweep:
        return swept(step.sweep)
    odd = next((touch for touch in step.touches if touch.asked and touch.cell), None)
    odd = odd or next((touch for touch in reversed(step.touches) if touch.asked), None)
    plain = [touch for touch in step.touches if not touch.asked]
    parts = [
        cells_told("reads", [touch for touch in plain if not touch.wrote]),
        astray(odd) if odd else "",
        cells_told("writes", [touch for touch in plain if touch.wrote]),
        f"It prints {brief(step.printed.strip())}." if step.printed.strip() else "",
    ]
    return " ".join(filter(None, parts)) or changes(step, before) or "This line runs."


def cells_told(verb: str, touches: Sequence[Touch]) -> str:
    values = {touch.cell: touch.value for touch in touches}
    if len(values) > LISTED:
        first, *_, last = values
        return f"It {verb} {count(len(values), 'cell')}, from {first} to {last}."
    told = [f"{cell}: {brief(value)}" for cell, value in values.items()]
    return f"It {verb} {listed(told)}." if told else ""


def astray(touch: Touch) -> str:
    assert touch.asked
    if touch.cell:
        return (
            f"It asks for {touch.asked}. A negative index counts from the far edge, "
            f"so that wraps round to {touch.cell}: {brief(touch.value)}."
        )
    row, col = touch.asked
    return f"It asks for {f'row {row}' if col is None else touch.asked}, which is off the grid."


def changes(step: LineStep, before: LineStep | None) -> str:
    if before is None or before.sweep or before.source != step.source:
        return ""
    told = [
        f"{name} is {value}"
        for name, value in step.variables.items()
        if before.variables.get(name) != value
    ]
    told += (
        f"{name} holds {count(held.size, 'item')}"
        for name, held in step.positions.items()
        if name in before.positions and before.positions[name].size != held.size
    )
    return f"Now {listed(told[-3:])}." if told else ""


def swept(sweep: Sweep) -> str:
    folded = f"{sweep.lines:,} lines are folded into this step"
    if len(sweep.cells) < 2:
        return f"A loop goes round without moving over the grid: {folded}."
    first, *_, last = sweep.cells
    verb = "writes to" if sweep.wrote else "reads"
    cells = count(len(sweep.cells), "cell")
    return f"A sweep {verb} {cells} in order, from {first} to {last}: {folded}."


def conclusion(run: Run, steps: Sequence[LineStep], is_whole: bool, is_small: bool) -> str:
    if run.exceeded == "waiting":
        return "Stopped: it was waiting for something that never came."
    if run.exceeded:
        why = "ran out of memory" if run.exceeded == "memory" else f"ran for {run.seconds:.0f} s"
        advice = "On a grid this small, that suggests an endless loop"
        return f"Stopped: it {why}. {advice if is_small else 'Try a smaller grid'}."
    text = f"It returns {brief(run.result)}."
    if run.error:
        text = f"It crashes with {run.error}."
    if not is_whole:
        shown = count(len(steps), "step")
        text += f" The run was too long to show in full, so the replay skips ahead after {shown}."
    is_seen = run.error or any(step.touches or step.sweep and step.sweep.cells for step in steps)
    return text if is_seen else f"{text} {HIDDEN}"
