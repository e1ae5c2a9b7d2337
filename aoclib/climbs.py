"""More ways up a Day 10 map: with only a queue, with a stack, and a whole level at a time."""

from collections import Counter, deque

from aoclib.day10 import Grid, height_at, uphill_neighbors
from aoclib.grid import Cell


def count_arrivals(grid: Grid, start: Cell) -> int:
    """`find_paths` as it is before anyone has thought of `seen`."""
    queue = deque([start])
    found = 0
    while queue:
        place = queue.popleft()
        if height_at(grid, place) == 9:
            found += 1
        else:
            for neighbor in uphill_neighbors(grid, place):
                queue.append(neighbor)
    return found


def depth_first(grid: Grid, start: Cell, memory: bool) -> int:
    """`find_paths`, taking the newest place first instead of the oldest."""
    stack = [start]
    seen = set()
    found = 0
    while stack:
        place = stack.pop()
        if place not in seen:
            if memory:
                seen.add(place)
            if height_at(grid, place) == 9:
                found += 1
            else:
                stack.extend(uphill_neighbors(grid, place))
    return found


def trails_by_level(grid: Grid, starts: list[Cell]) -> list[Counter[Cell]]:
    """For each height from 0 to 9, how many trails from `starts` lead into each place."""
    levels = [Counter(starts)]
    for _ in range(9):
        above: Counter[Cell] = Counter()
        for place, trails in levels[-1].items():
            for neighbor in uphill_neighbors(grid, place):
                above[neighbor] += trails
        levels.append(above)
    return levels


def rings(grid: Grid, start: Cell) -> list[set[Cell]]:
    """For each height from 0 to 9, the places that trails from `start` reach."""
    return [set(level) for level in trails_by_level(grid, [start])]
