"""A failed check's replay opens where the code deals with what the report marks."""

import re

import pytest

from aoclib import check, show
from aoclib.grid import as_text
from aoclib.practice.report_html import reports_page
from aoclib.record.learner import editing
from tests.solutions import BUGS
from tests.support import DATA, HEIGHTS, LETTERS, defined_by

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
SHARED = SCORES.replace("total = 0", "total, seen = 0, set()").replace(
    "queue, seen = deque([start]), set()", "queue = deque([start])"
)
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


def report_on(exercise, source, right="", wrong=""):
    assert right in source
    return check(exercise, defined_by(source.replace(right, wrong))["solve"])


# The exercise, the code and its bug, and the first stop's line and caption.
FAULTS = [
    ("day04-part1", WORDS, "0 <= row", "0 < row", "return 0 < row", r"turns away from \(0, \d\) here.* `0 < 0`"),
    ("day04-part1", WORDS, "return 0 <= row < len(grid) and 0 <= col < len(grid[0])", LONG_BOUNDS, "if row <= 0", "turns away"),
    ("day04-part1", WORDS, "0 <= col < ", "col < ", "if not in_bounds", "off the edge.* wraps round"),
    ("day04-part1", WORDS, "col < len(grid[0])", "col <= len(grid[0])", "if not in_bounds", "off the grid. It crashes"),
    ("day04-part1", WORDS, "range(len(grid))", "range(len(grid) - 1)", "for row in", "not seen to come to"),
    ("day04-part1", WORDS, "day04.DIRECTIONS", "list(day04.DIRECTIONS)[1:]", "for d_row", "not seen to look right"),
    ("day04-part2", CROSSES, ") and rising", ") or rising", "if falling", r"last test at \(1, 1\).* in error"),
    ("day04-part2", CROSSES, "len(grid[0]) - 1", "len(grid[0]) - 2", "for col in", "not seen to come to"),
    ("day10-part1", SHARED, "", "", "if neighbor not in seen", "Two trails meet.* turns away"),
    ("day10-part2", SCORES, "", "", "if neighbor not in seen", "Two trails meet"),
    ("day10-part1", RATINGS, "", "", "if grid[", "Two trails meet"),
    ("day10-part1", SCORES, "== 9", "== 8", "if height_at", "the end of the trail"),
    ("day10-part2", RATINGS, "trails += climb", "return climb", "return climb", "not seen to look from it"),
    ("day10-part2", RATINGS, "0 <= nx", "0 < nx", "if 0 <= ny", r"turns away from \(\d, 0\)"),
    ("day10-part2", RATINGS, "== grid[y][x] + 1", "> grid[y][x]", "if grid[", "a step of the trail"),
    ("day10-part2", TABLE, "sum(ways[cell]", "max(ways[cell]", "ways[r, c] =", "has looked back at"),
    ("maze-distances", DISTANCES, "queue.append(neighbor)", "pass", "distance[neighbor] =", "not seen to look on"),
    ("maze-distances", DISTANCES, "pop(0)", "pop()", "distance[neighbor] =", r"gives \(\d, \d\) the number"),
    ("maze-distances", DISTANCES, "not in distance", "not in distance and neighbor[0]", "if neighbor", "the answer lacks"),
    ("maze-distances", DISTANCES, "not in distance", "not in queue", "place = queue.pop", "keeps coming back"),
]  # fmt: skip


@pytest.mark.parametrize(
    "exercise, source, right, wrong, line, caption", FAULTS, ids=range(len(FAULTS))
)
def test_it_opens_at_the_fault(exercise, source, right, wrong, line, caption, impatient):
    player = report_on(exercise, source, right, wrong).replay()
    assert player.step == player.stops[0] and player.stops == sorted(set(player.stops))
    opening = player.steps[player.step]
    assert opening.text.startswith(line) and re.search(caption, opening.sentence)
    assert len(player.stops) <= 4
    assert not any(step.fold for step in player.steps[max(player.step - 20, 0) : player.step + 1])


@pytest.mark.parametrize("exercise, source, right, wrong, _", BUGS, ids=range(len(BUGS)))
def test_every_known_bug_has_stops_and_no_ray_is_folded(exercise, source, right, wrong, _):
    report = report_on(exercise, source, right, wrong)
    player = report.replay()
    assert 0 < len(player.stops) <= 5 and all(step.sentence for step in player.steps)
    for fold in (step.fold for step in player.steps if step.fold):
        is_whole_sweep = len(fold.cells) in (0, report.failure.cells, report.failure.cells - 1)
        assert is_whole_sweep or len(player) > editing.MOST_SHOWN or report.failure.cells > 400


def test_a_pass_and_a_plain_replay_have_none():
    assert report_on("day10-part1", SCORES).replay().stops == []
    assert (player := show.replay(defined_by(WORDS)["solve"], LETTERS)).stops == []
    assert player.step == 0 and not any(step.fold for step in player.steps)


def test_a_stop_links_to_where_its_values_came_from():
    player = report_on("day10-part1", SHARED).replay()
    lines = {
        label: player.steps[step].text for label, step in player.reels[0].scene(player.step).links
    }
    assert lines["where `seen` was set"] == "total, seen = 0, set()"
    assert [lines[label] for label in lines if "was put in" in label] == ["seen.add(neighbor)"]


@pytest.mark.parametrize(
    "source, name, line",
    [
        ("WAYS = [(0, 1), (1, 0)]" + WORDS.replace("day04.DIRECTIONS", "WAYS"), "WAYS", "WAYS = ["),
        (SCORES.replace("solve(grid)", "solve(grid, seen=set())").replace("queue, seen =", "queue, _ ="), "seen", "def solve("),
        ("class Walker:\n    seen = set()" + SCORES.replace("queue, seen =", "queue, _ =").replace(" seen", " Walker.seen"), "seen", "seen = set()"),
    ],
    ids=["constant", "default", "attribute"],
)  # fmt: skip
def test_a_link_leads_to_a_line_that_ran_before_the_call(source, name, line):
    player = report_on("day04-part1" if "XMAS" in source else "day10-part1", source).replay()
    links = dict(player.reels[0].scene(player.step).links)
    assert player.steps[links[f"where `{name}` was set"]].text.startswith(line)


def test_a_recursion_stops_where_the_ways_from_a_fork_come_back():
    player = report_on("day10-part2", RATINGS, "trails += climb", "trails = climb").replay()
    assert "trails = climb(grid, nx, ny)" in [player.steps[stop].text for stop in player.stops]


def test_a_word_is_not_followed_backwards_in_code_that_seeks_only_xmas():
    source = WORDS.replace("day04.DIRECTIONS", "list(day04.DIRECTIONS)[1:]")
    start, end = source.index("    for k, letter"), source.index("def solve")
    whole_word = """    cells = [(row + k * d_row, col + k * d_col) for k in range(4)]
    return in_bounds(grid, *cells[3]) and "".join(grid[r][c] for r, c in cells) == "XMAS"\n"""
    player = report_on("day04-part1", source[:start] + whole_word + source[end:]).replay()
    assert "not seen to look right" in player.steps[player.step].sentence


def test_a_cell_is_left_in_the_call_that_was_made_for_it():
    source = """
def go(g, r, c):
    if g[r][c] == 9:
        return 1
    last_r, last_c = len(g) - 1, len(g[0]) - 1
    t = 0
    if r > 0 and g[r - 1][c] == g[r][c] + 1:
        t += go(g, r - 1, c)
    elif r < last_r and g[r + 1][c] == g[r][c] + 1:
        t += go(g, r + 1, c)
    elif c > 0 and g[r][c - 1] == g[r][c] + 1:
        t += go(g, r, c - 1)
    elif c < last_c and g[r][c + 1] == g[r][c] + 1:
        t += go(g, r, c + 1)
    return t
def solve(g, p):
    return go(g, p[0], p[1])
"""
    player = report_on("day10-rating", source).replay()
    [step] = [player.steps[k] for k in player.stops if "leaves" in player.steps[k].sentence]
    assert step.text == "return t"
    assert f"leaves ({step.variables['r']}, {step.variables['c']})" in step.sentence


def test_a_ray_that_is_walked_is_followed_to_its_end():
    source = """
def solve(grid, row, col, d_row, d_col):
    for letter in "XMAS":
        if grid[row][col] != letter:
            return False
        row, col = row + d_row, col + d_col
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
            return False
    return True
"""
    player = report_on("day04-ray", source).replay()
    opening = player.steps[player.step]
    assert "read all of the missed word" in opening.sentence and opening.text.startswith("if not")


def test_a_stop_is_reached_after_a_long_run():
    delay = "for n in range(9000):\n        if n < 0:\n            pass\n    total, seen"
    player = report_on("day10-part1", SHARED, "total, seen", delay).replay()
    assert "Two trails meet" in player.steps[player.step].sentence
    assert len(player) < 3000 and any(step.fold for step in player.steps[:10])


def test_a_crash_far_into_a_large_grid_is_shown_with_its_values():
    source = WORDS.replace("0 <= row < len(grid)", "0 <= row <= len(grid)")
    last = show.replay(defined_by(source)["solve"], ["XMAS" * 10] * 40).steps[-1]
    assert last.text.startswith("if not in_bounds") and last.variables["r"] == "40"
    assert last.touches[0].asked[0] == 40 and "skips to the end" in last.sentence


def test_a_count_with_nothing_marked_stops_where_it_grew():
    source = (
        "def solve(sea):\n    n = 0\n    for row in sea:\n        n += '#' in row\n    return n"
    )
    player = report_on("islands", source).replay()
    assert [player.steps[stop].text for stop in player.stops] == ["n += '#' in row", "return n"]


def test_no_stop_is_found_by_guessing_what_a_method_does():
    source = RATINGS.replace("trails = 0", "trails = set()").replace("return 1", "return {(x, y)}")
    source = source.replace("trails += climb(grid, nx, ny)", "trails.union(climb(grid, nx, ny))")
    player = report_on(
        "day10-part1", source, "sum(climb(grid, x, y)", "sum(len(climb(grid, x, y))"
    ).replay()
    assert not any(re.search("adds to|changes", player.steps[k].sentence) for k in player.stops)


SCRIPT = """
from typing import NamedTuple
class Ground(NamedTuple):
    height: int
def parse(text):
    return [[Ground(int(digit)) for digit in line] for line in text.split()]
def count(grid, forget):
    total = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            stack, seen = [(row, col)] * (grid[row][col].height == 0), set()
            while stack:
                r, c = stack.pop()
                total += grid[r][c].height == 9
                for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                    if 0 <= y < len(grid) and 0 <= x < len(grid[0]):
                        if grid[y][x].height == grid[r][c].height + 1:
                            if forget or (y, x) not in seen:
                                seen.add((y, x))
                                stack.append((y, x))
    return total
def main():
    example = count(parse(EXAMPLE), False)
    grid = parse(open("input.txt").read())
    print("Part 1:", count(grid, PART_1))
    print("Part 2:", count(grid, PART_2))
main()
"""


PRINTING_LATE = """one = count(grid, PART_1)
    two = count(grid, PART_2)
    print("Part 1:", one)
    print("Part 2:", two)
main()"""


@pytest.mark.parametrize("prints_late", [False, True])
@pytest.mark.parametrize("part, forget", [(1, True), (2, False)])
def test_a_scripts_example_and_its_other_part_are_folded(tmp_path, part, forget, prints_late):
    source = SCRIPT[: SCRIPT.index("print(")] + PRINTING_LATE if prints_late else SCRIPT
    source = source.replace("PART_1", str(forget)).replace("PART_2", str(forget))
    (tmp_path / "mine.py").write_text(source.replace("EXAMPLE", repr(as_text(HEIGHTS))))
    (tmp_path / "input.txt").write_bytes((DATA / "day10-full.txt").read_bytes())
    player = check(f"day10-part{part}", tmp_path / "mine.py").replay()
    assert "Two trails meet" in player.steps[player.step].sentence
    assert player.steps[player.stops[-1]].printed.startswith(f"Part {part}:")
    searches = {step.call for step in player.steps if step.text.endswith("stack.pop()")}
    assert len(searches) == 1 and player.steps[-1].sentence == "The script ends."
    assert sum(step.fold.lines for step in player.steps if step.fold) > 500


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
