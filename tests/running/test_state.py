"""A check runs a copy, so it touches no variable, and sees when answers depend on earlier calls."""

import pytest

from aoclib import check, day10, generate, hunt
from tests.practice.solutions import SHARED, STACK, with_bug
from tests.support import as_a_cell

MINE = day10.parse(generate.height_map(seed=3))
START = "from functools import cache\nimport numpy as np\nfrom aoclib.day10 import *\n"


def notebook(source):
    names = {"__name__": "__main__"}
    as_a_cell(START + source, names)
    return names


TOTAL = "\ndef solve(grid):\n    return sum(rating(grid, start) for start in trailheads(grid))"
RATING = """
def rating(grid, place):
    if place not in MEMO:
        ups = uphill_neighbors(grid, place)
        MEMO[place] = 1 if height_at(grid, place) == 9 else sum(rating(grid, up) for up in ups)
    return MEMO[place]"""
KEEPING_STATE = {
    "a global count": "n = 0\ndef solve(grid):\n global n\n n += part2(grid)\n return n",
    "a global memo": "MEMO = {}" + RATING + TOTAL,
    "a memo on a class": "class Solver:\n    memo = {}"
    + RATING.replace("MEMO", "Solver.memo")
    + TOTAL,
    "a default argument": RATING.replace("place):\n    if", "place, MEMO={}):\n    if") + TOTAL,
    "a count on a class": "class C:\n n = 0\ndef solve(grid):\n C.n += part2(grid)\n return C.n",
    "a count in a closure": """
def counting():
    n = 0
    def solve(grid):
        nonlocal n
        n += part2(grid)
        return n
    return solve
solve = counting()""",
    "a cache": """
@cache
def rating(place):
    return find_paths(current, place, False)
def solve(grid):
    global current
    current = grid
    return sum(map(rating, trailheads(grid)))""",
}


@pytest.mark.sampled
@pytest.mark.parametrize("ran_before", [False, True], ids=["fresh", "after their own input"])
@pytest.mark.parametrize("source", KEEPING_STATE.values(), ids=KEEPING_STATE)
def test_state_kept_between_calls(source, ran_before):
    solve = notebook(source)["solve"]
    if ran_before:
        assert solve(MINE) == day10.part2(MINE)
    for _ in range(2):
        report = check("day10-part2", solve)
        assert report.verdict == "kept state" and "only if it starts afresh" in report.headline
        assert report.replay().result == report.got != report.expected


@pytest.mark.slow
def test_a_memo_that_is_full_already_is_still_caught():
    names = notebook(KEEPING_STATE["a global memo"])
    names["MEMO"] |= {(row, col): 1 for row in range(200) for col in range(200)}
    assert check("day10-part2", names["solve"]).verdict == "wrong"
    assert len(names["MEMO"]) == 200 * 200


@pytest.mark.parametrize("exercise", ["day10-part1", "day10-part2"], ids=["right", "wrong"])
def test_variables_are_left_as_they_were_found(exercise):
    names = notebook("""
grid, log, table, marks = "mine", ["first"], {"rows": [[1], [2]]}, np.zeros(3)
class Notes:
    calls = 0
    def __init__(self):
        self.last = "none"
notes = Notes()
def solve(g):
    global grid, new
    grid = new = g
    log.append(g)
    table["rows"][0][0] = marks[0] = len(g)
    Notes.calls += 1
    notes.last = notes.other = solve.last = g
    return part1(g)""")

    def variables():
        plain = [names["grid"], "new" in names, names["log"], names["table"], list(names["marks"])]
        return repr([*plain, names["Notes"].calls, vars(names["notes"]), vars(names["solve"])])

    before = variables()
    report = check(exercise, names["solve"])
    assert report.passed == (exercise == "day10-part1") and "outlives" not in str(report)
    assert variables() == before
    hunt(exercise, names["solve"], "0123456789")
    assert variables() == before
    names["log"].append("written after the check")
    names["grid"] = "another"
    before = variables()
    report.replay()
    assert variables() == before


@pytest.mark.slow
def test_a_count_that_is_never_reset_is_wrong_within_one_map():
    names = notebook("""
total = 0
def rating(grid, start):
    global total
    total += find_paths(grid, start, False)
    return total""")
    report = check("day10-rating", names["rating"])
    assert report.verdict == "wrong" and not report.right_for_the_puzzle
    assert "other call" in str(report) and "outlives a call" in str(report)
    assert report.replay().result == report.got != report.expected and names["total"] == 0


def test_state_does_not_hide_a_bug_within_one_grid():
    report = check("day10-part1", with_bug("seen = set()" + STACK, "        seen = set()\n", ""))
    assert report.mistake == SHARED and "outlives a call" in str(report)


def test_a_table_that_is_only_read_is_not_taken_for_a_memo():
    names = notebook(
        "WORTH = {True: 2}\ndef solve(grid):\n return WORTH.get(True, 1) * part1(grid)"
    )
    report = check("day10-part1", names["solve"])
    assert report.verdict == "wrong" and "outlives" not in str(report)


def test_answers_that_differ_by_chance_are_not_put_down_to_state():
    names = notebook(
        "import random\nrng = random.Random(1)\nsolve = lambda grid: rng.randrange(99)"
    )
    report = check("day10-part1", names["solve"])
    assert report.verdict == "wrong" and "outlives" not in str(report)
