"""What one instruction adds to the step of its line."""

import dis
import operator
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from aoclib.record.learner.grids import is_simple
from aoclib.record.learner.instructions import Comparison, Operand, Watched, outline_of
from aoclib.record.learner.operands import BUILT_IN_COLLECTIONS, Item, Scope
from aoclib.record.learner.steps import Event, Pair
from aoclib.record.learner.touches import Reach, Touch, Touches, no_cells
from aoclib.record.learner.variables import COLLECTIONS, ITEMS_WRITTEN, written
from aoclib.record.tracing import Source
from aoclib.wording import count

TOUCH_BUDGET = 3000  # For one step.
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne,
    ">": operator.gt, ">=": operator.ge, "is": operator.is_, "is not": operator.is_not,
    "in": lambda item, among: item in among, "not in": lambda item, among: item not in among,
}  # fmt: skip


class Running(Scope):
    """A traced frame. A comprehension's is part of the call that it is written in."""

    def __init__(self, frame: FrameType, is_own: bool, call: int) -> None:
        super().__init__(frame)
        self.is_own, self.call = is_own, call
        self.outline = outline_of(frame.f_code, frame.f_code.co_filename)
        self.watched: Watched | None = None  # The last such instruction that it came to.
        self.afterwards: Callable[[Draft], None] | None = None  # For when that has been done.
        self.turns: dict[int, tuple[int, int]] = {}  # Of each loop: how many, and since which step.
        self.given: tuple[Pair, ...] = ()
        self.raised_at = -1  # The offset of the last instruction that raised an error.

    def has_failed(self) -> bool:
        """Asked as the frame is left, which a tracer is told of as a return even after an error."""
        instruction = dis.opname[self.frame.f_code.co_code[self.frame.f_lasti]]
        is_leaving = instruction.startswith(("RETURN", "YIELD", "RESUME"))
        return not is_leaving or self.raised_at == self.frame.f_lasti


class Draft:
    """A step that is not finished."""

    def __init__(self, source: Source, line: int, number: int, is_skimmed: bool = False) -> None:
        self.source, self.line, self.number, self.is_skimmed = source, line, number, is_skimmed
        self.touches: list[Touch] = []
        self.events: list[Event] = []
        self.assigned: dict[str, bool] = {}  # For each name, whether a loop set it.
        self.is_at_a_turn = False
        self.printed = ""

    @property
    def has_news(self) -> bool:
        """Is it worth a step of its own, if its line comes round again at once?"""
        is_eventful = any(event.kind not in ("back", "loop end") for event in self.events)
        return bool(self.touches or self.printed or is_eventful)


class Watcher:
    """Any of these methods may raise, when an operand cannot be worked out."""

    def __init__(self, touches: Touches) -> None:
        self.touches = touches

    def watch(self, watched: Watched, scope: Running, draft: Draft) -> None:
        """The instruction is about to be done."""
        if len(draft.touches) >= TOUCH_BUDGET:
            return
        is_told = scope.is_own and not draft.is_skimmed
        value = watched.operand.value
        match watched.kind:
            case "read" if isinstance(value, Item):
                draft.touches += self.touches.read(value, scope)
            case "assign" if scope.is_own:
                draft.assigned.update(dict.fromkeys(watched.names, draft.is_at_a_turn))
            case "turn":
                self.turn(watched, scope, draft)
            case "loop":
                scope.loops.pop(watched.offset, None)
                scope.turns.pop(watched.offset, None)
                scope.loops[watched.offset] = self.touches.turns(value(scope))
            case "write":
                self.write(watched, scope, draft, is_told)
            case "compare" | "branch" if is_told:
                self.test(watched, scope, draft)
            case "statement" if is_told:
                draft.events.append(Event("do", watched.operand.text, self.call(watched, scope)))

    def turn(self, watched: Watched, scope: Running, draft: Draft) -> None:
        if watched.loop in scope.loops:
            draft.touches += next(scope.loops[watched.loop], ())
        if not scope.is_own:
            return
        turns, since = scope.turns.get(watched.loop, (0, draft.number))
        scope.turns[watched.loop] = turns + 1, since

        def note_its_end(draft: Draft) -> None:
            draft.is_at_a_turn = not has_jumped(watched, scope)
            if not draft.is_at_a_turn:
                text = watched.operand.text
                draft.events.append(Event("loop end", text, count(turns, "turn"), since))

        scope.afterwards = note_its_end

    def write(self, watched: Watched, scope: Running, draft: Draft, is_told: bool) -> None:
        target = watched.operand
        written_cells: Reach = no_cells

        def note_it(draft: Draft) -> None:
            if touches := [touch for touch in written_cells() if touch.cell]:
                draft.touches += touches
            elif is_told and target.text:
                draft.events.append(Event("set", target.text, self.shown(target, scope)))

        scope.afterwards = note_it
        if isinstance(target.value, Item):
            written_cells = self.touches.write(target.value, scope)
            draft.touches += [touch for touch in written_cells() if not touch.cell]

    def test(self, watched: Watched, scope: Running, draft: Draft) -> None:
        tested, comparison = watched.operand, watched.operand.comparison
        if comparison:
            left, right = self.shown(comparison.left, scope), self.shown(comparison.right, scope)
            values = f"{left} {comparison.symbol} {right}"
        else:
            values = self.shown(tested, scope)

        def note_which_way(draft: Draft) -> None:
            outcome = has_jumped(watched, scope) == watched.jumps_if
            draft.events.append(Event("test", tested.text, values, outcome))

        if watched.kind == "branch" and (tested.text or values != "…"):
            scope.afterwards = note_which_way
        if comparison and comparison.symbol.endswith("in"):
            key, holder = comparison.left.value(scope), comparison.right.value(scope)
            draft.touches += self.touches.membership(holder, key)
        if comparison and watched.kind == "compare":
            outcome = outcome_of(comparison, scope)
            if outcome is not None:
                draft.events.append(Event("test", tested.text, values, outcome))

    def call(self, watched: Watched, scope: Running) -> str:
        if not watched.parts or not watched.parts[0].text:
            return watched.operand.text
        function, *arguments = watched.parts
        return f"{function.text}({', '.join(self.shown(each, scope) for each in arguments)})"

    def shown(self, operand: Operand, scope: Running) -> str:
        """Its value or, if that is unknown or long, how it was written."""
        with suppress(Exception):
            return self.value_or(operand.text, operand.value(scope))
        return operand.text or "…"

    def value_or(self, name: str, value: Any) -> str:
        if type(value) is int:
            return written(value)
        is_long = isinstance(value, COLLECTIONS) and len(value) > ITEMS_WRITTEN
        if is_long or id(value) in self.touches.forms.known:
            return name or "…"
        text = written(value)
        is_vague = text.startswith(("<", "a ")) or len(text) > 40
        return name if name and is_vague else text


def has_jumped(watched: Watched, scope: Running) -> bool:
    """Asked at the next instruction. Some Pythons jump a little further than they say."""
    now = scope.frame.f_lasti
    return now >= watched.target if watched.target > watched.offset else now <= watched.offset


def is_built_in(value: Any) -> bool:
    if type(value) in BUILT_IN_COLLECTIONS and type(value) is not str:
        return len(value) <= 12 and all(map(is_built_in, value))
    return value is None or is_simple(value)


def outcome_of(comparison: Comparison, scope: Running) -> bool | None:
    """With no branch to show how it comes out, it is made again, if that runs none of theirs."""
    left, right = comparison.left.value(scope), comparison.right.value(scope)
    if is_built_in(left) and is_built_in(right):
        return bool(COMPARISONS[comparison.symbol](left, right))
    return None
