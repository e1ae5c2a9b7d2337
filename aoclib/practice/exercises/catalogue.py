"""The exercises. Each is a name, a reference function and a source of arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from aoclib import day04, day10
from aoclib.practice.exercises import follow_ups, lesson_tasks, samples, search_tasks
from aoclib.practice.exercises.calls import (
    Calls,
    at_each_a,
    at_each_place,
    at_each_summit,
    at_each_trailhead,
    each,
    in_and_around,
    is_inside,
    rays,
    whole,
)
from aoclib.practice.exercises.samples import height_grids, letter_grids, number_grids
from aoclib.practice.trials import Arguments, Exercise
from aoclib.puzzles import HEIGHT_MAP, WORD_SEARCH, Puzzle
from aoclib.record.finds import CROSSES, STEPS, SUMMITS, TRAILS, WORDS, Counted
from aoclib.require import is_grid


def ray_grids() -> list[day04.Grid]:
    return [*letter_grids()[:40], *samples.puzzle_like(WORD_SEARCH)[:24]]


def count_uphill(grid: day10.Grid, place: Any) -> int:
    return len(day10.uphill_neighbors(grid, place))


BOUNDS_GRIDS = ["XMAS"], ["X", "M", "A"], ["XMA", "SAM"], ["XMA", "SAM", "MAS"]
score, rating = partial(day10.find_paths, memory=True), partial(day10.find_paths, memory=False)

EXERCISES = {
    **lesson_tasks.TASKS,
    **search_tasks.TASKS,
    "day04-bounds": Exercise(is_inside, lambda: each(BOUNDS_GRIDS, in_and_around)),
    "day04-ray": Exercise(day04.check_direction, lambda: each(ray_grids(), rays)),
    "day04-cross": Exercise(day04.check_mas, lambda: each(letter_grids(), at_each_a)),
    "day04-part1": Exercise(day04.part1, lambda: each(letter_grids())),
    "day04-part2": Exercise(day04.part2, lambda: each(letter_grids())),
    "row-sum": Exercise(follow_ups.largest_row_sum, lambda: each(number_grids(9))),
    "spiral": Exercise(follow_ups.spiral, lambda: each(number_grids(9))),
    "life": Exercise(follow_ups.life, lambda: each(number_grids(1))),
    "day10-uphill": Exercise(count_uphill, lambda: each(height_grids()[:50], at_each_place)),
    "day10-score": Exercise(score, lambda: each(height_grids(), at_each_trailhead)),
    "day10-rating": Exercise(rating, lambda: each(height_grids(), at_each_trailhead)),
    "day10-part1": Exercise(day10.part1, lambda: each(height_grids())),
    "day10-part2": Exercise(day10.part2, lambda: each(height_grids())),
}


class Part(NamedTuple):
    """A whole answer to one of the puzzles, which a program can give too."""

    puzzle: Puzzle
    number: int


PARTS = {
    "day04-part1": Part(WORD_SEARCH, 1),
    "day04-part2": Part(WORD_SEARCH, 2),
    "day10-part1": Part(HEIGHT_MAP, 1),
    "day10-part2": Part(HEIGHT_MAP, 2),
}


class Family(NamedTuple):
    """How to make more calls of an exercise. Only with these can a failure be described."""

    fresh_grids: Callable[[], list[Any]]
    calls: Calls = whole
    counted: Counted | None = None  # With this, a failure is also shrunk and marked.
    mistakes_of: str = ""  # The exercise whose known mistakes it shares, if not itself.


def counting(counted: Counted, calls: Calls = whole, mistakes_of: str = "") -> Family:
    """Where one grid takes many calls, smaller grids will do."""
    sides = (6, 8, 10, 12, 14, 16) if calls is whole else (6, 7, 9)
    return Family(partial(samples.fresh, counted.puzzle, sides), calls, counted, mistakes_of)


fresh_maps = partial(samples.fresh, HEIGHT_MAP, (6, 7, 9))

FAMILIES = {
    "day04-bounds": Family(partial(number_grids, 9, seed=1), in_and_around),
    "day04-ray": counting(WORDS, rays, "day04-part1"),
    "day04-cross": counting(CROSSES, at_each_a, "day04-part2"),
    "day04-part1": counting(WORDS),
    "day04-part2": counting(CROSSES),
    "row-sum": Family(partial(number_grids, 9, seed=1)),
    "spiral": Family(partial(number_grids, 9, seed=1)),
    "life": Family(partial(number_grids, 1, seed=1)),
    "day10-uphill": counting(STEPS, at_each_place),
    "day10-score": counting(SUMMITS, at_each_trailhead, "day10-part1"),
    "day10-rating": counting(TRAILS, at_each_trailhead, "day10-part2"),
    "day10-part1": counting(SUMMITS),
    "day10-part2": counting(TRAILS),
    "day10-highest": Family(fresh_maps, at_each_trailhead),
    "day10-sources": Family(fresh_maps, at_each_summit),
    "maze-distances": Family(partial(lesson_tasks.random_mazes, seed=1)),
    "hammer": Family(search_tasks.fresh_hammer_mazes),
}

# Where the answer is the cost of a route, that route, for a bug hunt to draw.
ROUTES = {"quickest-walk": search_tasks.quickest_route}

# The lessons' functions that later ones are built on, and the exercise of each.
HELPERS = {
    "in_bounds": "day04-bounds",
    "spells_xmas": "day04-ray",
    "is_cross": "day04-cross",
    "uphill_neighbors": "day10-neighbors",
    "rating": "day10-rating",
    "distance_map": "maze-distances",
}


class Task(NamedTuple):
    """An exercise, with all that the checker knows about it. Of a teacher's it knows nothing."""

    name: str
    exercise: Exercise
    part: Part | None = None
    family: Family | None = None

    @property
    def is_a_teachers(self) -> bool:
        return self.name not in EXERCISES

    @property
    def title(self) -> str:
        """A teacher may choose any name, even one of ours, so nothing is looked up by it."""
        return self.exercise.name or self.name

    def is_a_grid(self, value: Any) -> bool:
        """A teacher's words, or pairs, may happen to be all of one length."""
        if not is_grid(value) or not self.is_a_teachers or self.exercise.allows:
            return is_grid(value)
        are_words = all(isinstance(row, str) and row.isalpha() and row.islower() for row in value)
        are_pairs = all(isinstance(row, tuple) and len(row) <= 3 for row in value)
        return not (are_words or are_pairs)

    @property
    def counted(self) -> Counted | None:
        return self.family.counted if self.family else None

    def calls(self, grid: Any) -> list[Arguments]:
        return self.family.calls(grid) if self.family else whole(grid)


def task_for(exercise: str | Exercise) -> Task:
    if isinstance(exercise, Exercise):
        return Task("exercise", exercise)
    if callable(exercise):
        raise TypeError("the exercise comes first, and then your function")
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise ValueError(f"there is no exercise {exercise!r}; choose from {', '.join(EXERCISES)}")
    return Task(exercise, EXERCISES[exercise], PARTS.get(exercise), FAMILIES.get(exercise))


def task_of_part(part: Part) -> Task:
    return task_for(next(name for name in PARTS if PARTS[name] == part))
