"""Which cells the items of a learner's collections stand for, if any.

(2, 5) may be row and column, or x and y. So the cells that the code touches as an item comes and
goes decide how it is read, and with no such evidence it is not drawn.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, NamedTuple

from aoclib.grid import Cell

Numbers = tuple[int, ...]

# An item should come or go within a few steps of a touch of its cell.
NEAR_ENOUGH = 0.2
CLEAR_LEAD = 1.15


class Reading(NamedTuple):
    """Which of an item's numbers are the row and the column, and the width of any border."""

    row: int = 0
    col: int = 1
    border: int = 0

    def cell(self, numbers: Sequence[int]) -> Cell:
        return numbers[self.row] - self.border, numbers[self.col] - self.border


def is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def numbers_in(item: Any, depth: int = 2) -> Numbers:
    """The whole numbers in a tuple, a complex number or a small object; of a path, its end's."""
    if type(item) is tuple and len(item) == 2 and type(item[0]) is type(item[1]) is int:
        return item
    if is_whole(item):
        return (int(item),)
    if isinstance(item, complex):
        is_exact = item.real.is_integer() and item.imag.is_integer()
        return (int(item.real), int(item.imag)) if is_exact else ()
    if hasattr(type(item), "__dataclass_fields__"):
        item = tuple(getattr(item, name, None) for name in type(item).__dataclass_fields__)
    if not depth or not isinstance(item, tuple | list) or not 0 < len(item) <= 12:
        return ()
    if not any(map(is_whole, item)) and type(item[0]) is type(item[-1]):
        return numbers_in(item[-1], depth - 1)
    if len(item) > (2 if isinstance(item, list) else 5):
        return ()  # A row of numbers.
    return tuple(number for part in item for number in numbers_in(part, depth - 1))


def are_directions(items: Sequence[Numbers]) -> bool:
    numbers = {number for item in items for number in item}
    return len(items) >= 4 and numbers <= {-1, 0, 1} and {-1, 1} <= numbers


class Evidence:
    """When each cell was touched, and when the items of each collection came and went."""

    def __init__(self, text: Sequence[Sequence[str]], borders: Iterable[int]) -> None:
        self.text, self.borders = text, sorted({0, *borders})
        self.touched: dict[Cell, list[int]] = defaultdict(list)
        self.changes: dict[str, list[tuple[int, Numbers]]] = defaultdict(list)
        self.last: dict[str, tuple[Numbers, ...]] = {}

    def note(
        self, step: int, cells: Iterable[Cell], held: Mapping[str, tuple[Numbers, ...]]
    ) -> None:
        for cell in cells:
            self.touched[cell].append(step)
        for name, items in held.items():
            if items is not self.last.get(name):
                changed = set(items) ^ set(self.last.get(name, ()))
                self.changes[name] += ((step, item) for item in changed)
                self.last[name] = items

    def nearness(self, cell: Cell, step: int) -> float:
        steps = self.touched.get(cell, [])
        index = bisect_left(steps, step)
        near = steps[max(index - 1, 0) : index + 1]
        return max((1 / (1 + abs(step - other) / 3) for other in near), default=0)

    def value_at(self, cell: Cell) -> str | None:
        row, col = cell
        is_inside = 0 <= row < len(self.text) and 0 <= col < len(self.text[0])
        return self.text[row][col] if is_inside else None

    def merits(self, name: str) -> dict[Reading, float]:
        changes = self.changes[name][:300]
        width = min((len(item) for _, item in changes), default=0)
        pairs = [pair for k in range(width - 1) for pair in ((k, k + 1), (k + 1, k))]
        merits = {}
        for reading in (Reading(*pair, border) for pair in pairs for border in self.borders):
            cells = [(reading.cell(item), step) for step, item in changes]
            values = {self.value_at(cell) for cell, _ in cells}
            # Such as all the trailheads, which a sweep finds without touching them one by one.
            are_alike = len(set(cells)) >= 3 and len(values) == 1 and None not in values
            nearness = sum(self.nearness(*seen) for seen in cells) / len(cells)
            merits[reading] = 1.0 if are_alike else nearness
        return merits

    def readings(self) -> dict[str, Reading]:
        """How to read each collection that there is evidence for."""
        merits = {name: self.merits(name) for name in self.changes}
        habit: Counter[Reading] = Counter()  # Programs mostly keep to one order.
        for some in merits.values():
            habit.update(some)
        readings = {}
        for name, some in merits.items():
            best = max(some.values(), default=0)
            close = [r for r in some if some[r] * CLEAR_LEAD >= best >= NEAR_ENOUGH]
            usual = [r for r in close if habit[r] * CLEAR_LEAD >= max(habit[c] for c in close)]
            cells = {tuple(r.cell(item) for _, item in self.changes[name]) for r in usual}
            if len(cells) == 1:
                readings[name] = usual[0]
        return readings
