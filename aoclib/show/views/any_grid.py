"""A grid of any puzzle, as a board on whose empty cells numbers can stand."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from aoclib.common.require import shape_fault
from aoclib.common.wording import brief
from aoclib.grid import VIEW_LIMIT, GridError, check_size, refuse_other_things
from aoclib.record.columns import Array, Coded, coded
from aoclib.show.board import Board
from aoclib.show.draw.palette import SHOWS_THROUGH, TINTS, by_distance
from aoclib.show.marks import Layer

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


def has_digits(texts: Iterable[str]) -> bool:
    return any(text[-1].isdigit() for text in texts)


def board_of(grid: list[Any]) -> Board:
    """The board of any puzzle's grid. A dot is an empty cell, and so is -1 among heights."""
    symbols = set().union(*grid)
    numbers = {cell for cell in symbols if not isinstance(cell, str)}
    are_heights = numbers <= set(DAY10_NUMBERS)
    # Among digits, a distance that filled a cell would be taken for one of them.
    empty = "." if has_digits(map(str, symbols)) else " "

    def text(cell: Any) -> str:
        if cell in (".", " ") or (cell == -1 and are_heights):
            return empty
        return cell if isinstance(cell, str) else str(int(cell)).replace("-", "−")

    texts = {symbol: text(symbol) for symbol in symbols}
    board = Board([[texts[cell] for cell in row] for row in grid], has_heights=are_heights)
    if board.is_large:  # Its letters may be too small to write. A lone S or G is no terrain.
        counts = zip(board.symbols.table, np.bincount(board.symbols.codes), strict=True)
        letters = sorted({text for text, cells in counts if cells > 1} - set(" .#~"))
        board.tints = {letter: f"tint-{k % TINTS}" for k, letter in enumerate(letters)}
    return board


def number_layers(board: Board, numbers: Layer) -> list[Layer]:
    """Numbers as marks: each fills its cell if that is blank, and is otherwise a badge."""
    blanks = [] if has_digits(board.symbols.table) else [" ", "~"]
    has_room = np.array([text in blanks for text in board.symbols.table])
    fills = has_room[board.symbols.codes[board.index_of(numbers.cells)]]
    return [
        replace(numbers, kind=kind).only(np.flatnonzero(chosen))
        for kind, chosen in [("number", fills), ("count", ~fills)]
    ]


def shaded_over(board: Board, cells: Array, shades: Coded[str]) -> Coded[str]:
    """The shades for some cells, darkened where there is mud or a wall underneath."""
    symbols = board.symbols.take(board.index_of(cells))
    grounds = symbols.map(lambda text: SHOWS_THROUGH.get(text, ""))
    names = [
        shade.removesuffix("-band") + ground if ground else shade
        for shade in shades.table
        for ground in grounds.table
    ]
    return coded(names).take(shades.codes * len(grounds.table) + grounds.codes)


def distance_layers(board: Board, numbers: Layer) -> list[Layer]:
    """The marks for someone's own labels. Whole numbers are also shaded, as distances."""
    layers = number_layers(board, numbers)
    if len(numbers) and all(label.isdecimal() for label in numbers.labels.table):
        distances = np.array(numbers.labels.map(int).table)[numbers.labels.codes]
        colours = shaded_over(board, numbers.cells, by_distance(distances, distances.max()))
        layers.append(replace(numbers, kind="visited", colours=colours))
    return layers
