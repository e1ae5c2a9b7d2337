"""The whole numbers in a value that may be a place, and the ways to read a cell from them."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, NamedTuple

from aoclib.grid import Cell

Numbers = tuple[int, ...]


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
