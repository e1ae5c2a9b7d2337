"""A check finds the faulty line by mending it, and the replay opens where the two runs part."""

import re

import pytest

from aoclib import Exercise, check, show
from aoclib.grid import as_text
from aoclib.practice.exercises.catalogue import EXERCISES
from aoclib.practice.report_html import reports_page
from aoclib.practice.trials import copied, is_accepted, settled
from tests.practice.slips import two_slips_in_each_solution
from tests.support import DATA, HEIGHTS, LETTERS, as_a_cell, defined_by

WORDS = """
from aoclib import day04
def in_bounds(grid, row, col):
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])
def spells_xmas(grid, row, col, d_row, d_col):
    for k, letter in enumerate("XMAS"):
        r, c = row + k * d_row, col + k * d_col
        if not in_bounds(grid, r, c) or grid[r][c] != letter:
            return False
    return True
def solve(grid):
    total = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            for d_row, d_col in day04.DIRECTIONS:
                if spells_xmas(grid, row, col, d_row, d_col):
                    total += 1
    return total
"""
LONG_BOUNDS = """if row <= 0:
        return False
    if col < 0:
        return False
    return row < len(grid) and col < len(grid[0])"""
CROSSES = """
def solve(grid):
    total = 0
    for row in range(1, len(grid) - 1):
        for col in range(1, len(grid[0]) - 1):
            falling = grid[row - 1][col - 1] + grid[row][col] + grid[row + 1][col + 1]
            rising = grid[row + 1][col - 1] + grid[row][col] + grid[row - 1][col + 1]
            if falling in ("MAS", "SAM") and rising in ("MAS", "SAM"):
                total += 1
    return total
"""
SCORES = """
from collections import deque
from aoclib.day10 import height_at, trailheads, uphill_neighbors
def solve(grid):
    total = 0
    for start in trailheads(grid):
        queue, seen = deque([start]), set()
        while queue:
            place = queue.popleft()
            if height_at(grid, place) == 9:
                total += 1
            for neighbor in uphill_neighbors(grid, place):
                if neighbor not in seen:
                    seen.add(neighbor)
                    queue.append(neighbor)
    return total
"""
RATINGS = """
def climb(grid, x, y):
    if grid[y][x] == 9:
        return 1
    trails = 0
    for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
        nx, ny = x + dx, y + dy
        if 0 <= ny < len(grid) and 0 <= nx < len(grid[0]):
            if grid[ny][nx] == grid[y][x] + 1:
                trails += climb(grid, nx, ny)
    return trails
def solve(grid):
    cells = [(x, y) for y in range(len(grid)) for x in range(len(grid[0]))]
    return sum(climb(grid, x, y) for x, y in cells if grid[y][x] == 0)
"""
TABLE = """
def solve(grid):
    R, C = len(grid), len(grid[0])
    ways = {}
    for height in range(9, -1, -1):
        for r in range(R):
            for c in range(C):
                if grid[r][c] == height:
                    around = (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)
                    above = [(a, b) for a, b in around if (a, b) in ways and grid[a][b] == height + 1]
                    ways[r, c] = sum(ways[cell] for cell in above) if above else int(height == 9)
    return sum(number for (r, c), number in ways.items() if grid[r][c] == 0)
"""
DISTANCES = """
from aoclib.maze import locate, open_neighbors
def solve(walls):
    queue = [locate(walls, "S")]
    distance = {queue[0]: 0}
    while queue:
        place = queue.pop(0)
        for neighbor in open_neighbors(walls, place):
            if neighbor not in distance:
                distance[neighbor] = distance[place] + 1
                queue.append(neighbor)
    return distance
"""
ARRIVALS = """
from aoclib.day10 import height_at, uphill_neighbors
def solve(grid, start):
    queue, found = [start], 0
    while queue:
        place = queue.pop(0)
        found += height_at(grid, place) == 9
        for neighbor in uphill_neighbors(grid, place):
            queue.append(neighbor)
    return found
"""


def report_on(exercise, source, right="", wrong=""):
    assert right in source
    return check(exercise, defined_by(source.replace(right, wrong))["solve"])


# The exercise, the code and its bug, and how the faulty line and the first stop's line begin.
FAULTS = [
    ("day04-part1", WORDS, "0 <= row", "0 < row", "return 0 < row", "return 0 < row"),
    ("day04-part1", WORDS, "return 0 <= row < len(grid) and 0 <= col < len(grid[0])", LONG_BOUNDS, "if row <= 0", "if row <= 0"),
    ("day04-part1", WORDS, "0 <= col < ", "col < ", "return 0 <= row", "return 0 <= row"),
    ("day04-part1", WORDS, "col < len(grid[0])", "col <= len(grid[0])", "return 0 <= row", "return 0 <= row"),
    ("day04-part1", WORDS, "range(len(grid))", "range(len(grid) - 1)", "for row in", "for row in"),
    ("day04-part1", WORDS, "day04.DIRECTIONS", "list(day04.DIRECTIONS)[1:]", "for d_row", "for d_row"),
    ("day04-part1", WORDS, "if not in_bounds", "if in_bounds", "if in_bounds", "if in_bounds"),
    ("day04-part1", WORDS, "    return total", "        return total", "return total", "return total"),
    ("day04-part2", CROSSES, ") and rising", ") or rising", "if falling", "if falling"),
    ("day04-part2", CROSSES, "len(grid[0]) - 1", "len(grid[0]) - 2", "for col in", "for col in"),
    ("day10-part1", SCORES, "== 9", "== 8", "if height_at", "if height_at"),
    ("day10-part1", SCORES, "while queue:", "while queue == True:", "while queue", "while queue"),
    ("day10-part2", RATINGS, "trails += climb", "trails = climb", "trails = climb", "trails = climb"),
    ("day10-part2", RATINGS, "0 <= nx", "0 < nx", "if 0 <= ny", "if 0 <= ny"),
    ("day10-part2", RATINGS, "0 <= ", "", "if ny <", "if ny <"),
    ("day10-part2", TABLE, "sum(ways[cell]", "max(ways[cell]", "ways[r, c] =", "ways[r, c] ="),
    ("maze-distances", DISTANCES, "pop(0)", "pop()", "place = queue.pop", "place = queue.pop"),
    ("maze-distances", DISTANCES, "not in distance", "not in distance and neighbor[0]", "if neighbor", "if neighbor"),
    ("maze-distances", DISTANCES, "not in distance", "not in queue", "if neighbor", "if neighbor"),
    ("day10-rating", ARRIVALS, "append(neighbor)", "append(place)", "queue.append(", "queue.append("),
]  # fmt: skip


@pytest.mark.sampled
@pytest.mark.parametrize(
    "exercise, source, right, wrong, line, stop", FAULTS, ids=range(len(FAULTS))
)
def test_the_line_is_found_and_the_replay_opens_there(exercise, source, right, wrong, line, stop):
    report = report_on(exercise, source, right, wrong)
    assert report.faulty_line.startswith(line)
    assert re.search(rf"^> +\d+ +{re.escape(report.faulty_line)}$", str(report), re.M)
    player = report.replay()
    assert player.stops == [player.step, len(player) - 1]
    assert player.steps[player.step].text.startswith(stop)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "exercise, source, right, wrong",
    [
        ("day10-part1", RATINGS, "", ""),
        ("day10-part2", RATINGS, "== grid[y][x] + 1", "> grid[y][x]"),
        ("maze-distances", DISTANCES, "queue.append(neighbor)", "pass"),
        ("day10-part2", RATINGS, "trails += climb(grid, nx, ny)", "trails += 1 // 0"),
    ],
    ids=range(4),
)
def test_with_no_line_the_replay_opens_at_the_crash_or_the_end(exercise, source, right, wrong):
    report = report_on(exercise, source, right, wrong)
    player = report.replay()
    assert not report.passed and report.faulty_line is None and "small change" not in str(report)
    assert player.stops == [player.step] == [len(player) - 1]


def test_a_pass_and_a_plain_replay_have_no_line_and_no_stops():
    report = report_on("day10-part1", SCORES)
    assert report.faulty_line is None and report.replay().stops == []
    assert (player := show.replay(defined_by(WORDS)["solve"], LETTERS)).stops == []
    assert player.step == 0 and not any(step.fold for step in player.steps)
    assert player.steps[-2].sentence == "`solve` returns 5."


@pytest.mark.sampled
@pytest.mark.parametrize("slipped", two_slips_in_each_solution(), ids=lambda each: each.text)
def test_a_slip_in_any_solution_never_raises_and_a_line_that_is_named_can_be_mended(
    slipped, impatient
):
    report = check(*slipped.exercise_and_function())
    assert report.html() and (not report.replayed or report.replay().steps)
    if report.fault:
        assert is_right_once_mended(slipped, report.fault.edit)


def is_right_once_mended(each, edit):
    """By running the new text as a cell, with none of the checker's copying or counting."""
    name, function = each.exercise_and_function()
    names, exercise = function.__globals__, EXERCISES[name]
    as_a_cell("\n".join(edit.result.lines), names)
    return all(
        is_accepted(
            exercise,
            settled(names[function.__name__](*copied(call))),
            call,
            settled(exercise.reference(*copied(call))),
        )
        for call in exercise.cases()
    )


def test_a_constant_in_another_cell_is_a_line_too():
    names = defined_by("WAYS = [\n    (0, 1), (1, 0),\n    (0, -1), (-2, 0),\n]")
    as_a_cell(RATINGS.replace("(1, 0), (0, 1), (-1, 0), (0, -1)", "WAYS"), names)
    assert check("day10-part2", names["solve"]).faulty_line == "(0, -1), (-2, 0),"
    assert names["WAYS"][-1] == (-2, 0)


def test_the_edit_is_never_shown_and_a_teacher_gets_no_lesson():
    exercise = Exercise(lambda items: items[0], [[n, n + 1] for n in range(6)])
    report = check(exercise, defined_by("def first(q):\n    return q.pop()")["first"])
    assert (report.faulty_line, report.mistake, report.hint) == ("return q.pop()", None, None)
    assert not re.search(r"pop\(0|popleft|front", str(report) + report.html())


def test_too_few_calls_prove_nothing():
    assert check(Exercise(lambda n: n * n, [2]), lambda n: n - n).faulty_line is None


def test_code_that_may_write_a_file_is_not_edited(tmp_path):
    source = f"""
def solve(n):
    log, mine = {str(tmp_path / "log")!r}, {str(tmp_path / "mine")!r}
    with open(log, "w") as file:
        file.write(mine)
    return n * n
"""
    assert not check(Exercise(abs, list(range(9))), defined_by(source)["solve"])
    assert [file.name for file in tmp_path.iterdir()] == ["log"]


def test_a_line_that_leaves_the_code_right_only_for_the_puzzle_says_so():
    source = WORDS.replace("len(grid[0])", "len(grid)")
    report = report_on("day04-part1", source, "total += 1", "total += 2")
    assert report.faulty_line == "total += 2" and "right on grids like a real input:" in str(report)


def test_the_replay_is_of_the_code_that_was_checked():
    names = defined_by(WORDS.replace("0 <= row", "0 < row"))
    report = check("day04-part1", names["solve"])
    as_a_cell("def in_bounds(grid, row, col):\n    return 1 / 0", names)
    assert report.replay().result == report.got == 0


def test_a_crash_far_into_a_large_grid_is_shown_with_its_values():
    source = WORDS.replace("0 <= row < len(grid)", "0 <= row <= len(grid)")
    last = show.replay(defined_by(source)["solve"], ["XMAS" * 10] * 40).steps[-1]
    assert last.text.startswith("if not in_bounds") and last.variables["r"] == "40"
    assert "too long to show" in last.sentence and "IndexError" in last.sentence


def test_a_run_that_is_cut_short_ends_on_no_line():
    player = show.replay(defined_by(WORDS)["solve"], ["XMAS" * 10] * 40)
    assert player.steps[-1].sentence.endswith(f"It returns {player.result}.")
    assert (player.steps[-1].source.name, player.steps[-1].text) == ("solve", "")


def test_a_script_is_followed_into_the_files_that_it_imports(project, tmp_path):
    script = "from mine_too import solve\n"
    script += (
        "print('Part 1:', solve([list(map(int, row)) for row in open('in.txt').read().split()]))"
    )
    project({"mine.py": script, "mine_too.py": RATINGS, "in.txt": as_text(HEIGHTS)})
    report = check("day10-part1", tmp_path / "mine.py", DATA / "day10-full.txt")
    steps = report.replay().steps
    reads = [t for step in steps if step.source.name == "climb" for t in step.touches]
    assert len(reads) > 20 and all(report.grid[t.cell[0]][t.cell[1]] == t.value for t in reads)
    assert (
        steps[-2].printed == f"Part 1: {report.got}\n" and steps[-1].sentence == "The script ends."
    )


def test_a_click_goes_to_the_next_step_that_touches_the_cell():
    player = show.replay(defined_by(SCORES)["solve"], HEIGHTS)
    touching = [k for k, step in enumerate(player.steps) if (3, 2) in step.cells]
    visited = []
    for _ in range(len(touching) + 1):
        player.click((3, 2))
        visited.append(player.step)
    later = [k for k in touching if k > 0]
    assert len(later) > 2 and visited[: len(later) + 1] == [*later, touching[0]]


def test_a_saved_replay_says_what_it_is_and_names_the_key_for_its_stops(tmp_path):
    replay = check("day04-part1", lambda grid: sum(row.count("XMAS") for row in grid)).replay()
    for page in replay.save(tmp_path / "a.html").read_bytes(), reports_page("a", [], replay):
        assert b"Each step is one of its lines" in page and b"N goes to the next stop" in page
