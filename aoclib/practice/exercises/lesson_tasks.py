"""The references, and the arguments, of the short tasks inside the lessons."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Any

from aoclib import climbs, day04, day10, generate, maze, search
from aoclib.common.puzzles import WORD_SEARCH
from aoclib.grid import Cell, as_text
from aoclib.practice.exercises.calls import (
    at_each_a,
    at_each_summit,
    at_each_trailhead,
    cells,
    cells_with,
    each,
    is_inside,
)
from aoclib.practice.exercises.samples import height_grids, letter_grids, puzzle_like
from aoclib.practice.trials import Arguments, Exercise
from aoclib.record.paths import path_fault

LETTERS = ["XMASAM", "AQSXBC", "DEMFGH", "IJKLNO", "PRTUVW"]  # Few alike, so that a slip shows.
CENTRES = ["MBCDEFG", "HAIJAKL", "NOPASQR", "TUVWXAY", "ZBDFHJM"]  # Likewise, around each A.


def texts(grids: list[Any]) -> Iterator[str]:
    """Some grids as files hold them: with a final newline, and without."""
    plain = [grid for grid in grids if len(grid) > 1 and "." not in as_text(grid)]
    for grid in plain[:6]:
        yield as_text(grid)
        yield as_text(grid).strip()


def reaches() -> Iterator[Arguments]:
    for (row, col), (d_row, d_col), k in product(cells(LETTERS), day04.DIRECTIONS, range(4)):
        if is_inside(LETTERS, row + k * d_row, col + k * d_col):
            yield LETTERS, row, col, d_row, d_col, k


def words_from(grid: day04.Grid, row: int, col: int) -> int:
    return sum(day04.check_direction(grid, row, col, *way) for way in day04.DIRECTIONS)


def rings() -> Iterator[Arguments]:
    for grid, start in each(height_grids()[40:90], at_each_trailhead):
        for ring in climbs.rings(grid, start)[:9:2]:
            if ring:
                yield grid, ring


def reached(grid: day10.Grid, start: Cell) -> list[Cell]:
    return [place for level in climbs.trails_by_level(grid, [start]) for place in level]


def sources(grid: day10.Grid, summit: Cell) -> int:
    return sum(summit in reached(grid, start) for start in day10.trailheads(grid))


def random_mazes(seed: int) -> list[maze.Maze]:
    rng, found = Random(seed), []
    for size in sorted([3, 4, 5, 6, 7] * 8):
        canvas = [rng.choices("#.", (1, 3), k=size + 2) for _ in range(size)]
        for symbol, (row, col) in zip("SG", rng.sample(list(cells(canvas)), 2), strict=True):
            canvas[row][col] = symbol
        found.append(as_text(canvas).split())
    return found


def mazes() -> list[maze.Maze]:
    designed = "SG", "S#G", "S. .G", "G.. ##. S..", "G#S ..."
    return [*(text.split() for text in designed), *random_mazes(seed=5)]


def distance_map(walls: maze.Maze) -> dict[Cell, int]:
    neighbors = partial(maze.open_neighbors, walls)
    return search.distances(search.breadth_first([maze.locate(walls, "S")], neighbors))


def shortest_path(walls: maze.Maze) -> list[Cell]:
    """`maze.breadth_first` under the lesson's name, to stand in for the learner's."""
    return maze.breadth_first(walls)


def is_shortest(path: Any, walls: maze.Maze) -> bool:
    shortest = maze.breadth_first(walls)
    if not shortest:
        return path in ([], None)
    if not isinstance(path, list | tuple) or len(path) != len(shortest):
        return False
    return not path_fault(walls, [tuple(place) for place in path])


def seas() -> Iterator[list[str]]:
    for text in ".", "#", "#.#", "#. .#", "#.# ###", "### #.# ###":
        yield text.split()
    rng = Random(6)
    for size in sorted([2, 3, 4, 5, 6] * 8):
        yield generate.filled(rng, generate.blank(size, size + 2), "#.").split()


def islands(sea: list[str]) -> int:
    land, found = set(cells_with(sea, "#")), 0

    def land_beside(place: Cell) -> set[Cell]:
        return land.intersection(day10.cardinal_neighbors(place))

    while land:
        island = search.breadth_first([land.pop()], land_beside)
        land.difference_update(island)
        found += 1
    return found


def letter_after(grid: day04.Grid, row: int, col: int, d_row: int, d_col: int, k: int) -> str:
    return grid[row + k * d_row][col + k * d_col]


def fits(grid: day04.Grid, row: int, col: int, d_row: int, d_col: int) -> bool:
    return is_inside(grid, row + 3 * d_row, col + 3 * d_col)


def every_ray() -> Iterator[Arguments]:
    return ((LETTERS, *cell, *way) for cell in cells(LETTERS) for way in day04.DIRECTIONS)


def each_x() -> list[Arguments]:
    grids = [*letter_grids()[:60], *puzzle_like(WORD_SEARCH)[:36]]
    return [(grid, *cell) for grid in grids for cell in cells_with(grid, "X")]


def falling_diagonal(grid: day04.Grid, row: int, col: int) -> str:
    return grid[row - 1][col - 1] + grid[row][col] + grid[row + 1][col + 1]


def words_down(grid: day04.Grid) -> int:
    return sum((d_row, d_col) == (1, 0) for _, _, d_row, d_col in day04.find_words(grid))


def offset(grid: day04.Grid, d_row: int, d_col: int) -> int:
    return d_row * (len(grid[0]) + 1) + d_col


def every_direction() -> Iterator[Arguments]:
    grids = LETTERS, LETTERS[:2], ["XMAS"] * 3
    return ((grid, *way) for grid in grids for way in day04.DIRECTIONS)


def next_ring(grid: day10.Grid, ring: set[Cell]) -> set[Cell]:
    return {neighbor for place in ring for neighbor in day10.uphill_neighbors(grid, place)}


def highest(grid: day10.Grid, start: Cell) -> int:
    return day10.height_at(grid, reached(grid, start)[-1])


TASKS = {
    "day04-read": Exercise(str.split, lambda: texts(letter_grids())),
    "day04-letter": Exercise(letter_after, reaches),
    "day04-fits": Exercise(fits, every_ray),
    "day04-from": Exercise(words_from, each_x),
    "day04-diagonal": Exercise(falling_diagonal, at_each_a(CENTRES)),
    "day04-down": Exercise(words_down, lambda: [grid for grid in letter_grids() if len(grid) >= 4]),
    "day04-offset": Exercise(offset, every_direction),
    "day10-read": Exercise(day10.parse, lambda: texts(height_grids())),
    "day10-ring": Exercise(next_ring, rings),
    "day10-highest": Exercise(highest, lambda: each(height_grids()[:120], at_each_trailhead)),
    "day10-sources": Exercise(sources, lambda: each(height_grids()[:110], at_each_summit)),
    "maze-distances": Exercise(distance_map, mazes),
    "maze-path": Exercise(shortest_path, mazes, accepts=is_shortest),
    "islands": Exercise(islands, seas),
}
