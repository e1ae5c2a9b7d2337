"""Anyone's code recorded: one step for each of its own lines, with the cells that it touched."""

import copy
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from types import CodeType, FrameType
from typing import Any, NamedTuple

from aoclib.record.learner.accesses import Access, Item, Scope, accesses_in
from aoclib.record.learner.grids import Forms, Touch, is_row
from aoclib.record.learner.narration import conclusion, narrate
from aoclib.record.learner.positions import Evidence, is_whole
from aoclib.record.learner.steps import LineStep, Steps
from aoclib.record.learner.variables import Variables
from aoclib.record.tracing import Tracer, source_of, tracing
from aoclib.running.authorship import SOLVERS, is_comprehension, is_learners
from aoclib.running.guard import Run, run_guarded
from aoclib.running.limits import SECONDS
from aoclib.running.references import within_reach

STEP_BUDGET, LARGE_GRID_STEPS = 2000, 1000
LINE_BUDGET = 150_000  # Folded lines included.
TOUCH_BUDGET = 3000  # For one step.
SMALL_GRID, LARGE_GRID_SECONDS = 400, 10
# A line that takes from a queue or a stack is part of a search, whatever it reads.
TAKING = ".pop(", ".popleft(", "heappop("


class Replay(NamedTuple):
    steps: list[LineStep]
    run: Run


class Recorder:
    """Turns trace events into steps. A line's step is closed when the next line begins."""

    def __init__(self, grid: Any, subject: str) -> None:
        self.forms, self.subject = Forms(grid), subject
        self.variables, self.steps = Variables(self.forms.known), Steps(self.completed)
        self.is_small = len(grid) * len(grid[0]) <= SMALL_GRID
        self.budget = STEP_BUDGET if self.is_small else LARGE_GRID_STEPS
        self.source_of = cache(source_of)
        self.scopes: list[Scope] = []  # The traced frames, outermost first.
        self.stack: list[FrameType] = []  # Those of them that are the learner's own.
        self.paused: dict[FrameType, Scope] = {}  # Generators that may go on.
        self.open: LineStep | None = None
        self.must_show = False  # Is the open step worth keeping, even if it touches nothing?
        self.touches: list[Touch] = []
        self.unwritten: Callable[[], list[Touch]] | None = None
        self.printed, self.lines = "", 0
        self.ending: LineStep | None = None
        self.listening = True

    def is_own(self, code: CodeType) -> bool:
        """Our solvers are helpers, unless one of them is what is being replayed."""
        in_subject = {code.co_filename, self.subject} <= SOLVERS or code.co_filename == self.subject
        return is_learners(code) or in_subject and not code.co_filename.startswith("<")

    def on_call(self, frame: FrameType, *_: object) -> Tracer | None:
        is_own = self.is_own(frame.f_code)
        is_helper = frame.f_code.co_filename in SOLVERS and len(self.touches) < TOUCH_BUDGET
        if not self.listening or not (is_own or is_helper and self.stack):
            return None
        if is_own and not is_comprehension(frame.f_code):
            self.close()
        scope, accesses = self.paused.pop(frame, None) or Scope(frame), accesses_in(frame.f_code)
        self.scopes.append(scope)
        if is_own:
            self.stack.append(frame)

        def on_event(frame: FrameType, event: str, value: Any) -> Tracer | None:
            if event == "opcode":
                scope.offset = frame.f_lasti
                if self.unwritten:
                    self.finish_write()
                if scope.offset in accesses:
                    self.on_access(accesses[scope.offset], scope)
            elif event == "line" and is_own:
                self.on_line(frame)
            elif event == "return":
                self.on_return(frame, value, is_own)
            return on_event if self.listening else None

        frame.f_trace, frame.f_trace_opcodes = on_event, True
        return on_event

    def on_line(self, frame: FrameType) -> None:
        is_repeat = self.open and self.open.line == frame.f_lineno and not self.touches
        self.lines += 1
        if not is_repeat or self.lines > LINE_BUDGET:
            self.close()
            self.open = self.step_at(frame)
            self.must_show = not is_comprehension(frame.f_code) and not self.is_again(self.open)

    def is_again(self, step: LineStep) -> bool:
        """A loop on one line comes back to it at each turn."""
        return any(
            k.code_line == step.code_line and k.depth == step.depth for k in self.steps.kept[-1:]
        )

    def on_return(self, frame: FrameType, value: Any, is_own: bool) -> None:
        if is_own:
            if self.touches or not is_comprehension(frame.f_code):
                self.close()
            if len(self.stack) == 1:
                self.ending = self.completed(self.step_at(frame))
            self.stack.pop()
        scope = self.scopes.pop()
        if frame.f_code.co_flags & inspect.CO_GENERATOR:
            self.paused[frame] = scope
        if self.scopes and (caller := self.scopes[-1]).frame is frame.f_back:
            caller.returned[caller.offset] = frame.f_code, value

    def on_print(self, text: str) -> None:
        self.printed = (self.printed + text)[:200]

    def on_access(self, access: Access, scope: Scope) -> None:
        if len(self.touches) >= TOUCH_BUDGET:
            return
        kind, item = access
        try:
            if kind == "turn":
                self.touches += (
                    next(scope.loops[item.offset], ()) if item.offset in scope.loops else ()
                )
                return
            scope.names = scope.frame.f_locals
            if kind == "loop":
                scope.loops.pop(item.offset, None)
                scope.loops[item.offset] = self.turns(item.container(scope))
            elif kind == "test":
                self.touches += self.forms.membership(item.container(scope), item.key(scope))
            elif kind == "read":
                self.touches += self.reach(item, scope)()
            else:
                self.unwritten = self.reach_for_writing(item, scope)
        except Exception:
            return  # What cannot be worked out is not drawn. Any real error is theirs to raise.

    def turns(self, collection: Any) -> Iterator[list[Touch]]:
        self.forms.form_of(collection)  # So that its rows are known.
        is_row_of_grid = is_row(collection) and id(collection) in self.forms.row_of
        length = len(collection) if is_row_of_grid else 0
        return (self.forms.touches(collection, k) for k in range(length))

    def reach(self, item: Item, scope: Scope) -> Callable[[], list[Touch]]:
        """A way to get the cells that `item` stands for, with the values that they then hold."""
        if isinstance(item.container, Item):
            table, index = item.container.container(scope), item.container.key(scope)
            form = self.forms.form_of(table)
            if form and is_whole(index) and not form.stride and not isinstance(table, dict):
                return partial(self.forms.in_table, form, int(index), item.key(scope))
        holder, key = item.container(scope), item.key(scope)
        form = self.forms.known.get(id(holder)) or self.forms.form_of(holder)
        is_table = form and not form.stride and not isinstance(holder, dict)
        if form and is_table and is_whole(key) and not -len(holder) <= key < len(holder):
            try:
                column = item.then(scope)
            except Exception:
                column = None
            return partial(self.forms.in_table, form, int(key), column)
        return partial(self.forms.touches, holder, key)

    def reach_for_writing(self, item: Item, scope: Scope) -> Callable[[], list[Touch]] | None:
        reach, holder, key = self.reach(item, scope), item.container(scope), item.key(scope)
        form = self.forms.known.get(id(holder))
        if before := reach():
            self.touches += (touch for touch in before if not touch.cell)
            return lambda: [touch for touch in reach() if touch.cell]
        if form and is_whole(key):  # A whole row is replaced.
            row = partial(self.forms.in_table, form, int(key), slice(None))
            before = row()
            return lambda: [touch for touch in row() if touch.cell and touch not in before]
        return None

    def finish_write(self) -> None:
        unwritten, self.unwritten = self.unwritten, None
        if unwritten:
            self.touches += (touch._replace(wrote=True) for touch in unwritten())

    def step_at(self, frame: FrameType) -> LineStep:
        """A comprehension is shown in the function that it is written in."""
        line, depth = frame.f_lineno or 0, len(self.stack)
        source = self.source_of(frame.f_code)
        if is_comprehension(frame.f_code):
            calls = [f.f_code for f in self.stack if not is_comprehension(f.f_code)]
            around = (
                self.source_of(c) for c in calls[::-1] if c.co_filename == frame.f_code.co_filename
            )
            source = next((s for s in around if s.holds(line) or not s.lines), source)
            depth = len(calls)
        return LineStep(source, line, depth=depth)

    def close(self) -> None:
        """End the open step. What a line does after a call has returned is a step of its own."""
        self.finish_write()
        if self.stack and (self.touches or self.printed or self.open and self.must_show):
            step = self.open or self.step_at(self.stack[-1])
            codes = [frame.f_code for frame in self.stack[-8:]]
            is_taking = any(word in step.source.line(step.line) for word in TAKING)
            step = step._replace(touches=tuple(self.touches), printed=self.printed)
            self.steps.add(step, is_searching=is_taking or codes[-1] in codes[:-1])
        self.open, self.touches, self.printed = None, [], ""
        if self.steps.completed >= self.budget or self.lines > LINE_BUDGET:
            self.listening = False
            sys.settrace(None)  # The rest runs at full speed.

    def completed(self, step: LineStep) -> LineStep:
        calls = [k for k, frame in enumerate(self.stack) if not is_comprehension(frame.f_code)]
        rewritten = self.forms.latest.rewritten if self.forms.latest else {}
        before = self.steps.kept[-1].rewritten if self.steps.kept else {}
        return step._replace(
            depth=len(calls),
            variables=self.variables.plain(self.stack[calls[-1] if calls else 0 :]),
            positions=self.variables.collections(self.stack),
            rewritten=before if before == rewritten else dict(rewritten),
        )

    def placed(self, steps: list[LineStep]) -> list[LineStep]:
        """`steps`, with the cells that their collections stand for."""
        evidence = Evidence(self.forms.text, (f.reading.border for f in self.forms.known.values()))
        for number, step in enumerate(steps):
            touched = [
                cell for touch in step.touches[-12:] for cell in (touch.cell, touch.asked) if cell
            ]
            held = {name: positions.items for name, positions in step.positions.items()}
            evidence.note(number, touched, held)  # type: ignore[arg-type]
        readings = evidence.readings()
        cells = cache(lambda reading, items: tuple(map(reading.cell, items)))
        return [
            step._replace(
                positions={
                    name: held._replace(cells=cells(readings[name], held.items))
                    for name, held in step.positions.items()
                    if name in readings
                    and all(len(i) > max(readings[name][:2]) for i in held.items[:1])
                }
            )
            for step in steps
        ]

    def replay(self, run: Run) -> Replay:
        kept = self.steps.kept
        last = self.ending or (kept[-1] if kept else LineStep())
        told = [
            s._replace(sentence=narrate(s, b)) for b, s in zip([None, *kept], kept, strict=False)
        ]
        closing = conclusion(run, kept, self.listening, self.is_small)
        if run.error and self.listening and told and not told[-1].sweep:
            cause = f"{told[-1].sentence} " if told[-1].touches else ""
            told[-1] = told[-1]._replace(sentence=cause + closing)
        else:
            where = f" The line was: {run.line}" if run.line else ""
            told.append(last._replace(touches=(), printed="", sweep=None, sentence=closing + where))
        return Replay(self.placed(told), run)


def record_call(call: Callable[[], Any], grid: Any, subject: str = "", given: Any = None) -> Replay:
    """Record `call`, which works on `grid` in some form. `subject` is the file of its code."""
    recorder = Recorder(grid, subject)
    recorder.forms.form_of(given)

    def traced() -> Any:
        sys._getframe().f_trace_opcodes = True  # Python 3.12 looks at this in settrace.
        with tracing(recorder.on_call):
            return call()

    run = run_guarded(
        traced, SECONDS if recorder.is_small else LARGE_GRID_SECONDS, recorder.on_print
    )
    return recorder.replay(run)


def record_function(function: Callable[..., Any], grid: Any, *arguments: Any) -> Replay:
    """Run `function` once, on a copy of `grid`."""
    codes = (each.__code__ for each in within_reach(function) if hasattr(each, "__code__"))
    subject = next((code.co_filename for code in codes), "")
    given = copy.deepcopy(grid)
    if type(given) is list:  # Equal strings may be one object, which could not be told apart.
        given = ["".join(list(row)) if type(row) is str else row for row in given]
    return record_call(lambda: function(given, *arguments), grid, subject, given)
