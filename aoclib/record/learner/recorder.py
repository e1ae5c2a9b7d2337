"""Anyone's code recorded: one step for each of its own lines, with the cells that it touched."""

import inspect
import sys
import traceback
from functools import cache
from types import CodeType, FrameType, TracebackType
from typing import Any

from aoclib.record.learner.grids import Forms
from aoclib.record.learner.steps import SMALL_GRID, Event, Kind, LineStep, Recording
from aoclib.record.learner.sweeps import Stretch
from aoclib.record.learner.touches import Touches
from aoclib.record.learner.variables import Variables, in_full, is_definition, pairs_in, written
from aoclib.record.learner.watching import TOUCH_BUDGET, Draft, Running, Watcher
from aoclib.record.tracing import Source, Tracer, source_of
from aoclib.running.authorship import SOLVERS, is_comprehension, is_learners, where_it_failed
from aoclib.running.guard import Run
from aoclib.wording import error_text

STEPS, LARGE_GRID_STEPS = 2000, 700  # Besides those in sweeps.
THOROUGH_STEPS = 100_000  # For a failure on a small grid, which must be followed to its fault.
LINE_BUDGET = 150_000  # Sweeps included.
TOO_LONG = "The run was too long to show in full"
TOO_DEEP = "The calls went too deep to show in full"
TRANSPOSING = {"zip", "T", "transpose"}
BARE_STATEMENTS = "break", "continue", "pass", "..."


class Recorder:
    """Turns trace events into steps. A line's step is closed when the next line begins."""

    def __init__(self, grid: Any, subject: str, thorough: bool) -> None:
        self.forms, self.subject = Forms(grid), subject
        self.touches = Touches(self.forms)
        self.watcher, self.variables = Watcher(self.touches), Variables(self.forms.known)
        self.is_small = self.forms.rows * self.forms.cols <= SMALL_GRID
        self.budget = LARGE_GRID_STEPS
        if self.is_small:
            self.budget = THOROUGH_STEPS if thorough else STEPS
        self.source_of = cache(source_of)
        self.steps: list[LineStep] = []
        self.stretch = Stretch(self.is_small)
        self.scopes: list[Running] = []  # The traced frames, outermost first.
        self.stack: list[Running] = []  # Those of them that are the learner's own.
        self.calls: list[int] = []  # Where in the stack those are that are no comprehension.
        self.paused: dict[FrameType, Running] = {}  # Generators that may go on.
        self.open: Draft | None = None
        self.lines = self.calls_made = 0
        self.cut_short = ""

    def is_own(self, code: CodeType) -> bool:
        """Our solvers are helpers, unless one of them is what is being replayed."""
        if not code.co_flags & inspect.CO_OPTIMIZED and code.co_name != "<module>":
            return False  # The body of a class.
        file = code.co_filename
        in_subject = file == self.subject or (file in SOLVERS and self.subject in SOLVERS)
        return is_learners(code) or (in_subject and not file.startswith("<"))

    def stop(self, reason: str) -> None:
        """The rest runs at full speed."""
        self.cut_short = self.cut_short or reason
        for scope in self.scopes:
            scope.frame.f_trace_opcodes = False  # With no tracer, this can crash Python 3.12.
        sys.settrace(None)

    def fail(self, error: Exception) -> None:
        """An error that left a tracer would be raised in the learner's code, as their own."""
        if isinstance(error, RecursionError):
            self.stop(TOO_DEEP)
        else:
            self.stop(f"The recorder failed ({error_text(error)}), which is no fault of your code")

    def trace(self, frame: FrameType, *_: object) -> Tracer | None:
        """Python calls this as each frame begins, and calls its result for each event there."""
        try:
            scope = self.on_call(frame)
        except Exception as error:
            self.fail(error)
            return None
        if not scope or self.cut_short:
            return None
        watched = scope.outline.watched

        def on_event(frame: FrameType, event: str, value: Any) -> Tracer | None:
            try:
                if scope.afterwards:
                    self.after_instruction(scope, event)
                if event == "opcode":
                    scope.offset = frame.f_lasti
                    if scope.offset in watched:
                        self.before_instruction(scope)
                elif event == "line" and scope.is_own:
                    self.on_line(frame.f_lineno)
                elif event == "exception":
                    self.on_exception(scope, *value[1:])
                elif event == "return":
                    self.on_return(scope, value)
            except Exception as error:
                self.fail(error)
            return None if self.cut_short else on_event

        frame.f_trace, frame.f_trace_opcodes = on_event, True
        return on_event

    def on_call(self, frame: FrameType) -> Running | None:
        code = frame.f_code
        is_own = self.is_own(code)
        if not is_own:
            is_helper = code.co_filename in SOLVERS and self.stack
            if not is_helper or len(self.draft().touches) >= TOUCH_BUDGET:
                return None
        if is_own and not TRANSPOSING.isdisjoint(code.co_names):
            self.forms.may_be_transposed = True
        is_call = is_own and not (is_comprehension(code) and self.stack)
        is_resumed = frame in self.paused
        scope = self.paused.pop(frame, None) or Running(frame, is_own, self.calls_made + 1)
        if is_call:
            if self.stack:
                told = "" if is_resumed else self.call_as_written(frame)
                self.draft().events.append(Event("call", code.co_name, told))
                self.close()
            if not is_resumed:
                self.calls_made += 1
                scope.given = pairs_in(frame, parameters_of(code), scope.outline.only_added)
            self.calls.append(len(self.stack))
        self.scopes.append(scope)
        if is_own:
            self.stack.append(scope)
        return scope

    def call_as_written(self, frame: FrameType) -> str:
        code, values = frame.f_code, frame.f_locals
        names = [name for name in parameters_of(code) if name != "self" and name in values]
        arguments = ", ".join(self.watcher.value_or(name, values[name]) for name in names)
        return f"{self.source_of(code).name}({arguments})"

    def before_instruction(self, scope: Running) -> None:
        scope.watched = scope.outline.watched[scope.frame.f_lasti]
        draft = self.draft()
        try:
            self.watcher.watch(scope.watched, scope, draft)
        except RecursionError:
            raise
        except Exception:
            pass  # What cannot be worked out is not drawn. Any real error is theirs to raise.

    def after_instruction(self, scope: Running, event: str) -> None:
        if scope.watched and scope.frame.f_lasti == scope.watched.offset:
            # Only its prefix is done, or it has raised. A loop does raise as it ends.
            if event == "opcode" or (event == "exception" and scope.watched.kind == "turn"):
                return
        elif scope.afterwards:
            scope.afterwards(self.draft())
        scope.afterwards = None

    def on_line(self, line: int) -> None:
        self.lines += 1
        # A loop on one line comes back to it at each turn.
        if not self.open or self.open.line != line or self.open.has_news:
            self.close()
            self.draft()
        if self.lines > LINE_BUDGET:
            self.close()
            self.stop(TOO_LONG)

    def on_exception(self, scope: Running, error: BaseException, way: TracebackType) -> None:
        """It is told at the innermost of the learner's lines, and not at each that it passes."""
        scope.raised_at = scope.frame.f_lasti
        if isinstance(error, GeneratorExit) and self.steps:
            self.forget_resuming()
        if isinstance(error, StopIteration) or not isinstance(error, Exception):
            return
        inner = [frame.f_code for frame, _ in traceback.walk_tb(way)][1:]
        if scope.is_own and not any(map(self.is_own, inner)):
            self.draft().events.append(Event("raise", error_text(error)))
            self.close()

    def forget_resuming(self) -> None:
        """A generator that is thrown away is entered once more, but only to be closed."""
        step = self.steps[-1]
        if step.events[-1:] == (Event("call", self.scopes[-1].frame.f_code.co_name),):
            step = self.steps.pop()._replace(events=step.events[:-1])
            if has_something_to_say(step):
                self.steps.append(step)

    def on_return(self, scope: Running, value: Any) -> None:
        frame, code = scope.frame, scope.frame.f_code
        has_failed = scope.has_failed()
        is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        is_call = scope.is_own and self.calls[-1] == len(self.stack) - 1
        is_told = is_call and not has_failed and code.co_name != "<module>"
        if is_told:
            kind: Kind = "yield" if is_generator and value is not None else "return"
            self.draft().events.append(Event(kind, code.co_name, written(value)))
        if is_call or (scope.is_own and self.open and self.open.has_news):
            self.close()
        elif scope.is_own and self.open:
            self.open.assigned.clear()  # They were the comprehension's own.
        self.scopes.pop()
        if scope.is_own:
            self.stack.pop()
        if is_call:
            self.calls.pop()
        if is_generator:
            self.paused[frame] = scope
            frame.f_trace_opcodes = False
        if is_told and self.stack:
            # Opened now: once a generator has run out, the next event may be on another line.
            draft = self.draft()
            if not is_generator:
                draft.events.append(Event("back", code.co_name, written(value)))
        caller = self.scopes[-1] if self.scopes else None
        if caller and caller.frame is frame.f_back and not has_failed:
            caller.returned[caller.offset] = code, value

    def on_print(self, text: str) -> None:
        if self.stack and not self.cut_short:
            self.draft().printed = (self.draft().printed + text)[:200]

    def draft(self) -> Draft:
        """The open step. What a line does after a call has come back is a new one."""
        if not self.open:
            frame = self.stack[-1].frame
            line = frame.f_lineno or frame.f_code.co_firstlineno
            source = self.source(line)
            is_skimmed = not self.is_small and self.stretch.covers((source.name, line))
            self.open = Draft(source, line, len(self.steps), is_skimmed)
        return self.open

    def source(self, line: int) -> Source:
        """A comprehension is shown in the function that it is written in."""
        code = self.stack[-1].frame.f_code
        if is_comprehension(code):
            for index in reversed(self.calls):
                around = self.stack[index].frame.f_code
                source = self.source_of(around)
                may_hold_it = source.holds(line) or not source.lines
                if around.co_filename == code.co_filename and may_hold_it:
                    return source
        return self.source_of(code)

    def close(self) -> None:
        draft, self.open = self.open, None
        if not draft:
            return
        step = self.sketched(draft)
        is_in_sweep = self.stretch.covers(step.code_line)
        if not draft.is_skimmed:
            step = self.completed(step, draft)
            if not has_something_to_say(step):
                return
        if not self.stretch.goes_on_with(step):
            self.stretch, is_in_sweep = Stretch(self.is_small), False
            if draft.is_skimmed:
                step = self.completed(step, draft)
        self.stack[self.calls[-1]].given = ()
        self.steps.append(step)
        if not is_in_sweep:
            self.budget -= 1
        if self.budget <= 0:
            self.stop(TOO_LONG)

    def sketched(self, draft: Draft) -> LineStep:
        return LineStep(
            draft.source,
            draft.line,
            touches=tuple(draft.touches),
            depth=len(self.calls),
            call=self.stack[self.calls[-1]].call,
            events=tuple(draft.events),
            printed=draft.printed,
            names=self.stack[-1].outline.names[draft.line],
            is_skimmed=True,
        )

    def completed(self, step: LineStep, draft: Draft) -> LineStep:
        """With the state after it."""
        frames, scope = [each.frame for each in self.stack], self.stack[-1]
        seen = self.variables.snapshot(frames[: self.calls[-1]], frames[self.calls[-1] :])
        local, assignments = scope.frame.f_locals, []
        for name, by_a_loop in draft.assigned.items():
            values = local if name in local else scope.frame.f_globals
            if name in values and not is_definition(values[name]):
                assignments.append(Event("set", name, in_full(values[name]), by_a_loop))
        rewritten = self.touches.latest.rewritten if self.touches.latest else {}
        before = self.steps[-1].rewritten if self.steps else {}
        return step._replace(
            events=(*step.events, *assignments),
            names=step.names | {seen.aliases[name] for name in step.names if name in seen.aliases},
            given=self.stack[self.calls[-1]].given,
            taken=pairs_in(scope.frame, list(draft.assigned), scope.outline.only_added),
            variables=seen.variables,
            positions=seen.positions,
            rewritten=before if before == rewritten else dict(rewritten),
            is_skimmed=False,
        )

    def note_unseen_crash(self, error: Exception) -> None:
        """The error's frames still hold their variables, even if the tracing ended long ago."""
        was_seen = not self.cut_short and self.last_raising(error_text(error)) is not None
        if was_seen or not (place := where_it_failed(error)):
            return
        frame, line = place
        self.stack, self.calls = [Running(frame, True, self.calls_made + 1)], [0]
        draft, scope = Draft(self.source(line), line, len(self.steps)), self.stack[0]
        self.open = draft
        if isinstance(error, IndexError) and frame.f_lasti in scope.outline.watched:
            self.before_instruction(scope)
        draft.touches = [touch for touch in draft.touches if not touch.cell]
        draft.events = [Event("raise", error_text(error))]
        self.steps.append(self.completed(self.sketched(draft), draft))

    def last_raising(self, error: str) -> int | None:
        raising = [k for k, step in enumerate(self.steps) if Event("raise", error) in step.events]
        return raising[-1] if raising else None

    def recording(self, run: Run, is_script: bool) -> Recording:
        steps = self.steps
        if withdrawn := self.touches.withdrawn():
            steps = [
                step._replace(touches=tuple(t for t in step.touches if id(t) not in withdrawn))
                for step in steps
            ]
        if (crash := self.last_raising(run.error)) is not None:
            steps = steps[: crash + 1]
        else:
            last = next((step for step in reversed(steps) if not step.is_skimmed), LineStep())
            if self.open and run.exceeded and not self.cut_short:
                last = last._replace(source=self.open.source, line=self.open.line)
            steps = [*steps, last._replace(touches=(), events=(), printed="", given=(), taken=())]
        borders = frozenset(form.reading.border for form in self.forms.known.values())
        shape = self.forms.rows, self.forms.cols
        names = frozenset(self.variables.grid_names)
        return Recording(steps, run, shape, borders | {0}, names, self.cut_short, is_script)


def parameters_of(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def has_something_to_say(step: LineStep) -> bool:
    """`try:` has not, nor has a `def`, or a piece of a statement that takes several lines."""
    if step.touches or step.printed or any(event.kind != "back" for event in step.events):
        return True
    return step.keyword in BARE_STATEMENTS
