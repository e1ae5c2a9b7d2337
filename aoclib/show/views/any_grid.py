"""A grid of any puzzle, as a board on whose empty cells numbers can stand."""

import textwrap
from collections.abc import Mapping
from numbers import Integral
from typing import Any

from aoclib.grid import VIEW_LIMIT, Cell, GridError, check_size, refuse_other_things
from aoclib.require import shape_fault
from aoclib.show.scene import Board, Mark
from aoclib.show.views.search import shared_mark
from aoclib.wording import brief

SMALL_NUMBERS = range(-9, 100)
DAY10_NUMBERS = range(-1, 10)


def any_grid(given: Any) -> list[Any]:
    """A private copy of some rows, or the rows of a text."""
    if isinstance(given, str) or not hasattr(given, "__len__"):
        refuse_other_things(given, "")
        lines = given.removeprefix("\ufeff").splitlines()  # Notepad may put that mark first.
        given = textwrap.dedent("\n".join(lines)).strip("\n").splitlines()
    if hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, list):  # Rows from readlines() end in a newline.
        given = [row.rstrip("\r\n") if isinstance(row, str) else row for row in given]
    if fault := shape_fault(given):
        raise GridError(fault)
    check_size(len(given), len(given[0]), VIEW_LIMIT)
    for row, cells in enumerate(given):
        for col, cell in enumerate(cells):
            if not can_be_drawn(cell):
                raise GridError(
                    f"the cell at {(row, col)} holds {brief(cell)}; "
                    "each must be one character, or a whole number from -9 to 99"
                )
    return [row if isinstance(row, str) else list(row) for row in given]


def can_be_drawn(cell: object) -> bool:
    if isinstance(cell, str):
        return len(cell) == 1
    return isinstance(cell, Integral) and int(cell) in SMALL_NUMBERS


def board_of(grid: list[Any]) -> Board:
    """A dot is an empty cell. So is -1 among heights, as on a Day 10 map."""
    symbols = {cell for row in grid for cell in row}
    numbers = {cell for cell in symbols if not isinstance(cell, str)}
    are_heights = numbers <= set(DAY10_NUMBERS)
    # Among digits, a distance that filled a cell would be taken for one of them.
    has_digits = numbers or any(symbol.isdigit() for symbol in symbols)

    def text(cell: Any) -> str:
        if cell in (".", " ") or (cell == -1 and are_heights):
            return "." if has_digits else " "
        return cell if isinstance(cell, str) else str(int(cell)).replace("-", "−")

    return Board([[text(cell) for cell in row] for row in grid], has_heights=are_heights)


def number_marks(board: Board, numbers: Mapping[Cell, object]) -> list[Mark]:
    """A number fills an empty cell, and is a badge on any other."""
    marks = []
    for (row, col), number in numbers.items():
        kind = "number" if board.text[row][col] == " " else "count"
        marks.append(shared_mark(kind, (row, col), None, str(number)))
    return marks
