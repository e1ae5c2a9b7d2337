"""Day 10: follow trails up a height map with breadth-first search.

The functions and their order of work follow Todd Ginsberg's Kotlin post at
https://todd.ginsberg.com/post/advent-of-code/2024/day10
"""

from collections import deque

from aoclib.common.files import read_text
from aoclib.common.require import require_heights
from aoclib.grid import HEIGHTS, Cell, FilePath, tidy

Grid = list[list[int]]

IMPASSABLE = -1


def parse(text: str, source: str = "") -> Grid:
    """Kotlin: grid. A list of heights for each row. Errors name the `source`."""
    rows = tidy(text, HEIGHTS, source).splitlines()
    return [[IMPASSABLE if char == "." else int(char) for char in row] for row in rows]


def load(path: FilePath) -> Grid:
    """The grid in a file."""
    return parse(read_text(path), str(path))


def in_grid(grid: Grid, place: Cell) -> bool:
    """Kotlin: contains, written `place in grid`. Is `place` on the map?"""
    row, col = place
    return 0 <= row < len(grid) and 0 <= col < len(grid[row])


def height_at(grid: Grid, place: Cell) -> int:
    """Kotlin: get, written `grid[place]`. The height of a place on the map."""
    row, col = place
    return grid[row][col]


def cardinal_neighbors(place: Cell) -> list[Cell]:
    """Kotlin: cardinalNeighbors. The four places around, on the map or not."""
    row, col = place
    return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]


def uphill_neighbors(grid: Grid, place: Cell) -> list[Cell]:
    """Kotlin: the two filters in findPaths. On the map, and one higher."""
    return [
        neighbor
        for neighbor in cardinal_neighbors(place)
        if in_grid(grid, neighbor)
        if height_at(grid, neighbor) == height_at(grid, place) + 1
    ]


def find_paths(grid: Grid, start: Cell, memory: bool) -> int:
    """Kotlin: findPaths. Count summits or, without `memory`, trails."""
    queue = deque([start])
    seen = set()
    found = 0
    while queue:
        place = queue.popleft()
        if place not in seen:
            if memory:
                seen.add(place)
            if height_at(grid, place) == 9:
                found += 1
            else:
                queue.extend(uphill_neighbors(grid, place))
    return found


def trailheads(grid: Grid) -> list[Cell]:
    """Every place of height 0, row by row."""
    require_heights(grid)
    starts = []
    for row, heights in enumerate(grid):
        for col, height in enumerate(heights):
            if height == 0:
                starts.append((row, col))
    return starts


def score_trails(grid: Grid, memory: bool) -> int:
    """Kotlin: scoreTrails. Search from every trailhead, and add up."""
    return sum(find_paths(grid, start, memory) for start in trailheads(grid))


def part1(grid: Grid) -> int:
    """Kotlin: solvePart1. The sum of the trailheads' scores."""
    return score_trails(grid, memory=True)


def part2(grid: Grid) -> int:
    """Kotlin: solvePart2. The sum of the trailheads' ratings."""
    return score_trails(grid, memory=False)
