"""Recognise the grid by its content, in whatever form a learner has given it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any, NamedTuple

from aoclib.grid import Cell, text_of
from aoclib.record.learner.positions import Reading, is_whole, numbers_in

WIDEST_BORDER = 4
MISSING = object()


class Touch(NamedTuple):
    """One read or write."""

    cell: Cell | None  # Where it landed; None if it missed the grid.
    value: object = None
    asked: tuple[int, int | None] | None = None  # Where it meant to go, if that is elsewhere.
    wrote: bool = False


@dataclass
class Form:
    """One collection that holds the grid."""

    holder: Any
    reading: Reading
    size: int  # Its length when it was recognised.
    stride: int = 0  # If it is flat, the length of a row.
    rewritten: dict[Cell, str] = field(default_factory=dict)


def is_array(value: Any, dimensions: int) -> bool:
    return type(value).__name__ == "ndarray" and value.ndim == dimensions


def is_row(value: Any) -> bool:
    return type(value) in (list, str, tuple, bytes, bytearray) or is_array(value, 1)


def indices(key: Any, length: int) -> Sequence[int]:
    """The indices that a key asks for, as they were written."""
    return range(length)[key] if isinstance(key, slice) else [int(key)] if is_whole(key) else []


class Forms:
    """The collections that have been found to hold the grid."""

    def __init__(self, grid: Any) -> None:
        self.text = [[text_of(cell) for cell in row] for row in grid]
        self.rows, self.cols = len(self.text), len(self.text[0])
        self.amounts = Counter(text for row in self.text for text in row)
        self.filled = self.amounts.total() - self.amounts["."]
        self.symbol_sets: dict[int, tuple[int, Reading | None, Any]] = {}
        self.known: dict[int, Form] = {}
        self.row_of: dict[int, tuple[Form, int, Any]] = {}  # By id; each row is kept alive here.
        self.latest: Form | None = None

    def is_inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def agrees(self, cell: Cell, value: Any) -> bool:
        """Ground that cannot be used may have become anything, and a character its code."""
        text = self.text[cell[0]][cell[1]]
        if type(value) is str:
            return text in (value, ".")
        if hasattr(value, "__dict__") and not is_whole(value):  # An object for each cell.
            return any(
                self.agrees(cell, part) for part in vars(value).values() if type(part) in (int, str)
            )
        is_plain = is_whole(value) or isinstance(value, str | bool | float)
        is_code = is_whole(value) and len(text) == 1 and value == ord(text)
        return text == "." or is_code or is_plain and text == str(value)

    def backwards(self) -> Iterator[Cell]:
        """From the end, where a copy that is still being made differs first."""
        return ((r, c) for r in reversed(range(self.rows)) for c in reversed(range(self.cols)))

    def form_of(self, holder: Any) -> Form | None:
        form = self.known.get(id(holder))
        if form and (isinstance(holder, dict) or form.size == len(holder)):
            return form
        form = None
        if isinstance(holder, dict):
            form = self.as_mapping(holder)
        elif (is_row(holder) or is_array(holder, 2)) and len(holder):
            is_nested = is_row(holder[0]) and not isinstance(holder, str)
            form = (is_nested and self.as_table(holder)) or self.as_flat(holder)
        if form:
            self.known[id(holder)] = form
        return form

    def as_table(self, table: Any) -> Form | None:
        for reading in Reading(0, 1), Reading(1, 0):
            shape = self.rows, self.cols
            for border in range(min(WIDEST_BORDER, len(table) - shape[reading.row]) + 1):
                if self.fills(table, reading := reading._replace(border=border)):
                    form = Form(table, reading, len(table))
                    copies = Counter(map(id, table))
                    for index, row in enumerate(table if not is_array(table, 2) else ()):
                        if copies[id(row)] == 1:
                            self.row_of[id(row)] = form, index, row
                    return form
        return None

    def fills(self, table: Any, reading: Reading) -> bool:
        try:
            for cell in self.backwards():
                row = table[cell[reading.row] + reading.border]
                if not is_row(row) or not self.agrees(
                    cell, row[cell[reading.col] + reading.border]
                ):
                    return False
        except IndexError:
            return False
        return True

    def as_flat(self, cells: Any) -> Form | None:
        stride = -(-len(cells) // self.rows)
        if self.rows > 1 and stride - self.cols in (0, 1) and id(cells) not in self.row_of:
            places = ((cell, cell[0] * stride + cell[1]) for cell in self.backwards())
            if all(i < len(cells) and self.agrees(cell, cells[i]) for cell, i in places):
                return Form(cells, Reading(), len(cells), stride)
        return None

    def as_mapping(self, mapping: dict[Any, Any]) -> Form | None:
        if len(mapping) < max(self.filled, 1):
            return None
        # A symmetric grid fits both ways. But keys are made row by row, so the column moves first.
        first, second = ([numbers_in(key) for key in islice(mapping, 2)] * 2)[:2]
        readings = [Reading(0, 1), Reading(1, 0)][:: -1 if first[1:] == second[1:] else 1]
        for reading, border in product(readings, (0, 1)):
            reading, found = reading._replace(border=border), 0
            for key, value in dict.items(mapping):
                if len(numbers := numbers_in(key)) != 2:
                    return None
                if self.is_inside(cell := reading.cell(numbers)):
                    if not self.agrees(cell, value):
                        break
                    found += 1
            else:
                if found >= self.filled:
                    return Form(mapping, reading, len(mapping))
        return None

    def touches(self, holder: Any, key: Any) -> list[Touch]:
        """What `holder[key]` reaches, if `holder` is the grid or one of its rows."""
        if known := self.row_of.get(id(holder)):
            table, index, _ = known
            is_in_place = len(table.holder) == table.size and table.holder[index] is holder
            return self.in_table(table, index, key) if is_in_place else []
        if not (form := self.form_of(holder)):
            return []
        if isinstance(holder, dict):
            if len(numbers := numbers_in(key)) != 2:
                return []
            cell = form.reading.cell(numbers)
            return self.landing(form, cell, cell, dict.get(holder, key, MISSING))
        if form.stride:
            return [t for index in indices(key, len(holder)) for t in self.in_flat(form, index)]
        if is_array(holder, 2) and type(key) is tuple and len(key) == 2:
            return [t for i in indices(key[0], len(holder)) for t in self.in_table(form, i, key[1])]
        if is_whole(key) and -len(holder) <= key < len(holder) and not is_array(holder, 2):
            self.row_of[id(holder[key])] = form, int(key), holder[key]
        return []

    def membership(self, holder: Any, key: Any) -> list[Touch]:
        """What `key in holder` reads, if `holder` is the set of all the cells with one symbol."""
        if type(holder) not in (set, frozenset) or len(numbers := numbers_in(key)) != 2:
            return []
        size, reading, _ = self.symbol_sets.get(id(holder), (-1, None, None))
        if size != len(holder):
            reading = self.as_one_symbol(holder) if len(holder) in self.amounts.values() else None
            self.symbol_sets[id(holder)] = len(holder), reading, holder
        if reading is None:
            return []
        row, col = cell = reading.cell(numbers)
        return [
            Touch(cell, self.text[row][col]) if self.is_inside(cell) else Touch(None, asked=cell)
        ]

    def as_one_symbol(self, places: Any) -> Reading | None:
        items, fitting = list(map(numbers_in, places)), []
        for reading in (Reading(0, 1), Reading(1, 0)) if {*map(len, items)} == {2} else ():
            cells = list(map(reading.cell, items))
            symbols = {self.text[r][c] if self.is_inside((r, c)) else "" for r, c in cells}
            if len(symbols) == 1 and self.amounts[min(symbols)] == len(cells):
                fitting.append(reading)
        return fitting[0] if len(fitting) == 1 else None

    def in_flat(self, form: Form, index: int) -> list[Touch]:
        if not -form.size <= index < form.size:
            return [Touch(None, asked=divmod(index, form.stride))]
        asked, cell = divmod(index, form.stride), divmod(index % form.size, form.stride)
        return self.landing(form, asked, cell, form.holder[index])

    def in_table(self, form: Form, index: int, key: Any) -> list[Touch]:
        """What `table[index][key]` reaches."""
        if not -form.size <= index < form.size:
            if is_whole(key):
                return [Touch(None, asked=form.reading.cell((index, int(key))))]
            return (
                [] if form.reading.row else [Touch(None, asked=(index - form.reading.border, None))]
            )
        row, touches = form.holder[index], []
        for other in indices(key, len(row)):
            asked = form.reading.cell((index, other))
            if -len(row) <= other < len(row):
                cell = form.reading.cell((index % form.size, other % len(row)))
                touches += self.landing(form, asked, cell, row[other])
            else:
                touches.append(Touch(None, asked=asked))
        return touches

    def landing(self, form: Form, asked: Cell, cell: Cell, value: Any) -> list[Touch]:
        self.latest = form
        if not self.is_inside(cell):
            return [Touch(None, asked=asked)]
        if value is MISSING:
            return [Touch(cell, self.text[cell[0]][cell[1]])]
        if cell in form.rewritten or not self.agrees(cell, value):
            # It has changed, by a write or by something unseen, such as a sort.
            form.rewritten[cell] = text_of(value)[:3]
        value = self.text[cell[0]][cell[1]] if hasattr(value, "__dict__") else value
        value = value.item() if hasattr(value, "item") and hasattr(value, "dtype") else value
        return [Touch(cell, value, None if asked == cell else asked)]
