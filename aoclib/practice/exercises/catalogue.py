"""The exercises. Each is a name, a reference function and a source of arguments."""

from functools import partial
from typing import Any, NamedTuple

from aoclib import day04, day10
from aoclib.common.puzzles import HEIGHT_MAP, WORD_SEARCH, Puzzle
from aoclib.common.require import is_grid
from aoclib.practice.exercises import cost_tasks, follow_ups, lesson_tasks, samples, search_tasks
from aoclib.practice.exercises.calls import (
    Calls,
    at_each_a,
    at_each_place,
    at_each_trailhead,
    each,
    in_and_around,
    is_inside,
    rays,
    whole,
)
from aoclib.practice.exercises.samples import height_grids, letter_grids, number_grids
from aoclib.practice.trials import Arguments, Exercise
from aoclib.record.finds import CROSSES, STEPS, SUMMITS, TRAILS, WORDS, Counted


def ray_grids() -> list[day04.Grid]:
    return [*letter_grids()[:40], *samples.puzzle_like(WORD_SEARCH)[:24]]


def count_uphill(grid: day10.Grid, place: Any) -> int:
    return len(day10.uphill_neighbors(grid, place))


BOUNDS_GRIDS = ["XMAS"], ["X", "M", "A"], ["XMA", "SAM"], ["XMA", "SAM", "MAS"]
score, rating = partial(day10.find_paths, memory=True), partial(day10.find_paths, memory=False)

EXERCISES = {
    **lesson_tasks.TASKS,
    **search_tasks.TASKS,
    **cost_tasks.TASKS,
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


class Counting(NamedTuple):
    """What an exercise counts, and its calls on any grid. Shrinking a failure needs both."""

    counted: Counted
    calls: Calls = whole
    mistakes_of: str = ""  # The exercise whose known mistakes it shares, if not itself.


COUNTINGS = {
    "day04-ray": Counting(WORDS, rays, "day04-part1"),
    "day04-cross": Counting(CROSSES, at_each_a, "day04-part2"),
    "day04-part1": Counting(WORDS),
    "day04-part2": Counting(CROSSES),
    "day10-uphill": Counting(STEPS, at_each_place),
    "day10-score": Counting(SUMMITS, at_each_trailhead, "day10-part1"),
    "day10-rating": Counting(TRAILS, at_each_trailhead, "day10-part2"),
    "day10-part1": Counting(SUMMITS),
    "day10-part2": Counting(TRAILS),
}


class Task(NamedTuple):
    """An exercise, with all that the checker knows about it, which for a teacher's is nothing."""

    name: str
    exercise: Exercise
    part: Part | None = None
    counting: Counting | None = None

    @property
    def is_a_teachers(self) -> bool:
        return self.name not in EXERCISES

    @property
    def title(self) -> str:
        """The name for the headline. A teacher may choose any, so nothing is looked up by it."""
        return self.exercise.name or self.name

    def is_a_grid(self, value: Any) -> bool:
        """Is this argument a grid?

        A teacher's words or pairs may just happen to be of one length.
        """
        if not is_grid(value) or not self.is_a_teachers or self.exercise.allows:
            return is_grid(value)
        are_words = all(isinstance(row, str) and row.isalpha() and row.islower() for row in value)
        are_pairs = all(isinstance(row, tuple) and len(row) <= 3 for row in value)
        return not (are_words or are_pairs)

    @property
    def counted(self) -> Counted | None:
        return self.counting.counted if self.counting else None

    @property
    def mistakes_of(self) -> str:
        if self.counting and self.counting.mistakes_of:
            return self.counting.mistakes_of
        return self.name

    def calls(self, grid: Any) -> list[Arguments]:
        return self.counting.calls(grid) if self.counting else whole(grid)


def task_for(exercise: str | Exercise) -> Task:
    if isinstance(exercise, Exercise):
        return Task("exercise", exercise)
    if callable(exercise):
        raise TypeError("the exercise comes first, and then your function")
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        raise ValueError(f"there is no exercise {exercise!r}; choose from {', '.join(EXERCISES)}")
    return Task(exercise, EXERCISES[exercise], PARTS.get(exercise), COUNTINGS.get(exercise))


def task_of_part(part: Part) -> Task:
    return task_for(next(name for name in PARTS if PARTS[name] == part))
