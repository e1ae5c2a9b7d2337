"""The references, and the arguments, of the tasks in which one search meets many puzzles."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, product
from random import Random
from typing import Any, NoReturn

from aoclib import day10, generate, maze, search
from aoclib.common.wording import brief
from aoclib.grid import Cell
from aoclib.practice.exercises.calls import at_each_place, cells, each, is_inside
from aoclib.practice.exercises.lesson_tasks import random_mazes
from aoclib.practice.exercises.samples import height_grids
from aoclib.practice.trials import AnyOrder, Arguments, Exercise
from aoclib.search import Place

CHESSBOARD = ["." * 8] * 8
JUMPS = [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)]
WORDS = ["cat", "cot", "cog", "dog", "act", "cut", "dot", "tac"], ["noon", "moon", "mono", "moan"]
SMALL_JUG, BIG_JUG = 3, 5


def in_any_order(reference: Any, arguments: Any, is_lenient: bool = False) -> Exercise:
    return Exercise(reference, arguments, AnyOrder(reference, is_lenient))


def from_the_middle(grid: list[str]) -> list[Cell]:
    """The cells from the middle outwards, so that a wrong move shows before a wrong edge."""
    row, col = len(grid) // 2, len(grid[0]) // 2
    return sorted(cells(grid), key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col))


def places_in_fields() -> Iterator[Arguments]:
    rng = Random(2)
    for rows, cols in [(3, 5), (5, 3), (4, 7), (6, 4)] * 2:
        field = generate.filled(rng, generate.blank(rows, cols), ".......###F").split()
        for row, col in from_the_middle(field):
            if field[row][col] != "#":
                yield field, (row, col)


def places_on_maps() -> list[Arguments]:
    return each(height_grids()[60:100], at_each_place)


def knight_moves(place: Cell) -> list[Cell]:
    row, col = place
    landings = [(row + d_row, col + d_col) for d_row, d_col in JUMPS]
    return [landing for landing in landings if is_inside(CHESSBOARD, *landing)]


def one_letter_away(word: str, words: list[str]) -> list[str]:
    def differences(other: str) -> int:
        return sum(ours != theirs for ours, theirs in zip(word, other, strict=True))

    return [other for other in words if differences(other) == 1]


def pourings(jugs: tuple[int, int]) -> list[tuple[int, int]]:
    small, big = jugs
    to_big, to_small = min(small, BIG_JUG - big), min(big, SMALL_JUG - small)
    filled = [(SMALL_JUG, big), (small, BIG_JUG)]
    emptied = [(0, big), (small, 0)]
    poured = [(small - to_big, big + to_big), (small + to_small, big - to_small)]
    return [after for after in dict.fromkeys(filled + emptied + poured) if after != jugs]


def jug_levels() -> list[Arguments]:
    return [(jugs,) for jugs in product(range(SMALL_JUG + 1), range(BIG_JUG + 1))]


@dataclass
class Arrows:
    """A small `neighbors` function, which a report can write out."""

    onward: dict[Place, list[Place]]

    def __call__(self, place: Place) -> list[Place]:
        if place not in [*self.onward, *chain(*self.onward.values())]:
            raise ValueError(f"neighbors was given {brief(place)}, which is not one of the places")
        return list(self.onward.get(place, []))

    def __getitem__(self, place: Place) -> NoReturn:
        raise TypeError("neighbors is a function, so call it with round brackets: neighbors(place)")

    def __repr__(self) -> str:
        arrows = [f"{place}→{neighbor}" for place in self.onward for neighbor in self(place)]
        return f"[{' '.join(arrows)}]"


def small_graphs() -> Iterator[Arguments]:
    yield [1], Arrows({1: [2, 3], 3: [4]})
    yield [1], Arrows({1: [2, 3], 2: [3, 1]})
    yield [1], Arrows({1: [2, 3], 2: [5], 3: [4], 4: [5]})
    yield [1, 4], Arrows({1: [2], 2: [3], 4: [3]})
    rng, places = Random(7), range(7)
    for how_many in [1, 1, 2] * 20:
        starts = rng.sample(places, how_many)
        arrows = Arrows({place: rng.sample(places, 2) for place in places})
        if not has_a_tie(starts, arrows):
            yield starts, arrows


def has_a_tie(starts: list[int], arrows: Arrows) -> bool:
    """Are there two shortest ways into a place? Then right searches could answer differently."""
    distance = search.distances(search.breadth_first(starts, arrows))
    onward = [b for a in distance for b in arrows(a) if distance[b] == distance[a] + 1]
    return len(set(onward)) < len(onward)


def places_reached() -> Iterator[Arguments]:
    for starts, arrows in small_graphs():
        came_from = search.breadth_first(starts, arrows)
        for goal in reversed(came_from):
            yield came_from, goal


def moves_with_a_hammer(walls: maze.Maze) -> int | None:
    """The fewest moves from S to G, through one wall at most."""
    start, goal = maze.locate(walls, "S"), maze.locate(walls, "G")
    steps = partial(maze.hammer_steps, walls)
    distance = search.distances(search.breadth_first([(*start, True)], steps))
    return min((moves for place, moves in distance.items() if place[:2] == goal), default=None)


def solvable(mazes: list[maze.Maze]) -> list[maze.Maze]:
    return [walls for walls in mazes if moves_with_a_hammer(walls) is not None]


def hammer_mazes() -> list[maze.Maze]:
    designed = [
        "S.G",
        "S#G",
        "S#G ...",
        "S##G ....",
        "S#..#G .#.### ...###",  # The quickest way to the middle uses up the hammer too soon.
        "S.. ##. ##. G..",  # In these two, a step off the edge would be a short cut.
        "S##G .##. ....",
    ]
    corridor = ["S" + "." * 120 + "G"]  # Longer than a guess at "more than any answer".
    return [*(text.split() for text in designed), *solvable(random_mazes(seed=9)), corridor]


TASKS = {
    "day10-neighbors": in_any_order(day10.uphill_neighbors, places_on_maps),
    "knight": in_any_order(knight_moves, [(place,) for place in from_the_middle(CHESSBOARD)]),
    "fire": in_any_order(maze.open_neighbors, places_in_fields),
    "ladder": in_any_order(one_letter_away, [(word, some) for some in WORDS for word in some]),
    "jugs": in_any_order(pourings, jug_levels, is_lenient=True),
    "came-from": Exercise(search.breadth_first, small_graphs),
    "path-back": Exercise(search.path_back, places_reached),
    "hammer": Exercise(moves_with_a_hammer, hammer_mazes),
}
