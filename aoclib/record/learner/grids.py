"""Recognise the grid by its content, in whatever form a learner has given it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from math import ceil
from typing import Any

from aoclib.grid import Cell, text_of
from aoclib.record.learner.pairs import Reading, is_whole, numbers_in

BLANK = "."
WIDEST_BORDER = 4
WORD_LENGTH = 4


@dataclass
class Form:
    """One collection that holds the grid."""

    container: Any
    reading: Reading
    size: int  # Its length when it was recognised.
    stride: int = 0  # If it is flat, the length of a row.
    rewritten: dict[Cell, str] = field(default_factory=dict)

    @property
    def is_table(self) -> bool:
        return not self.stride and not isinstance(self.container, dict)


def is_array(value: Any, dimensions: int) -> bool:
    return type(value).__name__ == "ndarray" and value.ndim == dimensions


def is_row(value: Any) -> bool:
    return type(value) in (list, str, tuple, bytes, bytearray) or is_array(value, 1)


def is_simple(value: Any) -> bool:
    return is_whole(value) or isinstance(value, str | bool | float)


def stands_for(text: str, value: Any) -> bool:
    """Does `value` stand for this cell? It may be a number, a character code or an object."""
    if type(value) is str:
        return value == text
    if is_simple(value):
        return text_of(value) == text or (is_whole(value) and [value] == list(map(ord, text)))
    parts = value if hasattr(value, "_fields") else getattr(value, "__dict__", {}).values()
    return any(stands_for(text, part) for part in parts if type(part) in (int, str))


def are_alike(values: Iterable[Any]) -> bool:
    """Are these values all the same? Padding is, and blank cells are, whatever they became."""
    kinds = {value if is_simple(value) else type(value) for value in values}
    return len(kinds - {"\n", "\r"}) <= 1


class Forms:
    """The collections that have been found to hold the grid. Each is kept alive, for its id."""

    def __init__(self, grid: Any) -> None:
        self.text = [[text_of(cell) for cell in row] for row in grid]
        self.rows, self.cols = len(self.text), len(self.text[0])
        amounts = Counter(text for row in self.text for text in row)
        self.filled = amounts.total() - amounts[BLANK]
        # Any new table is full of zeros or blanks, so a grid of those cannot be told by content.
        self.is_distinctive = bool(amounts.keys() - {BLANK, "0"})
        self.may_be_transposed = False  # Whether the code has the means to.
        self.known: dict[int, Form] = {}
        self.row_of: dict[int, tuple[Form, int, Any]] = {}
        self.ruled_out: dict[int, Any] = {}

    def is_inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def rule_out(self, container: Any) -> None:
        """Never take this collection for the grid: distances, say, may come to equal heights."""
        if isinstance(container, dict | list) or is_array(container, 2):
            self.ruled_out[id(container)] = container

    def form_of(self, container: Any) -> Form | None:
        if form := self.known.get(id(container)):
            if isinstance(container, dict) or form.size == len(container):
                return form
            del self.known[id(container)]
        if (
            id(container) in self.ruled_out
            or id(container) in self.row_of
            or not self.is_distinctive
        ):
            return None
        if isinstance(container, dict):
            return self.as_mapping(container)
        if not (is_row(container) or is_array(container, 2)) or not len(container):
            return None
        is_nested = is_row(container[0]) and not isinstance(container, str)
        return (self.as_table(container) if is_nested else None) or self.as_flat(container)

    def accept(self, container: Any, reading: Reading, stride: int = 0) -> Form:
        form = self.known[id(container)] = Form(container, reading, len(container), stride)
        if form.is_table:
            self.note_rows(form)
        return form

    def note_rows(self, form: Form) -> None:
        """Note each row by its identity, unless that is shared, as a single letter's may be."""
        rows = () if is_array(form.container, 2) else form.container
        copies = Counter(map(id, rows))
        for index, row in enumerate(rows):
            if is_row(row) and copies[id(row)] == 1 and (type(row) is not str or len(row) > 1):
                self.row_of[id(row)] = form, index, row

    def backwards(self) -> Iterator[Cell]:
        """The cells from last to first, since a copy that is half made differs at its end."""
        return ((r, c) for r in reversed(range(self.rows)) for c in reversed(range(self.cols)))

    def is_content(self, values: Iterable[tuple[Cell, Any]]) -> bool:
        """Are these the grid's values? All but the blank cells must be there, and match."""
        blanks, found = [], 0
        for (row, col), value in values:
            if self.text[row][col] == BLANK:
                blanks.append(value)
            elif stands_for(self.text[row][col], value):
                found += 1
            else:
                return False
        return found == self.filled and are_alike(blanks)

    def as_table(self, table: Any) -> Form | None:
        if self.is_rearranged(table):
            return None
        for row, col, length in (0, 1, self.rows), (1, 0, self.cols):
            for border in range(min(WIDEST_BORDER, len(table) - length) + 1):
                if self.fills(table, Reading(row, col, border)):
                    return self.accept(table, Reading(row, col, border))
        return None

    def is_rearranged(self, table: Any) -> bool:
        """Could this be the grid flipped or transposed? A symmetric grid would look the same."""
        rows = () if is_array(table, 2) else table
        shifts = {
            self.row_of[id(row)][1] - k for k, row in enumerate(rows) if id(row) in self.row_of
        }
        if len(shifts) > 1:
            return True
        return self.may_be_transposed and self.text == list(map(list, zip(*self.text, strict=True)))

    def fills(self, table: Any, reading: Reading) -> bool:
        def value_at(cell: Cell) -> Any:
            row = table[cell[reading.row] + reading.border]
            return row[cell[reading.col] + reading.border] if is_row(row) else None

        try:
            if not self.is_content((cell, value_at(cell)) for cell in self.backwards()):
                return False
        except IndexError:
            return False
        if not all(map(is_row, table)):
            return False
        return sum(map(len, table)) == self.rows * self.cols or are_alike(
            value
            for index, row in enumerate(table)
            for other, value in enumerate(row)
            if not self.is_inside(reading.cell((index, other)))
        )

    def as_flat(self, cells: Any) -> Form | None:
        """The form of a flat list or string of the cells. A tiny grid could be just the word."""
        stride = ceil(len(cells) / self.rows)
        is_telling = min(self.rows, self.cols) > 1 and self.rows * self.cols > WORD_LENGTH
        if not is_telling or stride - self.cols not in (0, 1):
            return None
        if len(cells) < stride * (self.rows - 1) + self.cols:
            return None
        if self.is_content(((r, c), cells[r * stride + c]) for r, c in self.backwards()):
            return self.accept(cells, Reading(), stride)
        return None

    def as_mapping(self, mapping: dict[Any, Any]) -> Form | None:
        if len(mapping) < self.filled or any(len(numbers_in(key)) != 2 for key in mapping):
            return None
        # A symmetric grid fits both ways. But keys are made row by row, so the column moves first.
        second_numbers = {numbers_in(key)[1] for key in islice(mapping, 2)}
        is_column_first = len(second_numbers) == 1 and self.cols > 1
        orders = [(1, 0), (0, 1)] if is_column_first else [(0, 1), (1, 0)]
        for order, border in product(orders, (0, 1)):
            reading = Reading(*order, border)
            values = [(reading.cell(numbers_in(key)), value) for key, value in dict.items(mapping)]
            inside = (pair for pair in values if self.is_inside(pair[0]))
            outside = (value for cell, value in values if not self.is_inside(cell))
            if self.is_content(inside) and are_alike(outside):
                return self.accept(mapping, reading)
        return None
