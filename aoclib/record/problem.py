"""A puzzle as `show.search` is given it, and the checks that need none of its code to be run."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from aoclib.common.require import (
    is_a_test,
    is_pair,
    place_fault,
    plain_place,
    require_function,
    require_list,
    shape_fault,
)
from aoclib.common.wording import brief
from aoclib.grid import Cell, GridError
from aoclib.search import Cost, Estimate, Neighbors, Place

PLACE_LIMIT = 50_000  # More than the largest grid that a view takes.
USE_AT = (
    "If a place is more than a cell, say which cell it is in, as in at=lambda place: place[:2]. "
    "Or leave out the grid, and the picture is a tree"
)


class Problem(NamedTuple):
    starts: Any  # A list, once it has been checked.
    neighbors: Neighbors
    grid: Any = None
    goal: Place = None
    cost: Cost | None = None
    estimate: Estimate | None = None
    at: Callable[[Place], Cell] | None = None

    @property
    def has_costs(self) -> bool:
        return self.cost is not None or self.estimate is not None

    @property
    def grid_of_places(self) -> Any:
        """The grid, if the places themselves are its cells."""
        return None if self.at else self.grid

    def functions(self) -> dict[str, Any]:
        """The puzzle's functions that were given, by the names of their arguments."""
        given = {name: getattr(self, name) for name in ("cost", "estimate", "at")}
        given["goal"] = self.goal if is_a_test(self.goal) else None
        optional = {name: function for name, function in given.items() if function is not None}
        return {"neighbors": self.neighbors, **optional}

    def checked(self) -> "Problem":
        for name, function in self.functions().items():
            require_function(name, function)
        if self.at and not self.grid:
            raise TypeError("at gives the cell of a place, so it needs a grid to draw on")
        starts = checked_starts(self.starts, self.grid_of_places)
        if self.goal is None or is_a_test(self.goal):
            return self._replace(starts=starts)
        if fault := place_fault(self.goal, self.grid_of_places):
            raise GridError(
                f"the goal is {brief(self.goal)}, which {fault}. "
                "Give one place, or a function that says whether a place will do"
            )
        return self._replace(starts=starts, goal=plain_place(self.goal, self.grid_of_places))


def checked_starts(starts: Iterable[Place], grid: Any) -> list[Place]:
    require_list(starts, "starts", grid)
    places = list(islice(starts, PLACE_LIMIT + 1))
    if not 0 < len(places) <= PLACE_LIMIT:
        raise GridError(f"starts must hold at least one place, and at most {PLACE_LIMIT:,}")
    if grid and len(places) == 2 and all(type(number) is int for number in places):
        raise GridError(f"starts must be a list of places; for just one, write [{tuple(places)}]")
    for place in places:
        if fault := place_fault(place, grid):
            is_more_than_a_cell = not is_pair(place) and not place_fault(place, None)
            advice = f". {USE_AT}" if is_more_than_a_cell else ""
            raise GridError(f"starts holds {brief(place)}, which {fault}{advice}")
    return list(dict.fromkeys(places))


def check_not_the_goal(grid: Any, starts: Any, has_at: bool) -> None:
    """Refuse a goal in the grid's place, which is where `breadth_first` takes its goal."""
    if callable(grid):
        raise TypeError("the third argument is the grid; name a function, as in cost=minutes")
    if not isinstance(grid, int | str | tuple) or not isinstance(starts, list):
        return
    has_no_rows = not isinstance(grid, str) and shape_fault(grid)
    starts_on_a_cell = any(isinstance(start, tuple | list) and len(start) == 2 for start in starts)
    if has_no_rows or not (starts_on_a_cell or has_at):
        raise TypeError(f"the third argument is the grid; for a goal, write goal={brief(grid)}")
