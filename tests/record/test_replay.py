import copy
import re
import sys
import threading
from collections import deque
from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest

from aoclib import day04, day10, show
from aoclib.running.guard import run_guarded
from tests.show.pictures import from_image, marks_at
from tests.support import DATA, HEIGHTS, LETTERS, as_a_cell


def test_a_step_is_a_line_with_its_reads_and_variables():
    def corners(board, extra):
        first = board[0][0]
        both = first + board[4][7]
        return both + extra

    player = show.replay(corners, LETTERS, "!")
    assert [step.current for step in player.steps] == [(0, 0), (4, 7), None, None]
    assert player.steps[0].text == "first = board[0][0]"
    assert player.steps[0].variables == {"extra": "'!'", "first": "'X'"}
    assert player.result == "XS!"


def test_a_long_value_is_seen_to_be_cut():
    player = show.replay(lambda grid, n: grid[0][0] + n, HEIGHTS, 10**20)
    assert player.timelines[0].shelves[0][0].chips[0].text == "n=100000000000000…"


def test_loops_and_slices_are_reads_too():
    def total(grid):
        return sum(value for row in grid for value in row) + sum(grid[0][1:3])

    touched = [[t.cell for t in step.touches] for step in show.replay(total, [[1, 2, 3]]).steps]
    assert sum(touched, []) == [(0, 0), (0, 1), (0, 2), (0, 1), (0, 2)]


def test_what_our_helpers_do_shows_at_the_calling_line():
    def ways(grid, place):
        height = day10.height_at(grid, place)
        return height, day10.uphill_neighbors(grid, place)

    steps = show.replay(ways, HEIGHTS, (3, 2)).steps
    assert {step.source.name for step in steps} == {"ways"} and len(steps) == 3
    assert steps[0].current == (3, 2) and len({touch.cell for touch in steps[1].touches}) == 5


class Point(NamedTuple):
    x: int
    y: int

    def __add__(self, other):
        return Point(self.x + other[0], self.y + other[1])


def as_rows_and_columns(grid):
    world = {(r, c): h for r, row in enumerate(grid) for c, h in enumerate(row)}
    queue = deque([(2, 2)])
    while queue:
        r, c = queue.popleft()
        for cell in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if world.get(cell) == world[r, c] + 1:
                queue.append(cell)


def as_points(grid):
    world = {Point(x, y): str(h) for y, row in enumerate(grid) for x, h in enumerate(row)}
    queue = [Point(2, 2)]
    while queue:
        here = queue.pop(0)
        for move in (0, 1), (0, -1), (1, 0), (-1, 0):
            if world.get(here + move) == str(int(world[here]) + 1):
                queue.append(here + move)


def as_complex(grid):
    world = {x + y * 1j: h for y, row in enumerate(grid) for x, h in enumerate(row)}
    queue = [2 + 2j]
    while queue:
        z = queue.pop(0)
        for d in 1j, -1j, 1, -1:
            if world.get(z + d) == world[z] + 1:
                queue.append(z + d)


def as_an_array_with_heights_first(grid):
    world, queue = np.pad(np.array(grid), 1), [(0, 3, 3)]
    while queue:
        h, r, c = queue.pop(0)
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if world[a, b] == h + 1:
                queue.append((h + 1, a, b))


class Walker:
    def __init__(self, grid):
        self.columns, self.queue = [list(column) for column in zip(*grid, strict=True)], [(2, 2)]
        while self.queue:
            x, y = self.queue.pop(0)
            for a, b in (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y):
                if 0 <= a < 7 and 0 <= b < 5 and self.columns[a][b] == self.columns[x][y] + 1:
                    self.queue.append((a, b))


@pytest.mark.parametrize(
    "search", [as_rows_and_columns, as_points, as_complex, as_an_array_with_heights_first, Walker]
)
def test_the_grid_and_its_positions_are_followed_in_any_form(search):
    steps = show.replay(search, HEIGHTS).steps
    reads = [touch for step in steps for touch in step.touches if touch.cell]
    assert len(reads) > 50 and all(
        str(t.value) == str(HEIGHTS[t.cell[0]][t.cell[1]]) for t in reads
    )
    queues = [held for step in steps for name, held in step.positions.items() if "queue" in name]
    waited = {cell for held in queues for cell in held.cells}
    assert waited == {step.current for step in show.bfs(HEIGHTS).steps} - {None}


def test_pairs_with_nothing_to_say_what_they_are_are_not_drawn():
    def tally(grid):
        results = [(1, 3), (2, 4)]
        return grid[4][6], results

    assert all(not step.positions for step in show.replay(tally, HEIGHTS).steps)


def test_sweeps_fold_so_that_a_search_on_a_full_size_map_is_reached():
    def solve(grid):
        seen = [[False for _ in row] for row in grid]
        copy = [[0] * len(row) for row in grid]
        for r in range(len(grid)):
            for c in range(len(grid[0])):
                copy[r][c] = grid[r][c]
        stack = day10.trailheads(grid)
        while stack:
            r, c = stack.pop()
            seen[r][c] = copy[r][c] > 0

    steps = show.replay(solve, day10.load(DATA / "day10-full.txt")).steps
    first_pop = [step.text for step in steps].index("r, c = stack.pop()")
    assert first_pop < 12 and any("A sweep" in step.sentence for step in steps[:first_pop])
    assert steps[first_pop + 1].touches[0].value == 0


def test_writes_change_the_board_and_a_dict_shows_its_numbers():
    def flood(grid):
        distance, queue = {(0, 0): 0}, [(0, 0)]
        while queue:
            r, c = queue.pop(0)
            grid[r][c] = 7
            for cell in (r + 1, c), (r, c + 1):
                if cell[0] < 2 and cell[1] < 3 and grid[cell[0]][cell[1]] == 0:
                    distance[cell] = distance[r, c] + 1
                    queue.append(cell)

    player = show.replay(flood, [[0, 0, 0], [1, 0, 1]])
    picture = from_image(player, len(player) - 1)
    assert "".join(picture.letters.values()) == "777171"
    assert picture.texts["count"] == {(0, 0): "0", (0, 1): "1", (0, 2): "2", (1, 1): "2"}
    assert "".join(from_image(player, 0).letters.values()) == "000101"


def test_printing_is_shown_at_its_step(capsys):
    def chatty(grid):
        first = grid[0][0]
        print("first is", first)

    steps = show.replay(chatty, LETTERS).steps
    assert [step.printed for step in steps] == [
        "",
        "first is X\n",
        "",
    ] and not capsys.readouterr().out


def test_code_with_no_source_gets_its_result_and_says_why_it_has_no_steps():
    names = {}
    exec("def solve(grid):\n return grid[1][2]", names)
    [step] = show.replay(names["solve"], LETTERS).steps
    assert step.sentence == "It returns 'A'. Python kept no source for it, so it has no steps."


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
    assert "wrap" in [mark.kind for mark in marks_at(player.timelines[0], 0)]


@pytest.mark.parametrize("row, col, asked", [(0, 7, (1, 8)), (4, 1, (5, None))])
def test_an_exception_ends_on_the_cell_that_was_asked_for(row, col, asked):
    def diagonal(grid):
        start = grid[row][col]
        return start + grid[row + 1][col + 1]

    last = show.replay(diagonal, LETTERS).steps[-1]
    assert last.touches[-1].asked == asked
    assert last.text.startswith("return start") and "IndexError" in last.sentence


def test_another_exception_ends_on_its_own_line():
    def divide(grid):
        height = grid[2][2]
        share = 1 / height
        return 2 * share

    player = show.replay(divide, HEIGHTS)
    assert player.steps[-1].text == "share = 1 / height"
    assert "ZeroDivisionError" in player.steps[-1].sentence and player.result is None


ENDLESS = [
    "while True: pass",
    "while True: print(grid[0][0])",
    "while True:\n  try: grid[0][0]\n  except: pass",
    "while True:\n  try:\n   while True: pass\n  except: pass",
]


@pytest.mark.sampled
@pytest.mark.parametrize("body", ENDLESS)
@pytest.mark.parametrize("run, said", [(exec, "endless loop"), (as_a_cell, "still going round")])
def test_an_endless_loop_is_stopped(body, run, said, request):
    if run is exec:  # With no source, only its time stops it.
        request.getfixturevalue("impatient")
    names = {}
    run(f"def spin(grid):\n {body}", names)
    assert said in show.replay(names["spin"], LETTERS).steps[-1].sentence
    assert sys.exception() is None


def test_endless_recursion_is_stopped_whatever_the_recursion_limit():
    def dive(grid):
        sys.setrecursionlimit(10**6)
        return sum(dive(grid) for _ in grid)

    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**6)
    try:
        ending = show.replay(dive, LETTERS).steps[-1].sentence
        assert "too deep to show in full" in ending and "RecursionError" in ending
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


def test_a_grid_whose_rows_have_moved_is_read_rightly_or_not_at_all():
    def padded(grid):
        grid.insert(0, [9, 9])
        return grid[1][1]

    assert [s.current for s in show.replay(padded, [[1, 2]]).steps if s.current] in ([], [(0, 1)])


@pytest.mark.slow
def test_no_stop_arrives_after_a_run_has_been_stopped():
    def spin():
        queue = deque([0])
        while True:
            queue.append(queue[-1] + 1)

    threads = threading.active_count()
    for _ in range(30):
        assert run_guarded(spin, seconds=0.005).exceeded
        assert run_guarded(lambda: sum(n for n in range(20_000))).result == 199_990_000
    assert threading.active_count() == threads


def by_numpy(grid):
    return int((np.array([list(row) for row in grid]) == "X").sum())


def by_regex(grid):
    return len(re.findall("X", "".join(grid)))


@pytest.mark.parametrize("function", [by_numpy, by_regex])
def test_hidden_work_gets_its_result_and_an_honest_sentence(function):
    player = show.replay(function, LETTERS)
    assert player.result == 6
    assert "is hidden" in player.steps[-1].sentence


def test_callables_and_grids_of_other_kinds():
    assert show.replay(partial(day04.find_words, word="SAM"), LETTERS).result == day04.find_words(
        LETTERS, "SAM"
    )
    assert show.replay(len, LETTERS).result == 5
    assert show.replay(lambda grid: grid[1, 1], np.array(HEIGHTS)).result == 8
    assert show.replay(lambda grid: grid[0][1], ((10, 200),)).steps[0].current == (0, 1)


def test_an_object_for_each_cell():
    def by_objects(grid):
        cells = [[SimpleNamespace(height=height, seen=False) for height in row] for row in grid]
        return cells[1][2].height

    assert show.replay(by_objects, HEIGHTS).steps[-2].current == (1, 2)


def first_column(grid):
    for row in range(2):
        yield grid[row][0]


def test_a_generator_is_not_told_by_its_address():
    def solve(grid):
        letters = first_column(grid)
        return next(letters)

    assert show.replay(solve, LETTERS).steps[0].sentence == "Now `letters` is a generator."


def test_a_loop_over_a_generator_ends_on_its_own_line():
    def solve(grid):
        word = ""
        for letter in first_column(grid):
            word += letter
        for letter in "AS":
            word += letter
        return word

    ending = "The loop over `first_column(grid)` ends, after 2 turns."
    lines = [step.text for step in show.replay(solve, LETTERS).steps if ending in step.sentence]
    assert lines == ["for letter in first_column(grid):"]
