"""A replay draws nothing without evidence, and every caption tells something."""

import sys
from collections import defaultdict, deque
from queue import Queue

import pytest

from aoclib import day10, maze, show
from aoclib.grid import GridError
from aoclib.record.learner import recorder
from aoclib.running import stopping
from aoclib.running.authorship import is_library
from tests.show.pictures import from_image, marks_of
from tests.support import HEIGHTS, LETTERS, defined_by


def sentences(source, grid=LETTERS, *arguments):
    return [s.sentence for s in show.replay(defined_by(source)["solve"], grid, *arguments).steps]


def test_captions_tell_tests_calls_and_what_came_back():
    source = """
def inside(row):
    return 0 < row < 5
def solve(grid):
    found = []
    for row in range(2):
        if not inside(row) or grid[row][0] == "Q":
            continue
        found.append(row)
    return len(found) + inside(2)
"""
    assert sentences(source, ["XM", "AS"]) == [
        "Now `found` is [].",
        "Now `row` is 0.",
        "It calls `inside(0)`.",
        "`0 < row < 5` is `0 < 0 < …`, which is false. `inside` returns False.",
        "`inside(row)` is false. The `if` is taken.",
        "It skips the rest of this turn.",
        "Now `row` is 1.",
        "It calls `inside(1)`.",
        "`0 < row < 5` is `0 < 1 < 5`, which is true. `inside` returns True.",
        "`inside(row)` is true. It reads (1, 0): 'A'. "
        "`grid[row][0] == 'Q'` is `'A' == 'Q'`, which is false. The `if` is skipped.",
        "It calls `found.append(1)`.",
        "The loop over `range(2)` ends, after 2 turns.",
        "It calls `inside(2)`.",
        "`0 < row < 5` is `0 < 2 < 5`, which is true. `inside` returns True.",
        "`solve` returns 2.",
        "It returns 2.",
    ]


def test_a_caught_error_is_told_and_a_bounds_test_has_no_hidden_work():
    source = "def solve(grid):\n    try:\n        grid[9][0]\n    except IndexError:\n        pass"
    assert "off the grid. It raises IndexError" in sentences(source)[0]
    assert (
        sentences("def solve(grid, row):\n    return row < len(grid)", LETTERS, 1)[-1]
        == "It returns True."
    )


def test_captions_of_handlers_and_of_several_tests_on_a_line():
    source = """
def solve(grid):
    try:
        grid[9]
    except KeyError:
        pass
    except IndexError:
        word = "MAM"
    if 0 <= len(word) < 4 and (word == "MAS" or "SAM"):
        return word
"""
    told = sentences(source)
    assert told[1] == "This `except` catches the error."
    assert told[3] == (
        "`0 <= 3 < 4` is true. `'MAM' == 'MAS'` is false. `'SAM'` counts as true. "
        "The `if` is taken."
    )


@pytest.mark.parametrize(
    "line, told",
    [
        ("return len(q) == q.pop()", "`len(q) == q.pop()` is `2 == 2`, which is true"),
        ("return best < explore()", "`best < explore()` is `1 < 5`, which is true"),
        ("return g[1][sum(q)]", "It reads (1, 3): 'S'"),
        ("return g[1][q.pop() if q else 0]", "It reads (1, 2): 'A'"),
    ],
)
def test_operands_are_told_as_they_really_were(line, told):
    source = f"""
def solve(g):
    q, best = [1, 2], 1
    def explore():
        nonlocal best
        best = 5
        return best
    {line}"""
    assert told in sentences(source)[-2]


def test_each_test_of_a_condition_over_several_lines_is_on_its_own():
    source = "def solve(g):\n    if (len(g) > 1\n        and g[0][0] == 'Q'):\n        pass"
    steps = show.replay(defined_by(source)["solve"], LETTERS).steps
    assert [(step.line, len(step.tests)) for step in steps[:2]] == [(2, 1), (3, 1)]
    assert "The `if` is skipped." in steps[1].sentence


def test_the_source_has_line_numbers():
    player = show.replay(defined_by("\n\ndef solve(g):\n    return g[0][0]")["solve"], LETTERS)
    assert r"<mark data-line=\"4\"" in player.animation().replace("\\u003c", "<")


def test_a_generator_that_is_thrown_away_is_not_gone_back_into():
    source = "def some():\n    yield 1\ndef solve(grid):\n    for n in some():\n        return n"
    assert not any("goes back" in sentence for sentence in sentences(source))


def test_a_rearranged_copy_of_a_symmetric_grid_is_read_rightly_or_not_at_all():
    def transposed(grid):
        columns = list(zip(*grid, strict=True))
        return columns[0][1]

    def flipped(grid):
        rows = grid[::-1]
        return rows[0][1]

    assert not any(step.touches for step in show.replay(transposed, ["XM", "MA"]).steps)
    assert show.replay(flipped, ["XM", "AS", "XM"]).steps[1].current == (2, 1)


def test_a_test_is_told_as_it_was_written():
    source = "def solve(grid):\n    if grid is not None and (n := len(grid)) > 9:\n        pass"
    assert sentences(source)[0].startswith(
        "`grid is not None` is true. `(n := len(grid)) > 9` is `5 > 9`"
    )


def test_a_line_that_reads_the_whole_maze_does_not_hide_it():
    player = show.maze(["S.#.", "....", ".#.G"], distance_map)
    assert "reads 12 cells" in player.steps[0].sentence and not marks_of(player, "current", 0)


def test_a_change_that_was_not_seen_is_drawn_whole():
    def flipped(grid):
        grid.reverse()
        return grid[0][0]

    player = show.replay(flipped, [[1, 2], [3, 4]])
    assert "".join(from_image(player, 1).letters.values()) == "3412"


def test_a_function_that_an_error_passes_through_returns_nothing():
    source = """
def peek(grid):
    try:
        return grid[9][0]
    finally:
        done = True
def solve(grid):
    try:
        peek(grid)
    except IndexError:
        pass
    return next(iter([]))
"""
    steps = show.replay(defined_by(source)["solve"], LETTERS).steps
    assert not any("returns" in step.sentence for step in steps)
    assert steps[-1].text == "return next(iter([]))" and "StopIteration" in steps[-1].sentence


def distance_map(walls, moves=day10.cardinal_neighbors):
    start = maze.locate(walls, "S")
    distance, queue = {start: 0}, deque([start])
    while queue:
        for row, col in moves(place := queue.popleft()):
            is_open = day10.in_grid(walls, (row, col)) and walls[row][col] != "#"
            if is_open and (row, col) not in distance:
                distance[row, col] = distance[place] + 1
                queue.append((row, col))
    return distance


def knights_map(walls):
    jumps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
    return distance_map(walls, lambda place: [(place[0] + a, place[1] + b) for a, b in jumps])


@pytest.mark.parametrize("search", [distance_map, knights_map])
@pytest.mark.parametrize("walls", [["S...", "....", "...G"], ["S.#.", "....", ".#.G"]])
def test_distances_are_not_taken_for_a_maze_of_blanks(search, walls):
    player = show.maze(walls, search)
    assert not any(step.rewritten or any(t.wrote for t in step.touches) for step in player.steps)
    assert {name for step in player.steps for name in step.positions} == {"distance", "queue"}
    assert max(
        (s.positions["distance"].cells for s in player.steps if "distance" in s.positions), key=len
    ) == tuple(search(walls))
    assert from_image(player, 0).letters[0, 0] == "S"


def test_distances_that_come_to_equal_the_heights_are_not_the_grid():
    def climb(grid):
        distance = {(0, 0): 0}
        for col in 1, 2, 3:
            if (0, col) not in distance:
                distance[0, col] = distance[0, col - 1] + 1
        return distance[0, 2]

    assert not any(step.touches for step in show.replay(climb, [[0, 1, 2, 3]]).steps)


@pytest.mark.parametrize("grid", [["XMAS"], ["X", "M", "A", "S"], ["XM", "AS"]])
def test_the_word_is_not_the_grid_that_spells_it(grid):
    def spell(grid):
        words, rest = ["XMAS", "SAMX"], "XMAS"[3:]
        return "XMAS"[len(grid) - 1], words[0][1], rest[0]

    assert not any(step.touches for step in show.replay(spell, grid).steps)


def test_a_seen_that_once_held_all_the_trailheads_is_not_read_as_the_grid():
    def search(grid):
        seen = {(0, 0), (1, 2)}
        if (0, 1) not in seen:
            seen.add((0, 1))

    assert not any(step.touches for step in show.replay(search, [[0, 1, 2], [3, 4, 0]]).steps)


@pytest.mark.parametrize("ways", [[(-1, -1), (1, 1)], [(0, 1), (1, 0)], [(1, 1), (2, 2), (1, 2)]])
@pytest.mark.parametrize("start", [(0, 0), (1, 1)])
def test_pairs_that_are_only_added_to_a_place_are_listed_and_not_drawn(ways, start):
    def look(grid, row, col, given):
        ways, letters = list(given), grid[row][col]
        for d_row, d_col in ways:
            letters += grid[row + d_row][col + d_col]
        return [grid[row + way[0]][col + way[1]] for way in ways]

    steps = show.replay(look, LETTERS, *start, ways).steps
    assert not any(step.positions for step in steps)
    assert steps[0].variables["ways"] == repr(ways)


def test_a_copy_of_the_grid_is_not_drawn_as_places():
    def copy(grid):
        world = {}
        for y, row in enumerate(grid):
            for x, letter in enumerate(row):
                world[x, y] = letter
        return world[2, 0]

    steps = show.replay(copy, ["XXA", "SAM", "MXS"]).steps
    assert steps[-2].current == (0, 2) and not any(step.positions for step in steps)


def test_one_set_is_drawn_once_whatever_it_is_called():
    class Map:
        def __init__(self, grid):
            self.grid, self.seen = grid, set()

        def visit(self, row, col):
            if self.grid[row][col]:
                self.seen.add((row, col))

    def walk(grid):
        m = Map(grid)
        for col in range(4):
            m.visit(0, col)

    drawn = [set(s.positions) for s in show.replay(walk, HEIGHTS).steps if s.source.name == "visit"]
    assert drawn and all(names == {"m.seen"} for names in drawn)


def test_watching_adds_nothing_to_a_defaultdict():
    def peek(grid):
        world = defaultdict(str, {(r, c): grid[r][c] for r in range(2) for c in range(3)})
        return world.get((5, 5)) == world.get((0, 0)), len(world)

    player = show.replay(peek, ["XMA", "SAM"])
    assert player.result == (False, 6) and player.steps[-2].current == (0, 0)


@pytest.mark.parametrize("joint", ["", "\n"])
def test_a_flat_copy_is_read_by_its_own_stride(joint):
    def flat(grid, joint):
        text = joint.join(grid)
        return text[2 * (len(grid[0]) + len(joint)) + 3]

    assert show.replay(flat, LETTERS, joint).steps[1].touches[0][:2] == ((2, 3), LETTERS[2][3])


def test_a_row_may_be_replaced_by_anything():
    def largest(grid):
        for i in range(len(grid)):
            grid[i] = sum(grid[i])
        return max(grid)

    assert show.replay(largest, [[1, 2], [3, 4]]).steps[-1].sentence.startswith("It returns 7.")


@pytest.mark.parametrize("method", ["Log.draft", "Log.finished", "Recorder.shown"])
def test_an_error_in_the_recorder_ends_the_drawing_and_not_the_run(method, monkeypatch):
    def careful(grid):
        try:
            return [row for row in range(3) if grid[row][0] == "X"] and day10.in_grid(grid, (0, 0))
        except Exception:
            return "it reached my code"

    def broken(*_, **__):
        raise TypeError("a slip")

    monkeypatch.setattr(f"{recorder.__name__}.{method}", broken)
    player = show.replay(careful, LETTERS)
    assert player.result is True
    assert "The recorder failed (TypeError: a slip)" in player.steps[-1].sentence


def spin(grid):
    while True:
        sum(range(100_000))


def wait(grid):
    Queue().get()


def dive(grid):
    return dive(grid)


@pytest.mark.sampled
@pytest.mark.parametrize("function", [spin, wait, dive])
@pytest.mark.parametrize("in_browser", [False, True][: 1 + (sys.version_info >= (3, 12))])
def test_however_a_run_ends_tracing_is_as_it_was(function, in_browser, monkeypatch, impatient):
    monkeypatch.setattr(stopping, "IN_BROWSER", in_browser)
    before = sys.gettrace()
    last = show.replay(function, LETTERS).steps[-1]
    assert sys.gettrace() is before
    assert last.sentence.startswith("Stopped") or "RecursionError" in last.sentence
    assert "recorder" not in last.sentence


def test_a_package_is_a_library_wherever_it_is_installed(tmp_path):
    assert is_library(str(tmp_path / ".local/lib/python3.11/site-packages/numpy/_core/numeric.py"))
    assert not is_library(str(tmp_path / "advent/day04.py"))


@pytest.mark.parametrize(
    "path, told",
    [
        ([(0, 0), (0, 1), (0, 2)], "a path of 2 moves"),
        ([(0, 1), (0, 2)], "no path from S to G: it starts at (0, 1)"),
        ([(0, 0), (0, 1)], "no path from S to G: it ends at (0, 1)"),
        ([(0, 0), (1, 0), (1, 1), (0, 1), (0, 2)], "no move from (1, 0) to (1, 1)"),
    ],
)
def test_a_list_is_called_a_path_only_if_it_is_one(path, told):
    assert told in repr(show.maze(["S.G", ".#."], lambda walls: path))


def test_an_adjacency_dict_is_refused_in_words():
    with pytest.raises(GridError, match="this dict is not a list of rows"):
        show.replay(len, {"a": ["b"], "b": []})


@pytest.mark.parametrize("extra, label", [(True, "0,1,True"), ("E", "0,1,'E'"), (7, "0,1,7")])
def test_a_chip_shows_all_the_parts_of_a_place(extra, label):
    def walk(grid, extra):
        found = []
        for row, col in (0, 1), (1, 2), (2, 0):
            if grid[row][col]:
                found.append((row, col, extra))
        return found

    shelves = [shelf[-1] for shelf in show.replay(walk, LETTERS, extra).timelines[0].shelves]
    assert shelves[-1].chips[0].text == label
