"""What a learner's running code holds: its variables, and its collections of pairs."""

import operator
from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType, FunctionType, GeneratorType, ModuleType
from typing import Any

from aoclib.record.learner.pairs import is_whole, numbers_in
from aoclib.record.learner.steps import Pair, Positions
from aoclib.wording import brief, count

POSITION_LIMIT = 400
ITEMS_WRITTEN = 4
ITEMS_LABELLED = 5
COLLECTIONS = list, deque, set, frozenset, dict
DEFINITIONS = type, ModuleType, FunctionType
# How the name of a row's number becomes that of its column's, as in new_row and new_col.
TWINS = ("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"), ("top", "left")


def written(value: Any) -> str:
    """Like `brief`, but quick for what comes up at every step, however large it is."""
    kind = type(value)
    if (kind is int and abs(value) < 10**9) or kind is bool or value is None:
        return str(value)
    if kind is str and len(value) < 40:
        return repr(value)
    if kind is tuple and len(value) in (2, 3):
        return f"({', '.join(brief(v) if type(v) is tuple else written(v) for v in value)})"
    if is_whole(value):
        return brief(int(value))  # NumPy would write np.int64(7).
    if repr_is_an_address(kind):
        return f"a {kind.__name__}"
    if not isinstance(value, COLLECTIONS):
        return " ".join(brief(value).split())
    is_dict = isinstance(value, dict)
    items = list(islice(value.items() if isinstance(value, dict) else value, ITEMS_WRITTEN))
    if any(isinstance(item[1] if is_dict else item, COLLECTIONS) for item in items):
        return f"a {kind.__name__} of {count(len(value), 'item')}"
    parts = [": ".join(map(written, item)) if is_dict else written(item) for item in items]
    text = ", ".join(parts) + (", …" if len(value) > len(items) else "")
    if isinstance(value, list | deque):
        return f"[{text}]"
    return f"{{{text}}}" if text or is_dict else "set()"


def in_full(value: Any) -> str:
    """A small table too, which would not fit among the values."""
    text = written(value)
    if text.startswith("a list of") and len(value) <= ITEMS_WRITTEN and len(brief(value)) < 80:
        return brief(value)
    return text


def parts_written(item: Any) -> str:
    """As in 0,2,True. A part that is no number stays, since it may tell two places apart."""
    if isinstance(item, tuple) and not all(map(numbers_in, item)):
        return ",".join(map(parts_written, item[:ITEMS_LABELLED]))
    return ",".join(map(str, numbers_in(item))) or written(item)


def repr_is_an_address(kind: type) -> bool:
    return kind is GeneratorType or not any("__repr__" in vars(base) for base in kind.__mro__[:-1])


def is_plain(value: Any) -> bool:
    if type(value) in (int, bool, float, complex) or (type(value) is str and len(value) < 60):
        return True
    return 0 < len(numbers_in(value)) <= 5


def named_values(frame: FrameType) -> Iterator[tuple[str, Any, str]]:
    """The globals that a frame uses, then its locals, each with the function that owns it."""
    code = frame.f_code
    if code.co_name != "<module>":
        for name in code.co_names:
            if name in frame.f_globals:
                yield name, frame.f_globals[name], "<module>"
    for name, value in frame.f_locals.items():
        if name[0] not in "_.":
            yield name, value, code.co_name


class Snapshot:
    """What can be seen from one line."""

    def __init__(self) -> None:
        self.variables: dict[str, str] = {}
        self.positions: dict[str, Positions] = {}
        self.first_names: dict[int, tuple[str, FrameType]] = {}  # Of each collection, by its id.
        self.aliases: dict[str, str] = {}  # From a name in the running call to the name shown.


class Variables:
    """Takes snapshots, and shares among them whatever has not changed."""

    def __init__(self, grids: Container[int]) -> None:
        self.grids = grids  # The ids of the collections that are the grid itself.
        self.grid_names: set[tuple[str, str]] = set()  # Their functions and names.
        self.known: dict[tuple[str, str], tuple[tuple[Any, ...], Positions | None, str]] = {}

    def snapshot(self, callers: Sequence[FrameType], running: Sequence[FrameType]) -> Snapshot:
        """`running` is one call and its comprehensions. Both begin with the outermost."""
        seen = Snapshot()
        if len(callers) > 5:  # The middle of a deep recursion only repeats the rest.
            callers = [*callers[:3], *callers[-2:]]
        for frame in *callers, *running:
            is_running = frame in running
            for name, value, owner in named_values(frame):
                if isinstance(value, COLLECTIONS):
                    self.add(seen, name, value, owner, frame, is_running)
                elif is_plain(value):
                    if is_running and not is_constant(name):
                        seen.variables[name] = written(value)
                elif not isinstance(value, DEFINITIONS):
                    for key, part in attributes_of(value).items():
                        if isinstance(part, COLLECTIONS):
                            self.add(seen, f"{name}.{key}", part, owner, frame, is_running)
        return seen

    def add(
        self, seen: Snapshot, name: str, value: Any, owner: str, frame: FrameType, is_running: bool
    ) -> None:
        """A collection that is handed to a helper keeps the name that it had outside."""
        if id(value) in self.grids:
            self.grid_names.add((owner, name))
            return
        first_name, first_frame = seen.first_names.setdefault(id(value), (name, frame))
        if first_frame is not frame and first_name in seen.positions:
            shown = first_name
        else:
            shown = name
            positions, text = self.contents(owner, name, value)
            if positions:
                seen.positions[name] = positions
            if is_running and not is_constant(name):
                seen.variables[name] = text
        if is_running:
            seen.aliases[name.rpartition(".")[2]] = shown

    def contents(self, owner: str, name: str, collection: Any) -> tuple[Positions | None, str]:
        may_be_places = not collection or any(
            len(numbers_in(item)) >= 2 for item in islice(collection, 2)
        )
        limit = POSITION_LIMIT if may_be_places else ITEMS_WRITTEN
        keys = tuple(islice(collection, limit))
        values = tuple(islice(collection.values(), limit)) if isinstance(collection, dict) else ()
        now = len(collection), type(collection), *keys, *values
        before, positions, text = self.known.get((owner, name), ((), None, ""))
        if len(now) != len(before) or any(map(operator.is_not, now, before)):
            # Among complex places, those on the real axis may be plain numbers.
            places = [complex(key) if is_whole(key) else key for key in keys]
            items = tuple(map(numbers_in, places))
            amounts = tuple(map(int, values)) if all(map(is_whole, values)) else ()
            positions = None
            if may_be_places and all(len(item) >= 2 for item in items):
                labels = tuple(map(parts_written, places[:ITEMS_LABELLED]))
                positions = Positions(items, len(collection), amounts, (), owner, labels)
            text = written(collection)
            self.known[owner, name] = now, positions, text
        return positions, text


def is_definition(value: Any) -> bool:
    return isinstance(value, DEFINITIONS) or callable(value)


def is_constant(name: str) -> bool:
    return name.isupper() and len(name) > 1


def attributes_of(value: Any) -> Mapping[str, Any]:
    """Without asking the object, whose own __getattr__ might do anything."""
    try:
        attributes: Mapping[str, Any] = object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}
    return attributes


@lru_cache(maxsize=256)
def twins_in(code: CodeType) -> dict[str, tuple[str, str]]:
    """For each name of a row's or a column's number, the two names, with the row's first."""
    names = [*code.co_varnames, *code.co_cellvars, *code.co_freevars, *code.co_names]
    twins: dict[str, tuple[str, str]] = {}
    for name in names:
        for row, col in TWINS:
            # The last part only, for a name such as cur_r, and with capitals, for newRow.
            last_part = col.join(name.rsplit(row, 1))
            capitals = name.replace(row.title(), col.title()) if name[0].islower() else name
            for other in name.replace(row, col), last_part, capitals:
                if other != name and other in names and name not in twins:
                    twins[name] = twins[other] = name, other
    return twins


def is_several(value: Any) -> bool:
    """Such as a trail, or the four neighbours, in a tuple."""
    if type(value) is tuple:
        return all(isinstance(part, tuple | complex) for part in value)
    return isinstance(value, COLLECTIONS)


def pairs_in(
    frame: FrameType, assigned: Sequence[str], only_added: frozenset[str]
) -> tuple[Pair, ...]:
    """The pairs that these names, which have just been given values, are part of."""
    values, twins = frame.f_locals, twins_in(frame.f_code)
    found: dict[tuple[str, ...], tuple[int, ...]] = {}
    single = []
    for name in assigned:
        value = values.get(name)
        if not is_whole(value):
            if not is_several(value) and len(numbers := numbers_in(value)) >= 2:
                found[(name,)] = numbers
        elif name in twins and all(is_whole(values.get(each)) for each in twins[name]):
            found[twins[name]] = tuple(int(values[each]) for each in twins[name])
        else:
            single.append(name)
    pairs = [Pair(names, found[names], only_added.issuperset(names)) for names in found]
    # Many people set `a` and `b` on a line each, but they are as often not a place.
    if single in (["a"], ["b"]) and is_whole(values.get("a")) and is_whole(values.get("b")):
        single = ["a", "b"]
    if len(single) == 2:  # As in `p, q = place`, whatever they are called.
        numbers = tuple(int(values[each]) for each in single)
        pairs.append(Pair(tuple(single), numbers, only_added.issuperset(single), is_doubtful=True))
    return tuple(pairs)
