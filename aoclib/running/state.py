"""What a function could remember between calls, and ways to put it back or make it forget."""

import dis
import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any

import numpy as np

from aoclib.running.authorship import is_learners
from aoclib.running.references import (
    CachedFunction,
    attributes_of,
    codes_in,
    has_learners_attributes,
    reached_from,
    within_reach,
)

UNSET = object()  # The value of a variable that has none.
SEARCHED = 2000  # A longer collection is put back, but not searched for others inside it.


class Holder:
    """One place where a value can outlive a call, and what it held to begin with."""

    def __init__(self, owner: Any) -> None:
        self.owner = owner
        self.found = self.read()

    def read(self) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> None:
        raise NotImplementedError

    def emptied(self) -> Any:
        """What it would hold if nothing had been counted or remembered yet."""
        return restarted(self.found)

    def holds(self, value: Any) -> bool:
        return self.read() is value

    def put(self, value: Any) -> None:
        if not self.holds(value):
            self.write(value)


def restarted(value: Any) -> Any:
    return 0 if type(value) is int else value


class Global(Holder):
    """One name in a dict of globals."""

    def __init__(self, owner: dict[str, Any], name: str) -> None:
        self.name = name
        super().__init__(owner)

    def read(self) -> Any:
        return self.owner.get(self.name, UNSET)

    def write(self, value: Any) -> None:
        if value is UNSET:
            del self.owner[self.name]
        else:
            self.owner[self.name] = value


class Nonlocal(Holder):
    """What is in one cell of a closure."""

    def read(self) -> Any:
        return self.owner.cell_contents

    def write(self, value: Any) -> None:
        self.owner.cell_contents = value


class Attributes(Holder):
    """Those of a class, an object, a function or a module."""

    def read(self) -> dict[str, Any]:
        return attributes_of(self.owner)

    def holds(self, value: Any) -> bool:
        return have_same_parts(self.read(), value)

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

    def read(self) -> Any:
        return dict(self.owner) if isinstance(self.owner, dict) else list(self.owner)

    def holds(self, value: Any) -> bool:
        return have_same_parts(self.owner, value)

    def write(self, value: Any) -> None:
        self.owner.clear()
        if isinstance(self.owner, list | deque):
            self.owner.extend(value)
        else:
            self.owner.update(value)

    def emptied(self) -> Any:
        return type(self.found)()


class Array(Holder):
    def read(self) -> Any:
        return self.owner.copy()

    def holds(self, value: Any) -> bool:
        return bool(self.owner.tobytes() == value.tobytes())

    def write(self, value: Any) -> None:
        self.owner[...] = value

    def emptied(self) -> Any:
        return np.zeros_like(self.found)


def parts_of(collection: Any) -> list[Any]:
    if isinstance(collection, dict):
        return [*collection, *collection.values()]
    return list(collection)


def have_same_parts(one: Any, other: Any) -> bool:
    """By `is`, since `==` would run the learner's code, or compare whole arrays."""
    some, others = parts_of(one), parts_of(other)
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


def contents_of(value: Any) -> list[Any]:
    """What a collection or an object holds, but for numbers and text, which cannot change."""
    if isinstance(value, list | deque | tuple | dict) and len(value) <= SEARCHED:
        contents = value.values() if isinstance(value, dict) else value
    elif has_learners_attributes(value):
        contents = attributes_of(value).values()
    else:
        return []
    return [part for part in contents if type(part) not in (int, str, float, bool)]


class State:
    """All that a function can change, as it is now."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.holders: list[Holder] = []
        self.caches: list[Any] = []
        for value in reached_from(within_reach(function), contents_of):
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
            if isinstance(holder, Collection) and isinstance(holder.owner, dict | set)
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
