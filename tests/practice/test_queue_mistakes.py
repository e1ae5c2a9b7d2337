"""The mistakes that people make with a queue, and in writing `neighbors`."""

import pytest

from aoclib import Exercise, check, hunt, or_ours, show
from aoclib.practice.exercises.catalogue import EXERCISES
from tests.show.pictures import marks_at, saved_texts
from tests.support import as_a_cell, defined_by

IMPORTS = """
import collections
from collections import deque
import numpy as np
from aoclib.day10 import cardinal_neighbors, height_at, in_grid, uphill_neighbors
from aoclib.maze import locate, open_neighbors
"""
RIGHT = {
    "maze-distances": """
def solve(walls):
    start = locate(walls, "S")
    distance, queue, turns = {start: 0}, deque([start]), 0
    seen = [[False] * len(walls[0]) for _ in walls]
    seen[start[0]][start[1]] = True
    while queue:
        place = queue.popleft()
        turns += 1
        for r, c in open_neighbors(walls, place):
            if not seen[r][c]:
                seen[r][c] = True
                distance[r, c] = distance[place] + 1
                queue.append((r, c))
    return distance
""",
    "day10-highest": """
def solve(grid, start):
    queue, turns = deque([start]), 0
    while queue:
        place = queue.popleft()
        turns += 1
        queue.extend(uphill_neighbors(grid, place))
    return height_at(grid, place)
""",
    "day10-sources": """
def below(grid, place):
    near = [n for n in cardinal_neighbors(place) if in_grid(grid, n)]
    return [n for n in near if height_at(grid, n) == height_at(grid, place) - 1 >= 0]

def solve(grid, summit):
    queue, seen, found = deque([summit]), set(), 0
    while queue:
        place = queue.popleft()
        if place not in seen:
            seen.add(place)
            found += height_at(grid, place) == 0
            queue.extend(below(grid, place))
    return found
""",
    "came-from": """
def solve(starts, neighbors):
    came_from, queue = dict.fromkeys(starts), list(starts)
    while queue:
        place = queue.pop(0)
        for neighbor in neighbors(place):
            if neighbor not in came_from:
                came_from[neighbor] = place
                queue.append(neighbor)
    return came_from
""",
    "day10-part2": """
def solve(grid):
    ground = np.array(grid)
    trails = (ground == 0).astype(int)
    for height in range(1, 10):
        padded = np.pad(trails, 1)
        around = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
        trails = around * (ground == height)
    return trails.sum()
""",
    "day10-neighbors": """
def solve(grid, place):
    near = [n for n in cardinal_neighbors(place) if in_grid(grid, n)]
    return [n for n in near if height_at(grid, n) == height_at(grid, place) + 1][::-1]
""",
}
ROWS = "[[False] * len(walls[0]) for _ in walls]", "[[False] * len(walls[0])] * len(walls)"


def edited(exercise, *edits):
    source = RIGHT[exercise]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return defined_by(IMPORTS + source)["solve"]


@pytest.mark.sampled
@pytest.mark.parametrize("exercise", RIGHT)
def test_the_unedited_solutions_pass(exercise):
    assert check(exercise, edited(exercise)).passed


@pytest.mark.sampled
@pytest.mark.parametrize(
    "exercise, edits, said",
    [
        ("maze-distances", ("popleft()", "pop()"), "queue.pop() takes from the back"),
        ("day10-highest", ("popleft()", "pop()"), "the newest item comes off first"),
        ("came-from", ("pop(0)", "pop()"), "takes from the back"),
        ("maze-distances", ("deque([start])", "deque(start)"), "deque(start) takes start apart"),
        ("day10-sources", ("deque([summit])", "collections.deque(summit)"), "takes summit apart"),
        ("maze-distances", ROWS, "a change to one row shows in all of them"),
        ("maze-distances", (ROWS[0], "len(walls) * [[0] * len(walls[0])]"), "the very same row"),
        ("maze-distances", ("deque([start])", "deque([start[0], start[1]])"), "holds each piece"),
        ("came-from", ("pop(0)", "pop(-1)"), "takes from the back"),
        ("day10-highest", ("extend", "append"), "adds a whole list as one item"),
        ("day10-part2", ("(ground == height)", "ground == height"), "around * ground first"),
        ("maze-distances", ("distance[place] + 1", "turns"), "turns of the loop are counted"),
        (
            "maze-distances",
            ("distance[place] + 1", "turns", "walls, place)", "walls, place)[::-1]"),
            "turns of the loop are counted",
        ),
        ("day10-highest", ("height_at(grid, place)", "turns - 1"), "turns of the loop are counted"),
        ("day10-highest", ("(grid, place))", "(grid, place)[:1])"), "should give"),
        ("day10-sources", ("seen.add(place)", "pass"), "should give"),
        ("day10-sources", ("height_at(grid, place) == 0", "1"), "should give"),
        (
            "day10-sources",
            ("n) == height_at(grid, place) - 1 >= 0", "n) in range(height_at(grid, place))"),
            "should give",
        ),
        ("day10-neighbors", ("[::-1]", "[1:]"), "It lacks ("),
        ("day10-neighbors", ("==", ">="), "It should not hold ("),
        ("day10-neighbors", ("[::-1]", " * 2"), "more than once"),
        ("day10-neighbors", ("return [n ", "return [list(n) "), "in round brackets"),
    ],
)  # fmt: skip
def test_a_mistake_is_explained(exercise, edits, said):
    function = edited(exercise, *edits)
    assert said in repr(check(exercise, function))


@pytest.mark.parametrize(
    "exercise, edits",
    [
        ("maze-distances", ("popleft()", "pop()", "] + 1", "] + 2")),
        ("day10-sources", ("popleft()", "pop()", "seen.add(place)", "pass")),
        # The edit mends the first grid that goes wrong, but not the large ones.
        ("maze-distances", (*ROWS, "] + 1", "] + 1 + (len(walls) > 6)")),
    ],
)
def test_an_edit_that_does_not_mend_every_answer_is_not_told(exercise, edits):
    report = check(exercise, edited(exercise, *edits))
    assert report.verdict == "wrong" and "in your code" not in repr(report).lower()


def test_a_stack_is_no_mistake_where_the_order_does_not_matter():
    assert check("day10-sources", edited("day10-sources", "popleft()", "pop()")).passed


def test_came_from_may_be_built_in_any_order_of_neighbours():
    backwards = edited(
        "came-from", "neighbors(place)", "neighbors(place)[::-1]", "list(starts)", "starts[::-1]"
    )
    assert check("came-from", backwards).passed


def test_a_wrong_neighbour_is_drawn_even_off_the_grid():
    def spreads_to(field, place):
        return [*EXERCISES["fire"].reference(field, place)[1:], (-1, 0)]

    picture = saved_texts(check("fire", spreads_to))
    assert "missed" in picture and "should not be there" in picture


def test_a_move_that_changes_nothing_is_harmless_in_the_jugs_but_a_false_one_is_not():
    right = EXERCISES["jugs"].reference
    assert check("jugs", lambda jugs: [jugs, *right(jugs), *right(jugs)]).passed
    assert "should not hold (1, 1)" in repr(check("jugs", lambda jugs: [(1, 1), *right(jugs)]))


HAMMER = """
def solve(walls):
    queue, seen = deque([(locate(walls, "S"), 0, 0)]), set()
    while queue:
        place, broken, moves = queue.popleft()
        if place == locate(walls, "G") and broken < 2:
            return moves
        if broken < 2 and KEY not in seen:
            seen.add(KEY)
            for r, c in cardinal_neighbors(place):
                if in_grid(walls, (r, c)):
                    queue.append(((r, c), broken + (walls[r][c] == "#"), moves + 1))
"""


@pytest.mark.parametrize("key, verdict", [("(place, broken)", "passed"), ("place", "wrong")])
def test_the_hammer_needs_a_place_that_knows_whether_it_has_been_used(key, verdict):
    solve = defined_by(IMPORTS + HAMMER.replace("KEY", key))["solve"]
    assert check("hammer", solve).verdict == verdict


@pytest.mark.sampled
@pytest.mark.parametrize(
    "old, new, mistake",
    [
        ("return moves", "return moves + 1", "every answer is 1 too high"),
        ("return moves", "return min(moves, 100)", None),
        ('broken + (walls[r][c] == "#")', "0", None),
        ("in_grid(walls, (r, c))", "0 <= r < len(walls) and -1 <= c < len(walls[0])", None),
        ("in_grid(walls, (r, c))", "-1 <= r < len(walls) and 0 <= c < len(walls[0])", None),
    ],
)
def test_slips_with_the_hammer_are_caught(old, new, mistake):
    source = HAMMER.replace("KEY", "(place, broken)").replace(old, new)
    report = check("hammer", defined_by(IMPORTS + source)["solve"])
    assert (report.verdict, report.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    "asking, words",
    [("neighbors[place]", "round brackets"), ("neighbors.get(place, [])", "no attribute 'get'")],
)
def test_neighbors_cannot_be_used_as_a_dict(asking, words):
    source = f"def explore(starts, neighbors):\n    place = starts[0]\n    return {asking}"
    assert words in repr(check("came-from", defined_by(source)["explore"]))


def test_a_crash_in_a_helper_also_names_the_line_that_called_it():
    names = defined_by(
        "def look_up(place):\n    return {}[place]\n"
        "def solve(walls):\n    return look_up((0, 2))\n"
        "def alone(walls):\n    return [\n        {}[row] for row in walls\n    ]"
    )
    said = repr(check("hammer", names["solve"]))
    assert "return {}[place]\nIt got there from this line: return look_up((0, 2))" in said
    assert "It got there" not in repr(check("hammer", names["alone"]))


@pytest.mark.parametrize(
    "text, is_broken, moves",
    [(".~~...\n......", False, 5), (". ~ ~ ~ . .\n\n. . . . . .\n", True, 7)],
)
def test_the_hunt_in_the_mud_draws_a_quickest_route(text, is_broken, moves):
    player = hunt("quickest-walk", lambda land: 5 + land[0].count("~"), text)
    route = [mark for mark in marks_at(player.timelines[0], 0) if mark.kind == "trail"]
    assert (player.result, bool(player.timelines[0].stressed), len(route)) == (
        is_broken,
        is_broken,
        moves,
    )
    assert sum(2 if player.grid[r][c] == "~" else 1 for r, c in (m.to for m in route)) == 7


def test_a_search_from_an_installed_package_is_not_taken_for_ours():
    names = {"__name__": "pupil"}
    source = "def solve(walls):\n    return 1 / 0"
    exec(compile(source, "/somewhere/site-packages/pupil.py", "exec"), names)
    said = repr(show.maze("S.G", names["solve"]))
    assert said.startswith("Replay of solve") and "ZeroDivisionError" in said


def test_ours_stands_in_for_a_gap_and_says_so(capsys):
    names = defined_by(
        "def gap(walls):\n    ...\ndef uses_it(walls):\n    return gap(walls)\n"
        "def wrong(walls):\n    return {}"
    )
    assert or_ours("maze-distances", names["wrong"]) is names["wrong"]
    assert not capsys.readouterr().out
    assert or_ours("maze-distances", names["wrong"], must_pass=True)(["SG"])[0, 1] == 1
    assert "does not pass" in capsys.readouterr().out
    right = edited("maze-distances")
    assert or_ours("maze-distances", right, must_pass=True) is right
    for name in "gap", "uses_it":
        player = show.maze("S.G", or_ours("maze-distances", names[name]))
        assert player.result == {(0, 0): 0, (0, 1): 1, (0, 2): 2}
        assert capsys.readouterr().out.startswith(f"{name} is not finished")
        assert player.timelines[0].code is None


def test_a_picture_goes_on_past_a_task_that_check_found_unfinished(capsys):
    names = defined_by(
        "def spreads_to(field, place):\n    ...\n"
        "def neighbors(place):\n    return spreads_to(['..#'], place)\n"
        "def distance_map(walls):\n    ..."
    )
    gap = names["spreads_to"]
    assert show.search([(0, 0)], names["neighbors"]).result is None  # It has not been checked.
    check("fire", gap), check("maze-distances", names["distance_map"])
    assert show.search([(0, 0)], names["neighbors"]).result == {(0, 0): 0, (0, 1): 1}
    assert capsys.readouterr().out.startswith("spreads_to is not finished")
    assert names["spreads_to"] is gap and names["neighbors"]((0, 0)) is None
    player = show.maze("S.G", names["distance_map"])
    assert player.result[0, 2] == 2 and player.timelines[0].code is None

    as_a_cell("def spreads_to(field, place):\n    return []", names)
    capsys.readouterr()
    assert check("fire", names["spreads_to"]).verdict == "wrong"
    assert show.search([(0, 0)], names["neighbors"]).result == {(0, 0): 0}
    assert not capsys.readouterr().out


def test_a_teachers_reference_never_stands_in():
    gap = defined_by("def gap(n):\n    ...")["gap"]
    assert check(Exercise(lambda n: [n % 3 + 1], [1]), gap).verdict == "not attempted"
    assert show.search([1], gap).result is None
