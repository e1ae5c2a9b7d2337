"""The values that an instruction is about to use.

A tracer is told which instruction is next, but cannot see its operands. So each operand is worked
out again from the instructions that lead to it, and only where that can have no effect.
"""

import inspect
import operator
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Number
from types import CodeType, FrameType, FunctionType
from typing import Any

ARITHMETIC = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv,
    "%": operator.mod,
}  # fmt: skip
HARMLESS_ON_NUMBERS = int, abs, round, min, max, complex
BUILT_IN_COLLECTIONS = list, tuple, str, set, frozenset, dict, deque
FIELD_TYPES = {"_tuplegetter", "member_descriptor"}


class Unknown(Exception):
    """This value cannot be had without running the learner's code again."""


class Scope:
    """A running frame, with what is remembered about its instructions, each by its offset."""

    def __init__(self, frame: FrameType) -> None:
        self.frame = frame
        self.offset = 0  # Of the instruction that it is at.
        self.returned: dict[int, tuple[CodeType, Any]] = {}  # By the traced calls that it made.
        self.loops: dict[int, Iterator[Any]] = {}

    def result(self, offset: int, fits: Callable[[CodeType], bool]) -> Any:
        code, value = self.returned[offset]
        if not fits(code):
            raise Unknown
        return value


Value = Callable[[Scope], Any]


def unknown(_: Scope) -> Any:
    raise Unknown


def constant(value: Any) -> Value:
    return lambda _: value


@dataclass
class Variable:
    name: str
    opname: str

    def __call__(self, scope: Scope) -> Any:
        frame = scope.frame
        if self.opname not in ("LOAD_GLOBAL", "LOAD_NAME"):
            return frame.f_locals[self.name]
        if self.opname == "LOAD_NAME" and self.name in frame.f_locals:
            return frame.f_locals[self.name]
        if self.name in frame.f_globals:
            return frame.f_globals[self.name]
        return frame.f_builtins[self.name]


@dataclass
class Attribute:
    owner: Value
    name: str

    def __call__(self, scope: Scope) -> Any:
        owner = self.owner(scope)
        found = inspect.getattr_static(owner, self.name)
        if type(found).__name__ in FIELD_TYPES:
            return found.__get__(owner)
        if hasattr(type(found), "__get__") and not isinstance(found, FunctionType):
            raise Unknown  # A property.
        return found


class Item:
    """`container[key]`. `then` is the key that follows it, in `container[key][then]`."""

    def __init__(self, container: Value, key: Value, offset: int) -> None:
        self.container, self.key, self.offset = container, key, offset
        self.then: Value | None = None
        if isinstance(container, Item):
            container.then = key

    def __call__(self, scope: Scope) -> Any:
        container = self.container(scope)
        if isinstance(getattr(type(container), "__getitem__", None), FunctionType):
            return scope.result(self.offset, lambda code: code.co_name == "__getitem__")
        if isinstance(container, dict):
            if (key := self.key(scope)) not in container:
                raise Unknown  # Asking a defaultdict for it would add it.
            return container[key]
        if isinstance(container, list | tuple | str | deque) or hasattr(container, "ndim"):
            return container[self.key(scope)]
        raise Unknown


@dataclass
class Call:
    function: Value
    arguments: list[Value]
    offset: int

    def __call__(self, scope: Scope) -> Any:
        if isinstance(self.function, Attribute) and self.function.name in ("get", "count"):
            owner = self.function.owner(scope)
            if type(owner) in BUILT_IN_COLLECTIONS:
                method = getattr(owner, self.function.name)
                return method(*[argument(scope) for argument in self.arguments])
        function = self.function(scope)
        if isinstance(function, FunctionType):
            return scope.result(self.offset, lambda code: code is function.__code__)
        values = [argument(scope) for argument in self.arguments]
        if function in HARMLESS_ON_NUMBERS and all(isinstance(value, Number) for value in values):
            return function(*values)
        if function is int and type(values[0]) is str:
            return int(*values)
        if function in (len, tuple) and type(values[0]) in BUILT_IN_COLLECTIONS:
            return function(*values)
        if isinstance(function, type) and hasattr(function, "_make"):  # A named tuple.
            return function._make(values)
        raise Unknown


@dataclass
class Arithmetic:
    symbol: str
    left: Value
    right: Value
    offset: int

    def __call__(self, scope: Scope) -> Any:
        if self.offset in scope.returned:  # Their own __add__, say.
            return scope.result(self.offset, lambda code: code.co_name.startswith("__"))
        operands = self.left(scope), self.right(scope)
        if not all(type(n) in (int, str) or isinstance(n, Number) for n in operands):
            raise Unknown
        return ARITHMETIC[self.symbol](*operands)


def built(kind: Callable[[list[Any]], Any], parts: list[Value]) -> Value:
    return lambda scope: kind([part(scope) for part in parts])


def sliced(ends: list[Value]) -> Value:
    return built(lambda values: slice(*values), ends)


def looped_over(iterable: Value) -> Value:
    """The collection itself, in a loop over `enumerate(collection)`."""
    if not isinstance(iterable, Call) or not iterable.arguments:
        return iterable
    function, collection = iterable.function, iterable.arguments[0]
    return lambda scope: collection(scope) if function(scope) is enumerate else None
