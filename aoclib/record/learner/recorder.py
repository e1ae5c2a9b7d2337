"""The hooks of a replay, which make one step of each line of the learner's that runs."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import wraps
from types import CodeType, FrameType
from typing import Any

from aoclib.common.wording import count, error_text, listed
from aoclib.record.learner.grids import Forms
from aoclib.record.learner.hooks import hook_name
from aoclib.record.learner.log import Log
from aoclib.record.learner.narration import LISTED, Aside, code
from aoclib.record.learner.steps import SMALL_GRID, Test
from aoclib.record.learner.sweeps import folded
from aoclib.record.learner.touches import MISSING, Row, Touches
from aoclib.record.learner.variables import (
    COLLECTIONS,
    ITEMS_WRITTEN,
    attributes_of,
    in_full,
    is_definition,
    written,
)

STEPS, LARGE_GRID_STEPS = 6000, 700  # A fold counts as one.
HOOK_CALLS = 400_000  # Folded or not.
TOUCHES_IN_A_STEP = 3000
TOO_LONG = "The run was too long to show in full"
TOO_DEEP = "The calls went too deep to show in full"
TRANSPOSING = {"zip", "T", "transpose"}
HOOKS = [
    "step", "enter", "leave", "end", "assign", "call", "operand", "compare", "truth", "branch",
    "catch", "item", "each", "turns",
]  # fmt: skip


class Enough(BaseException):
    """Ends a recording. The reason is in `Recorder.cut_short`."""


def watching(method: Callable[..., None]) -> Callable[..., Any]:
    """Makes a hook that gives back its last argument, and raises no error in the learner's code."""

    @wraps(method)
    def hook(self: "Recorder", *arguments: Any) -> Any:
        if not self.is_busy:  # To write a value, we may call their own __repr__.
            self.is_busy = True
            self.hook_calls += 1
            try:
                if self.hook_calls > HOOK_CALLS or len(self.log.steps) >= self.most_steps:
                    self.cut_short = self.cut_short or TOO_LONG
                elif not self.cut_short:
                    method(self, *arguments)
            except RecursionError:
                self.cut_short = TOO_DEEP
            except Exception as error:
                self.cut_short = f"The recorder failed ({error_text(error)}), by no fault of yours"
            finally:
                self.is_busy = False
            if self.cut_short:
                raise Enough
        return arguments[-1] if arguments else None

    return hook


@dataclass
class Item:
    """Stands for `container` in one subscript or `.get(key)`, and tells the recorder."""

    recorder: "Recorder"
    container: Any
    text: str  # Of the whole expression.
    row: Row | None  # If `container` is one of the grid's.
    is_target: bool = False  # Of an assignment, or on the way to one.

    def __getitem__(self, key: Any) -> Any:
        self.recorder.read(self, key)
        value = self.container[key]
        self.recorder.last_row = self.recorder.touches.row_at(self.container, key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self.recorder.before_a_write(self, key)
        self.container[key] = value
        self.recorder.write(self, key, value)

    def __delitem__(self, key: Any) -> None:
        del self.container[key]

    @property
    def get(self) -> Any:
        def get_and_tell(key: Any, *default: Any) -> Any:
            return self.container.get(self.recorder.read(self, key), *default)

        return get_and_tell if isinstance(self.container, dict) else self.container.get


class Recorder:
    """The hooks that `hooks.py` puts into the code. Each adds what it saw to the `log`."""

    def __init__(self, grid: Any, has_steps: Callable[[CodeType], bool], folds: bool) -> None:
        self.forms, self.folds = Forms(grid), folds
        self.touches = Touches(self.forms)
        self.log = Log(self.touches, has_steps)
        self.is_small = self.forms.rows * self.forms.cols <= SMALL_GRID
        self.most_steps = STEPS if self.is_small else LARGE_GRID_STEPS
        self.operands: dict[tuple[FrameType, int], list[str]] = {}  # By frame and expression.
        self.last_row: Row | None = None  # If that is what the last `container[key]` gave.
        self.hook_calls, self.is_busy, self.cut_short = 0, True, ""
        self.hooks = {hook_name(name): getattr(self, name) for name in HOOKS}

    def shown(self, text: str, value: Any) -> str:
        """A value or, if that is long or says little, the `text` that it was written as."""
        is_long = isinstance(value, COLLECTIONS) and len(value) > ITEMS_WRITTEN
        if is_long or id(value) in self.forms.known:
            return text
        shown = written(value)
        return text if shown.startswith(("<", "a ")) or len(shown) > 40 else shown

    @watching
    def step(self, sentence: str, _: bool = True) -> None:
        self.log.close()
        draft = self.log.draft()
        if sentence:
            draft.events.append(sentence)

    @watching
    def enter(self, _: bool = True) -> None:
        function, values = self.log.frame.f_code, self.log.frame.f_locals
        if not TRANSPOSING.isdisjoint(function.co_names):
            self.forms.may_be_transposed = True
        names = function.co_varnames[: function.co_argcount]
        arguments = ", ".join(self.shown(name, values[name]) for name in names)
        call = f"{function.co_qualname.rpartition('<locals>.')[2]}({arguments})"
        self.log.draft(is_callers=True).events.append(f"It calls {code(call)}.")

    @watching
    def leave(self, verb: str, value: Any) -> None:
        name = self.log.frame.f_code.co_name
        self.log.tell(f"{code(name)} {verb} {written(value)}.")
        self.log.close()

    @watching
    def end(self) -> None:
        name = self.log.frame.f_code.co_name
        self.log.latest_draft().events.append(f"That is the end of {code(name)}.")
        self.log.close()

    @watching
    def assign(self, names: Sequence[str], values: Sequence[Any], _: bool) -> None:
        """Tell the names that have just been set.

        For an attribute, the value given is its owner.
        """
        told = []
        for name, value in zip(names, values, strict=True):
            if "." in name:
                value = attributes_of(value).get(name.rpartition(".")[2], MISSING)
            if value is not MISSING and not is_definition(value):
                told.append(f"{code(name)} is {in_full(value)}")
        if told:
            self.log.tell(f"Now {listed(told[-LISTED:])}.")

    @watching
    def operand(self, expression: int, index: int, text: str, value: Any) -> None:
        """Write down an operand at once, since working out the next one may change it."""
        key = self.log.frame, expression
        earlier = self.operands[key] if index else []
        self.operands[key] = [*earlier, self.shown(text, value)]

    @watching
    def compare(self, expression: int, text: str, symbols: Sequence[str], outcome: Any) -> None:
        first, *others = self.operands.pop((self.log.frame, expression))
        others += ["…"] * (len(symbols) - len(others))  # A chain ends at its first false link.
        values = first + "".join(f" {s} {other}" for s, other in zip(symbols, others, strict=True))
        if type(outcome).__name__ in ("bool", "bool_"):  # Not a whole array of them.
            self.log.tell(Test(text, values, bool(outcome)))

    @watching
    def call(self, expression: int, function: str, _: Any) -> None:
        """Tell a call that is a whole statement, unless `enter` has told it already."""
        frame = self.log.frame
        arguments = ", ".join(self.operands.pop((frame, expression), ()))
        if self.log.open and self.log.open.frames[-1] is frame and not self.log.open.printed:
            self.log.tell(f"It calls {code(f'{function}({arguments})')}.")

    def truth(self, text: str, value: Any) -> bool:
        is_true = bool(value)  # Only once, and outside `watching`: any error is their own.
        self.tested(text, value, is_true)
        return is_true

    @watching
    def tested(self, text: str, value: Any, is_true: bool) -> None:
        self.log.tell(Test(text, self.shown(text, value), is_true))

    def branch(self, is_a_loop: bool, value: Any) -> bool:
        is_taken = bool(value)
        self.branched(is_a_loop, is_taken)
        return is_taken

    @watching
    def branched(self, is_a_loop: bool, is_taken: bool) -> None:
        """Tell which way an `if` or a `while` went, in the step of its last test."""
        if is_a_loop:
            sentence = "The loop goes on." if is_taken else "The loop ends."
        else:
            sentence = "The `if` is taken." if is_taken else "The `if` is skipped."
        self.log.latest_draft().events.append(sentence)

    @watching
    def catch(self) -> None:
        error = sys.exception()
        assert error
        raising = self.log.open or self.log.draft()
        raising.events.append(f"It raises {error_text(error).rstrip('.')}.")
        self.log.tell("This `except` catches the error.")

    def item(self, text: str, is_chained: bool, is_target: bool, container: Any) -> Item:
        """Wrap the collection in a subscript, so that the key can be seen."""
        row = self.last_row if is_chained else None
        return Item(self, container, text, row or self.touches.row_for(container), is_target)

    @watching
    def read(self, item: Item, key: Any) -> None:
        if self.log.open and len(self.log.open.events) > TOUCHES_IN_A_STEP:
            return
        if touches := self.touches.read(item.container, key, item.row, item.is_target):
            self.log.draft().events += touches

    @watching
    def before_a_write(self, item: Item, key: Any) -> None:
        """Tell a write that misses the grid before it is made, since it may raise."""
        reached = self.touches.read(item.container, key, item.row, is_target=True)
        if missed := [touch for touch in reached if not touch.cell]:
            self.log.draft().events += missed

    @watching
    def write(self, item: Item, key: Any, value: Any) -> None:
        if touches := self.touches.written(item.container, key, item.row):
            self.log.draft().events += touches
        else:
            self.log.tell(f"Now {code(item.text)} is {written(value)}.")

    def each(self, iterable: Any) -> Any:
        """Wrap a row of the grid that is looped over, so that each cell counts as read."""
        self.recognise(iterable)
        if not (row := self.touches.row_for(iterable)):
            return iterable
        return self.cells_of(Item(self, iterable, "", row))

    def cells_of(self, row: Item) -> Iterator[Any]:
        for index, value in enumerate(row.container):
            self.read(row, index)
            yield value

    @watching
    def recognise(self, iterable: Any) -> None:
        self.forms.form_of(iterable)  # So that its rows are known.

    def turns(self, text: str, iterable: Iterable[Any]) -> Iterator[Any]:
        """Wrap a loop's iterable, so that each turn is a step. A comprehension has no `text`."""
        start, turns = len(self.log.steps), 0
        for value in iterable:
            yield value
            turns += 1
            self.step("")
        self.end_loop(text, start, turns)

    @watching
    def end_loop(self, text: str, start: int, turns: int) -> None:
        self.log.close()
        rows, cols = self.forms.rows, self.forms.cols
        if self.folds and (step := folded(self.log.steps[start:], rows, cols)):
            self.log.steps[start:] = [step]
            if step.fold and step.fold.cells and not self.is_small:
                self.log.swept |= {(step.source.name, line) for line in step.fold.lines}
        elif text:
            self.log.tell(Aside(f"The loop over {code(text)} ends, after {count(turns, 'turn')}."))

    @watching
    def on_print(self, text: str) -> None:
        self.log.draft().printed = (self.log.draft().printed + text)[:200]
