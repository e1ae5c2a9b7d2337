"""The instructions at which some code looks into a collection, and what it will ask for there.

A tracer is told which instruction is next, but cannot see its operands. So each operand is worked
out again from the instructions that lead to it, and only where that can have no effect.
"""

import dis
import inspect
import operator
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from numbers import Number
from types import CodeType, FrameType, FunctionType
from typing import Any, Literal, NamedTuple

ARITHMETIC = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv,
    "%": operator.mod,
}  # fmt: skip
HARMLESS = int, abs, round, min, max, complex
IGNORED = {"PUSH_NULL", "PRECALL", "EXTENDED_ARG", "NOP"}
FIELD_TYPES = {"_tuplegetter", "member_descriptor"}


class Unknown(Exception):
    """This value cannot be had without running the learner's code again."""


class Scope:
    """A running frame, with what its calls to other traced functions last returned."""

    def __init__(self, frame: FrameType) -> None:
        self.frame, self.offset = frame, 0
        self.names: Any = {}
        self.returned: dict[int, tuple[CodeType, Any]] = {}
        self.loops: dict[int, Any] = {}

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


def variable(name: str, opname: str) -> Value:
    if opname in ("LOAD_GLOBAL", "LOAD_NAME"):

        def anywhere(scope: Scope) -> Any:
            nearest = [scope.names] if opname == "LOAD_NAME" else []
            for names in *nearest, scope.frame.f_globals:
                if name in names:
                    return names[name]
            return scope.frame.f_builtins[name]

        return anywhere
    return lambda scope: scope.names[name]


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
        self.then: Value = unknown
        if isinstance(container, Item):
            container.then = key

    def __call__(self, scope: Scope) -> Any:
        container = self.container(scope)
        if isinstance(getattr(type(container), "__getitem__", None), FunctionType):
            return scope.result(self.offset, lambda code: code.co_name == "__getitem__")
        if isinstance(container, dict):
            return dict.get(container, self.key(scope))  # A defaultdict would grow.
        if isinstance(container, list | tuple | str | deque) or hasattr(container, "ndim"):
            return container[self.key(scope)]
        raise Unknown


@dataclass
class Call:
    function: Value
    arguments: list[Value]
    offset: int

    def __call__(self, scope: Scope) -> Any:
        function = self.function(scope)
        if isinstance(function, FunctionType):
            return scope.result(self.offset, lambda code: code is function.__code__)
        values = [argument(scope) for argument in self.arguments]
        if function in HARMLESS and all(isinstance(value, Number) for value in values):
            return function(*values)
        if function in (len, tuple) and type(values[0]) in (list, tuple, str):
            return function(*values)
        if isinstance(function, type) and issubclass(function, tuple) and len(values) > 1:
            return tuple(values)  # A named tuple.
        raise Unknown


def arithmetic(symbol: str, left: Value, right: Value, offset: int) -> Value:
    def value(scope: Scope) -> Any:
        if offset in scope.returned:  # Their own __add__, say.
            return scope.result(offset, lambda code: code.co_name.startswith("__"))
        operands = left(scope), right(scope)
        if not all(type(n) is int or isinstance(n, Number) for n in operands):
            raise Unknown
        return ARITHMETIC[symbol](*operands)

    return value


def built(kind: Callable[..., Any], parts: list[Value]) -> Value:
    return lambda scope: kind(*[part(scope) for part in parts])


class Access(NamedTuple):
    kind: Literal["read", "write", "test", "loop", "turn"]
    item: Item  # Of a loop, only the container matters.


class Interpreter:
    """Follows the instructions in order, with a stack of ways to get each value."""

    def __init__(self) -> None:
        self.stack: list[Value] = []
        self.accesses: dict[int, Access] = {}
        self.loop = Item(unknown, unknown, -1)

    def pop(self, count: int) -> list[Value]:
        return [self.stack.pop() if self.stack else unknown for _ in range(count)][::-1]

    def follow(self, step: dis.Instruction) -> None:
        if step.is_jump_target:
            self.stack.clear()  # It could have come another way.
        if step.opname in IGNORED:
            return
        results = self.load(step) or self.compute(step) or self.access(step)
        if not results:
            self.stack.clear()
        self.stack += results

    def load(self, step: dis.Instruction) -> list[Value]:
        name, value = step.opname, step.argval
        if name in ("LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT"):
            return [constant(value)]
        if name in ("LOAD_ATTR", "LOAD_METHOD"):
            return [Attribute(self.pop(1)[0], value)]
        if name == "STORE_FAST_LOAD_FAST":
            self.stack.clear()
            return [variable(value[1], name)]
        if name.startswith("LOAD_FAST") or name in ("LOAD_DEREF", "LOAD_GLOBAL", "LOAD_NAME"):
            return [variable(each, name) for each in (value if type(value) is tuple else [value])]
        if name in ("COPY", "SWAP"):
            top = self.pop(value)
            return [*top, top[0]] if name == "COPY" else [top[-1], *top[1:-1], top[0]]
        return []

    def compute(self, step: dis.Instruction) -> list[Value]:
        match step.opname:
            case "BINARY_OP" if step.argrepr != "[]":
                left, right = self.pop(2)
                return [arithmetic(step.argrepr, left, right, step.offset)]
            case "UNARY_NEGATIVE":
                return [arithmetic("-", constant(0), self.pop(1)[0], step.offset)]
            case "BUILD_TUPLE":
                return [built(lambda *parts: parts, self.pop(step.argval))]
            case "BUILD_SLICE":
                return [built(slice, self.pop(step.argval))]
            case "CALL":
                function, *arguments = self.pop(step.argval + 1)
                if isinstance(function, Attribute) and function.name == "get" and arguments:
                    self.note("read", Item(function.owner, arguments[0], step.offset))
                return [Call(function, arguments, step.offset)]
        return []

    def access(self, step: dis.Instruction) -> list[Value]:
        match step.opname:
            case "BINARY_SUBSCR" | "BINARY_OP" | "STORE_SUBSCR":
                container, key = self.pop(2)
                item = Item(container, key, step.offset)
                self.note("write" if step.opname == "STORE_SUBSCR" else "read", item)
                return [] if step.opname == "STORE_SUBSCR" else [item]
            case "BINARY_SLICE":
                container, *ends = self.pop(3)
                return [self.note("read", Item(container, built(slice, ends), step.offset))]
            case "CONTAINS_OP":
                key, container = self.pop(2)
                self.note("test", Item(container, key, step.offset))
            case "GET_ITER":
                self.loop = Item(looped_over(self.pop(1)[0]), unknown, step.offset)
                self.note("loop", self.loop)
            case "FOR_ITER":
                self.accesses[step.offset] = Access("turn", self.loop)
                self.loop = Item(unknown, unknown, -1)
        return []

    def note(self, kind: Literal["read", "write", "test", "loop"], item: Item) -> Item:
        if item.container is not unknown:
            self.accesses[item.offset] = Access(kind, item)
        return item


def looped_over(iterable: Value) -> Value:
    """The collection itself, in a loop over `enumerate(collection)`."""
    if not isinstance(iterable, Call) or not iterable.arguments:
        return iterable
    function, collection = iterable.function, iterable.arguments[0]
    return lambda scope: collection(scope) if function(scope) is enumerate else None


@lru_cache(maxsize=256)
def accesses_in(code: CodeType) -> dict[int, Access]:
    """By the offset of their instruction."""
    interpreter = Interpreter()
    for step in dis.get_instructions(code):
        interpreter.follow(step)
    return interpreter.accesses
