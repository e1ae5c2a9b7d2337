"""The exercises. Each is a name, a reference function and a source of arguments."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from aoclib import day04, day10
from aoclib.practice.exercises.lesson_tasks import TASKS, cells
from aoclib.practice.exercises.samples import height_grids, letter_grids, number_grids, puzzle_like
from aoclib.practice.trials import Arguments, Exercise
from aoclib.puzzles import PUZZLES, WORD_SEARCH

Numbers = list[list[int]]


def each(grids: Iterable[Any]) -> Iterator[Arguments]:
    return ((grid,) for grid in grids)


def near_the_edge() -> Iterator[Arguments]:
    grids = ["XMAS"], ["X", "M", "A"], ["XMA", "SAM"], ["XMA", "SAM", "MAS"]
    return ((grid, *cell) for grid in grids for cell in cells(grid, margin=2))


def rays() -> Iterator[Arguments]:
    for grid in [*letter_grids()[:40], *puzzle_like(WORD_SEARCH)[:36]]:
        starts = [(row, col) for row, col in cells(grid) if grid[row][col] == "X"] + [(0, 0)]
        yield from ((grid, *start, *step) for start in starts for step in day04.DIRECTIONS)


def each_a() -> Iterator[Arguments]:
    return ((g, row, col) for g in letter_grids() for row, col in cells(g) if g[row][col] == "A")


def each_place() -> Iterator[Arguments]:
    grids = height_grids()[:50]
    return ((g, cell) for g in grids for cell in cells(g) if day10.height_at(g, cell) >= 0)


def each_trailhead() -> Iterator[Arguments]:
    return ((grid, start) for grid in height_grids() for start in day10.trailheads(grid))


def spiral(grid: Numbers) -> list[int]:
    """Clockwise from the top left: take the top row, turn what is left, and go on."""
    return (
        [*grid[0], *spiral([list(row) for row in zip(*grid[1:], strict=True)][::-1])]
        if grid
        else []
    )


def life(grid: Numbers) -> Numbers:
    """One generation, with nothing alive beyond the edge."""
    alive = {cell for cell in cells(grid) if day10.height_at(grid, cell)}

    def lives(row: int, col: int) -> bool:
        around = sum((row + d_row, col + d_col) in alive for d_row, d_col in day04.DIRECTIONS)
        return around == 3 or (around == 2 and (row, col) in alive)

    return [[int(lives(row, col)) for col in range(len(grid[0]))] for row in range(len(grid))]


EXERCISES = {
    **TASKS,
    "day04-bounds": Exercise(lambda grid, *cell: day10.in_grid(grid, cell), near_the_edge),
    "day04-ray": Exercise(day04.check_direction, rays),
    "day04-cross": Exercise(day04.check_mas, each_a),
    "day04-part1": Exercise(day04.part1, lambda: each(letter_grids())),
    "day04-part2": Exercise(day04.part2, lambda: each(letter_grids())),
    "row-sum": Exercise(lambda grid: max(map(sum, grid)), lambda: each(number_grids(9))),
    "spiral": Exercise(spiral, lambda: each(number_grids(9))),
    "life": Exercise(life, lambda: each(number_grids(1))),
    "day10-uphill": Exercise(lambda *where: len(day10.uphill_neighbors(*where)), each_place),
    "day10-score": Exercise(partial(day10.find_paths, memory=True), each_trailhead),
    "day10-rating": Exercise(partial(day10.find_paths, memory=False), each_trailhead),
    "day10-part1": Exercise(day10.part1, lambda: each(height_grids())),
    "day10-part2": Exercise(day10.part2, lambda: each(height_grids())),
}

# The exercises whose failures are shrunk and diagnosed, and the day that each belongs to.
PARTS = {f"day{day:02}-part{part}": puzzle for day, puzzle in PUZZLES.items() for part in (1, 2)}


def resolved(exercise: str | Exercise) -> tuple[str, Exercise]:
    """The name and the definition of one of our exercises, or of a teacher's."""
    if isinstance(exercise, Exercise):
        return "exercise", exercise
    if callable(exercise):
        raise TypeError("the exercise comes first, and then your function")
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise ValueError(f"there is no exercise {exercise!r}; choose from {', '.join(EXERCISES)}")
    return exercise, EXERCISES[exercise]
