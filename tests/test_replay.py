import copy
import re
import sys
import threading
from collections import deque
from functools import partial

import numpy as np
import pytest

from aoclib import day04, day10, show
from aoclib.record.learner import recorder
from aoclib.record.learner.guard import run_guarded
from tests.support import DATA, HEIGHTS, LETTERS


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(recorder, "SECONDS", 0.3)


def lit_line(step):
    return step.source.lines[step.line - step.source.first].strip()


def test_reads_come_in_order_beside_their_lines():
    def corners(board, extra):
        first = board[0][0]
        return first + board[4][7] + extra

    player = show.replay(corners, LETTERS, "!")
    assert [step.current for step in player.steps] == [(0, 0), (4, 7), None]
    assert lit_line(player.steps[0]) == "first = board[0][0]"
    assert player.steps[1].variables == {"extra": "'!'", "first": "'X'"}
    assert player.result == "XS!"


def test_a_long_value_is_seen_to_be_cut():
    player = show.replay(lambda grid, n: grid[0][0] + n, HEIGHTS, 10**15)
    assert player.reels[0].scenes[0].shelves[0].chips[0].text == "n=10000000000…"


def test_loops_and_slices_are_reads_too():
    def total(grid):
        return sum(value for row in grid for value in row) + sum(grid[0][1:3])

    steps = [step for step in show.replay(total, [[1, 2, 3]]).steps if step.read]
    assert [step.read.cells for step in steps] == [
        ((0, 0),),
        ((0, 1),),
        ((0, 2),),
        ((0, 1), (0, 2)),
    ]


def test_collections_of_positions_keep_their_own_names_inside_helpers():
    def look(grid, cell):
        return grid[cell[0]][cell[1]]

    def walk(grid):
        moves = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        todo, been, cost = deque([((0, 1), 5)]), {(0, 0)}, {(1, 1): 3}
        return look(grid, (2, 2)), moves, todo, been, cost

    player = show.replay(walk, HEIGHTS)
    held = {name: positions.cells for name, positions in player.steps[0].positions.items()}
    assert held == {"todo": ((0, 1),), "been": ((0, 0),), "cost": ((1, 1),)}
    assert {"in todo", "in been", "in cost"} <= set(player.reels[0].legend.values())


def test_recursion_shows_its_depth():
    def run(grid, col=0):
        return 0 if col == 300 else grid[0][col % 3] + run(grid, col + 1)

    player = show.replay(run, [[1, 2, 3]])
    assert [step.depth for step in player.steps[:300]] == list(range(1, 301))
    assert player.result == 600


@pytest.mark.parametrize("asked, landed", [((-1, 2), (4, 2)), ((0, -2), (0, 6))])
def test_a_negative_index_wraps(asked, landed):
    player = show.replay(lambda grid: grid[asked[0]][asked[1]], LETTERS)
    assert player.steps[0].current == landed
    assert f"asks for {asked}" in player.steps[0].sentence and "wraps" in player.steps[0].sentence
    assert "wrap" in [mark.kind for mark in player.reels[0].scenes[0].marks]


@pytest.mark.parametrize("row, col", [(0, 7), (4, 1)])
def test_an_exception_ends_on_the_cell_that_was_asked_for(row, col):
    def diagonal(grid):
        start = grid[row][col]
        return start + grid[row + 1][col + 1]

    last = show.replay(diagonal, LETTERS).steps[-1]
    assert last.read.asked == (row + 1, col + 1)
    assert lit_line(last).startswith("return start") and "IndexError" in last.sentence


def test_another_exception_ends_on_its_own_line():
    def divide(grid):
        height = grid[2][2]
        share = 1 / height
        return 2 * share

    player = show.replay(divide, HEIGHTS)
    assert lit_line(player.steps[-1]) == "share = 1 / height"
    assert "ZeroDivisionError" in player.steps[-1].sentence and player.result is None


ENDLESS = [
    "while True: pass",
    "while True: print(grid[0][0])",
    "while True:\n  try: grid[0][0]\n  except: pass",
    "while True:\n  try:\n   while True: pass\n  except: pass",
]


@pytest.mark.parametrize("body", ENDLESS)
def test_an_endless_loop_is_stopped(body, impatient):
    names = {}
    exec(f"def spin(grid):\n {body}", names)
    assert "endless loop" in show.replay(names["spin"], LETTERS).steps[-1].sentence


def test_endless_recursion_is_stopped_whatever_the_recursion_limit():
    def dive(grid):
        sys.setrecursionlimit(10**6)
        return sum(dive(grid) for _ in grid)

    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**6)
    try:
        assert "RecursionError" in show.replay(dive, LETTERS).steps[-1].sentence
        assert sys.getrecursionlimit() == 10**6
    finally:
        sys.setrecursionlimit(limit)


@pytest.mark.parametrize("day, name", [(day04, "day04-full.txt"), (day10, "day10-full.txt")])
def test_a_long_run_still_gets_its_result(day, name):
    grid = day.load(DATA / name)
    player = show.replay(day.part1, grid)
    assert player.result == day.part1(grid)
    assert "too long to show" in player.steps[-1].sentence


def test_interrupt_gets_through_and_the_tracer_is_given_back():
    def interrupted(grid):
        raise KeyboardInterrupt

    def other_tracer(*_):
        return None

    before = sys.gettrace()
    sys.settrace(other_tracer)
    try:
        with pytest.raises(KeyboardInterrupt):
            show.replay(interrupted, LETTERS)
        show.bfs(HEIGHTS)
        assert sys.gettrace() is other_tracer
    finally:
        sys.settrace(before)


def test_the_callers_grid_and_the_result_are_untouched():
    def flood(grid):
        grid[0][0] = 99
        grid.append(copy.deepcopy(grid)[1])
        return grid

    grid = [[1, 2], [3, 4]]
    result = show.replay(flood, grid).result
    assert grid == [[1, 2], [3, 4]] and result == [[99, 2], [3, 4], [3, 4]]
    assert {type(result), *map(type, result)} == {list}


def test_code_that_asks_for_a_rows_type_gets_the_plain_one():
    assert show.replay(lambda grid: type(grid[0]) is str, LETTERS).result is True


def test_a_padded_grid_is_not_said_to_wrap():
    def padded(grid):
        grid.insert(0, [9, 9])
        return grid[1][1]

    assert "wraps" not in show.replay(padded, [[1, 2]]).steps[0].sentence


def test_no_stop_arrives_after_a_run_has_been_stopped():
    def spin():
        queue = deque([0])
        while True:
            queue.append(queue[-1] + 1)

    threads = threading.active_count()
    for _ in range(30):
        assert run_guarded(spin, seconds=0.005).timed_out
        assert run_guarded(lambda: sum(n for n in range(20_000))).result == 199_990_000
    assert threading.active_count() == threads


def by_numpy(grid):
    return int((np.array([list(row) for row in grid]) == "X").sum())


def by_regex(grid):
    return len(re.findall("X", "".join(grid)))


def by_copy(grid):
    cells = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    found = []
    for cell, letter in cells.items():
        if letter == "X":
            found.append(cell)
    return len(found)


@pytest.mark.parametrize("function", [by_numpy, by_regex, by_copy])
def test_hidden_work_gets_its_result_and_an_honest_sentence(function):
    player = show.replay(function, LETTERS)
    assert player.result == 6
    assert "cannot be seen" in player.steps[-1].sentence


def test_work_on_a_copy_plays_as_lines_and_locals():
    steps = show.replay(by_copy, LETTERS).steps
    assert {step.positions["found"].size for step in steps if "found" in step.positions} == set(
        range(7)
    )


def test_callables_and_grids_of_other_kinds():
    assert show.replay(partial(day04.find_words, word="SAM"), LETTERS).result == day04.find_words(
        LETTERS, "SAM"
    )
    assert show.replay(len, LETTERS).result == 5
    assert show.replay(lambda grid: grid[1, 1], np.array(HEIGHTS)).result == 8
    assert show.replay(lambda grid: grid[0][1], ((10, 200),)).steps[0].current == (0, 1)
