"""The right answer to a puzzle part, drawn on its grid."""

from collections.abc import Callable
from typing import Any, NamedTuple

from aoclib import climbs, day04, day10
from aoclib.show.scene import Mark
from aoclib.show.views.words import word_mark


class Answer(NamedTuple):
    marks: list[Mark]
    legend: dict[str, str]


def words(grid: day04.Grid) -> Answer:
    return Answer([word_mark(match) for match in day04.find_words(grid)], {"word": "a word"})


def crosses(grid: day04.Grid) -> Answer:
    centres = day04.find_crosses(grid)
    marks = [Mark(kind, cell) for kind in ("cross", "centre") for cell in centres]
    return Answer(marks, {"centre": "a cross"})


def trails(grid: day10.Grid) -> Answer:
    # Down from the summits, so that only the steps of complete trails are drawn.
    levels = climbs.trails_by_level(grid, day10.trailheads(grid))
    marks = [Mark("summit", cell) for cell in levels[9]]
    leading_up = set(levels[9])
    for lower in reversed(levels[:9]):
        steps = [(a, b) for a in lower for b in day10.uphill_neighbors(grid, a) if b in leading_up]
        marks += (Mark("flow", *step) for step in steps)
        leading_up = {below for below, _ in steps}
    marks += (Mark("trailhead", cell) for cell in levels[0])
    return Answer(marks, {"trailhead": "trailhead", "flow": "trail", "summit": "summit reached"})


# For each solver, the picture of what it counts.
ANSWERS: dict[Callable[..., int], Callable[[Any], Answer]] = {
    day04.part1: words,
    day04.part2: crosses,
    day10.part1: trails,
    day10.part2: trails,
}
