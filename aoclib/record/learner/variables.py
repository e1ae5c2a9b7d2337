"""What a learner's running code holds: its plain variables, and its collections of positions."""

import operator
from collections import deque
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any, NamedTuple

from aoclib.grid import Cell
from aoclib.record.learner.positions import Numbers, are_directions, is_whole, numbers_in
from aoclib.wording import brief

POSITION_LIMIT = 400
COLLECTIONS = list, deque, set, frozenset, dict


class Positions(NamedTuple):
    """A list, deque, set or dict of positions. All but `size` stop at POSITION_LIMIT."""

    items: tuple[Numbers, ...] = ()
    size: int = 0
    amounts: tuple[int, ...] = ()  # If it is a dict of whole numbers, its values.
    cells: tuple[Cell, ...] = ()  # Empty if it is not known which cells the items stand for.


def named_values(frame: FrameType) -> Iterator[tuple[str, Any]]:
    """The globals that a frame uses, then its locals."""
    for name in frame.f_code.co_names:
        if name in frame.f_globals and frame.f_code.co_name != "<module>":
            yield name, frame.f_globals[name]
    yield from ((name, value) for name, value in frame.f_locals.items() if name[0] not in "_.")


def is_plain(value: Any) -> bool:
    if type(value) in (int, bool, float, complex) or type(value) is str and len(value) < 60:
        return True
    return not isinstance(value, COLLECTIONS) and 0 < len(numbers_in(value)) <= 5


class Variables:
    """Takes snapshots, and shares among them whatever has not changed."""

    def __init__(self, grids: Container[int]) -> None:
        self.grids = grids  # The ids of the collections that are the grid itself.
        self.known: dict[str, tuple[tuple[Any, ...], Positions | None]] = {}

    def plain(self, frames: Sequence[FrameType]) -> dict[str, str]:
        """`frames` are one call and its comprehensions, outermost first."""
        return {
            name: str(value) if type(value) is int and abs(value) < 10**9 else brief(value)
            for frame in frames
            for name, value in named_values(frame)
            if is_plain(value) and not (name.isupper() and len(name) > 1)
        }

    def collections(self, stack: Sequence[FrameType]) -> dict[str, Positions]:
        """Inner names hide outer ones. The middle of a deep recursion only repeats them."""
        visible = {}
        for frame in stack if len(stack) <= 6 else [*stack[:3], *stack[-3:]]:
            for name, value in named_values(frame):
                if isinstance(value, COLLECTIONS):
                    visible[name] = value
                elif hasattr(value, "__dict__") and not isinstance(
                    value, type | ModuleType | FunctionType
                ):
                    parts = vars(value).items()
                    visible |= {f"{name}.{k}": v for k, v in parts if isinstance(v, COLLECTIONS)}
        return {
            name: positions
            for name, value in visible.items()
            if id(value) not in self.grids and (positions := self.positions_in(name, value))
        }

    def positions_in(self, name: str, collection: Any) -> Positions | None:
        if (
            collection
            and len(numbers_in(next(iter(collection)))) < 2
            and not holds_complex(collection)
        ):
            return None
        keys = tuple(islice(collection, POSITION_LIMIT))
        values = (
            tuple(islice(collection.values(), len(keys))) if isinstance(collection, dict) else ()
        )
        before, positions = self.known.get(name, ((), Positions()))
        if len(keys + values) != len(before) or any(map(operator.is_not, keys + values, before)):
            items = tuple(numbers_in(complex(key) if is_whole(key) else key) for key in keys)
            amounts = tuple(map(int, values)) if all(map(is_whole, values)) else ()
            are_places = all(len(item) >= 2 for item in items) and not are_directions(items)
            positions = Positions(items, len(collection), amounts) if are_places else None
            self.known[name] = keys + values, positions
        return positions and positions._replace(size=len(collection))


def holds_complex(collection: Any) -> bool:
    """Among complex positions, those on the real axis may be plain numbers."""
    return any(isinstance(item, complex) for item in islice(collection, 8))
