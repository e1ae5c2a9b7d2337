"""The references, and the arguments, of the tasks in which moves have costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product
from random import Random
from typing import NoReturn

from aoclib import generate, maze, search
from aoclib.grid import Cell
from aoclib.practice.exercises.search_tasks import Arrows
from aoclib.practice.trials import Arguments, Exercise
from aoclib.search import Cost, Estimate, Neighbors

Costs = dict[str, float]
Pose = tuple[int, int, str]  # A row, a column and a heading.

MUD_MINUTES = {"quickest-walk": 2, "rainy-walk": 3}
TOWNS = "ABCDEF"
TURN_SECONDS = 3
HEAP_HINT = (
    "The heap holds ({}, town) pairs. Return the true total of each town reached, "
    "as soon as the goal leaves the heap, or else when the heap is empty."
)
FREE_ROAD = "AB1 BC0 CB0 CD2"  # A loop that takes an equal offer goes to and fro for ever here.


@dataclass
class CostFunction:
    """The `cost` that a learner's function is given. A report can write out its roads."""

    minutes: dict[tuple[str, str], int]

    def __call__(self, place: str, neighbor: str) -> int:
        if (place, neighbor) not in self.minutes:
            raise ValueError(f"there is no road from {place!r} to {neighbor!r}")
        return self.minutes[place, neighbor]

    def __repr__(self) -> str:
        return f"[{' '.join(f'{a}→{b}:{minutes}' for (a, b), minutes in self.minutes.items())}]"

    def __getitem__(self, place: str) -> NoReturn:
        raise TypeError("cost is a function, so call it with round brackets: cost(place, neighbor)")

    def arrows(self) -> Arrows:
        return Arrows({town: [b for a, b in self.minutes if a == town] for town in TOWNS})


@dataclass
class EstimateFunction:
    """The `estimate` that a learner's function is given. A report can write out its guesses."""

    minutes: Costs

    def __call__(self, place: str) -> float:
        return self.minutes[place]

    def __repr__(self) -> str:
        return f"[{' '.join(f'{town}:{guess}' for town, guess in self.minutes.items())}]"


def roads_from(text: str) -> CostFunction:
    """The roads in a text, in which AB3 is a road from A to B that takes 3 minutes."""
    return CostFunction({(road[0], road[1]): int(road[2]) for road in text.split()})


def road_maps() -> Iterator[CostFunction]:
    """Small road maps that fit in a report. The first few each show one slip."""
    for text in "AB3 BC2", "AB5 AC1 CB2", "AB7 AC2 BE2 CD1 DB1", "AB1 AD2 BC4 CA1 DE6", FREE_ROAD:
        yield roads_from(text)
    rng = Random(11)
    for towns in sorted([4, 5, 6] * 25):
        moves = sorted(rng.sample(list(permutations(TOWNS[:towns], 2)), towns + 3))
        if moves[0][0] == "A":
            yield CostFunction({(a, b): rng.randint(1, 9) for a, b in moves})


def first_costs(start: str, neighbors: Neighbors, cost: Cost) -> Costs:
    spent: Costs = {}
    for place, previous in search.breadth_first([start], neighbors).items():
        spent[place] = 0 if previous is None else spent[previous] + cost(previous, place)
    return spent


def a_star(start: str, goal: str, neighbors: Neighbors, cost: Cost, estimate: Estimate) -> Costs:
    return search.cheapest_first([start], neighbors, goal, cost=cost, estimate=estimate)[1]


def dijkstra(start: str, goal: str, neighbors: Neighbors, cost: Cost) -> Costs:
    return search.cheapest_first([start], neighbors, goal, cost=cost)[1]


def least_costs(start: str, neighbors: Neighbors, cost: Cost) -> Costs:
    return search.cheapest_first([start], neighbors, cost=cost)[1]


def from_a() -> list[Arguments]:
    return [("A", roads.arrows(), roads) for roads in road_maps()]


def journeys(are_guided: bool) -> Iterator[Arguments]:
    """Calls with a start and a goal, and no tie after which right searches could differ."""
    for start, arrows, roads in from_a():
        towns = sorted({town for move in roads.minutes for town in move})
        least = {town: least_costs(town, arrows, roads) for town in towns}
        for goal in towns[1:]:
            left = {town: least[town][goal] for town in towns if goal in least[town]}
            farthest = max(left.values())
            guesses = EstimateFunction({town: left.get(town, farthest) * 3 // 4 for town in towns})
            priorities = list(least[start].values())
            if are_guided:
                priorities = [spent + guesses(town) for town, spent in least[start].items()]
            # On the free road two totals are equal, but only one town waits at a time.
            if len(set(priorities)) == len(priorities) or roads == roads_from(FREE_ROAD):
                call = start, goal, arrows, roads
                yield (*call, guesses) if are_guided else call


def seconds(place: Pose, neighbor: Pose) -> int:
    return 1 if place[2] == neighbor[2] else TURN_SECONDS


def robot_moves() -> Iterator[Arguments]:
    ahead = {"E": (0, 1), "S": (1, 0), "W": (0, -1), "N": (-1, 0)}
    for (row, col), (heading, (d_row, d_col)) in product([(2, 3), (1, 1)], ahead.items()):
        yield (row, col, heading), (row + d_row, col + d_col, heading)
        for side in "NS" if d_col else "EW":
            yield (row, col, heading), (row, col, side)


def quickest_route(mud: int, land: list[str]) -> list[Cell]:
    """The quickest way from the top left to the top right, if mud takes `mud` minutes."""
    if not set("".join(land)) <= set(".~"):
        raise ValueError("a cell must be road (.) or mud (~)")
    goal, steps = (0, len(land[0]) - 1), partial(maze.open_neighbors, land)

    def minutes(place: Cell, neighbor: Cell) -> int:
        return minutes_along(mud, land, [place, neighbor])

    came_from, _ = search.cheapest_first([(0, 0)], steps, goal, cost=minutes)
    return search.path_back(came_from, goal)


def minutes_along(mud: int, land: list[str], route: list[Cell]) -> int:
    return sum(mud if land[row][col] == "~" else 1 for row, col in route[1:])


def walk_with(mud: int) -> Exercise:
    def quickest_walk(land: list[str]) -> int:
        return minutes_along(mud, land, quickest_route(mud, land))

    return Exercise(quickest_walk, muddy_maps)


def muddy_maps() -> list[list[str]]:
    rng = Random(8)
    shapes = product(range(1, 5), range(2, 10))
    return [generate.filled(rng, generate.blank(*shape), ".~").split() for shape in shapes]


TASKS = {
    **{name: walk_with(mud) for name, mud in MUD_MINUTES.items()},
    "first-costs": Exercise(first_costs, from_a),
    "least-costs": Exercise(least_costs, from_a),
    "dijkstra": Exercise(
        dijkstra, partial(journeys, are_guided=False), hint=HEAP_HINT.format("total")
    ),
    "a-star": Exercise(
        a_star, partial(journeys, are_guided=True), hint=HEAP_HINT.format("total + estimate")
    ),
    "turning": Exercise(seconds, robot_moves),
}
# For a bug hunt to draw.
ROUTES = {name: partial(quickest_route, mud) for name, mud in MUD_MINUTES.items()}
