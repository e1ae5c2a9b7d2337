"""The things that a puzzle counts, one by one: words, crosses, summits and trails."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from aoclib import day04, day10
from aoclib.generate import DIAGONAL_MOVES
from aoclib.grid import Cell


class Find(NamedTuple):
    cells: tuple[Cell, ...]  # From the first letter, the cross's centre or the trailhead.
    direction: tuple[int, ...] = ()  # Of a word.


def word_at(row: int, col: int, d_row: int, d_col: int, length: int = 4) -> Find:
    return Find(tuple((row + k * d_row, col + k * d_col) for k in range(length)), (d_row, d_col))


def cross_at(row: int, col: int, arms: Sequence[Cell] = DIAGONAL_MOVES) -> Find:
    return Find(((row, col), *((row + d_row, col + d_col) for d_row, d_col in arms)))


def words(grid: day04.Grid) -> list[Find]:
    return [word_at(*match) for match in day04.find_words(grid)]


def crosses(grid: day04.Grid) -> list[Find]:
    return [cross_at(*centre) for centre in day04.find_crosses(grid)]


def trails(grid: day10.Grid) -> list[Find]:
    paths: list[tuple[Cell, ...]] = [(start,) for start in day10.trailheads(grid)]
    for _ in range(9):
        paths = [(*path, n) for path in paths for n in day10.uphill_neighbors(grid, path[-1])]
    return [Find(path) for path in paths]


def summits(grid: day10.Grid) -> list[Find]:
    """One trail for each summit that a trailhead reaches."""
    return list({ends(trail): trail for trail in trails(grid)}.values())


def steps_up(grid: day10.Grid) -> list[Find]:
    places = [(r, c) for r, row in enumerate(grid) for c, height in enumerate(row) if height >= 0]
    return [Find((place, n)) for place in places for n in day10.uphill_neighbors(grid, place)]


def ends(find: Find) -> object:
    return find.cells[0], find.cells[-1]


class Counted(NamedTuple):
    """What an exercise counts."""

    noun: str
    nouns: str
    finds: Callable[[Any], list[Find]]
    whole: str  # The exercise that counts them over a whole grid.
    identity: Callable[[Find], object] = lambda find: find.cells

    def surplus(self, some: Sequence[Find], others: Sequence[Find]) -> list[Find]:
        """Those of `some` that `others` lack, or have fewer times."""
        spare = Counter(map(self.identity, some)) - Counter(map(self.identity, others))
        return list({self.identity(f): f for f in some if self.identity(f) in spare}.values())


WORDS = Counted("word", "words", words, "day04-part1")
CROSSES = Counted("cross", "crosses", crosses, "day04-part2")
SUMMITS = Counted("summit", "summits", summits, "day10-part1", ends)
TRAILS = Counted("trail", "trails", trails, "day10-part2")
COUNTED = {
    **{counted.whole: counted for counted in (WORDS, CROSSES, SUMMITS, TRAILS)},
    "day04-ray": WORDS,
    "day04-cross": CROSSES,
    "day10-score": SUMMITS,
    "day10-rating": TRAILS,
    "day10-uphill": Counted("step", "steps", steps_up, "day10-uphill"),
}


def asked_for(finds: Sequence[Find], arguments: tuple[Any, ...]) -> list[Find]:
    """The finds that one call is about: all of them, or those that start at its cell."""
    start = arguments[1] if len(arguments) == 2 else arguments[1:]
    return [find for find in finds if not start or (*find.cells[0], *find.direction) == start]
