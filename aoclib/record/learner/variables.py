"""What a learner's running code holds: its variables, and its collections of pairs."""

import operator
from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from types import FrameType, GeneratorType, ModuleType
from typing import Any

from aoclib.common.wording import brief, count
from aoclib.record.learner.pairs import is_whole, numbers_in
from aoclib.record.learner.steps import Positions

POSITION_LIMIT = 400
ITEMS_WRITTEN = 4
ITEMS_LABELLED = 5
COLLECTIONS = list, deque, set, frozenset, dict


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
    """Like `written`, but a small table is written out too."""
    text = written(value)
    if text.startswith("a list of") and len(value) <= ITEMS_WRITTEN and len(brief(value)) < 80:
        return brief(value)
    return text


def parts_written(item: Any) -> str:
    """An item's parts with commas between them, as in 0,2,True."""
    if isinstance(item, tuple) and not all(map(numbers_in, item)):
        return ",".join(map(parts_written, item[:ITEMS_LABELLED]))
    return ",".join(map(str, numbers_in(item))) or written(item)


def repr_is_an_address(kind: type) -> bool:
    return kind is GeneratorType or not any("__repr__" in vars(base) for base in kind.__mro__[:-1])


def is_plain(value: Any) -> bool:
    if type(value) in (int, bool, float, complex) or (type(value) is str and len(value) < 60):
        return True
    return 0 < len(numbers_in(value)) <= 5


def is_definition(value: Any) -> bool:
    return isinstance(value, ModuleType) or callable(value)


def attributes_of(value: Any) -> Mapping[str, Any]:
    """An object's attributes, got without running any __getattr__ of its own."""
    try:
        attributes: Mapping[str, Any] = object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}
    return attributes


def named_values(frame: FrameType) -> Iterator[tuple[str, Any, str]]:
    """The globals that a frame uses, then its locals, each with the function that owns it."""
    code = frame.f_code
    if code.co_name != "<module>":
        for name in code.co_names:
            if name[0] != "_" and name in frame.f_globals:
                yield name, frame.f_globals[name], "<module>"
    for name, value in frame.f_locals.items():
        if name[0] not in "_.":
            yield name, value, code.co_name


class Variables:
    """Takes snapshots, and shares among them whatever has not changed."""

    def __init__(self, grids: Container[int]) -> None:
        self.grids = grids  # The ids of the collections that are the grid itself.
        self.grid_names: set[tuple[str, str]] = set()  # Their functions and names.
        self.known: dict[tuple[str, str], tuple[tuple[Any, ...], Positions | None, str]] = {}

    def snapshot(
        self, callers: Sequence[FrameType], running: Sequence[FrameType]
    ) -> tuple[dict[str, str], dict[str, Positions]]:
        """The running call's variables, and every call's collections of pairs. Outermost first."""
        if len(callers) > 5:  # The middle of a deep recursion only repeats the rest.
            callers = [*callers[:3], *callers[-2:]]
        variables, positions = {}, {}
        met_in: dict[int, FrameType] = {}
        for frame in *callers, *running:
            is_running = frame in running
            for name, value, owner in with_attributes(named_values(frame)):
                if not isinstance(value, COLLECTIONS):
                    if is_running and is_plain(value):
                        variables[name] = written(value)
                elif id(value) in self.grids:
                    self.grid_names.add((owner, name))
                else:
                    pairs, text = self.contents(owner, name, value)
                    # One that is handed to a helper keeps the name that it had outside.
                    if pairs and met_in.setdefault(id(value), frame) is not frame:
                        continue
                    if pairs:
                        positions[name] = pairs
                    if is_running:
                        variables[name] = text
        return variables, positions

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


def with_attributes(values: Iterable[tuple[str, Any, str]]) -> Iterator[tuple[str, Any, str]]:
    """The variables, and the collections that their objects hold, as in `self.queue`."""
    for name, value, owner in values:
        if type(value) in (int, str, tuple) or isinstance(value, COLLECTIONS):
            yield name, value, owner
        elif not is_definition(value):
            yield name, value, owner
            for key, part in attributes_of(value).items():
                if isinstance(part, COLLECTIONS):
                    yield f"{name}.{key}", part, owner
