"""What a function could remember between calls, and a way to make it forget."""

import dis
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from aoclib.running.authorship import is_learners
from aoclib.running.references import codes_in, within_reach


def assigned(code: CodeType, opname: str) -> set[str]:
    steps = (step for part in codes_in(code) for step in dis.get_instructions(part))
    return {step.argval for step in steps if step.opname == opname}


def rebindings(function: FunctionType) -> Iterator[Callable[[], None]]:
    """Calls that put back the global and nonlocal variables which `function` assigns."""
    code, names = function.__code__, function.__globals__
    for name in assigned(code, "STORE_GLOBAL") & names.keys():
        yield partial(names.__setitem__, name, names[name])
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        if name in assigned(code, "STORE_DEREF"):
            with suppress(ValueError):  # It has no value yet.
                yield partial(setattr, cell, "cell_contents", cell.cell_contents)


def refill(collection: Any, before: Any) -> None:
    # Only what has grown or shrunk, so that tables which are merely read are not touched.
    if len(collection) != len(before):
        collection.clear()
        (collection.extend if isinstance(collection, list | deque) else collection.update)(before)


def snapshot(function: Callable[..., Any]) -> Callable[[], None]:
    """A call that will put the function's state back as it is now, and clear its caches."""
    undo: list[Callable[[], None]] = []
    for value in within_reach(function):
        if isinstance(value, list | deque | set | dict):
            undo.append(partial(refill, value, value.copy()))
        elif isinstance(value, FunctionType) and is_learners(value.__code__):
            undo += rebindings(value)
        elif callable(value) and hasattr(value, "cache_clear"):
            undo.append(value.cache_clear)

    def restore() -> None:
        for action in undo:
            action()

    return restore
