"""Stop a solver that was given something other than its grid, before it counts nonsense."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial, wraps
from itertools import chain
from numbers import Integral, Number
from os import PathLike
from typing import Any, TypeVar, cast

from aoclib.common.wording import brief, size_of
from aoclib.grid import WALLS, GridError, capitals, is_file_name

Search = TypeVar("Search", bound=Callable[..., Any])
WHOLE = int, Integral  # The first is among the second, but far quicker to test for.
NUMBER = int, float, Number


def require_letters(grid: Any) -> None:
    """Refuse anything but rows of capitals and dots, all of one length."""
    cells = cells_in(grid, "day04")
    if not any(str(cell).isalpha() for cell in cells) and any(str(c).isdigit() for c in cells):
        raise GridError("this looks like a Day 10 height map; use day10 for it, not day04")
    refuse_strays(cells, is_capital, "a capital letter or '.'", "day04")


def require_heights(grid: Any) -> None:
    """Refuse anything but rows of whole numbers from -1 to 9, all of one length."""
    cells = cells_in(grid, "day10")
    if any(map(is_capital, cells - {"."})) and not any(str(cell).isdigit() for cell in cells):
        raise GridError("this looks like a Day 4 word search; use day04 for it, not day10")
    refuse_strays(cells, lambda cell: cell in range(-1, 10), "a number from -1 to 9", "day10")


def require_maze(grid: Any) -> None:
    """Refuse anything but rows of walls and floor, with one start and one goal."""
    refuse_strays(cells_in(grid, "maze"), set(WALLS.symbols).__contains__, WALLS.cell_name, "maze")
    for symbol in "SG":
        if (number := sum(list(row).count(symbol) for row in grid)) != 1:
            raise GridError(f"a maze needs one {symbol}; this has {number}")


def require_list(places: Any, name: str = "starts", grid: Any = None) -> None:
    """Refuse one place where a collection is meant: (2, 3) would be taken for 2 and 3."""
    if isinstance(places, tuple):
        are_cells = grid is not None and all(isinstance(part, tuple) for part in places)
        if are_cells or len(places) < 2:
            return
    if isinstance(places, str | tuple | int) and not place_fault(places, grid):
        raise TypeError(f"{name} must be a list of places; for just one, write [{brief(places)}]")
    if isinstance(places, str | tuple) or not isinstance(places, Iterable):
        raise TypeError(f"{name} must be a list of places, not this {type(places).__name__}")


def checks_its_arguments(search: Search) -> Search:
    """Add argument checks to a search, so that the loop which learners read needs none."""

    @wraps(search)
    def checked(starts: Any, neighbors: Any, *others: Any, **named: Any) -> Any:
        require_list(starts)
        for name in named.keys() & {"cost", "estimate"}:
            require_function(name, named[name])
            named[name] = partial(checked_amount, name, named[name])
        return search(starts, as_function(neighbors), *others, **named)

    return cast(Search, checked)


def as_function(neighbors: Any) -> Any:
    """`neighbors` as a function, if it was given as a dict of lists or a networkx graph."""
    links = getattr(neighbors, "adj", neighbors)
    if isinstance(links, Mapping) and not callable(links):
        return lambda place: links.get(place, [])
    return neighbors


def require_function(name: str, function: Any) -> None:
    """Refuse a `neighbors`, `cost`, `estimate`, `goal` or `at` that a search cannot call."""
    values = ["place", "neighbor"] if name == "cost" else ["place"]
    call = f"{name}({', '.join(values)})"
    if not callable(function):
        raise TypeError(
            f"{name} must be a function {call}, not this {type(function).__name__}. "
            "If you have one, pass it by its name, and do not call it"
        )
    if inspect.isfunction(function):
        try:
            inspect.signature(function).bind(*values)
        except TypeError:
            raise TypeError(
                f"{function.__name__} will be called as {call}. If it takes other values, "
                f"pass a function {call} that calls it with those"
            ) from None


def is_a_test(goal: Any) -> bool:
    """Is this goal a function to call? A class can be called too, but may well be a place."""
    return callable(goal) and not isinstance(goal, type)


def checked_amount(name: str, function: Callable[..., Any], *places: Any) -> Any:
    amount = plain_amount(function(*places))
    if fault := amount_fault(amount):
        raise ValueError(f"{name}({', '.join(map(brief, places))}) {fault}")
    return amount


def plain_amount(amount: Any) -> Any:
    """A cost as a Python number. NumPy's small integers would overflow as costs add up."""
    return amount.tolist() if hasattr(amount, "tolist") else amount


def amount_fault(amount: Any) -> str:
    """Why this cannot be a cost or an estimate, as the rest of a sentence; "" if it can."""
    is_a_number = isinstance(amount, NUMBER) and not isinstance(amount, complex)
    if not is_a_number or amount != amount:  # Only NaN differs from itself.
        return f"gave {brief(amount)}. It should return a number."
    if amount < 0:
        return f"gave {brief(amount)}. This search needs every cost and estimate to be 0 or more."
    if amount == math.inf:
        return "gave infinity. Leave a move that cannot be made out of the neighbours."
    return ""


def require_origins(came_from: Any, goal: Any = None) -> None:
    """Refuse what is no `came_from`. On a dict of distances, a walk back may never end."""
    if isinstance(came_from, tuple):
        raise TypeError("cheapest_first gives two dicts; write came_from, spent = ...")
    if came_from and None not in came_from.values():
        raise TypeError("this is not a came_from, since no place in it came from None")
    if is_a_test(goal) and goal not in came_from:
        raise TypeError("path_back needs the place that was reached, and not the test for it")


def place_fault(place: Any, grid: Any) -> str:
    """Why this cannot be a place, in a puzzle whose grid may be None, or "" if it can."""
    if place is None:
        return "is no place"
    if grid is not None and is_pair(place):
        is_on_it = 0 <= place[0] < len(grid) and 0 <= place[1] < len(grid[0])
        return "" if is_on_it else f"is off this {size_of(grid)} grid"
    if isinstance(place, list) and all(isinstance(part, tuple | list) for part in place):
        return "is a whole list, where one place should be"
    if isinstance(place, list) and (grid is None or len(place) == 2):
        return f"is a list. A place must be a tuple, in round brackets: {brief(tuple(place))}"
    if grid is not None:
        return "is not a (row, col) pair of whole numbers"
    try:
        hash(place)
    except TypeError:
        return "cannot be a key in a dict. Use a tuple with no list or set inside it"
    return ""


def is_pair(place: Any) -> bool:
    """Has it the shape of a (row, col)?"""
    has_two_parts = isinstance(place, tuple) and len(place) == 2
    return has_two_parts and isinstance(place[0], WHOLE) and isinstance(place[1], WHOLE)


def plain_place(place: Any, grid: Any) -> Any:
    """On a grid, a named tuple or a pair of NumPy's numbers becomes a plain (row, col)."""
    return place if grid is None else (int(place[0]), int(place[1]))


def plain_places(places: list[Any], grid: Any) -> list[Any]:
    if grid is None or set(map(type, chain(places, chain.from_iterable(places)))) <= {tuple, int}:
        return places
    return [plain_place(place, grid) for place in places]


def is_capital(cell: Any) -> bool:
    is_letter = isinstance(cell, str) and len(cell) == 1 and cell.isalpha()
    return cell == "." or (is_letter and capitals(cell) == cell)


def cells_in(grid: Any, module: str) -> set[Any]:
    """The different cells of something that has the shape of a grid."""
    if isinstance(grid, PathLike) or isinstance(grid, str) and is_file_name(grid):
        raise GridError(f"this is a file name, not a grid; read the file with {module}.load(path)")
    if isinstance(grid, str):
        raise GridError(f"this is text, not a grid; make it one with {module}.parse(text)")
    if hasattr(type(grid), "grid"):
        raise GridError("this is a picture of a grid; pass its .grid, as in mine.grid")
    if fault := shape_fault(grid):
        raise GridError(f"{fault}; {remedy(module)}")
    try:
        return set().union(*grid)
    except TypeError:
        raise GridError(f"a cell of the grid is itself a collection; {remedy(module)}") from None


def shape_fault(grid: Any) -> str:
    """Why this is not a rectangle of cells, or "" if it is one."""
    try:
        widths = [len(row) for row in grid[:]]
    except (TypeError, LookupError):
        return f"this {type(grid).__name__} is not a list of rows"
    if not any(widths):
        return "the grid is empty, and needs at least one cell"
    for row, width in enumerate(widths):
        if width != widths[0]:
            return f"row {row} has length {width}, but row 0 has length {widths[0]}"
    return ""


def is_grid(value: Any) -> bool:
    """Is this a rectangle of plain rows? A teacher's exercise may take anything."""
    if not isinstance(value, list | tuple):
        return False
    return all(isinstance(row, str | list | tuple) for row in value) and not shape_fault(value)


def refuse_strays(cells: set[Any], fits: Callable[[Any], bool], wanted: str, module: str) -> None:
    if strays := sorted(repr(cell) for cell in cells if not fits(cell)):
        raise GridError(f"the grid holds {strays[0][:20]}, which is not {wanted}; {remedy(module)}")


def remedy(module: str) -> str:
    return f"make the grid with {module}.parse(text) or {module}.load(path)"
