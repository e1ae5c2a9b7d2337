"""What a learner's running frames hold: whose code it is, its positions, and its indices."""

import ast
import sysconfig
import traceback
from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import islice
from numbers import Integral
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from aoclib import climbs, day04, day10, maze
from aoclib.grid import Cell
from aoclib.record.tracing import Source
from aoclib.record.watched_grid import Watched

POSITION_LIMIT = 400
SOLVERS = {module.__file__ for module in (day04, day10, climbs, maze)}
PACKAGE = Path(__file__).parents[2]
LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]


class Positions(NamedTuple):
    """A list, deque, set or dict of positions. `cells` stops at POSITION_LIMIT."""

    cells: tuple[Cell, ...]
    size: int


@cache
def is_followed(filename: str) -> bool:
    """Is this file the learner's, or one of our solvers, rather than a library?"""
    path = Path(filename)
    if path.is_relative_to(PACKAGE):
        return filename in SOLVERS
    return not filename.startswith("<frozen") and not any(map(path.is_relative_to, LIBRARIES))


def call_stack(frame: FrameType | None, outside: FrameType) -> Iterator[FrameType]:
    """The followed frames from `frame` out to, but without, `outside`."""
    while frame is not None and frame is not outside:
        if is_followed(frame.f_code.co_filename):
            yield frame
        frame = frame.f_back


def raising_stack(error: BaseException) -> list[tuple[FrameType, int]]:
    """The followed frames that `error` came through, innermost first, with their lines."""
    passed = reversed(list(traceback.walk_tb(error.__traceback__)))
    return [(frame, line) for frame, line in passed if is_followed(frame.f_code.co_filename)]


def is_comprehension(frame: FrameType) -> bool:
    return frame.f_code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def position_in(item: Any) -> Cell | None:
    """The position in (row, col), (row, col, extra) or ((row, col), extra)."""
    if isinstance(item, Watched):
        return None
    if isinstance(item, tuple) and 2 <= len(item) <= 5 or type(item) is list and len(item) == 2:
        if is_whole(item[0]) and is_whole(item[1]):
            return int(item[0]), int(item[1])
        for part in item[:2]:
            if isinstance(part, tuple) and len(part) == 2 and all(map(is_whole, part)):
                return int(part[0]), int(part[1])
    return None


def items_of(value: Any) -> tuple[Any, ...] | None:
    """The first items of a collection that could hold positions."""
    if isinstance(value, list | deque | set | frozenset | dict) and not isinstance(value, Watched):
        return tuple(islice(value, POSITION_LIMIT))
    return None


def positions_in(items: tuple[Any, ...]) -> tuple[Cell, ...] | None:
    cells = []
    for item in items:
        if (cell := position_in(item)) is None:
            return None
        cells.append(cell)
    numbers = {number for cell in cells for number in cell}
    are_directions = len(cells) >= 4 and numbers <= {-1, 0, 1} and {-1, 1} <= numbers
    return None if are_directions else tuple(cells)


def column_asked(source: Source, frame: FrameType, row: int) -> int | None:
    """The `col` of a `grid[row][col]` on the running line that failed before it got to `col`."""
    try:
        tree = ast.parse("\n".join(source.lines))
    except SyntaxError:
        return None
    columns = set()
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(value=ast.Subscript(slice=first), slice=second, lineno=line):
                if source.first + line - 1 == frame.f_lineno and value_of(first, frame) == row:
                    columns.add(value_of(second, frame))
    return columns.pop() if len(columns) == 1 else None


def value_of(index: ast.expr, frame: FrameType) -> int | None:
    """Work out an index again, if it is plain arithmetic that cannot have an effect."""
    plain = ast.Name, ast.Constant, ast.BinOp, ast.UnaryOp, ast.Subscript, ast.Load
    if not all(isinstance(node, (*plain, ast.operator, ast.unaryop)) for node in ast.walk(index)):
        return None
    names = {**frame.f_globals, **frame.f_locals}
    inert = {name: value for name, value in names.items() if type(value) in (int, tuple, list)}
    try:
        value = eval(compile(ast.Expression(index), "<frozen index>", "eval"), inert)
    except Exception:
        return None
    return value if type(value) is int else None
