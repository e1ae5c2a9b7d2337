"""One search for any puzzle: the loop, and what `show.search` and `show.grid` make of it."""

import itertools
from collections import namedtuple
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from aoclib import GridError, day10, generate, maze, search, show
from aoclib.practice.exercises.search_tasks import knight_moves, pourings
from aoclib.record import observing
from aoclib.record.searches import record_search
from tests.show.pictures import from_image, from_still, marks_at, marks_of
from tests.support import DATA

BOARD = ["." * 8] * 8
ROOM = ["...", ".#."]
in_the_room = partial(maze.open_neighbors, ROOM)


def by_rings(starts, neighbors):
    """The distances, with no queue."""
    distance, ring, moves = {}, set(starts), 0
    while ring:
        distance |= dict.fromkeys(ring, moves)
        ring, moves = {n for p in ring for n in neighbors(p)} - distance.keys(), moves + 1
    return distance


def random_graph(seed, size=12):
    """Place 0 is false to Python, and moves are one-way."""
    rng = Random(seed)
    arrows = {place: rng.choices(range(size), k=rng.randint(0, 4)) for place in range(size)}
    return rng.choices(range(size), k=rng.randint(1, 3)), arrows.get


def open_field(side):
    field = generate.filled(Random(side), generate.blank(side, side), ".....#").split()
    field[0], field[-1] = "." * side, "." * side
    return field, partial(maze.open_neighbors, field)


@pytest.mark.parametrize("seed", range(20))
def test_distances_and_paths_are_the_shortest(seed):
    starts, neighbors = random_graph(seed)
    right = by_rings(starts, neighbors)
    assert search.distances(search.breadth_first(starts, neighbors)) == right
    assert show.search(starts, neighbors).result == right
    for goal in range(12):
        path = search.path_back(search.breadth_first(starts, neighbors, goal), goal)
        assert len(path) - 1 == right.get(goal, -1)
        assert all(b in neighbors(a) for a, b in pairwise(path)) and set(path[:1]) <= set(starts)
        player = show.search(starts, neighbors, goal=goal)
        assert list(player.steps[-1].trail) == path and player.result.items() <= right.items()
        assert ("no path" in repr(player)) == (not path)


@pytest.mark.parametrize("look", [from_still, from_image])
def test_a_grid_shows_the_frontier_and_ends_on_the_path(look):
    player = show.search([(7, 0)], knight_moves, BOARD, goal=(6, 1))
    assert look(player, 1).cells("waiting") == {(5, 1), (6, 2)}
    path = search.path_back(search.breadth_first([(7, 0)], knight_moves), (6, 1))
    assert look(player, len(player) - 1).spans("trail") == set(map(frozenset, pairwise(path)))


def test_each_place_shows_its_distance_from_the_step_at_which_it_joins():
    player = show.search([(0, 0), (1, 2)], in_the_room, ["F..", ".#F"])
    reached = set()
    for number, step in enumerate(player.steps):
        reached |= set(step.added)
        marks = marks_of(player, "number", number) + marks_of(player, "count", number)
        assert {m.cell: int(m.label) for m in marks} == {c: player.result[c] for c in reached}
    assert {mark.cell for mark in marks_of(player, "count")} == {(0, 0), (1, 2)}


def test_without_a_grid_each_place_hangs_from_the_one_that_added_it():
    player = show.search([(0, 0)], pourings)
    names = {mark.cell: mark.label for mark in marks_of(player, "name")}
    drawn = {names[mark.to]: names[mark.cell] for mark in marks_of(player, "branch")}
    came_from = search.breadth_first([(0, 0)], pourings)
    assert drawn == {f"{a},{b}": "{},{}".format(*p) for (a, b), p in came_from.items() if p}
    assert player.grid is None


@pytest.mark.parametrize("goal", [37, 100, 191, 383])
def test_a_wide_or_deep_tree_keeps_its_path_and_counts_the_rest(goal):
    player = show.search([1], lambda n: [n + 1, 2 * n], goal=goal)
    [timeline], shown = player.timelines, set()
    for number in [*range(0, len(player), 50), *range(len(player) - 20, len(player))]:
        top, _, rows, _ = timeline.window_at(number)
        in_view = [mark for mark in marks_at(timeline, number) if top <= mark.cell[0] < top + rows]
        names = [mark for mark in in_view if mark.kind == "name"]
        has_a_current = player.steps[number].current is not None
        assert any(mark.kind == "current" for mark in in_view) == has_a_current
        shown |= {int(mark.label) for mark in names}
    assert shown >= set(player.steps[-1].trail)
    hidden = sum(int(mark.label) for mark in in_view if mark.kind == "more")
    assert hidden and len(names) + hidden == sum(
        top <= d < top + rows for d in player.result.values()
    )


@pytest.mark.parametrize("goal", [None, 5])
@pytest.mark.parametrize("seed", range(10))
def test_a_search_that_is_not_traced_is_recorded_as_if_it_were(seed, goal):
    starts, neighbors = random_graph(seed)
    traced, _ = record_search(search.breadth_first, list(dict.fromkeys(starts)), neighbors, goal)
    player = show.search(starts, neighbors, goal=goal)
    for number, entry in enumerate(traced.taken):
        step = player.steps[number]
        assert step.current == (traced.places[entry] if entry >= 0 else None)
        assert list(step.waiting) == traced.waiting(number)
        assert player.timelines[0].code[number].lit == traced.lines[number]


def test_the_largest_grid_has_a_step_for_every_place():
    field, neighbors = open_field(200)
    player = show.search([(0, 0)], neighbors, field)
    assert player.result == by_rings([(0, 0)], neighbors) and len(player) == len(player.result) + 2
    place, step = list(player.result)[19_999], player.steps[20_000]
    assert step.current == place and step.sentence.startswith(f"{place} was reached in")
    assert len(step.trail) - 1 == player.result[place]


def test_a_ring_ends_when_the_queue_holds_just_the_next():
    field, neighbors = open_field(12)
    player = show.search([(0, 0)], neighbors, field)
    rings = [set(player.steps[step].waiting) for step in player.timelines[0].rings]
    assert rings == [
        {place for place, distance in player.result.items() if distance == moves}
        for moves in range(max(player.result.values()) + 1)
    ]


def spins(place):
    while place == 3:
        pass
    return [place + 1]


@pytest.mark.parametrize(
    "neighbors, reason",
    [
        (lambda n: [n + 1], "more than 1,000 places"),
        (lambda n: [2 * n + 1, 2 * n + 2], "more than 1,000 places"),
        (lambda n: itertools.count(n), "more than 1,000 places"),
        (lambda n: [n + 1] * 900, "more than 10,000 moves"),
        (spins, "ran out during neighbors(3)"),
    ],
)
def test_an_endless_search_is_cut_off_and_says_so(neighbors, reason, monkeypatch):
    monkeypatch.setattr(observing, "PLACE_LIMIT", 1000)
    monkeypatch.setattr(observing, "MOVE_LIMIT", 10_000)
    monkeypatch.setattr(observing, "SECONDS", 0.5)
    player = show.search([0], neighbors, goal=-1)
    assert "(cut off)" in repr(player) and reason in repr(player) and "no path" not in repr(player)
    assert player.result[0] == 0 and len(player.result) <= 1000


@pytest.mark.parametrize(
    "answer, message",
    [
        (lambda: 1 / 0, "neighbors((0, 1)) stopped with ZeroDivisionError"),
        (lambda: None, "neighbors((0, 1)) returned None"),
        (lambda: ..., "still has a gap"),
        (lambda: [None], "gave None, which is no place"),
        (lambda: [[0, 2]], "A place must be a tuple, in round brackets: (0, 2)"),
        (lambda: [{0}], "not a (row, col) pair"),
        (lambda: [[(0, 2)]], "a whole list, where one place should be"),
        (lambda: (0, 2), "return [(0, 2)]"),
        (lambda: "up", "should return a list of places"),
        (lambda: [(-1, 1)], "gave (-1, 1), which is off this 2x3 grid"),
        (lambda: [(0, 3)], "off this 2x3 grid"),
        (lambda: [(0, 1.5)], "not a (row, col) pair"),
    ],
)
def test_a_faulty_neighbors_is_played_up_to_its_fault(answer, message):
    player = show.search(
        [(0, 0)], lambda place: answer() if place == (0, 1) else in_the_room(place), ROOM, quiz=True
    )
    assert message in repr(player) and player.result is None
    assert player.step == len(player) - 1 and player.steps[-1].current == (0, 1)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (((0, 0), in_the_room, ROOM), r"write \[\(0, 0\)\]"),
        (([0, 0], in_the_room, ROOM), r"write \[\(0, 0\)\]"),
        (("cold", list), r"write \['cold'\]"),
        (([], list), "at least one"),
        (([(2, 0)], in_the_room, ROOM), "off this 2x3 grid"),
        (([(0, 0)], in_the_room, ROOM, (0, -1)), "the goal is .* off this"),
        (([1], list, lambda a, b: 1), "the third argument is the grid"),
        (([(0, 0)], [(0, 1)]), "do not call it"),
        (([{0}], list), "cannot be a key in a dict"),
        ((["cold"], list, "warm"), "goal='warm'"),
        (([("L", "L", "L")], list, ("R", "R", "R")), "the third argument is the grid"),
        (([(0, 0)], in_the_room, (1, 2)), r"goal=\(1, 2\)"),
        (([(0, 0)], maze.open_neighbors, ROOM), r"called as neighbors\(place\)"),
        (([(0, 0)], in_the_room, ["...", ".."]), "row 1 has length 2"),
        (([(0, 0)], in_the_room, [[1, 100]]), r"the cell at \(0, 1\) holds 100"),
        (([(0, 0)], in_the_room, "data/maze.txt"), "file name"),
        (([(0, 0)], in_the_room, ["." * 201]), "up to 200x200"),
    ],
)
def test_a_wrong_call_says_how_to_mend_it(arguments, message):
    with pytest.raises((TypeError, GridError), match=message):
        show.search(*arguments)


def test_the_plain_loop_does_not_take_a_word_for_its_letters():
    with pytest.raises(TypeError, match="list of places"):
        search.breadth_first("cold", list)


def test_distances_are_not_taken_for_came_from():
    with pytest.raises(TypeError, match="not a came_from"):
        search.path_back(show.search([0], lambda n: [(n + 1) % 5]).result, 3)


@dataclass(frozen=True)
class Bank:
    people: int
    boat: str


@pytest.mark.parametrize(
    "place, label",
    [
        (Bank(3, "left"), "3,left"),
        (frozenset({"dog", "cat"}), "{cat,dog}"),
        (((1, 2), frozenset()), "(1,2),{}"),
        (frozenset({"wolf", "goat", "cabbage"}), "{cabbage,\ngoat,wolf}"),
        ("", "''"),
    ],
)
def test_a_node_shows_what_is_in_its_place_and_not_its_type(place, label):
    assert "\n".join(m.label for m in marks_of(show.search([place], lambda _: []), "name")) == label


def test_among_digits_a_distance_is_always_a_badge():
    player = show.search([(0, 0)], in_the_room, ["F..", ".#7"])
    assert not marks_of(player, "number") and len(marks_of(player, "count")) == 5


def test_neighbors_is_asked_once_a_place_with_its_own_kind_of_place_and_may_print(capsys):
    Point = namedtuple("Point", "row col")

    def neighbors(place):
        print(place.row, place.col, end=";")
        return (Point(np.int64(row), col) for row, col in in_the_room(place))

    player = show.search((Point(0, 0),), neighbors, np.array([[0, 0, 0], [0, 12, -3]]))
    assert capsys.readouterr().out == "0 0;0 1;1 0;0 2;1 2;"
    assert (
        player.result[1, 2] == 3
        and "Point" not in player.animation()
        and "−3" in player.timelines[0].board.text[1]
    )


@pytest.mark.parametrize("grid", [None, ROOM])
@pytest.mark.parametrize("crashes", [False, True])
def test_no_page_holds_the_source_of_neighbors(grid, crashes, tmp_path):
    def neighbors(place):
        the_secret = in_the_room(place)[10] if crashes else in_the_room(place)
        return list(the_secret)

    player = show.search([(0, 0)], neighbors, grid)
    for name, shown in ("a", player), ("b", show.slides(show.Slide("Homework", player))):
        page = shown.save(tmp_path / f"{name}.html").read_text("utf-8")
        assert "came_from[neighbor] = place" in page and "the_secret" not in page


def test_a_places_text_stays_text(tmp_path):
    player = show.search(["<b>"], lambda place: ["</script>", "a&b", "$x$", ""], quiz=True)
    page = player.save(tmp_path / "tree.html").read_text("utf-8")
    assert "&lt;b&gt;" in page and page.count("</script>") == 1 and "'<b>" not in page
    assert player.save(tmp_path / "tree.png").stat().st_size > 1000


@pytest.mark.parametrize("seed", range(8))
def test_the_right_answers_of_a_quiz_are_what_happens_next(seed):
    player = show.search(*random_graph(seed), quiz=True)
    for turn, question in player.timelines[0].questions.items():
        following = player.steps[turn + 1]
        right = [choice.label for choice in question.choices if choice.right]
        if question.several:
            assert right == (list(map(str, following.added)) or ["none of them"])
        else:
            assert right == [" ".join(map(str, following.front))]
    asked = [s for s in player.steps if s.current is not None and random_graph(seed)[1](s.current)]
    assert len(player.timelines[0].questions) == len(asked)


def test_a_search_compares_with_a_maze_and_takes_the_same_steps():
    walls = maze.load(DATA / "maze.txt")
    start, goal = maze.locate(walls, "S"), maze.locate(walls, "G")
    general = show.search([start], partial(maze.open_neighbors, walls), walls, goal)
    pair = show.compare(general, show.maze(walls))
    assert all(a.sentence == b.sentence and a.front == b.front for a, b in pair.steps)
    assert general.result[goal] == len(pair.result[1]) - 1 == 9


@pytest.mark.parametrize(
    "grid",
    [
        "a#\n 7\n",
        "\ufeffa#\r\n 7",
        "\n    a#\n     7\n    ",
        ["a#\n", " 7\n"],
        (("a", "#"), (".", 7)),
    ],
)
def test_a_grid_may_be_typed_in_any_usual_way(grid):
    assert show.grid(grid).timelines[0].board.text == [("a", "#"), (".", "7")]


def test_a_grid_shows_marked_and_numbered_places():
    assert from_image(show.grid(ROOM, {(0, 1), (1, 2)}), 0).cells("marked") == {(0, 1), (1, 2)}
    numbered = show.grid(ROOM, {(0, 0): 0, (1, 1): 12})
    assert [(m.cell, m.label) for m in marks_of(numbered, "number")] == [((0, 0), "0")]
    assert [(m.cell, m.label) for m in marks_of(numbered, "count")] == [((1, 1), "12")]
    for marks, message in [
        ((0, 1), "list of places"),
        ([(0, -1)], "off this"),
        ({(0, 0): "a long text"}, "1 to 5 characters"),
    ]:
        with pytest.raises((TypeError, GridError), match=message):
            show.grid(ROOM, marks)


def test_rings_are_drawn_as_they_were_given():
    rings = [{(0, 0)}, {(0, 1), (1, 0)}, set()]
    player = show.rings(ROOM, rings)
    assert [from_image(player, step).cells("waiting") for step in range(3)] == rings


def test_the_first_queue_is_the_forgetful_search_with_no_word_of_memory():
    grid = day10.load(DATA / "day10-broad.txt")
    plain, forgetful = show.queue(grid), show.bfs(grid, memory=False)
    assert [step.front for step in plain.steps] == [step.front for step in forgetful.steps]
    assert (
        plain.result == 5 and "seen" not in plain.animation() and "memory" not in plain.animation()
    )


def test_a_place_that_is_more_than_a_cell_is_told_how_to_be_drawn():
    def turn(place):
        return [(0, 0, "W")]

    with pytest.raises(GridError, match="at=lambda .* leave out the grid"):
        show.search([(0, 0, "E")], turn, ROOM)
    with pytest.raises(GridError, match="off this 2x3 grid$"):
        show.search([(9, 9)], turn, ROOM)
    assert "same shape as (0, 0)" in repr(show.search([(0, 0, "E")], turn, goal=(0, 0)))
    assert "there is no path" in repr(show.search([(0, 0, "E")], turn, goal=(0, 0, "N")))


def test_places_that_keep_growing_are_cut_off():
    player = show.search([(0,)], lambda place: [(*place, 1)])
    assert "more than 40 MB" in player.steps[-1].sentence and len(player.result) < 4000
