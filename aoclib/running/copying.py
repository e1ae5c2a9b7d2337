"""A copy of a function and of all that it uses, so that running it changes nothing of theirs."""

import inspect
from abc import ABCMeta
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import Enum, EnumType
from functools import cache, cached_property, lru_cache, partial
from queue import Queue
from types import (
    BuiltinMethodType,
    CellType,
    CodeType,
    FunctionType,
    MethodType,
    ModuleType,
    SimpleNamespace,
    new_class,
)
from typing import Any

from aoclib.running.authorship import SOLVERS, is_learners, is_learners_class, is_learners_module
from aoclib.running.rebuilding import Edit, Rewrite, codes_in, rebuilt

CachedFunction = type(cache(len))  # What @cache and @lru_cache make.
UNCHANGING = {int, str, bool, float, complex, bytes, type(None)}
COLLECTIONS = list, deque, set, dict
METHODS = FunctionType, staticmethod, classmethod, property, cached_property
ENUMS_OWN = "__new__", "_generate_next_value_", "_new_member_"

# Something that can outlive a call: the id of a collection, or of a number's owner with its name.
Variable = tuple[int, str]


def names_in(code: CodeType) -> list[str]:
    """The globals and the attributes that a function names."""
    return list(dict.fromkeys(name for part in codes_in(code) for name in part.co_names))


def file_of(function: Any) -> str:
    while isinstance(function, partial):
        function = function.func
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code.co_filename if code else ""


class Copy:
    """Like `copy.deepcopy`, but the learner's functions, classes and modules are copied too.

    So are our solvers, which they may call. Each function is rebuilt with `rewrite` and `edit`,
    and finds `hooks` among its globals. Other libraries' objects, and `shared`, are not copied.
    """

    def __init__(
        self,
        function: Any,
        shared: Iterable[type] = (),
        rewrite: Rewrite | None = None,
        hooks: Mapping[str, Any] = {},
        edit: Edit | None = None,
    ) -> None:
        self.rewrite, self.hooks, self.edit = rewrite, hooks, edit
        self.files = {*SOLVERS, file_of(function)}
        self.originals: dict[int, Any] = {id(kind): kind for kind in shared}
        self.clones: dict[int, Any] = dict(self.originals)  # Both are by the original's id.
        self.variables: dict[Variable, Any] = {}  # Each that was copied, as it began.
        self.size = 0  # The values that it holds.
        self.function = self.of(function)

    def found(self, kind: type) -> list[Any]:
        """The originals of one kind, such as the functions."""
        return [value for value in self.originals.values() if isinstance(value, kind)]

    def of(self, value: Any) -> Any:
        self.size += 1
        if type(value) in UNCHANGING:
            return value
        if id(value) not in self.clones:
            self.pair(value, self.clone_of(value))
        return self.clones.get(id(value), value)

    def pair(self, value: Any, clone: Any) -> Any:
        """Note the copy of a value.

        That is done before it is filled, as its parts may lead back to it.
        """
        if clone is value:
            return value
        self.originals[id(value)] = value
        return self.clones.setdefault(id(value), clone)

    def clone_of(self, value: Any) -> Any:
        kind = type(value)
        if kind is FunctionType:
            return self.of_function(value)
        if kind is ModuleType:
            return self.of_module(value)
        if kind.__name__ in ("ndarray", "bytearray"):
            return value.copy()
        try:
            return self.of_value(value)
        except Exception:
            self.clones.pop(id(value), None)
            return value  # Whatever refuses to be copied, or is nested too deeply, is shared.

    def of_value(self, value: Any) -> Any:
        kind = type(value)
        if kind in (type, ABCMeta, EnumType):
            if not is_learners_class(value):
                return value
            return self.of_enum(value) if kind is EnumType else self.of_class(value)
        if isinstance(value, Enum):
            return self.of(kind)[value.name]
        if isinstance(value, tuple):
            return tuple.__new__(self.of(kind), map(self.of, value))
        is_theirs = self.of(kind) is not kind
        if is_theirs or isinstance(value, (*COLLECTIONS, SimpleNamespace, Queue)):
            return self.of_object(value)
        return self.of_wrapper(value)

    def of_wrapper(self, value: Any) -> Any:
        kind = type(value)
        if kind is partial:
            return partial(self.of(value.func), *self.of(value.args), **self.of(value.keywords))
        if kind is MethodType:
            return MethodType(self.of(value.__func__), self.of(value.__self__))
        if kind is BuiltinMethodType and isinstance(value.__self__, COLLECTIONS):
            return getattr(self.of(value.__self__), value.__name__)
        if kind in (staticmethod, classmethod):
            return kind(self.of(value.__wrapped__))
        if kind is property:
            return property(self.of(value.fget), self.of(value.fset), self.of(value.fdel))
        if kind is cached_property:
            clone = cached_property(self.of(value.func))
            clone.attrname = value.attrname
            return clone
        if kind is CachedFunction:
            return lru_cache(**value.cache_parameters())(self.of(value.__wrapped__))
        return value

    def of_function(self, function: FunctionType) -> FunctionType:
        code, names = function.__code__, function.__globals__
        is_rebuilt = is_learners(code) or code.co_filename in self.files
        if is_rebuilt:
            code, names = rebuilt(code, self.rewrite, self.edit), vars(self.namespace(names))
        elif not hasattr(function, "__wrapped__") and code.co_filename != "<string>":
            return function  # Only a decorator, or a dataclass's method, holds something of theirs.
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        closure = tuple(self.pair(cells[name], CellType()) for name in code.co_freevars)
        clone = FunctionType(code, names, function.__name__, closure=closure)
        self.pair(function, clone)
        clone.__defaults__ = self.of(function.__defaults__)
        clone.__kwdefaults__ = self.of(function.__kwdefaults__)
        self.fill(function, vars(function))
        for name in code.co_freevars:
            with suppress(ValueError):  # The variable has no value yet.
                self.fill(cells[name], {"cell_contents": cells[name].cell_contents})
        if is_rebuilt:
            theirs = function.__globals__
            edited = self.edit.constants if self.edit and is_learners(code) else {}
            used = [name for name in names_in(code) if name in theirs]
            self.fill(theirs, {name: edited.get(name, theirs[name]) for name in used})
        return clone

    def namespace(self, names: dict[str, Any]) -> Any:
        """The copy of some globals. It is a module, so that it also serves for `module.name`."""
        if id(names) not in self.clones:
            vars(self.pair(names, ModuleType(""))).update(names, **self.hooks)
        return self.clones[id(names)]

    def of_module(self, module: ModuleType) -> Any:
        names = vars(module)
        is_ours = names.get("__file__") in SOLVERS or module.__name__ == "aoclib"
        if not (is_ours or is_learners_module(module)):
            return module
        clone = self.pair(module, self.namespace(names))
        self.fill(names, {name: names[name] for name in names if not name.startswith("__")})
        return clone

    def of_class(self, kind: type) -> Any:
        body = vars(kind)
        layout = {n: body[n] for n in ("__module__", "__slots__", "__orig_bases__") if n in body}
        clone = self.pair(kind, type(kind)(kind.__name__, self.of(kind.__bases__), layout))
        self.fill(kind, {name: body[name] for name in body if name not in vars(clone)})
        return clone

    def of_enum(self, kind: Any) -> Any:
        methods = {
            n: part
            for n, part in vars(kind).items()
            if isinstance(part, METHODS) and n not in ENUMS_OWN
        }
        members = {name: member.value for name, member in kind.__members__.items()}

        def fill_body(body: dict[str, Any]) -> None:
            for name, part in {"__module__": kind.__module__, **methods, **members}.items():
                body[name] = self.of(part)

        return new_class(kind.__name__, self.of(kind.__bases__), exec_body=fill_body)

    def of_object(self, value: Any) -> Any:
        if isinstance(value, Queue):
            self.pair(value, type(value)(value.maxsize))
            self.fill(value, {"queue": value.queue})
            return self.clones[id(value)]
        make, arguments, *_ = value.__reduce_ex__(4)  # How `pickle` would make it again.
        clone = self.pair(value, self.of(make)(*self.of(arguments)))
        if clone is value:
            return value
        state: Any = object.__getstate__(value)  # Its __dict__, or that and its slots.
        for attributes in state if isinstance(state, tuple) else [state]:
            self.fill(value, attributes or {})
        if isinstance(value, COLLECTIONS):
            self.refill(value, clone)
        return clone

    def refill(self, value: Any, clone: Any) -> None:
        parts = [self.of(part) for part in value]
        values = [self.of(part) for part in value.values()] if isinstance(value, dict) else []
        clone.clear()
        if isinstance(value, dict):
            clone.update(dict(zip(parts, values, strict=True)))
        elif isinstance(value, set):
            clone.update(parts)
        else:
            clone.extend(parts)
        self.variables[id(value), ""] = len(value)

    def fill(self, owner: Any, attributes: Mapping[str, Any]) -> None:
        """Give the clone of `owner` a copy of each of these."""
        clone = self.clones[id(owner)]
        # Not through setattr, which a frozen dataclass refuses.
        assign: Any = type.__setattr__ if isinstance(clone, type) else object.__setattr__
        for name, value in attributes.items():
            assign(clone, name, self.of(value))
            if type(value) is int:
                self.variables[id(owner), name] = value

    def changed(self) -> list[Variable]:
        """The collections whose size, and the whole numbers whose value, calls have changed."""
        return [
            (owner, name)
            for (owner, name), before in self.variables.items()
            if owner in self.clones and not self.still_has(self.clones[owner], name, before)
        ]

    def still_has(self, clone: Any, name: str, before: int) -> bool:
        if name:
            return getattr(clone, name, None) is before
        return len(clone) == before

    def reset(self, variables: Iterable[Variable]) -> None:
        """Empty these collections, and set these numbers to 0."""
        for owner, name in variables:
            if owner not in self.clones:
                continue
            if name:
                self.fill(self.originals[owner], {name: 0})
            else:
                self.clones[owner].clear()
