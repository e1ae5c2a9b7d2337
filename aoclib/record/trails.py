"""Day 10 recorded: what to say about each step of a search, and about each wave."""

from collections.abc import Callable
from typing import NamedTuple

from aoclib import climbs, day10
from aoclib.grid import Cell
from aoclib.record.searches import Recording, SearchStep, joining, record_search
from aoclib.wording import count

Search = Callable[..., int]


class Wave(NamedTuple):
    height: int
    trails: dict[Cell, int]
    sentence: str


def record_trails(search: Search, grid: day10.Grid, start: Cell, memory: bool | None) -> Recording:
    """`memory` is None for a search that has no such switch."""
    switch = () if memory is None else (memory,)
    steps, found, holder = record_search(search, grid, start, *switch)
    opening = f"The search starts with only the trailhead {start} in the {holder}."
    closing = f"The {holder} is empty. {outcome(start, found, memory)}"
    sentences = [opening, *(describe(step, grid, memory, holder) for step in steps[1:-1]), closing]
    told = [step._replace(sentence=text) for step, text in zip(steps, sentences, strict=True)]
    return Recording(told, found, holder)


def outcome(start: Cell, found: int, memory: bool | None) -> str:
    if memory is None:
        return f"The search has arrived at a summit {count(found, 'time')}."
    if memory:
        return f"Trailhead {start} reaches {count(found, 'summit')}, so its score is {found:,}."
    return f"Trailhead {start} has {count(found, 'trail')} to the top, so its rating is {found:,}."


def describe(step: SearchStep, grid: day10.Grid, memory: bool | None, holder: str) -> str:
    place = step.trail[-1]
    height = day10.height_at(grid, place)
    if step.skipped:
        return f"{place} again, by another trail. It is already in seen, so it is skipped."
    if step.visits == 1:
        subject = str(place)
    elif memory is None:
        subject = f"{place} again, by another trail. It"
    else:
        subject = f"{place} again: with memory off, every trail to it counts. It"
    if height == 9:
        return f"{subject} is a summit, so found goes up to {step.found:,}."
    if not step.added:
        return f"{subject} has height {height} and no neighbour of height {height + 1}: a dead end."
    text = f"{subject} has height {height}. One step higher, {joining(step.added, holder)}."
    for cell in step.added:
        if step.waiting[cell] > 1:
            why = "seen is tested only on the way out" if memory else "one for each trail"
            return f"{text} There are now {step.waiting[cell]} copies of {cell}: {why}."
        if cell in step.seen:
            return f"{text} {cell} is in seen, but that is tested only on the way out."
    return text


def instructive_trailhead(grid: day10.Grid) -> Cell | None:
    """A trailhead whose trails fork and meet again, but are few enough to follow."""
    merits = {}
    complete = 0
    for start in day10.trailheads(grid):
        summits = climbs.trails_by_level(grid, [start])[9]
        score, rating = len(summits), summits.total()
        merits[start] = (score > 0, rating > score, score > 1, -abs(rating - 4))
        if score > 0:
            complete += 1
        if complete == 100:  # Enough to choose from.
            break
    return max(merits, key=lambda start: merits[start], default=None)


def record_waves(grid: day10.Grid) -> list[Wave]:
    """The frontier from all trailheads at once, up to the height where it dies out."""
    waves: list[Wave] = []
    for height, level in enumerate(climbs.trails_by_level(grid, day10.trailheads(grid))):
        trails, cells = count(level.total(), "trail"), count(len(level), "cell")
        if not level:
            lack = f"No trail gets as high as {height}" if height else "There is no trailhead (0)"
            return [*waves, Wave(height, {}, f"{lack}, so both answers are 0.")]
        if height == 0:
            sentence = f"Height 0: one trail begins at each trailhead, {trails} in all."
        elif height < 9:
            sentence = (
                f"Height {height}: {trails} into {cells}. "
                f"Each cell adds up the counts of its neighbours at height {height - 1}."
            )
        else:
            summits = count(len(level), "summit")
            sentence = f"Height 9: {trails} to {summits}. The number of trails is the total rating."
        waves.append(Wave(height, dict(level), sentence))
    return waves
