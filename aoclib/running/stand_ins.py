"""Let a lesson's pictures go on past a task that has not been done."""

from collections.abc import Callable
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from aoclib.running.copying import names_in

Function = Callable[..., Any]

# Each function that `check` last found unfinished, with the course's solution to its task.
UNFINISHED: WeakKeyDictionary[Function, Function] = WeakKeyDictionary()
NOTICE = "is not finished yet, so our solution stands in for yours."


def stand_in(function: Any) -> Function | None:
    if not isinstance(function, FunctionType) or function not in UNFINISHED:
        return None
    print(function.__name__, NOTICE)
    return UNFINISHED[function]


def with_stand_ins(function: Function) -> Function:
    """Our solution in place of `function`, or of a helper that it calls, if that is unfinished."""
    if not isinstance(function, FunctionType):
        return function
    if ours := stand_in(function):
        return ours
    helpers = {}
    for name in names_in(function.__code__):
        if ours := stand_in(function.__globals__.get(name)):
            helpers[name] = ours
    if not helpers:
        return function
    # A copy with names of its own, so that the notebook's stay as they are.
    names = function.__globals__ | helpers
    return FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
