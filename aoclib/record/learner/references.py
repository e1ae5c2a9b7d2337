"""The values that a function and its helpers can get at, besides their arguments."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from aoclib.record.learner.variables import is_followed


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def used_by(value: Any) -> list[Any]:
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords.values()]
    if callable(value) and hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    if not is_learners(value):
        return []
    used = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
    used += (value.__globals__.get(name) for name in names_in(value.__code__))
    for cell in value.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            used.append(cell.cell_contents)
    return used


def is_learners(value: Any) -> bool:
    return isinstance(value, FunctionType) and is_followed(value.__code__.co_filename)


def within_reach(function: Callable[..., Any]) -> list[Any]:
    """The function, its helpers, and the defaults, closures and globals that they use."""
    found, pending = {}, [function]
    while pending:
        if id(value := pending.pop()) not in found:
            found[id(value)] = value
            pending += used_by(value)
    return list(found.values())


def uses_name(function: Callable[..., Any], name: str) -> bool:
    return any(name in names_in(f.__code__) for f in within_reach(function) if is_learners(f))
