"""What a function could remember between calls, and a way to make it forget."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from aoclib.replay.frames import is_followed


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def within_reach(value: Any, found: dict[int, Any]) -> None:
    """Collect the defaults, closures and globals that a function and its helpers use."""
    if id(value) in found:
        return
    found[id(value)] = value
    inner: list[Any] = []
    if isinstance(value, partial):
        inner = [value.func, *value.args, *value.keywords.values()]
    elif callable(value) and hasattr(value, "__wrapped__"):
        inner = [value.__wrapped__]
    elif isinstance(value, FunctionType) and is_followed(value.__code__.co_filename):
        inner = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        inner += (value.__globals__.get(name) for name in names_in(value.__code__))
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # The variable has no value yet.
                inner.append(cell.cell_contents)
    for item in inner:
        within_reach(item, found)


def snapshot(function: Callable[..., Any]) -> Callable[[], None]:
    """A call that will put the function's collections back as they are, and clear its caches."""
    found: dict[int, Any] = {}
    within_reach(function, found)
    kept = [(v, v.copy()) for v in found.values() if isinstance(v, list | deque | set | dict)]
    caches = [v for v in found.values() if callable(v) and hasattr(v, "cache_clear")]

    def restore() -> None:
        for collection, before in kept:
            # Only what has grown or shrunk, so that tables which are merely read are not touched.
            if len(collection) != len(before):
                collection.clear()
                refill = "extend" if isinstance(collection, list | deque) else "update"
                getattr(collection, refill)(before)
        for cached in caches:
            cached.cache_clear()

    return restore
