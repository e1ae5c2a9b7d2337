"""Day 10 recorded: what to say about each step of a search, and about each wave."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from aoclib import climbs, day10
from aoclib.common.wording import count
from aoclib.grid import Cell
from aoclib.record.columns import plain
from aoclib.record.narration import joining
from aoclib.record.searches import Recording, SearchLog, record_search

Search = Callable[..., int]


class Wave(NamedTuple):
    height: int
    trails: dict[Cell, int]
    sentence: str


def record_trails(search: Search, grid: day10.Grid, start: Cell, memory: bool | None) -> Recording:
    """Record a search from one trailhead. `memory` is None if it has no such argument."""
    switch = () if memory is None else (memory,)
    log, found = record_search(search, grid, start, *switch)
    opening = f"The search starts with only the trailhead {start} in the {log.container}."
    closing = f"The {log.container} is empty. {outcome(start, found, memory)}"
    return Recording(log, plain([opening, *turn_sentences(log, grid, memory), closing]), found)


def outcome(start: Cell, found: int, memory: bool | None) -> str:
    if memory is None:
        return f"The search has arrived at a summit {count(found, 'time')}."
    if memory:
        return f"Trailhead {start} reaches {count(found, 'summit')}, so its score is {found:,}."
    return f"Trailhead {start} has {count(found, 'trail')} to the top, so its rating is {found:,}."


def turn_sentences(log: SearchLog, grid: day10.Grid, memory: bool | None) -> Iterator[str]:
    waiting = Counter(log.added(0))
    seen = set()
    for step in range(1, log.turns + 1):
        place, added = log.places[log.taken[step]], log.added(step)
        waiting[place] -= 1
        waiting.update(added)
        if memory:
            seen.add(place)
        text = describe(log, step, day10.height_at(grid, place), memory)
        repeat = next((cell for cell in added if waiting[cell] > 1 or cell in seen), None)
        if repeat is None:
            yield text
        elif waiting[repeat] > 1:
            why = "seen is tested only on the way out" if memory else "one for each trail"
            yield f"{text} There are now {waiting[repeat]} copies of {repeat}: {why}."
        else:
            yield f"{text} {repeat} is in seen, but that is tested only on the way out."


def describe(log: SearchLog, step: int, height: int, memory: bool | None) -> str:
    place, added = log.places[log.taken[step]], list(map(str, log.added(step)))
    if step in log.skipped:
        return f"{place} again, by another trail. It is already in seen, so it is skipped."
    if log.visits[step] == 1:
        subject = str(place)
    elif memory is None:
        subject = f"{place} again, by another trail. It"
    else:
        subject = f"{place} again: with memory off, every trail to it counts. It"
    if height == 9:
        return f"{subject} is a summit, so found goes up to {log.found[step]:,}."
    if not added:
        return f"{subject} has height {height} and no neighbour of height {height + 1}: a dead end."
    return f"{subject} has height {height}. One step higher, {joining(added, log.container)}."


def instructive_trailhead(grid: day10.Grid, has_room: bool) -> Cell | None:
    """A trailhead whose trails fork and meet again.

    With room, it is one that reaches many places. Without, its trails are few enough to follow.
    """
    merits = {}
    complete = 0
    for start in day10.trailheads(grid):
        levels = climbs.trails_by_level(grid, [start])
        score, rating = len(levels[9]), levels[9].total()
        size = sum(map(len, levels)) if has_room else -abs(rating - 4)
        merits[start] = (score > 0, rating > score, score > 1, size)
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
