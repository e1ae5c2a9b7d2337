"""The values that a function and its helpers can get at, besides their arguments."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from aoclib.running.authorship import is_learners


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def used_by(value: Any) -> list[Any]:
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords.values()]
    if callable(value) and hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    if isinstance(value, MethodType):
        return [value.__func__, *getattr(value.__self__, "__dict__", {}).values()]
    if not isinstance(value, FunctionType) or not is_learners(value.__code__):
        return []
    used = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
    used += (
        value.__globals__.get(name) for code in codes_in(value.__code__) for name in code.co_names
    )
    for cell in value.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            used.append(cell.cell_contents)
    return used


def within_reach(function: Callable[..., Any]) -> list[Any]:
    """The function, its helpers, and the defaults, closures and globals that they use."""
    found, pending = {}, [function]
    while pending:
        if id(value := pending.pop()) not in found:
            found[id(value)] = value
            pending += used_by(value)
    return list(found.values())
