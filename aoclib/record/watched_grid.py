"""A copy of a grid that reports every read, negative indices included."""

import copy
import operator
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, SupportsIndex

from aoclib.grid import Cell


class Read(NamedTuple):
    """One look at the grid."""

    cells: tuple[Cell, ...]  # Where it landed; empty if it missed the grid.
    value: object = None
    asked: tuple[int, int | None] | None = None  # The indices as written; None for a loop or slice.

    @property
    def wraps(self) -> bool:
        return bool(self.cells and self.asked and min(self.asked[0], self.asked[1] or 0) < 0)


Listener = Callable[[Read], None]


class Watched:
    """What watched rows and the watched list of rows have in common."""

    plain: Any
    listener: Listener

    def unwatched(self) -> Any:
        return self.plain(self.plain.__iter__(self)) if self.plain is not str else str.__str__(self)

    def __reduce_ex__(self, _: SupportsIndex) -> tuple[Any, ...]:
        # Copies and pickles come out plain, without the recorder attached.
        return self.plain, (self.unwatched(),)


class Row(Watched):
    number: int
    asked_as: int

    def __getitem__(self, key: Any) -> Any:
        try:
            value = self.plain.__getitem__(self, key)
        except IndexError:
            self.listener(Read((), None, (self.asked_as, operator.index(key))))
            raise
        columns = range(self.plain.__len__(self))
        if not isinstance(key, slice):
            asked = self.asked_as, operator.index(key)
            self.listener(Read(((self.number, columns[key]),), value, asked))
        elif value:
            self.listener(Read(tuple((self.number, col) for col in columns[key]), value))
        return value

    def __iter__(self) -> Iterator[Any]:
        for col, value in enumerate(self.plain.__iter__(self)):
            self.listener(Read(((self.number, col),), value))
            yield value


class Rows(Watched):
    def __getitem__(self, key: Any) -> Any:
        try:
            row = self.plain.__getitem__(self, key)
        except IndexError:
            self.listener(Read((), None, (operator.index(key), None)))
            raise
        if isinstance(row, Row):
            row.asked_as = operator.index(key)
        return row

    def __iter__(self) -> Iterator[Any]:
        for row in self.plain.__iter__(self):
            if isinstance(row, Row):
                row.asked_as = row.number
            yield row


# Named after the plain types, so that a learner's error messages read as they always do.
QUIET_TYPES = {
    kind: type(kind.__name__, (Watched, kind), {"plain": kind}) for kind in (str, list, tuple)
}
ROW_TYPES = {kind: type(kind.__name__, (Row, quiet), {}) for kind, quiet in QUIET_TYPES.items()}
GRID_TYPES = {kind: type(kind.__name__, (Rows, QUIET_TYPES[kind]), {}) for kind in (list, tuple)}


def watch(grid: Any, listener: Listener) -> Any:
    """A watched copy of `grid`, or a plain copy if it is of a kind that cannot be watched."""
    if type(grid) not in GRID_TYPES or any(type(row) not in ROW_TYPES for row in grid):
        return copy.deepcopy(grid)
    rows = [ROW_TYPES[type(row)](row) for row in grid]
    for number, row in enumerate(rows):
        row.listener, row.number, row.asked_as = listener, number, number
    watched = GRID_TYPES[type(grid)](rows)
    watched.listener = listener
    return watched


def stop_watching(grid: Any) -> None:
    """Let the rest of a run read `grid` at full speed."""
    if isinstance(grid, Rows):
        for part in [*grid.unwatched(), grid]:
            if isinstance(part, Watched):
                part.__class__ = QUIET_TYPES[part.plain]


def unwatch(value: Any, depth: int = 3) -> Any:
    """`value`, with plain rows in place of any watched ones near its surface."""
    if isinstance(value, Watched):
        value = value.unwatched()
    if depth and type(value) in (list, tuple):
        items = [unwatch(item, depth - 1) for item in value]
        if any(map(operator.is_not, items, value)):
            return type(value)(items)
    return value
