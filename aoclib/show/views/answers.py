"""The right answer to a puzzle part, drawn on its grid."""

from typing import Any

from aoclib import climbs, day04, day10
from aoclib.show.scene import Mark
from aoclib.show.views.words import word_mark


def answer_marks(exercise: str, grid: Any) -> tuple[list[Mark], dict[str, str]]:
    """The marks, and their legend."""
    if exercise == "day04-part1":
        return [word_mark(match) for match in day04.find_words(grid)], {"word": "a word"}
    if exercise == "day04-part2":
        marks = [
            Mark(kind, cell) for kind in ("cross", "centre") for cell in day04.find_crosses(grid)
        ]
        return marks, {"centre": "a cross"}
    # Down from the summits, so that only the steps of complete trails are drawn.
    levels = climbs.trails_by_level(grid, day10.trailheads(grid))
    marks = [Mark("summit", cell) for cell in levels[9]]
    leading_up = set(levels[9])
    for lower in reversed(levels[:9]):
        steps = [(a, b) for a in lower for b in day10.uphill_neighbors(grid, a) if b in leading_up]
        marks += (Mark("flow", *step) for step in steps)
        leading_up = {below for below, _ in steps}
    marks += (Mark("trailhead", cell) for cell in levels[0])
    return marks, {"trailhead": "trailhead", "flow": "trail", "summit": "summit reached"}
