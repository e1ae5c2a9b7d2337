"""Which of the code's collections hold places, and which way round their numbers are.

(2, 5) may be a row and a column, an x and a y, or a direction. A collection holds places if it
changes, and its items' cells are touched just before or after they come or go.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from aoclib.grid import Cell
from aoclib.record.learner.pairs import Numbers, Reading
from aoclib.record.learner.steps import LineStep, Positions

NEAR = 8  # Touches, before or after.
MOST_CHANGES = 200  # Of one collection. That is evidence enough.
SHARE_NEAR = 0.7

Name = tuple[str, str]  # A function, and one of its collections.


class Change(NamedTuple):
    """An item came or went."""

    item: Numbers
    time: int  # The touches so far.


def history(steps: Sequence[LineStep]) -> tuple[list[Cell], dict[Name, list[Change]]]:
    """The cells that were touched, in order, and the changes to each collection that changed."""
    touched: list[Cell] = []
    changes: dict[Name, list[Change]] = defaultdict(list)
    before: dict[Name, tuple[Numbers, ...]] = {}
    changing = set()
    for step in steps:
        for cell in step.fold.cells if step.fold else step.cells:
            if touched[-1:] != [cell]:
                touched.append(cell)
        for variable, held in step.positions.items():
            name = held.owner, variable
            if held.items is not before.get(name) and len(changes[name]) < MOST_CHANGES:
                differing = set(held.items) ^ set(before.get(name, ()))
                changes[name] += [Change(item, len(touched)) for item in sorted(differing)]
                if differing and name in before:
                    changing.add(name)
                before[name] = held.items
    return touched, {name: changes[name] for name in changing}


def nearness(cell: Cell, time: int, touched: Sequence[Cell]) -> int:
    """NEAR if `cell` was the last or the next to be touched, and 0 if it was nowhere near."""
    sides = touched[max(0, time - NEAR) : time][::-1], touched[time : time + NEAR]
    return max(NEAR - side.index(cell) if cell in side else 0 for side in sides)


def reading_of(
    changes: Sequence[Change], touched: Sequence[Cell], borders: Collection[int]
) -> Reading | None:
    """The way to read a cell from an item that fits best, if it fits well and has no equal."""
    items = list({change.item for change in changes})
    numbers = {number for item in items for number in item}
    if -1 in numbers and numbers <= {-1, 0, 1}:
        return None  # They are directions.
    starts = range(min(map(len, items)) - 1)
    orders = [order for k in starts for order in ((k, k + 1), (k + 1, k))]
    scores = {}
    for reading in (Reading(*order, border) for order in orders for border in borders):
        near = [(item, nearness(reading.cell(item), time, touched)) for item, time in changes]
        if len({item for item, score in near if score}) >= SHARE_NEAR * len(items):
            scores[reading] = sum(score for _, score in near)
    best = [reading for reading in scores if scores[reading] == max(scores.values())]
    meanings = {tuple(map(reading.cell, items)) for reading in best}
    return best[0] if len(meanings) == 1 else None


def with_places(
    steps: Sequence[LineStep], borders: Collection[int], grids: Collection[Name]
) -> list[LineStep]:
    """Gives each collection of places its cells. The others stay mere variables."""
    touched, changes = history(steps)
    readings = {name: reading_of(changes[name], touched, borders) for name in changes}

    @cache
    def placed(name: Name, held: Positions) -> Positions | None:
        reading = readings.get(name)
        if not reading or name in grids:  # While a copy is being made, it looks like places.
            return None
        return held._replace(cells=tuple(map(reading.cell, held.items)))

    drawn = []
    for step in steps:
        positions = {}
        for variable, held in step.positions.items():
            if places := placed((held.owner, variable), held):
                positions[variable] = places
        variables = {name: text for name, text in step.variables.items() if name not in positions}
        drawn.append(step._replace(positions=positions, variables=variables))
    return drawn
