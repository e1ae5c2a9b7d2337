"""What a function could remember between calls, and ways to put it back or make it forget."""

import dis
import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import CellType, FunctionType
from typing import Any

import numpy as np

from aoclib.running.authorship import is_learners
from aoclib.running.references import (
    CachedFunction,
    attributes_of,
    codes_in,
    has_learners_attributes,
    within_reach,
)

UNSET = object()  # The value of a variable that has none.
SEARCHED = 2000  # A longer collection is put back, but not searched for others inside it.


class Holder:
    """One place where a value can outlive a call, and what it held to begin with."""

    def __init__(self) -> None:
        self.found = self.read()

    def read(self) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> None:
        raise NotImplementedError

    def emptied(self) -> Any:
        """What it would hold if nothing had been counted or remembered yet."""
        raise NotImplementedError

    def holds(self, value: Any) -> bool:
        return self.read() is value

    def put(self, value: Any) -> None:
        if not self.holds(value):
            self.write(value)


def restarted(value: Any) -> Any:
    return 0 if type(value) is int else value


class Global(Holder):
    def __init__(self, names: dict[str, Any], name: str) -> None:
        self.names, self.name = names, name
        super().__init__()

    def read(self) -> Any:
        return self.names.get(self.name, UNSET)

    def write(self, value: Any) -> None:
        if value is UNSET:
            del self.names[self.name]
        else:
            self.names[self.name] = value

    def emptied(self) -> Any:
        return restarted(self.found)


class Nonlocal(Holder):
    def __init__(self, cell: CellType) -> None:
        self.cell = cell
        super().__init__()

    def read(self) -> Any:
        return self.cell.cell_contents

    def write(self, value: Any) -> None:
        self.cell.cell_contents = value

    def emptied(self) -> Any:
        return restarted(self.found)


class Attributes(Holder):
    """Those of a class, an object, a function or a module."""

    def __init__(self, owner: Any) -> None:
        self.owner = owner
        super().__init__()

    def read(self) -> dict[str, Any]:
        return attributes_of(self.owner)

    def holds(self, value: Any) -> bool:
        return are_identical(parts_of(self.read()), parts_of(value))

    def write(self, value: dict[str, Any]) -> None:
        # Not through setattr: their class may refuse it, as a frozen dataclass does.
        base = type if isinstance(self.owner, type) else object
        now = self.read()
        for name in now.keys() - value.keys():
            base.__delattr__(self.owner, name)
        for name in value:
            if now.get(name, UNSET) is not value[name]:
                base.__setattr__(self.owner, name, value[name])

    def emptied(self) -> dict[str, Any]:
        now = self.read()
        return {
            name: value if now.get(name) is value else restarted(value)
            for name, value in self.found.items()
        }


class Collection(Holder):
    """What is in a list, a deque, a set or a dict."""

    def __init__(self, collection: Any) -> None:
        self.collection = collection
        super().__init__()

    def read(self) -> Any:
        return dict(self.collection) if isinstance(self.collection, dict) else list(self.collection)

    def holds(self, value: Any) -> bool:
        return are_identical(parts_of(self.collection), parts_of(value))

    def write(self, value: Any) -> None:
        self.collection.clear()
        if isinstance(self.collection, list | deque):
            self.collection.extend(value)
        else:
            self.collection.update(value)

    def emptied(self) -> Any:
        return type(self.found)()


class Array(Holder):
    def __init__(self, array: Any) -> None:
        self.array = array
        super().__init__()

    def read(self) -> Any:
        return self.array.copy()

    def holds(self, value: Any) -> bool:
        return bool(self.array.tobytes() == value.tobytes())

    def write(self, value: Any) -> None:
        self.array[...] = value

    def emptied(self) -> Any:
        return np.zeros_like(self.found)


def parts_of(collection: Any) -> list[Any]:
    if isinstance(collection, dict):
        return [*collection, *collection.values()]
    return list(collection)


def are_identical(some: list[Any], others: list[Any]) -> bool:
    """By `is`, since `==` would run the learner's code, or compare whole arrays."""
    return len(some) == len(others) and all(map(operator.is_, some, others))


def variables_set_by(function: FunctionType) -> Iterator[Holder]:
    """The global and nonlocal variables that `function` assigns."""
    code = function.__code__
    steps = [step for part in codes_in(code) for step in dis.get_instructions(part)]
    for name in {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL")}:
        yield Global(function.__globals__, name)
    assigned = {step.argval for step in steps if step.opname == "STORE_DEREF"}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        if name in assigned:
            with suppress(ValueError):  # It has no value yet.
                yield Nonlocal(cell)


def with_contents(values: Iterable[Any]) -> list[Any]:
    """`values`, and whatever can be reached through the collections among them."""
    found, pending = {}, list(values)
    while pending:
        value = pending.pop()
        if type(value) in (int, str, float, bool) or id(value) in found:
            continue
        found[id(value)] = value
        if isinstance(value, list | deque | tuple | dict) and len(value) <= SEARCHED:
            pending += value.values() if isinstance(value, dict) else value
        elif has_learners_attributes(value):
            pending += attributes_of(value).values()
    return list(found.values())


class State:
    """All that a function can change, as it is now."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.holders: list[Holder] = []
        self.caches: list[Any] = []
        for value in with_contents(within_reach(function)):
            if isinstance(value, list | deque | set | dict):
                self.holders.append(Collection(value))
            elif isinstance(value, np.ndarray):
                self.holders.append(Array(value))
            elif isinstance(value, CachedFunction):
                self.caches.append(value)
            elif has_learners_attributes(value):
                self.holders.append(Attributes(value))
            if isinstance(value, FunctionType) and is_learners(value.__code__):
                self.holders += variables_set_by(value)

    def changed(self) -> list[Holder]:
        return [holder for holder in self.holders if not holder.holds(holder.found)]

    def memos(self) -> list[Holder]:
        """The dicts and sets that held something, where answers may have been kept."""
        return [
            holder
            for holder in self.holders
            if isinstance(holder, Collection) and isinstance(holder.collection, dict | set)
            if holder.found
        ]

    def restore(self) -> None:
        """A cache cannot be refilled, so it is left empty."""
        for holder in self.holders:
            holder.put(holder.found)
        for cached in self.caches:
            cached.cache_clear()

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Whatever happens inside, each holder ends with what it holds now."""
        now = [(holder, holder.read()) for holder in self.holders]
        try:
            yield
        finally:
            self.restore()
            for holder, value in now:
                holder.put(value)

    def forgetting(self, holders: Iterable[Holder]) -> Callable[[], None]:
        """A call that restores everything, and then empties `holders`."""
        blanks = [(holder, holder.emptied()) for holder in holders]

        def forget() -> None:
            self.restore()
            for holder, blank in blanks:
                holder.put(blank)

        return forget
