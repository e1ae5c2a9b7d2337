"""Describe a Day 4 bug that no model was written for, by how often each kind of find counts.

The error on a grid is a sum over the kinds of word or cross in it. With enough grids the
weights can be solved for: -1 is a kind that is missed, and +1 one that counts twice.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from aoclib import day04
from aoclib.practice.diagnosis.edges import SIDES, Edge, Side, edges
from aoclib.practice.diagnosis.mistakes import BOUNDS_HINT
from aoclib.practice.diagnosis.theory import Theory, asked_for, theory_from
from aoclib.practice.exercises.calls import cells, is_inside
from aoclib.practice.trials import Trial
from aoclib.record.finds import CROSSES, WORDS, Counted, Find, cross_at
from aoclib.wording import listed

# The corners of a cross, clockwise from the top left, and where that puts its Ms.
PATTERNS = {
    "MMSS": "at the top",
    "SMMS": "on the right",
    "SSMM": "at the bottom",
    "MSSM": "on the left",
}
Weights = dict[str, int]  # By kind: a word's direction, or the corners of a cross.


class Region(NamedTuple):
    """The finds that a bug affects."""

    words: str
    holds: Callable[[Any, Find], bool]


EVERYWHERE = Region("", lambda grid, find: True)


def touching(edge: Edge) -> Region:
    def holds(grid: Any, find: Find) -> bool:
        return any(edge.holds(grid, cell) for cell in find.cells)

    return Region(f" that touch {edge}", holds)


def starting_in(edge: Edge) -> Region:
    return Region(f" that start in {edge}", lambda grid, word: edge.holds(grid, word.start))


def ending_in(edge: Edge) -> Region:
    return Region(f" that end in {edge}", lambda grid, word: edge.holds(grid, word.end))


def running_into(edge: Edge, either_end: bool) -> Region:
    """Unlike `touching`, this leaves out a word that lies along the edge."""

    def holds(grid: Any, word: Find) -> bool:
        d_row, d_col = word.direction
        if edge.is_ahead(grid, word.end, (d_row, d_col)):
            return True
        return either_end and edge.is_ahead(grid, word.start, (-d_row, -d_col))

    way = "into or out of" if either_end else "into"
    return Region(f" that run {way} {edge}", holds)


def sides_reached(grid: Any, word: Find) -> set[Side]:
    """By the whole diagonal that a word is on."""
    row, col = word.start
    d_row, d_col = word.direction
    ends = []
    for sign in 1, -1:
        k = 0
        while is_inside(grid, row + (k + sign) * d_row, col + (k + sign) * d_col):
            k += sign
        ends.append((row + k * d_row, col + k * d_col))
    return {side for side in SIDES for end in ends if side.distance(grid, end) == 0}


def on_diagonals(words: str, test: Callable[[set[Side]], bool]) -> Region:
    def holds(grid: Any, word: Find) -> bool:
        return 0 not in word.direction and test(sides_reached(grid, word))

    return Region(f" on a diagonal {words}", holds)


def short_of(side: Side) -> Region:
    return on_diagonals(f"that does not reach {side}", lambda reached: side not in reached)


def regions(counted: Counted) -> Iterator[Region]:
    yield EVERYWHERE
    yield from map(touching, edges(4))
    if counted is WORDS:
        yield from map(starting_in, edges(4))
        yield from map(ending_in, edges())
        for edge in edges():
            yield running_into(edge, either_end=False)
            yield running_into(edge, either_end=True)
        yield from map(short_of, SIDES)
        yield on_diagonals("from corner to corner", lambda reached: len(reached) == len(SIDES))


def kind_of(grid: Any, find: Find) -> str:
    if find.direction:
        return day04.DIRECTIONS[find.direction[0], find.direction[1]]
    return "".join(grid[row][col] for row, col in find.cells[1:])


def right_count(kind: str) -> int:
    """How often a shape of this kind should be counted."""
    return 1 if kind in PATTERNS or kind in day04.DIRECTIONS.values() else 0


def near_crosses(grid: Any) -> list[Find]:
    """Every A with only Ms and Ss in its corners, cross or not."""
    return [shape for shape in every_a(grid) if set(kind_of(grid, shape)) <= set("MS")]


def every_a(grid: Any) -> list[Find]:
    return [cross_at(row, col) for row, col in cells(grid, margin=-1) if grid[row][col] == "A"]


def half_crosses(grid: Any) -> list[Find]:
    """Every A with at least one diagonal that is right."""
    return [shape for shape in every_a(grid) if right_strokes(grid, shape) != "...."]


def right_strokes(grid: Any, shape: Find) -> str:
    """Its corners, with dots for those of a diagonal that does not spell MAS."""
    corners = kind_of(grid, shape)
    opposites = corners[2:] + corners[:2]
    diagonals = zip(corners, opposites, strict=True)
    return "".join(ends[0] if set(ends) == set("MS") else "." for ends in diagonals)


class Shapes(NamedTuple):
    """The things that are weighed, some of which may be no finds at all."""

    on: Callable[[Any], list[Find]]
    kind: Callable[[Any, Find], str] = kind_of
    false_ones: str = ""


SHAPES = {
    WORDS: [Shapes(WORDS.finds)],
    CROSSES: [
        Shapes(CROSSES.finds),
        Shapes(near_crosses, kind_of, "some shapes with MAM or SAS on a diagonal"),
        Shapes(half_crosses, right_strokes, "some shapes with only one right diagonal"),
    ],
}


def solve(tables: Sequence[Counter[str]], errors: Sequence[int]) -> Weights | None:
    """The whole-number weight of each kind, if the errors settle that."""
    kinds = sorted({kind for table in tables for kind in table})
    counts = np.array([[table[kind] for kind in kinds] for table in tables])
    solution, _, rank, _ = np.linalg.lstsq(counts, np.array(errors, float))
    rounded = solution.round().astype(int)
    if rank < len(kinds) or list(counts @ rounded) != list(errors):
        return None
    weights = dict(zip(kinds, rounded.tolist(), strict=True))
    is_possible = all(right_count(kind) + weight >= 0 for kind, weight in weights.items())
    return weights if is_possible else None


def described(counted: Counted, shapes: Shapes, region: Region, weights: Weights) -> str:
    true = {kind: weight for kind, weight in weights.items() if right_count(kind)}
    clauses = []
    for weight in sorted(set(true.values()) - {0}):
        kinds = [kind for kind in true if true[kind] == weight]
        if len(kinds) == len(true):
            which = ""
        elif counted is CROSSES:
            which = " with their Ms " + listed(PATTERNS[kind] for kind in PATTERNS if kind in kinds)
        else:
            which = " going " + listed(way for way in day04.DIRECTIONS.values() if way in kinds)
        fate = {-1: "missed", 1: "counted twice"}.get(weight, f"counted {weight + 1} times")
        clauses.append(f"{counted.nouns}{which}{region.words} are {fate}")
    if any(weights[kind] for kind in weights.keys() - true.keys()):
        clauses.append(f"{shapes.false_ones}{region.words} are counted")
    return "; ".join(clauses)


def weighted(counted: Counted, shapes: Shapes, region: Region, weights: Weights) -> Theory:
    def model(grid: Any) -> list[Find]:
        finds = []
        for find in shapes.on(grid):
            kind = shapes.kind(grid, find)
            times = right_count(kind)
            if region.holds(grid, find):
                times += weights.get(kind, 0)
            finds += [find] * times
        return finds

    things = "directions" if counted is WORDS else "patterns"
    hint = BOUNDS_HINT if region.words else f"Write out the {things} that your code tries."
    return theory_from(described(counted, shapes, region, weights), hint, model)


def weigh(
    counted: Counted, shapes: Shapes, within: Iterable[Region], trials: Sequence[Trial]
) -> Iterator[Theory]:
    grids = {id(trial.grid): trial.grid for trial in trials}
    found = {key: shapes.on(grid) for key, grid in grids.items()}
    asked = [(trial.grid, asked_for(found[id(trial.grid)], trial.arguments)) for trial in trials]
    errors = [int(trial.got) - int(trial.expected) for trial in trials]
    for region in within:
        tables = []
        for (grid, finds), error in zip(asked, errors, strict=True):
            tables.append(Counter(shapes.kind(grid, f) for f in finds if region.holds(grid, f)))
            if error and not tables[-1]:
                break  # Nothing in this region could have caused that error.
        else:
            if weights := solve(tables, errors):
                yield weighted(counted, shapes, region, weights)


def by_weights(counted: Counted, trials: Sequence[Trial]) -> list[Theory]:
    """The accounts that give every one of these answers, the simplest first."""
    theories: list[Theory] = []
    for shapes in SHAPES.get(counted, []):
        theories += weigh(counted, shapes, regions(counted), trials)
    return sorted(theories, key=lambda theory: len(theory.name))


def by_direction(trials: Sequence[Trial]) -> Iterator[Theory]:
    """For grids with one word each, which say too little to tell one region from another."""
    return weigh(WORDS, Shapes(WORDS.finds), [EVERYWHERE], trials)
