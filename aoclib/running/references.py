"""The values that a function and its helpers can get at, besides their arguments."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from queue import Queue
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from aoclib.running.authorship import is_learners, is_learners_class, is_learners_module

CachedFunction = type(cache(len))  # What @cache and @lru_cache make.


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def used_by(value: Any) -> list[Any]:
    kind = type(value)
    if kind is partial:
        return [value.func, *value.args, *value.keywords.values()]
    if kind is MethodType:
        return [value.__func__, value.__self__]
    if kind in (staticmethod, classmethod, CachedFunction):
        return [value.__wrapped__]
    if kind is FunctionType:
        return used_by_function(value)
    if not has_learners_attributes(value):
        return []
    classes = value.__bases__ if isinstance(value, type) else [kind]
    return [*classes, *attributes_of(value).values()]


def has_learners_attributes(value: Any) -> bool:
    """Is it a function, module or class of theirs, or an object that they hang values on?"""
    kind = type(value)
    if kind is FunctionType:
        return is_learners(value.__code__)
    if kind is ModuleType:
        return is_learners_module(value)
    if issubclass(kind, type):
        return is_learners_class(value)
    is_plain_holder = kind is SimpleNamespace or issubclass(kind, Queue)
    return (is_plain_holder or is_learners_class(kind)) and hasattr(value, "__dict__")


def attributes_of(owner: Any) -> dict[str, Any]:
    """Without Python's own, such as __doc__."""
    return {
        name: value
        for name, value in vars(owner).items()
        if not name.startswith("__") or type(value) is FunctionType
    }


def used_by_function(function: FunctionType) -> list[Any]:
    used = list(vars(function).values())  # A decorator keeps what it wraps there.
    if not is_learners(function.__code__):
        return used
    used += function.__defaults__ or ()
    used += (function.__kwdefaults__ or {}).values()
    used += globals_named_by(function).values()
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            used.append(cell.cell_contents)
    return used


def globals_named_by(function: FunctionType) -> dict[str, Any]:
    names = [name for code in codes_in(function.__code__) for name in code.co_names]
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def reached_from(starts: list[Any], leads_to: Callable[[Any], Iterable[Any]]) -> list[Any]:
    """A depth-first search. It goes by `id`, since a list or a dict cannot be put in a set."""
    found, stack = {}, list(starts)
    while stack:
        value = stack.pop()
        if id(value) not in found:
            found[id(value)] = value
            stack += leads_to(value)
    return list(found.values())


def within_reach(function: Callable[..., Any]) -> list[Any]:
    """The function, its helpers, and the defaults, closures, globals and attributes they use."""
    return reached_from([function], used_by)
