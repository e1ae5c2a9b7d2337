"""Searches in which moves have costs: the loop, and what `show.search` makes of it."""

import inspect
import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

import networkx
import numpy as np
import pytest

from aoclib import GridError, check, generate, maze, search, show
from aoclib.record import observing
from aoclib.record.tracing import follow
from aoclib.show.draw.palette import SHADES
from tests.show.pictures import from_image, from_still, marks_at, marks_of
from tests.support import defined_by

ROADS = {"A": {"B": 7, "C": 2}, "B": {"E": 2}, "C": {"D": 1}, "D": {"B": 1}}
LAND = ["S~~~.G", ".#~...", "......"]
CELLAR = ["S.#...#.G", "..#.#.#..", "....#.###"]


def miles(a, b):
    return ROADS[a][b]


def walk(land, start, goal=None, **options):
    def minutes(place, neighbor):
        return 3 if land[neighbor[0]][neighbor[1]] == "~" else 1

    steps = partial(maze.open_neighbors, land)
    return show.search([start], steps, land, goal, **{"cost": minutes, **options})


def marsh_walk(side=60, **options):
    land = generate.filled(Random(side), generate.blank(side, side), "....~~~#").split()
    land[0], land[-1] = "." * side, "." * side
    return walk(land, (0, 0), (side - 1, side - 1), **options)


def hammer(**options):
    steps = partial(maze.hammer_steps, CELLAR)
    options = {"goal": lambda place: place[:2] == (0, 8), "at": lambda place: place[:2], **options}
    return show.search([(0, 0, True)], steps, CELLAR, **options)


@dataclass(frozen=True)
class Town:
    """Two of these cannot be put in order."""

    number: int


class Puzzle:
    """One-way roads, with many ties, free roads, loops, and towns that no road leads to."""

    def __init__(self, seed):
        rng = self.rng = Random(seed)
        self.towns = [Town(number) for number in range(rng.randint(2, 14))]
        prices = rng.choice([[0, 1], [0, 1, 1, 2, 5, 9], [0, 0.25, 0.5, 3.75]])
        self.roads = {
            town: {
                other: rng.choice(prices) for other in rng.choices(self.towns, k=rng.randrange(5))
            }
            for town in self.towns
        }
        self.starts, self.goal = (
            rng.choices(self.towns, k=rng.randint(1, 2)),
            rng.choice(self.towns),
        )

    def cost(self, a, b):
        return self.roads[a][b]

    def bellman_ford(self, starts):
        least = dict.fromkeys(self.towns, math.inf) | dict.fromkeys(starts, 0)
        for _ in self.towns:
            for a in self.roads:
                for b, price in self.roads[a].items():
                    least[b] = min(least[b], least[a] + price)
        return {town: total for town, total in least.items() if total < math.inf}

    def estimates(self, shares):
        """For each town, some share of what is truly left."""
        left = {town: self.bellman_ford([town]).get(self.goal, 50) for town in self.towns}
        return {town: self.rng.choice(shares) * left[town] for town in self.towns}.get

    def price_of(self, path):
        assert path[0] in self.starts
        return sum(self.cost(*move) for move in pairwise(path))


@pytest.mark.parametrize("seed", range(60))
def test_the_costs_are_those_of_bellman_ford(seed):
    puzzle = Puzzle(seed)
    starts, roads, goal = puzzle.starts, puzzle.roads, puzzle.goal
    right = puzzle.bellman_ford(starts)
    came_from, spent = search.cheapest_first(starts, roads, cost=puzzle.cost)
    assert spent == right == show.search(starts, roads, cost=puzzle.cost).result
    paths = {town: search.path_back(came_from, town) for town in right}
    assert {town: puzzle.price_of(path) for town, path in paths.items()} == right
    assert search.distances(came_from) == {town: len(path) - 1 for town, path in paths.items()}

    # The last estimate is never too high, but jumps about, so a town may be taken twice.
    for shares in [0], [0.5], [1], [0, 0.5, 1]:
        options = {"goal": goal, "cost": puzzle.cost, "estimate": puzzle.estimates(shares)}
        came_from, spent = search.cheapest_first(starts, roads, **options)
        player = show.search(starts, roads, **options)
        assert spent.get(goal) == player.result.get(goal) == right.get(goal)
        assert list(player.steps[-1].trail) == search.path_back(came_from, goal)
        assert ("no path" in repr(player)) == (goal not in right)
        assert "too high" not in repr(player)
        if len(shares) == 1:
            assert player.result.items() <= right.items()


@pytest.mark.parametrize("seed", range(60))
def test_the_recording_is_what_the_loop_does_whatever_the_estimate(seed):
    puzzle = Puzzle(seed)
    arguments = puzzle.starts, puzzle.roads.get, puzzle.goal if seed % 3 else None
    options = {"cost": puzzle.cost, "estimate": puzzle.estimates([0, 0, 1, 4])}
    player = show.search(*arguments[:2], None, arguments[2], **options)
    [timeline], watched, lines = player.timelines, [], [set()]

    def note(local):
        queue = local["queue"]
        waiting = [town for _, n, town in sorted(queue.heap) if queue.tickets.get(town) == n]
        watched.append((local.get("place"), waiting, dict(local["spent"])))

    def on_line(frame):
        if frame.f_lineno == timeline.code[0].source.loop:
            note(frame.f_locals)
            lines.append(set())
        lines[-1].add(frame.f_lineno)

    starts = list(dict.fromkeys(puzzle.starts))
    loop = inspect.unwrap(search.cheapest_first)
    (came_from, spent), last = follow(loop, (starts, *arguments[1:]), on_line, **options)
    for number, (place, waiting, known) in enumerate(watched):
        step = player.steps[number]
        assert (step.current, list(step.waiting)) == (place, waiting)
        assert timeline.counters["waiting"][number] == len(waiting)
        assert timeline.code[number].lit == lines[number]
        before = watched[max(number - 1, 0)][2]
        cheaper = [town for town in before if known[town] < before[town]]
        assert ("reached again" in step.sentence) == bool(cheaper)
        if len(cheaper) == 1:
            assert f"for {known[cheaper[0]]:g}, not {before[cheaper[0]]:g}." in step.sentence
    if path := search.path_back(came_from, arguments[2]):
        assert list(player.steps[-1].trail) == path
        assert player.result[puzzle.goal] == spent[puzzle.goal] == puzzle.price_of(path)


@pytest.mark.parametrize("seed", range(10))
def test_where_every_move_costs_1_it_is_breadth_first(seed):
    puzzle = Puzzle(seed)
    plain = search.breadth_first(puzzle.starts, puzzle.roads)
    came_from, _ = search.cheapest_first(puzzle.starts, puzzle.roads, cost=lambda a, b: 1)
    assert list(came_from.items()) == list(plain.items())


def test_a_cheaper_way_is_told_and_moves_its_place_up_the_queue():
    player = show.search(["A"], ROADS, goal="E", cost=miles)
    chips = [
        [chip.text for chip in player.timelines[0].shelves[0][step].chips[1:]] for step in (2, 3)
    ]
    assert chips == [["D (3)", "B (7)"], ["B (4)"]]
    assert player.steps[3].sentence == (
        "'D' is the cheapest in the queue, at 3. 'B' is reached again more cheaply: for 4, not 7."
    )
    assert not marks_of(player, "cut", 2) and len(marks_of(player, "cut", 3)) == 1
    assert repr(player).endswith("The path is 4 moves long, and costs 6.")


def test_a_way_that_is_cheaper_only_by_rounding_is_not_given_two_equal_numbers():
    roads = {"A": {"B": 0.1, "C": 0.15}, "B": {"D": 0.2}, "C": {"D": 0.15}}
    player = show.search(["A"], roads, cost=lambda a, b: roads[a][b])
    assert player.steps[3].sentence.endswith("'D' is reached again, for too little less to show.")


@pytest.mark.parametrize("look", [from_still, from_image])
def test_a_map_shows_costs_and_the_path_round_the_mud(look):
    player = walk(LAND, (0, 0), (0, 5))
    picture = look(player, len(player) - 1)
    assert picture.spans("trail") == set(map(frozenset, pairwise(player.steps[-1].trail)))
    assert (2, 1) in player.steps[-1].trail and player.result[0, 5] == 9
    written = picture.texts["number"] | picture.texts["count"]
    assert {cell: int(written[cell]) for cell in player.result} == player.result
    assert picture.cells("mud") == {(0, 1), (0, 2), (0, 3), (1, 2)}


@pytest.mark.parametrize("scale", [1, 0.001, 10**12, Fraction(1, 3), Decimal("0.5")])
def test_the_shading_goes_by_cost_on_any_scale(scale):
    player = walk(["....."], (0, 0), cost=lambda a, b: scale * (20 if b == (0, 4) else 1))
    shades = [int(mark.colour.split("-")[1]) for mark in marks_of(player, "visited")]
    assert shades == sorted(shades) and shades[3] < SHADES / 3 and shades[4] == SHADES - 1
    assert (
        player.result[0, 4] == pytest.approx(23 * scale) and player.animation() and player.image()
    )


def test_a_number_on_the_map_falls_when_a_cheaper_way_is_found():
    player = walk(["..", ".."], (0, 0), cost=lambda *move: 9 if move == ((0, 1), (1, 1)) else 1)
    numbers = [{m.cell: m.label for m in marks_of(player, "number", step)} for step in (2, 3)]
    assert [some[1, 1] for some in numbers] == ["10", "2"] and len(marks_of(player, "number")) == 4
    assert [mark.cell for mark in marks_of(player, "cheaper", 3)] == [(1, 1)]
    assert not marks_of(player, "waiting", 3)
    assert repr(player).endswith("reached 4 places, the dearest at a cost of 2.")


def test_a_comparison_gives_the_work_of_each():
    plain = marsh_walk()
    guided = marsh_walk(estimate=lambda place: 118 - sum(place))
    left, right = show.compare(plain, guided).timelines
    assert left.title.startswith("Dijkstra") and right.title.startswith("A*")
    for timeline in left, right:
        assert f"costs {plain.result[59, 59]}, {len(timeline.result):,} taken" in timeline.work
    assert len(guided.result) < len(plain.result)


def test_an_estimate_that_is_seen_to_be_too_high_is_named():
    player = walk(LAND, (0, 0), (0, 5), estimate=lambda place: 3 * (place[0] + 5 - place[1]))
    assert player.result[0, 5] == 11
    assert repr(player).endswith("too high: 15 at (0, 0), from where this path costs 11.")


def test_a_deep_tree_keeps_the_current_place_in_view():
    def neighbors(n):
        return [1, -1] if n == 0 else [n + 1] if 0 < n < 30 else []

    [timeline] = show.search([0], neighbors, cost=lambda a, b: 50 if b == -1 else 1).timelines
    for step in range(1, len(timeline) - 1):
        [current] = [mark for mark in marks_at(timeline, step) if mark.kind == "current"]
        assert 0 <= current.cell[0] - timeline.window_at(step).top < timeline.window_at(step).rows


@pytest.mark.parametrize("options", [{}, {"cost": lambda a, b: 1}])
def test_places_that_are_more_than_a_cell_are_drawn_in_their_cells(options):
    player = hammer(**options)
    path = [place[:2] for place in player.steps[-1].trail]
    assert len(path) == 13 and (0, 6) in path and (0, 2) not in path
    picture = from_image(player, len(player) - 1)
    assert picture.spans("trail") == set(map(frozenset, pairwise(path)))
    assert [mark.cell for mark in marks_of(player, "goal", 0)] == [(0, 8)]
    assert (player.result[0, 5, False], player.result[0, 5, True]) == (5, 9)
    written = picture.texts["number"] | picture.texts["count"]
    assert written == {cell: str(moves) for moves, cell in enumerate(path)}
    for number in range(1, 20):
        step, marks = player.steps[number], marks_at(player.timelines[0], number)
        assert marks_of(player, "current", number)[0].cell == step.current[:2]
        numbers = [(m.cell, int(m.label)) for m in marks if m.kind in ("number", "count")]
        assert numbers == [(step.current[:2], player.result[step.current])]
        frontier = [(m.cell, m.kind) for m in marks if m.kind in ("waiting", "returning")]
        visited = {mark.cell for mark in marks if mark.kind == "visited"}
        assert sorted(cell for cell, _ in frontier) == sorted(place[:2] for place in step.waiting)
        assert all((cell in visited) == (kind == "returning") for cell, kind in frontier)


def test_a_goal_may_be_a_test():
    came_from = search.breadth_first([1], lambda n: [n + 1, 2 * n], lambda n: n > 6)
    assert next(filter(lambda n: n > 6, came_from)) == 8 and 16 not in came_from
    player = show.search(["A"], ROADS, goal=lambda town: town in "BE", cost=miles)
    assert player.steps[-1].trail == tuple("ACDB")
    assert "not true of any place" in repr(show.search(["A"], ROADS, goal=lambda town: False))
    with pytest.raises(TypeError, match="not the test for it"):
        search.path_back(came_from, lambda n: n > 6)
    assert bool in search.breadth_first([int], type.__subclasses__, goal=bool)


@pytest.mark.parametrize("kind", [networkx.Graph, networkx.DiGraph])
def test_a_networkx_graph_will_do(kind):
    graph = networkx.gnm_random_graph(30, 70, seed=1, directed=kind is networkx.DiGraph)
    networkx.set_edge_attributes(graph, {(a, b): (a + b) % 7 for a, b in graph.edges}, "weight")
    player = show.search([0], graph, cost=lambda a, b: graph[a][b]["weight"])
    assert player.result == networkx.single_source_dijkstra_path_length(graph, 0)
    moves = search.distances(search.breadth_first([0], graph))
    assert moves == show.search([0], graph).result == networkx.shortest_path_length(graph, 0)


def test_a_search_that_gets_nowhere_names_the_few_places_that_it_reached():
    player = show.search(["A"], {"A": [("B", 7)]}, goal="B", title="Pairs")
    assert repr(player).startswith("Pairs") and "reached only 'A' and ('B', 7)." in repr(player)


def test_numpys_small_integers_do_not_overflow():
    line, price = {n: [n + 1] for n in range(5)}, np.uint8(200)
    assert search.cheapest_first([0], line, cost=lambda a, b: price)[1][5] == 1000
    assert show.search([0], line, cost=lambda a, b: price).result[5] == 1000


@pytest.mark.parametrize(
    "amount, message",
    [
        (-1, "gave -1. This search needs"),
        (-0.5, "0 or more"),
        (None, "gave None. It should return a number"),
        ("3", "gave '3'. It should return a number"),
        ({"weight": 1}, "It should return a number"),
        (math.nan, "gave nan"),
        (1j, "It should return a number"),
        (math.inf, "gave infinity"),
    ],
)
@pytest.mark.parametrize("call", ["cost('C', 'D')", "estimate('D')"])
def test_an_amount_that_cannot_be_is_named_with_its_call(call, amount, message):
    name = call.partition("(")[0]
    options = {"cost": miles, name: lambda *places: amount if places[-1] == "D" else 1}
    with pytest.raises(ValueError, match=f"^{re.escape(call)}.*{message}"):
        search.cheapest_first(["A"], ROADS, **options)
    player = show.search(["A"], ROADS, quiz=True, **options)
    assert player.steps[player.step].sentence.startswith(call) and message in repr(player)
    assert player.result is None and player.steps[-1].current == "C" and player.image()


@pytest.mark.parametrize(
    "options, message",
    [
        (
            {"cost": lambda a, b: 1 / (b[1] - 1)},
            "cost((0, 0, True), (0, 1, True)) stopped with Zero",
        ),
        ({"goal": lambda place: place[3]}, "goal((0, 0, True)) stopped with IndexError"),
        ({"at": lambda place: (place[0], -place[1])}, "gave (0, -1), which is off this 3x9 grid"),
    ],
)
def test_a_fault_is_laid_at_the_function_that_has_it(options, message):
    player = hammer(**options)
    assert message in repr(player) and player.result is None and player.animation()


@pytest.mark.parametrize(
    "options, message",
    [
        ({"cost": 3}, r"cost must be a function cost\(place, neighbor\)"),
        ({"cost": lambda place: 1}, r"called as cost\(place, neighbor\)"),
        ({"estimate": lambda place, goal: 1}, r"called as estimate\(place\)"),
        ({"estimate": lambda place: None}, r"estimate\(\(0, 0, True\)\) gave None"),
        ({"at": lambda place: place}, r"not a \(row, col\) pair"),
        ({"at": None}, "at=lambda place"),
    ],
)
def test_a_wrong_call_says_how_to_mend_it(options, message):
    with pytest.raises((TypeError, GridError), match=message):
        hammer(**options)


def test_a_search_that_keeps_finding_cheaper_ways_is_cut_off(monkeypatch):
    monkeypatch.setattr(observing, "OFFER_LIMIT", 500)
    player = show.search([0], lambda n: range(n + 1, 99), cost=lambda a, b: (b - a) ** 2)
    assert "more than 500 times" in repr(player)
    assert len(player.result) > 3 and all(n == cost for n, cost in player.result.items())


@pytest.mark.parametrize("seed", range(20))
def test_the_right_answers_of_a_quiz_are_what_happens_next(seed):
    puzzle = Puzzle(seed)
    player = show.search(puzzle.starts, puzzle.roads, quiz=True, cost=puzzle.cost)
    for turn, question in player.timelines[0].questions.items():
        step = player.steps[turn + 1]
        joining = [f"{town}, for {puzzle.cost(step.current, town):g} more" for town in step.added]
        assert [c.label for c in question.choices if c.right] == (joining or ["none of them"])
        for choice in question.choices[:-1]:
            offer, *had = map(float, re.findall(r"\d[\d.]*", choice.why))
            assert choice.right == (offer < min(had, default=math.inf))
    asked = [step for step in player.steps if puzzle.roads.get(step.current)]
    assert len(player.timelines[0].questions) == len(asked)


A_STAR = """
from heapq import heappop, heappush
def solve(start, goal, neighbors, cost, estimate=lambda place: 0):
    spent, heap = {start: 0}, [(0, start)]
    while heap:
        number, place = heappop(heap)
        if place == goal:
            break
        for n in neighbors(place):
            total = spent[place] + cost(place, n)
            if n not in spent or total < spent[n]:
                spent[n] = total
                heappush(heap, (total + estimate(n), n))
    return spent
"""


@pytest.mark.sampled
@pytest.mark.parametrize(
    "exercise, old, new, passes",
    [
        ("dijkstra", "spent[place] +", "number +", True),
        ("dijkstra", "heappop(heap)", "heap.pop(heap.index(min(heap, key=lambda e: e[0])))", True),
        ("a-star", "(0, start)", "(estimate(start), start)", True),
        ("dijkstra", " or total < spent[n]", "", False),
        ("dijkstra", "place == goal", "goal in spent", False),
        ("dijkstra", "place == goal", "False", False),
        ("dijkstra", "total < spent", "total <= spent", False),
        ("dijkstra", "heappop(heap)", "heap.pop()", False),
        ("dijkstra", "number, place =", "place =", False),
        ("a-star", " + estimate(n)", "", False),
        ("a-star", "total + estimate(n)", "estimate(n)", False),
        ("a-star", "estimate(n)", "estimate(place)", False),
        ("a-star", "spent[place] +", "number +", False),
    ],
)
def test_the_lessons_checks_tell_right_loops_from_the_usual_wrong_ones(exercise, old, new, passes):
    assert old in A_STAR
    assert check(exercise, defined_by(A_STAR.replace(old, new))["solve"]).passed == passes
