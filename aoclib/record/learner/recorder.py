"""Any function recorded: one step for each read of the grid."""

import copy
import operator
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NamedTuple

from aoclib import require
from aoclib.grid import Cell
from aoclib.record.learner import variables
from aoclib.record.learner.guard import SECONDS, Run, run_guarded
from aoclib.record.learner.references import uses_name
from aoclib.record.learner.variables import Positions
from aoclib.record.tracing import Source, Tracer, source_of, tracing
from aoclib.record.watched_grid import Read, stop_watching, unwatch, watch
from aoclib.record.wording import brief, count, error_text

STEP_BUDGET = 2000
SMALL_GRID, LARGE_GRID_SECONDS = 400, 10
# After this many lines with no read, lines become steps, so that the work is not invisible.
QUIET_LINES = 60

HIDDEN = "Work on a copy of the grid, or inside NumPy or a regular expression, cannot be seen."


class LineStep(NamedTuple):
    read: Read | None
    source: Source
    line: int
    depth: int
    variables: dict[str, str]
    positions: dict[str, Positions]
    sentence: str = ""

    @property
    def current(self) -> Cell | None:
        """The cell just read."""
        return self.read.cells[0] if self.read and self.read.cells else None


class Replay(NamedTuple):
    steps: list[LineStep]
    run: Run


class Recorder:
    """Turns trace events and reads of the grid into steps."""

    def __init__(self, grid: Any, outside: FrameType, watching: bool) -> None:
        self.grid = watch(grid, self.on_read) if watching else copy.deepcopy(grid)
        self.outside = outside
        self.steps: list[LineStep] = []
        self.ending: LineStep | None = None  # Where the function last returned or raised.
        self.indexed = False  # Has it looked up any grid[row][col]?
        self.quiet = 0
        self.sources: dict[CodeType, Source] = {}
        self.known: dict[str, tuple[tuple[Any, ...], tuple[Cell, ...] | None]] = {}
        self.listening = True
        self.top: FrameType | None = None

    def observe(self, frame: FrameType, event: str) -> bool:
        if not self.listening or not variables.is_followed(frame.f_code.co_filename):
            return False
        self.top = self.top or frame
        if event == "line" and not variables.is_comprehension(frame):
            self.quiet += 1
            if not self.indexed or self.quiet > QUIET_LINES:
                self.add(frame, None)
        elif event == "return" and frame is self.top:
            self.ending = self.snapshot(frame, None)
        return True

    def on_read(self, read: Read) -> None:
        if not self.listening or sys._getframe(2).f_code.co_filename == require.__file__:
            return
        if read.asked and not self.indexed:
            self.indexed = True
            if self.quiet <= QUIET_LINES:
                self.steps = [step for step in self.steps if step.read]
        self.quiet = 0
        self.add(sys._getframe(), read)

    def add(self, frame: FrameType, read: Read | None) -> None:
        step = self.snapshot(frame, read)
        if read and self.steps and not self.steps[-1].read and self.steps[-1].line == step.line:
            self.steps.pop()  # The read stands for its line.
        self.steps.append(step)
        if len(self.steps) == STEP_BUDGET:
            self.stop()

    def stop(self) -> None:
        self.listening = False
        stop_watching(self.grid)

    def snapshot(self, frame: FrameType, read: Read | None) -> LineStep:
        return self.describe(list(variables.call_stack(frame, self.outside)), read)

    def describe(self, stack: list[FrameType], read: Read | None, line: int = 0) -> LineStep:
        """A step for the innermost frame of `stack`, which comes first."""
        calls = [frame for frame in stack if not variables.is_comprehension(frame)]
        if not calls:
            return LineStep(read, Source(""), 0, 0, {}, {})
        code = calls[0].f_code
        if code not in self.sources:
            self.sources[code] = source_of(code)
        source = self.sources[code]
        if read and read.asked and read.asked[1] is None:
            row = read.asked[0]
            read = read._replace(asked=(row, variables.column_asked(source, stack[0], row)))
        plain = {
            name: brief(value)
            for frame in reversed(stack[: stack.index(calls[0]) + 1])
            for name, value in frame.f_locals.items()
            if type(value) in (int, bool, float, str) or variables.position_in(value)
        }
        # Inner names hide outer ones. The middle of a deep recursion only repeats them.
        visible = {}
        for frame in reversed(stack if len(stack) <= 6 else stack[:3] + stack[-3:]):
            visible.update(frame.f_locals)
        positions = {
            name: Positions(cells, len(value))
            for name, value in visible.items()
            if (cells := self.positions_of(name, value)) is not None
        }
        return LineStep(read, source, line or stack[0].f_lineno, len(calls), plain, positions)

    def positions_of(self, name: str, value: Any) -> tuple[Cell, ...] | None:
        if (items := variables.items_of(value)) is None:
            return None
        before, cells = self.known.get(name, ((), ()))
        if len(items) != len(before) or any(map(operator.is_not, items, before)):
            cells = variables.positions_in(items)
            self.known[name] = items, cells
        return cells

    def last_step(self, run: Run) -> LineStep:
        """Where the run ended, with the read that caused it if there was one."""
        if run.error is None:
            nowhere = LineStep(None, Source(""), 0, 0, {}, {})
            return self.ending or (self.steps[-1]._replace(read=None) if self.steps else nowhere)
        missed = self.steps[-1].read if self.steps and self.listening else None
        raised = variables.raising_stack(run.error)
        step = self.describe([frame for frame, _ in raised], None, raised[0][1] if raised else 0)
        off_grid = isinstance(run.error, IndexError) and missed and not missed.cells
        return self.steps.pop() if off_grid and self.steps[-1].line == step.line else step


def record_function(function: Callable[..., Any], grid: Any, *arguments: Any) -> Replay:
    """Run `function` once, on a copy of `grid`."""
    # Watched rows are subclasses, which `type(row)` would notice, and the result might change.
    recorder = Recorder(grid, sys._getframe(), watching=not uses_name(function, "type"))
    is_large = len(grid) * len(grid[0]) > SMALL_GRID
    seconds = LARGE_GRID_SECONDS if is_large else SECONDS

    def tracer(frame: FrameType, event: str, _: object) -> Tracer | None:
        return tracer if recorder.observe(frame, event) else None

    def call() -> Any:
        with tracing(tracer):
            return function(recorder.grid, *arguments)

    run = run_guarded(call, seconds)
    last = recorder.last_step(run)
    run = run._replace(result=unwatch(run.result))
    closing = gave_up(recorder, is_large) if run.timed_out else conclusion(last, run, recorder)
    recorder.stop()
    steps = [step._replace(sentence=narrate(step)) for step in recorder.steps]
    return Replay([*steps, last._replace(sentence=closing)], run)


def narrate(step: LineStep) -> str:
    if step.read is None:
        return f"This line is about to run; no read of the grid is in sight. {HIDDEN}"
    cells, value, asked = step.read
    if asked and not cells:
        row, col = asked
        return f"It asks for {f'row {row}' if col is None else asked}, which is off the grid."
    if len(cells) > 1:
        return f"It reads the slice from {cells[0]} to {cells[-1]}: {brief(value)}."
    if step.read.wraps:
        return (
            f"It asks for {asked}. A negative index counts from the far edge, "
            f"so the read wraps round to {cells[0]}: {brief(value)}."
        )
    if asked and asked != cells[0]:
        return f"It reads {asked} after moving rows about, so the picture is stale: {brief(value)}."
    return f"It reads {cells[0]}: {brief(value)}."


def gave_up(recorder: Recorder, is_large: bool) -> str:
    why = f"after {SECONDS:g} seconds. On a grid this small, that suggests an endless loop"
    if is_large:
        why = f"after {LARGE_GRID_SECONDS} seconds, too long to show. Try a smaller grid"
    kept = count(len(recorder.steps), "step")
    return f"Stopped: it was still running {why}. The replay keeps the first {kept}."


def conclusion(last: LineStep, run: Run, recorder: Recorder) -> str:
    shown = count(len(recorder.steps), "step")
    if run.error is not None:
        cause = f"{narrate(last)} " if last.read else ""
        text = f"{cause}It crashes with {error_text(run.error)}."
    else:
        text = f"It returns {brief(run.result)}."
    if not recorder.listening:
        return (
            f"{text} The run was too long to show in full, so the replay skips ahead after {shown}."
        )
    if run.error is not None:
        return text
    if not recorder.indexed:
        return f"{text} No grid[row][col] was seen. {HIDDEN}"
    return f"{text} {HIDDEN}" if not all(step.read for step in recorder.steps) else text
