"""Describe a Day 4 bug that no model was written for, by how often each kind of find counts.

The error on a grid is a sum over the kinds of word or cross in it. With enough grids the
weights can be solved for: -1 is a kind that is missed, and +1 one that counts twice.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from aoclib import day04
from aoclib.practice.diagnosis.edges import SIDES, Edge, edges
from aoclib.practice.diagnosis.mistakes import BOUNDS_HINT, Mistake
from aoclib.practice.trials import Trial
from aoclib.record.finds import CROSSES, WORDS, Counted, Find, asked_for, cross_at
from aoclib.wording import listed

LIST_HINT = "Perhaps your list of {} has a slip in it. Write each one out, and tick them off."
PATTERNS = {
    "MMSS": "at the top",
    "SMMS": "on the right",
    "SSMM": "at the bottom",
    "MSSM": "on the left",
}


class Region(NamedTuple):
    words: str
    holds: Callable[[Any, Find], bool]


def touching(edge: Edge) -> Region:
    return Region(f" that touch {edge}", lambda g, find: any(edge.holds(g, c) for c in find.cells))


def starting(edge: Edge, verb: str, index: int) -> Region:
    return Region(f" {verb} {edge}", lambda grid, find: edge.holds(grid, find.cells[index]))


def reached(grid: Any, word: Find) -> set[str]:
    """The sides that a word's whole diagonal comes to."""
    (row, col), (d_row, d_col), reach = word.cells[0], word.direction, max(len(grid), len(grid[0]))
    line = ((row + k * d_row, col + k * d_col) for k in range(-reach, reach))
    inside = [(r, c) for r, c in line if 0 <= r < len(grid) and 0 <= c < len(grid[0])]
    return {
        side for side in SIDES for cell in (inside[0], inside[-1]) if not SIDES[side][2](grid, cell)
    }


def off_diagonals(side: str) -> Region:
    words = f" on a diagonal that does not reach the {SIDES[side][0]}"
    return Region(words, lambda grid, word: all(word.direction) and side not in reached(grid, word))


def regions(counted: Counted) -> Iterator[Region]:
    yield Region("", lambda grid, find: True)
    yield from map(touching, edges(3))
    if counted is WORDS:
        yield from (starting(edge, "that start in", 0) for edge in edges(4))
        yield from (starting(edge, "that end in", -1) for edge in edges())
        yield from map(off_diagonals, SIDES)
        yield Region(
            " on a diagonal from corner to corner",
            lambda grid, word: all(word.direction) and len(reached(grid, word)) == 4,
        )


def kind_of(grid: Any, find: Find) -> str:
    if find.direction:
        return day04.DIRECTIONS[find.direction[0], find.direction[1]]
    return "".join(grid[row][col] for row, col in find.cells[1:])


def is_true(kind: str) -> bool:
    return kind in PATTERNS or kind in day04.DIRECTIONS.values()


def near_crosses(grid: Any) -> list[Find]:
    """Every A with only Ms and Ss in its corners, cross or not."""
    inner = product(range(1, len(grid) - 1), range(1, len(grid[0]) - 1))
    shapes = (cross_at(row, col) for row, col in inner if grid[row][col] == "A")
    return [shape for shape in shapes if set(kind_of(grid, shape)) <= set("MS")]


def solve(tables: Sequence[Counter[str]], errors: Sequence[int]) -> dict[str, int] | None:
    """The whole-number weight of each kind, if the errors settle that."""
    if any(error and not table for table, error in zip(tables, errors, strict=True)):
        return None
    kinds = sorted({kind for table in tables for kind in table})
    true = [kind for kind in kinds if is_true(kind)]
    # A script is given too few grids to weigh every false shape at once, so try one at a time.
    for some in [kinds, *([*true, kind] for kind in kinds if kind not in true)]:
        counts = np.array([[table[kind] for kind in some] for table in tables])
        solution, _, rank, _ = np.linalg.lstsq(counts, np.array(errors, float))
        weights = solution.round().astype(int)
        if rank == len(some) and list(counts @ weights) == list(errors):
            return dict(zip(some, weights.tolist(), strict=True))
    return None


def clauses(counted: Counted, region: Region, weights: dict[str, int]) -> list[str]:
    false = {kind for kind in weights if not is_true(kind)}
    told = []
    for weight in sorted({weights[kind] for kind in weights.keys() - false} - {0}):
        kinds = [kind for kind in weights if weights[kind] == weight and kind not in false]
        which = f" going {listed(kinds)}"
        if counted is CROSSES:
            which = f" with their Ms {listed(PATTERNS[kind] for kind in kinds)}"
        fate = {-1: "missed", 1: "counted twice"}.get(weight, f"counted {weight + 1} times")
        is_all = len(kinds) == len(weights) - len(false)
        told.append(f"{counted.nouns}{which * (not is_all)}{region.words} are {fate}")
    if any(weights[kind] for kind in false):
        told.append(f"some shapes with MAM or SAS on a diagonal{region.words} are counted")
    return told


def by_weights(counted: Counted, trials: Sequence[Trial]) -> Mistake | None:
    if counted not in (WORDS, CROSSES):
        return None
    weighed = weigh(counted, counted.finds, trials)
    return weighed or (weigh(counted, near_crosses, trials) if counted is CROSSES else None)


def weigh(
    counted: Counted, candidates: Callable[[Any], list[Find]], trials: Sequence[Trial]
) -> Mistake | None:
    """The simplest account that gives every one of the answers."""
    found = {id(grid): candidates(grid) for grid in {id(t.grid): t.grid for t in trials}.values()}
    asked = [(trial.grid, asked_for(found[id(trial.grid)], trial.arguments)) for trial in trials]
    errors = [int(trial.got) - int(trial.expected) for trial in trials]
    accounts: list[tuple[str, Region, dict[str, int]]] = []
    for region in regions(counted):
        if any(
            e and not any(region.holds(g, f) for f in some)
            for (g, some), e in zip(asked, errors, strict=True)
        ):
            continue
        tables = [Counter(kind_of(g, f) for f in some if region.holds(g, f)) for g, some in asked]
        if (weights := solve(tables, errors)) and all(w >= -is_true(k) for k, w in weights.items()):
            accounts.append(("; ".join(clauses(counted, region, weights)), region, weights))
    if not accounts:
        return None
    name, region, weights = min(accounts, key=lambda account: len(account[0]))

    def model(grid: Any) -> list[Find]:
        true, finds = counted.finds(grid), []
        for find in candidates(grid):
            finds += [find] * (
                (find in true) + region.holds(grid, find) * weights.get(kind_of(grid, find), 0)
            )
        return finds

    hint = (
        BOUNDS_HINT
        if region.words
        else LIST_HINT.format("directions" if counted is WORDS else "patterns")
    )
    return Mistake(name, hint, {counted.whole: [model]})
