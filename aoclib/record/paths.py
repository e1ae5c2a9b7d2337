"""Whether what a learner's search returns is a path through the maze."""

from itertools import pairwise
from typing import Any

from aoclib import maze
from aoclib.common.require import place_fault
from aoclib.grid import Cell


def is_list_of_cells(value: Any, walls: maze.Maze) -> bool:
    is_a_list = isinstance(value, list) and len(value) > 0
    return is_a_list and not any(place_fault(place, walls) for place in value)


def is_move(walls: maze.Maze, here: Cell, onward: Cell) -> bool:
    return onward in maze.open_neighbors(walls, here)


def path_fault(walls: maze.Maze, path: list[Cell]) -> str:
    """Why this is no path from S to G, or "" if it is one."""
    if path[0] != maze.locate(walls, "S"):
        return f"it starts at {path[0]}"
    if path[-1] != maze.locate(walls, "G"):
        return f"it ends at {path[-1]}"
    for here, onward in pairwise(path):
        if not is_move(walls, here, onward):
            return f"there is no move from {here} to {onward}"
    return ""
