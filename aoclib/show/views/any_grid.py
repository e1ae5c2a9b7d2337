"""A grid of any puzzle, as a board on whose empty cells numbers can stand."""

import textwrap
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np

from aoclib.grid import VIEW_LIMIT, GridError, check_size, refuse_other_things
from aoclib.record.columns import NEVER, Array, Coded, coded
from aoclib.require import shape_fault
from aoclib.show.board import Board
from aoclib.show.draw.palette import by_distance
from aoclib.show.marks import Layer, Mark, layer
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
        for col, cell in enumerate(() if isinstance(cells, str) else cells):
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
    symbols = set().union(*grid)
    numbers = {cell for cell in symbols if not isinstance(cell, str)}
    are_heights = numbers <= set(DAY10_NUMBERS)
    # Among digits, a distance that filled a cell would be taken for one of them.
    has_digits = numbers or any(symbol.isdigit() for symbol in symbols)

    def text(cell: Any) -> str:
        if cell in (".", " ") or (cell == -1 and are_heights):
            return "." if has_digits else " "
        return cell if isinstance(cell, str) else str(int(cell)).replace("-", "−")

    texts = {symbol: text(symbol) for symbol in symbols}
    return Board([[texts[cell] for cell in row] for row in grid], has_heights=are_heights)


def number_layers(
    board: Board, cells: Array, numbers: Coded[str], since: Any = 0, until: Any = NEVER
) -> list[Layer]:
    """A number fills an empty cell, and is a badge on any other."""
    is_blank = np.array([text == " " for text in board.symbols.table])
    is_empty = is_blank[board.symbols.codes[board.index_of(cells)]]
    return [
        layer(kind, cells, labels=numbers, since=since, until=until).only(np.flatnonzero(chosen))
        for kind, chosen in [("number", is_empty), ("count", ~is_empty)]
    ]


def distance_layers(board: Board, marks: Sequence[Mark]) -> list[Layer]:
    """Someone's own labels. If they could be distances, they are shaded as ours are."""
    cells, labels = np.array([mark.cell for mark in marks]), coded(mark.label for mark in marks)
    since, until = [mark.since for mark in marks], [mark.until for mark in marks]
    layers = number_layers(board, cells, labels, since, until)
    if marks and all(label.isdecimal() for label in labels.table):
        distances = np.array(labels.map(int).table)[labels.codes]
        colours = by_distance(distances, distances.max())
        shading = layer("visited", cells, colours=colours, since=since, until=until)
        # A wall that has been given a number must still be seen to be a wall.
        is_open = [board.text[row][col] != "#" for row, col in cells.tolist()]
        layers.append(shading.only(np.flatnonzero(is_open)))
    return layers
