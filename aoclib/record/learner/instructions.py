"""What is worth watching in some code: its reads, writes, tests, loops and assignments."""

import dis
import linecache
from collections import Counter, defaultdict
from functools import lru_cache
from types import CodeType
from typing import Literal, NamedTuple

from aoclib.record.learner.operands import (
    Arithmetic,
    Attribute,
    Call,
    Item,
    Value,
    Variable,
    built,
    constant,
    looped_over,
    sliced,
    unknown,
)
from aoclib.running.authorship import is_comprehension

NO_EFFECT = {"PUSH_NULL", "PRECALL", "EXTENDED_ARG", "NOP", "NOT_TAKEN", "TO_BOOL"}
CONSTANTS = {"LOAD_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT"}
LOADS = "LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL", "LOAD_NAME"
STORES = "STORE_FAST", "STORE_DEREF", "STORE_GLOBAL", "STORE_NAME"
COLLECTIONS_BUILT = {"BUILD_TUPLE": tuple, "BUILD_LIST": list, "BUILD_SET": set}


class Operand(NamedTuple):
    """A way to get a value, and how the learner wrote it: "" if Python kept no source."""

    value: Value = unknown
    text: str = ""
    comparison: "Comparison | None" = None  # If that is what it is.


class Comparison(NamedTuple):
    left: Operand
    symbol: str
    right: Operand
    offset: int


class Watched(NamedTuple):
    """One instruction that the recorder attends to."""

    kind: Literal["read", "write", "assign", "compare", "branch", "statement", "loop", "turn"]
    offset: int
    operand: Operand = Operand()
    parts: tuple[Operand, ...] = ()  # Of a statement that is a call: the function and arguments.
    names: tuple[str, ...] = ()  # Those that are assigned.
    target: int = 0  # Where a branch or a finished loop jumps to.
    jumps_if: bool = False
    loop: int = 0  # Of a turn: the offset at which its loop was set up.


class Interpreter:
    """Follows the instructions in order, with a stack of operands in place of the values."""

    def __init__(self, code: CodeType) -> None:
        self.source = linecache.getlines(code.co_filename)
        self.stack: list[Operand] = []
        self.watched: dict[int, Watched] = {}
        self.start = 0  # Of this instruction's prefix, if it has one. A tracer is told of that.
        self.last: dis.Instruction | None = None
        self.last_call: tuple[int, Watched] | None = None
        self.loop: Watched | None = None
        # From Python 3.12 a comprehension sets its variables' old values aside, up to an offset.
        self.set_aside: list[tuple[str, int | None]] = []
        self.loaded: Counter[str] = Counter()
        self.added: Counter[str] = Counter()
        for step in dis.get_instructions(code):
            self.follow(step)
            self.last = step

    def follow(self, step: dis.Instruction) -> None:
        if step.is_jump_target:
            self.stack.clear()  # It could have come another way.
        if not (self.last and self.last.opname == "EXTENDED_ARG"):
            self.start = step.offset
        if step.opname in NO_EFFECT:
            return
        for handler in self.load, self.compute, self.compare, self.store, self.steer:
            if handler(step):
                return
        text = self.text_of(step)
        if step.opname == "CHECK_EXC_MATCH":
            text = f"except {self.pop(1)[0].text}"
        elif text.startswith(("with ", "case ", "try:", "except")):
            text = ""  # It is a whole statement's, and not a value's.
        self.stack = [Operand(unknown, text)]

    def pop(self, count: int) -> list[Operand]:
        return [self.stack.pop() if self.stack else Operand() for _ in range(count)][::-1]

    def push(self, value: Value, step: dis.Instruction) -> Operand:
        self.stack.append(Operand(value, self.text_of(step)))
        return self.stack[-1]

    def text_of(self, step: dis.Instruction) -> str:
        first, last, start, end = step.positions or (None,) * 4
        if first is None or last is None or start is None or last > len(self.source):
            return ""
        lines = [line.encode() for line in self.source[first - 1 : last]] or [b""]
        lines[-1] = lines[-1][:end]
        lines[0] = lines[0][start:]
        return " ".join(line.decode(errors="replace").strip() for line in lines)

    def watch(self, watched: Watched) -> None:
        self.watched[self.start] = watched

    def load(self, step: dis.Instruction) -> bool:
        name, value = step.opname, step.argval
        if name in CONSTANTS:
            self.stack.append(Operand(constant(value), self.text_of(step) or repr(value)))
        elif name in ("LOAD_ATTR", "LOAD_METHOD"):
            [owner] = self.pop(1)
            text = f"{owner.text}.{value}" if owner.text else ""
            self.stack.append(Operand(Attribute(owner.value, value), text))
        elif name == "LOAD_FAST_AND_CLEAR":
            self.set_aside.append((value, None))
            self.stack.clear()
        elif name.startswith(LOADS):
            for each in names_in(step):
                self.push_variable(each, name)
        elif name == "COPY":
            top = self.pop(value)
            self.stack += [*top, top[0]]
        elif name == "SWAP":
            top = self.pop(value)
            self.stack += [top[-1], *top[1:-1], top[0]]
        else:
            return False
        return True

    def push_variable(self, name: str, opname: str) -> None:
        self.loaded[name] += 1
        self.stack.append(Operand(Variable(name, opname), "" if name[0] == "." else name))

    def compute(self, step: dis.Instruction) -> bool:
        match step.opname:
            case "BINARY_SUBSCR" | "BINARY_OP" if step.argrepr in ("", "[]"):
                container, key = self.pop(2)
                self.read(Item(container.value, key.value, step.offset), step)
            case "BINARY_SLICE":
                container, *ends = self.pop(3)
                span = sliced([end.value for end in ends])
                self.read(Item(container.value, span, step.offset), step)
            case "BINARY_OP":
                left, right = self.pop(2)
                self.added.update([root_name(left.value), root_name(right.value)])
                self.push(Arithmetic(step.argrepr, left.value, right.value, step.offset), step)
            case "UNARY_NEGATIVE":
                self.push(Arithmetic("-", constant(0), self.pop(1)[0].value, step.offset), step)
            case "BUILD_TUPLE" | "BUILD_LIST" | "BUILD_SET":
                parts = [part.value for part in self.pop(step.argval)]
                self.push(built(COLLECTIONS_BUILT[step.opname], parts), step)
            case "BUILD_SLICE":
                self.push(sliced([end.value for end in self.pop(step.argval)]), step)
            case "CALL":
                self.call(step)
            case "CALL_KW" | "CALL_FUNCTION_EX":
                self.stack = [Operand(unknown, self.text_of(step))]
                self.last_call = self.start, Watched("statement", step.offset, self.stack[0])
            case _:
                return False
        return True

    def read(self, item: Item, step: dis.Instruction) -> None:
        self.watch(Watched("read", step.offset, self.push(item, step)))

    def call(self, step: dis.Instruction) -> None:
        parts = function, *arguments = self.pop(step.argval + 1)
        call = self.push(Call(function.value, [a.value for a in arguments], step.offset), step)
        self.last_call = self.start, Watched("statement", step.offset, call, tuple(parts))
        if isinstance(function.value, Attribute) and function.value.name == "get" and arguments:
            item = Item(function.value.owner, arguments[0].value, step.offset)
            self.watch(Watched("read", step.offset, Operand(item)))

    def compare(self, step: dis.Instruction) -> bool:
        match step.opname:
            case "COMPARE_OP":
                symbol = step.argval
            case "CONTAINS_OP":
                symbol = "not in" if step.arg else "in"
            case "IS_OP":
                symbol = "is not" if step.arg else "is"
            case _:
                return False
        left, right = self.pop(2)
        self.stack.append(compared(left, symbol, right, self.start))
        self.watch(Watched("compare", step.offset, self.stack[-1]))
        return True

    def store(self, step: dis.Instruction) -> bool:
        if step.opname == "STORE_SUBSCR":
            container, key = self.pop(2)
            text = f"{container.text}[{key.text}]" if container.text and key.text else ""
            item = Item(container.value, key.value, step.offset)
            self.watch(Watched("write", step.offset, Operand(item, text)))
        elif step.opname == "STORE_ATTR":
            [owner] = self.pop(1)
            target = Operand(Attribute(owner.value, step.argval), f"{owner.text}.{step.argval}")
            self.watch(Watched("write", step.offset, target))
        elif step.opname.startswith(STORES):
            names = names_in(step)[:1] if "LOAD" in step.opname else names_in(step)
            assigned = tuple(name for name in names if not self.is_put_back(name, step.offset))
            self.watch(Watched("assign", step.offset, names=assigned))
        else:
            return False
        self.stack.clear()  # What was worked out from the old value would now come out wrong.
        if step.opname == "STORE_FAST_LOAD_FAST":
            self.push_variable(step.argval[1], "LOAD_FAST")
        elif isinstance(step.argval, str) and f"{step.argval} :=" in self.line_of(step):
            # The value of `name := ...` stays on the stack.
            opname = step.opname.replace("STORE", "LOAD")
            self.stack.append(Operand(Variable(step.argval, opname), step.argval))
        return True

    def is_put_back(self, name: str, offset: int) -> bool:
        for each, until in self.set_aside:
            if each == name and until is not None and offset > until:
                self.set_aside.remove((each, until))
                return True
        return False

    def steer(self, step: dis.Instruction) -> bool:
        if "_IF_" in step.opname:
            self.branch(step)
        elif step.opname == "POP_TOP":
            self.pop(1)
            was_a_call = self.last and self.last.opname.startswith("CALL")
            if was_a_call and self.last_call and not self.line_of(step).startswith("with "):
                self.watched.setdefault(*self.last_call)  # A call made only for what it does.
        elif step.opname == "GET_ITER" and self.last and self.last.opname == "GET_ITER":
            pass  # Python 3.13 says it twice.
        elif step.opname == "GET_ITER":
            [iterable] = self.pop(1)
            collection = Operand(looped_over(iterable.value), iterable.text)
            self.loop = Watched("loop", step.offset, collection)
            self.watch(self.loop)
            self.stack.clear()
        elif step.opname == "FOR_ITER":
            loop = self.loop or Watched("loop", step.offset)  # A comprehension is handed its first.
            turn = Watched("turn", step.offset, loop.operand, target=step.argval, loop=loop.offset)
            self.watch(turn)
            self.loop = None
            self.set_aside = [(name, until or step.argval) for name, until in self.set_aside]
            self.stack.clear()
        else:
            return False
        return True

    def line_of(self, step: dis.Instruction) -> str:
        line = line_number(step)
        return "".join(self.source[line - 1 : line]).strip()

    def branch(self, step: dis.Instruction) -> None:
        [tested] = self.pop(1)
        if tested.comparison:
            self.watched.pop(tested.comparison.offset, None)  # The branch shows how it came out.
        jumps_if = "IF_TRUE" in step.opname or "IF_NONE" in step.opname
        if step.opname.endswith("NONE"):  # The jump is the same for `is` and for `is not`.
            symbol = "is not" if f"{tested.text} is not None" in self.line_of(step) else "is"
            tested = compared(tested, symbol, Operand(constant(None), "None"), self.start)
            jumps_if = jumps_if == (symbol == "is")
        self.watch(Watched("branch", step.offset, tested, target=step.argval, jumps_if=jumps_if))


def compared(left: Operand, symbol: str, right: Operand, offset: int) -> Operand:
    """The text is put together here, so that each link of `0 <= row < rows` has its own."""
    text = f"{left.text or '…'} {symbol} {right.text or '…'}"
    return Operand(unknown, text, Comparison(left, symbol, right, offset))


def line_number(step: dis.Instruction) -> int:
    """0 for an instruction that belongs to no line."""
    return (step.positions.lineno or 0) if step.positions else 0


def names_in(step: dis.Instruction) -> tuple[str, ...]:
    """Newer Pythons load or store two variables in one instruction."""
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)


def root_name(value: Value) -> str:
    """The `way` of `way`, `way[0]` or `way.row`."""
    if isinstance(value, Item):
        return root_name(value.container)
    if isinstance(value, Attribute):
        return root_name(value.owner)
    return value.name if isinstance(value, Variable) else ""


class Outline(NamedTuple):
    watched: dict[int, Watched]  # By offset.
    names: dict[int, frozenset[str]]  # The variables and attributes on each line.
    only_added: frozenset[str]  # The variables that are used in nothing but arithmetic.


@lru_cache(maxsize=256)
def outline_of(code: CodeType, filename: str) -> Outline:
    """Equal code in two files is one key to a cache, so the file's name is another."""
    interpreter = Interpreter(code)
    names: dict[int, frozenset[str]] = defaultdict(frozenset)
    for step in dis.get_instructions(code):
        if step.opname.startswith((*LOADS, *STORES, "LOAD_ATTR", "STORE_ATTR", "LOAD_METHOD")):
            names[line_number(step)] |= set(names_in(step))
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and is_comprehension(inner):
            for line, more in outline_of(inner, filename).names.items():
                names[line] |= more
    loaded, added = interpreter.loaded, interpreter.added
    only_added = frozenset(name for name in loaded if loaded[name] <= added[name])
    return Outline(interpreter.watched, names, only_added)
